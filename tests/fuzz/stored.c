// What pegbar stores and reads again: goldens and results. Both come from real runs of a puppet
// that is edited between them, so that there is something to compare, blame and accept.
#include "accept/accept.h"
#include "common/files.h"
#include "fuzz/fuzz.h"
#include "run/run.h"
#include "store/blob.h"
#include "store/folders.h"
#include "support/moc_writer_tables.h"
#include "support/program.h"

#include <zstd.h>

static const char *project, *goldens, *model_goldens, *out;
static run_plan *plan;

static exit_status run(run_options options) {
    options.out = out;
    options.team.jobs = 1;
    return run_execute(plan, &options);
}

static void edit_puppet(void) {
    edit_text(path_in(project, "puppet.model3.json"), "\"Head\"", "\"Skull\"");
    edit_text(path_in(project, "expressions/happy.exp3.json"), "\"Value\": ", "\"Value\": -");
    const char *rig = path_in(project, "puppet.moc3");
    moc_tables *tables = moc_tables_load(rig);
    moc_tables_set(tables, MOC_SLOT_ROT_KF_ANGLE, 0, 11);
    moc_tables_set(tables, MOC_SLOT_MESH_KF_OPACITY, 0, 0.5);
    for (int row = 0; row < moc_tables_rows(tables, MOC_TABLE_POS); row += 500)
        moc_tables_set(tables, MOC_SLOT_POS_VALUE, row, 0.25);
    moc_tables_save(tables, rig);
    moc_tables_free(tables);
}

static void prepare_project(const char *folder) {
    project = folder;
    goldens = path_in(folder, "goldens");
    out = path_in(folder, "out");
    g_autofree char *name = golden_folder_name("puppet.model3.json");
    model_goldens = path_in(goldens, "%s", name);
    copy_light_puppet(folder);
    write_text(path_in(folder, MANIFEST_NAME),
               "defaults: {size: 16}\n"
               "suites: [{models: [puppet.model3.json], cases: [interface, textures, rest,\n"
               "  {sweep: ParamAngleX, steps: 2}, {expression: happy, frames: 2, fps: 1}]}]\n"
               "expected: [{match: '*:none', reason: gone}]\n");
    plan = plan_create((char *[]){(char *)folder, NULL}, &settings_unset, PEG_SIMD_AUTO, NULL);
    g_assert(run((run_options){.update = true, .style = REPORT_SILENTLY}) == EXIT_OK);
    edit_puppet();
    g_assert(run((run_options){.style = REPORT_SILENTLY}) == EXIT_DIFFERS);
}

// The case whose golden names this file; "*" for one that all share.
static const char *case_using(const json_object *index, const char *name) {
    JS_EACH (member, js_get(index, "cases")) {
        if (strstr(js_line(js_value(member)), name))
            return js_key(member);
    }
    return "*";
}

// A blob's sample lies outside the goldens, unpacked, under the blob's name.
void prepare_goldens(const char *folder, G_GNUC_UNUSED const char *name) {
    prepare_project(folder);
    fuzz_add_sample(path_in(model_goldens, GOLDEN_INDEX), "*");
    g_autoptr(json_object) index = js_read(path_in(model_goldens, GOLDEN_INDEX), NULL);
    g_autoptr(GPtrArray) names = folder_names(model_goldens);
    for (guint i = 0; i < names->len; i++) {
        const char *blob = names->pdata[i];
        if (!blob_is_name(blob))
            continue;
        g_auto(peg_bytes) file = {0};
        g_assert(blob_read(model_goldens, blob, &file, NULL, NULL));
        const char *unpacked = path_in(folder, "unpacked/%s", blob);
        write_bytes(unpacked, file.data, file.size);
        if (g_str_has_suffix(blob, ".zst")) {
            size_t size = ZSTD_getFrameContentSize(file.data, file.size);
            g_autofree void *content = g_malloc(size);
            write_bytes(unpacked, content, ZSTD_decompress(content, size, file.data, file.size));
        }
        fuzz_add_sample(unpacked, case_using(index, blob));
    }
}

// Stores the sample as pegbar would have, and returns its name.
static char *store_blob(const char *path) {
    g_autoptr(GBytes) content = fuzz_read(path);
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    const char *extension = strrchr(path, '.') + 1;
    g_autofree void *packed = g_malloc(ZSTD_compressBound(size));
    if (g_str_equal(extension, "zst")) {
        size = ZSTD_compress(packed, ZSTD_compressBound(size), data, size, 1);
        data = packed;
    }
    return blob_write(model_goldens, "fuzzed", extension, data, size, NULL);
}

// Damaged goldens fail their own cases, and never the whole run.
static void compare(const char *case_name) {
    g_autofree char *filter = g_strconcat("*:", case_name, NULL);
    char *filters[] = {filter, NULL};
    g_assert(run((run_options){.select.filters = filters, .style = REPORT_SILENTLY}) != EXIT_ERROR);
}

void exercise_goldens(const fuzz_sample *sample) {
    const char *name = strrchr(sample->file, '/') + 1;
    if (!blob_is_name(name)) {
        compare(sample->subject);
        return;
    }
    const char *index = path_in(model_goldens, GOLDEN_INDEX);
    const char *clean = read_text(index);
    g_autofree char *stored = store_blob(sample->file);
    g_autoptr(GString) text = g_string_new(clean);
    g_string_replace(text, name, stored, 0);
    write_text(index, text->str);
    compare(sample->subject);
    write_text(index, clean);
    g_autofree char *path = g_build_filename(model_goldens, stored, NULL);
    remove(path);
}

static const char *const result_files[] = {RESULTS_ROWS, RESULTS_JOURNAL, RESULTS_HEADER};

void prepare_results(const char *folder, G_GNUC_UNUSED const char *name) {
    prepare_project(folder);
    copy_tree(goldens, path_in(folder, "kept/goldens"));
    for (size_t i = 0; i < G_N_ELEMENTS(result_files); i++) {
        const char *kept = path_in(folder, "kept/%s", result_files[i]);
        copy_tree(path_in(out, "%s", result_files[i]), kept);
        fuzz_add_sample(kept, out);
    }
}

static void write_reports(void) {
    g_autoptr(run_header) header = results_read_header(out, NULL);
    g_autoptr(results) held = header ? results_claim(out, NULL) : NULL;
    if (held && results_start(held, header, NULL))
        report_publish(held, header, true, REPORT_FOR_PEOPLE);
}

void exercise_results(G_GNUC_UNUSED const fuzz_sample *sample) {
    for (size_t i = 0; i < G_N_ELEMENTS(result_files); i++)
        copy_tree(path_in(project, "kept/%s", result_files[i]),
                  path_in(out, "%s", result_files[i]));
    peg_error error;
    g_auto(accept_tally) tally = {0};
    accept_results(
        &(accept_options){
            .out = out, .goldens = goldens, .up_to = VISIBILITY_VISIBLE, .prune = true},
        &tally, &error);
    write_reports();
    remove_tree(goldens);
    copy_tree(path_in(project, "kept/goldens"), goldens);
}
