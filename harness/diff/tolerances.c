#include "diff/tolerances.h"

#include "manifest/path_pattern.h"

static bool matches_any(const manifest *file, const GPtrArray *texts, const planned_model *model) {
    g_autofree char *identity = path_identity(model->loader, model->path);
    for (guint i = 0; i < texts->len; i++) {
        g_autoptr(path_pattern) pattern =
            path_pattern_new(model->loader, file->folder, texts->pdata[i]);
        if (path_pattern_matches(pattern, identity))
            return true;
    }
    return false;
}

// False if no suite covers the model, which may be NULL.
static bool add_suites(const manifest *file, const planned_model *model, settings *chosen) {
    bool is_covered = false;
    for (guint i = 0; model && i < file->suites->len; i++) {
        const suite *one = file->suites->pdata[i];
        if (matches_any(file, one->models, model) && !matches_any(file, one->excluded, model)) {
            settings_override(chosen, &one->settings);
            is_covered = true;
        }
    }
    return is_covered;
}

bool diff_sides_take_tolerances(diff_sides *sides, const char *manifest_path, peg_error *error) {
    g_autoptr(manifest) file = manifest_read(manifest_path, error);
    for (guint i = 0; file && i < sides->new_plan->models->len; i++) {
        planned_model *model = sides->new_plan->models->pdata[i];
        settings found = file->defaults;
        if (!add_suites(file, model, &found))
            add_suites(file, g_hash_table_lookup(sides->old_plan->library, model->key), &found);
        settings taken = settings_unset;
        taken.tolerance = found.tolerance;
        taken.osmesa_tolerance = found.osmesa_tolerance;
        taken.fail_on = found.fail_on;
        model->own_settings = g_memdup2(&taken, sizeof taken);
    }
    return file != NULL;
}
