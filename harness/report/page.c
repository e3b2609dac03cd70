// index.html: the files of page/, with the run inside as JSON.
#include "common/page.h"
#include "report/page_data.h"
#include "report/row_report.h"

extern const char embedded_report_page_page_html[], embedded_report_page_page_css[];
extern const char embedded_common_page_elements_js[], embedded_report_page_report_js[];
extern const char embedded_report_page_filters_js[], embedded_report_page_accept_js[];
extern const char embedded_report_page_viewer_js[], embedded_report_page_player_js[];
extern const char embedded_report_page_repaint_js[], embedded_report_page_browser_js[];
extern const char embedded_report_page_models_js[], embedded_report_page_coverage_js[];
extern const char embedded_report_page_main_js[], embedded_common_page_base_css[];

typedef struct page_file {
    FILE *stream;
    page_writer *data;
    const char *rest; // of the template
} page_file;

static void *begin(FILE *stream, const run_summary *summary, G_GNUC_UNUSED peg_error *error) {
    const char *rest = page_write_up_to(stream, embedded_report_page_page_html, "/*@style*/");
    fputs(embedded_common_page_base_css, stream);
    fputs(embedded_report_page_page_css, stream);
    rest = page_write_up_to(stream, rest, "/*@data*/");
    return g_memdup2(&(page_file){stream, page_data_begin(stream, summary), rest},
                     sizeof(page_file));
}

static void add_model(void *file, const GPtrArray *rows) {
    page_data_add_model(((page_file *)file)->data, rows);
}

static bool end(void *state, peg_error *error) {
    static const char *const scripts[] = {
        embedded_common_page_elements_js, embedded_report_page_report_js,
        embedded_report_page_filters_js,  embedded_report_page_accept_js,
        embedded_report_page_viewer_js,   embedded_report_page_player_js,
        embedded_report_page_repaint_js,  embedded_report_page_browser_js,
        embedded_report_page_models_js,   embedded_report_page_coverage_js,
        embedded_report_page_main_js};
    g_autofree page_file *file = state;
    bool ok = page_data_end(file->data, error);
    const char *rest = page_write_up_to(file->stream, file->rest, "/*@script*/");
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        fputs(scripts[i], file->stream);
    fputs(rest, file->stream);
    return ok;
}

const row_report page_report = {"index.html", begin, add_model, end};
