// Manifests, with their cases expanded on a model of each family.
#include "fuzz/fuzz.h"
#include "manifest/path_pattern.h"
#include "plan/cases.h"
#include "support/animated_model.h"

enum { MAX_CASES_MADE = 8 };

static peg_loader *loader;
static peg_model *models[2];

void prepare_manifest(const char *folder, G_GNUC_UNUSED const char *name) {
    loader = peg_loader_create(NULL);
    models[0] = peg_model_load(loader, copy_light_puppet(folder), NULL);
    models[1] = peg_model_load(loader, source_path("cases/jmx/Data/res/made/walker.bsr"), NULL);
    const char *file = path_in(folder, MANIFEST_NAME);
    copy_tree(source_path("cases/" MANIFEST_NAME), file);
    fuzz_add_sample(file, folder);
    write_text(file, "defaults: &all {size: 64x32, fit: content, tolerance: {vertex: 0.5}}\n"
                     "suites:\n"
                     "  - <<: *all\n"
                     "    models: &models ['**/*.model3.json']\n"
                     "    exclude: *models\n"
                     "    cases: [rest, {expression: '*'}]\n");
    fuzz_add_sample(file, folder);
    // JSON is YAML too, and easier to change value by value.
    const char *cases[] = {
        "{'name': 'a', 'set': {'ParamAngleX': 1}, 'size': 16, 'background': '#808080'}",
        "{'sweep': 'ParamAngle*', 'steps': 3, 'from': -1, 'to': 1}, 'extremes'",
        "{'grid': {'ParamAngleX': 3, 'ParamAngleY': [-30, 0]}, 'tolerance': {'pixels': 1}}",
        "{'random': 4, 'seed': 1, 'check': ['vertices']}, {'turntable': 3}",
        "{'motion': 'idle*', 'expression': '*', 'fps': 2, 'frames': 3, 'physics': false}",
        "{'name': 'b', 'action': 1, 'time': [0, 270], 'skin': 1, 'group': 'default'}",
        "{'name': 'c', 'night': true, 'glow': '1:3', 'camera': '0,10,0,0,0,5'}"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_json(folder, MANIFEST_NAME,
                   "{'goldens': 'g', 'suites': [{'models': ['.'], 'exclude': ['**/*.json'], "
                   "'cases': [%s]}], "
                   "'expected': [{'match': '*', 'outcome': 'error', 'until': '2030-01-01', "
                   "'reason': 'old'}]}",
                   cases[i]);
        fuzz_add_sample(file, folder);
    }
}

static void expand(const suite *source, const peg_model *model) {
    peg_error error = {0};
    g_autoptr(GPtrArray) cases = cases_new_list();
    for (guint i = 0; i < source->cases->len; i++) {
        g_free(case_spec_recipe(source->cases->pdata[i]));
        if (!cases_expand(source->cases->pdata[i], model, &source->settings, &settings_unset, cases,
                          &error))
            fuzz_check_error(&error);
    }
    for (guint i = 0; i < MIN(cases->len, MAX_CASES_MADE); i++) {
        const test_case *test = cases->pdata[i];
        // The manifest has no say in the frames of the others.
        if (test->skip.kind || test->spec->number == 0 || test->spec->kind == CASE_COVER)
            continue;
        g_auto(case_frames) frames = {0};
        if (!case_frames_make(test, model, &frames, &error))
            fuzz_check_error(&error);
    }
}

void exercise_manifest(const fuzz_sample *sample) {
    peg_error error = {0};
    g_autoptr(manifest) file = manifest_read(sample->file, &error);
    if (!file) {
        g_assert(error.code != PEG_OK && *error.message);
        return;
    }
    for (guint i = 0; i < file->suites->len; i++) {
        const suite *source = file->suites->pdata[i];
        for (guint j = 0; j < source->excluded->len; j++) {
            g_autoptr(path_pattern) pattern =
                path_pattern_new(loader, "/a", source->excluded->pdata[j]);
            path_pattern_matches(pattern, "/a/b/c/puppet.model3.json");
        }
        for (size_t j = 0; j < G_N_ELEMENTS(models); j++)
            expand(source, models[j]);
    }
}
