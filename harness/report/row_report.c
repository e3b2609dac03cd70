#include "report/row_report.h"

#include "common/files.h"
#include "result/reader.h"

#include <unistd.h>

typedef struct open_report {
    const row_report *type;
    char *path;
    FILE *stream;
    void *state;
} open_report;

static bool add_rows(const GArray *opened, const char *folder, peg_error *error) {
    g_auto(result_reader) reader = result_reader_open(folder, RESULTS_ROWS, error);
    g_autoptr(GPtrArray) rows = result_row_list_new();
    while (result_reader_next_model(&reader, rows)) {
        for (guint i = 0; i < opened->len; i++) {
            const open_report *one = &g_array_index(opened, open_report, i);
            one->type->add_model(one->state, rows);
        }
    }
    return !reader.failed;
}

bool row_reports_write(const row_report *const *reports, const run_summary *summary,
                       peg_error *error) {
    g_autoptr(GArray) opened = g_array_new(FALSE, FALSE, sizeof(open_report));
    bool ok = true;
    for (; ok && *reports; reports++) {
        open_report one = {.type = *reports,
                           .path = results_path(summary->folder, (*reports)->name)};
        ok = (one.stream = stream_open(one.path, error)) &&
             (one.state = one.type->begin(one.stream, summary, error));
        g_array_append_val(opened, one);
    }
    ok = ok && add_rows(opened, summary->folder, error);
    // The first error is the one to tell.
    for (guint i = 0; i < opened->len; i++) {
        const open_report *one = &g_array_index(opened, open_report, i);
        if (one->state)
            ok &= one->type->end(one->state, ok ? error : NULL);
        if (one->stream)
            ok &= stream_close(one->stream, one->path, ok ? error : NULL);
    }
    // A report without its rows would look like that of a clean run.
    for (guint i = 0; i < opened->len; i++) {
        g_autofree char *path = g_array_index(opened, open_report, i).path;
        if (!ok)
            unlink(path);
    }
    return ok;
}
