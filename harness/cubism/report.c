#include "cubism/report.h"

#include "common/js.h"
#include "common/terminal.h"

static const char *const outcome_words[CROSSCHECK_OUTCOMES] = {"pass", "differs", "error",
                                                               "skipped"};

size_t crosscheck_count(const GArray *rows, crosscheck_outcome outcome) {
    size_t count = 0;
    for (guint i = 0; i < rows->len; i++)
        count += g_array_index(rows, crosscheck_row, i).outcome == outcome;
    return count;
}

static char *word_place(const crosscheck_row *row) {
    if (!row->drawable)
        return g_strdup(row->reason ? row->reason : "identical");
    g_autofree char *pose = named_pose_words(row->pose);
    return row->is_hidden
               ? g_strdup_printf("Core shows %s, which pegbar disables, at %s", row->drawable, pose)
               : g_strdup_printf("vertex %zu of %s, at %s", row->vertex, row->drawable, pose);
}

static char *message_of(const crosscheck_row *row) {
    char *text = word_place(row);
    if (row->left_out > 0)
        text_set_printf(&text,
                        "%s; %zu mesh%s left out where the glue %s or one of its meshes is "
                        "disabled, since Core's result then depends on earlier poses",
                        text, row->left_out, row->left_out == 1 ? "" : "es", row->loose_glue);
    return text;
}

void crosscheck_print(const GArray *rows, const crosscheck_options *options) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "model", "outcome", "poses", "largest error, px", "where", NULL);
    for (guint i = 0; i < rows->len; i++) {
        const crosscheck_row *row = &g_array_index(rows, crosscheck_row, i);
        number_text poses = format_count(row->poses);
        number_text pixels = format_rounded(row->max_px);
        g_autofree char *message = message_of(row);
        text_table_add(table, row->model, outcome_words[row->outcome],
                       row->reason ? "-" : poses.text, row->reason ? "-" : pixels.text, message,
                       NULL);
    }
    text_table_print(table, stdout);
    printf("\nCubism Core %s, within %s px: %zu passed, %zu differed, %zu could not be compared, "
           "%zu skipped\n",
           cubism_core_version(options->core), format_float((float)options->tolerance).text,
           crosscheck_count(rows, CROSSCHECK_PASS), crosscheck_count(rows, CROSSCHECK_DIFFERS),
           crosscheck_count(rows, CROSSCHECK_ERROR), crosscheck_count(rows, CROSSCHECK_SKIPPED));
}

static void write_row(json_object *value, const crosscheck_row *row) {
    js_set_text(value, "model", row->model);
    js_set_text(value, "outcome", outcome_words[row->outcome]);
    if (!row->reason)
        js_set_float(value, "max_px", row->max_px);
    if (row->drawable) {
        js_set_text(value, "drawable", row->drawable);
        js_set_count(value, "vertex", row->vertex);
        json_object *pose = js_object_in(value, "pose");
        for (size_t i = 0; i < named_pose_count(row->pose); i++)
            js_set_float(pose, named_pose_at(row->pose, i).id, named_pose_at(row->pose, i).value);
    }
    if (row->left_out > 0)
        js_set_count(value, "meshes_left_out", row->left_out);
    g_autofree char *message = message_of(row);
    js_set_text(value, "message", message);
    if (!row->reason)
        js_set_count(value, "poses", row->poses);
}

void crosscheck_print_json(const GArray *rows, const crosscheck_options *options) {
    g_autoptr(json_object) report = json_object_new_object();
    js_set_text(report, "core", cubism_core_version(options->core));
    js_set_float(report, "tolerance_px", options->tolerance);
    for (crosscheck_outcome outcome = 0; outcome < CROSSCHECK_OUTCOMES; outcome++)
        js_set_count(js_object_in(report, "counts"), outcome_words[outcome],
                     crosscheck_count(rows, outcome));
    for (guint i = 0; i < rows->len; i++)
        write_row(js_append_object(js_array_in(report, "models")),
                  &g_array_index(rows, crosscheck_row, i));
    puts(js_pretty(report));
}
