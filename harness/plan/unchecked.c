#include "plan/unchecked.h"

#include "common/families.h"

// Such as "a, b, c and 4 more".
static char *name_some(const GPtrArray *keys) {
    enum { NAMED = 3 };
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(keys->len, NAMED); i++) {
        g_string_append(text, i == 0 ? "" : i + 1 < keys->len ? ", " : " and ");
        g_string_append(text, keys->pdata[i]);
    }
    if (keys->len > NAMED)
        g_string_append_printf(text, " and %u more", keys->len - NAMED);
    return g_string_free(text, FALSE);
}

char *unchecked_exclude_line(const run_plan *plan) {
    g_autoptr(GString) way_up = g_string_new(NULL);
    const peg_family_info *family = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, plan->library);
    for (void *item; g_hash_table_iter_next(&each, NULL, &item);) {
        const planned_model *model = item;
        family = model->legacy ? model->legacy : family;
        while (model->legacy && g_str_has_prefix(model->key, way_up->str) &&
               g_str_has_prefix(model->key + way_up->len, "../"))
            g_string_append(way_up, "../");
    }
    return family ? g_strdup_printf("exclude: [\"%s**/*%s\"]", way_up->str, family->legacy_suffix)
                  : NULL;
}

void unchecked_gather_legacy(run_plan *plan) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    planned_model *first = NULL;
    guint kept = 0;
    for (guint i = 0; i < plan->models->len; i++) {
        planned_model *model = plan->models->pdata[i];
        if (!model->legacy || !first)
            plan->models->pdata[kept++] = model;
        if (model->legacy) {
            first = first ? first : model;
            g_ptr_array_add(keys, (char *)model->key);
        }
    }
    g_ptr_array_set_size(plan->models, (gint)kept);
    if (!first)
        return;
    g_autofree char *names = name_some(keys);
    g_autofree char *line = unchecked_exclude_line(plan);
    const char *them = keys->len == 1 ? "it" : "them";
    g_autofree char *text = g_strdup_printf(
        "%u %s model%s cannot be read: %s; export %s from a newer editor, or leave %s out with "
        "this line in the suite of " MANIFEST_NAME ": %s",
        keys->len, first->legacy->legacy_name, plural(keys->len), names, them, them, line);
    first->legacy_error = g_string_chunk_insert(plan->texts, text);
}

void unchecked_add_notices(run_plan *plan) {
    g_autoptr(GPtrArray) bare = g_ptr_array_new();
    for (guint i = 0; i < plan->models->len; i++) {
        const planned_model *model = plan->models->pdata[i];
        if (model_path_is_bare(model->path))
            g_ptr_array_add(bare, (char *)model->key);
    }
    g_autofree char *rigs = name_some(bare);
    if (bare->len > 0)
        g_ptr_array_add(plan->notices,
                        g_strdup_printf("The pixels and motions of %u bare rig%s go unchecked, for "
                                        "want of a settings file that names the textures: %s.",
                                        bare->len, plural(bare->len), rigs));
    g_autoptr(GPtrArray) archives = g_ptr_array_new();
    g_ptr_array_sort(plan->unopened, compare_texts);
    for (guint i = 0; i < plan->unopened->len; i++) {
        char *key = plan->unopened->pdata[i];
        if (plan_covers(plan, key) && (i == 0 || !g_str_equal(key, plan->unopened->pdata[i - 1])))
            g_ptr_array_add(archives, key);
    }
    g_autofree char *names = name_some(archives);
    if (archives->len > 0)
        g_ptr_array_add(
            plan->notices,
            g_strdup_printf("%u archive%s not opened: %s. Unpack any that holds models.",
                            archives->len, archives->len == 1 ? " was" : "s were", names));
}
