// What can be asked of one model of a plan.
#include "common/digest.h"
#include "common/files.h"
#include "manifest/path_pattern.h"
#include "plan/plan.h"

char *key_from(peg_loader *loader, const char *base, const char *path) {
    g_autofree char *from = path_identity(loader, base);
    g_autofree char *to = path_identity(loader, path);
    return relative_path(from, to);
}

peg_model *plan_load_model(const planned_model *model, peg_error *error) {
    if (!model->legacy_error)
        return peg_model_load(model->loader, model->path, error);
    error_set(error, PEG_ERROR_UNSUPPORTED, "%s", model->legacy_error);
    return NULL;
}

bool plan_gives_spec(const planned_model *model, const case_spec *spec) {
    return model->specs ? g_slist_find(model->specs, spec) != NULL : !spec->wear;
}

settings plan_settings(const run_plan *plan, const planned_model *model) {
    settings chosen = settings_default;
    for (const GSList *link = model->suites; link; link = link->next)
        settings_override(&chosen, &((const suite *)link->data)->settings);
    if (model->own_settings)
        settings_override(&chosen, model->own_settings);
    settings_override(&chosen, &plan->overrides);
    return chosen;
}

uint64_t plan_model_digest(const run_plan *plan, const planned_model *model) {
    uint64_t digest = hash_text(settings_digest(&plan->overrides), model->key);
    for (const GSList *link = model->suites; link; link = link->next) {
        const suite *source = link->data;
        digest = hash_number(digest, settings_digest(&source->settings));
        for (guint i = 0; i < source->cases->len; i++) {
            const case_spec *spec = source->cases->pdata[i];
            g_autofree char *name = case_spec_name(spec);
            g_autofree char *recipe = case_spec_recipe(spec);
            const char *texts[] = {name, recipe, spec->motion, spec->expression,
                                   spec->is_sweep ? ((case_axis *)spec->axes->data)->id : NULL};
            for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
                digest = hash_text(digest, texts[j]);
            digest = hash_number(hash_number(digest, spec->kind), settings_digest(&spec->settings));
            digest = hash_bytes(digest, &spec->view, sizeof spec->view);
        }
    }
    return digest;
}

char **plan_model_files(const planned_model *model) {
    g_auto(GStrv) files = peg_loader_list_files(model->loader, model->path);
    g_autofree char *real_base = realpath(model->base, NULL);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)files);
    for (size_t i = 0; real_base && files[i]; i++) {
        // Spelled from the base, since that may itself lie behind a link.
        g_autofree char *real = realpath(files[i], NULL);
        g_autofree char *way = real ? relative_path(real_base, real) : NULL;
        g_autofree char *target = way ? g_canonicalize_filename(way, model->base) : NULL;
        if (target && !g_str_equal(target, files[i]))
            g_strv_builder_add(all, target);
    }
    return g_strv_builder_end(all);
}

char *plan_relative_path(const planned_model *model, const char *path) {
    return key_from(model->loader, model->base, path);
}

char *plan_relative_message(const planned_model *model, const char *message) {
    g_autofree char *base = peg_text_from_bytes(model->base);
    g_autofree char *prefix = g_strconcat(base, "/", NULL);
    GString *text = g_string_new(message);
    g_string_replace(text, prefix, "", 0);
    return g_string_free(text, FALSE);
}
