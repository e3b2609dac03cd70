// index.html: the files of page/, with the run inside as JSON.
#include "common/page.h"
#include "common/files.h"
#include "report/page_data.h"
#include "report/writers.h"
#include "result/folder.h"

extern const char embedded_report_page_page_html[], embedded_report_page_page_css[];
extern const char embedded_common_page_elements_js[], embedded_report_page_report_js[];
extern const char embedded_report_page_filters_js[], embedded_report_page_accept_js[];
extern const char embedded_report_page_viewer_js[], embedded_report_page_player_js[];
extern const char embedded_report_page_repaint_js[], embedded_report_page_browser_js[];
extern const char embedded_report_page_models_js[], embedded_report_page_coverage_js[];
extern const char embedded_report_page_main_js[], embedded_common_page_base_css[];

bool report_page_write(const run_summary *summary, peg_error *error) {
    static const char *const scripts[] = {
        embedded_common_page_elements_js, embedded_report_page_report_js,
        embedded_report_page_filters_js,  embedded_report_page_accept_js,
        embedded_report_page_viewer_js,   embedded_report_page_player_js,
        embedded_report_page_repaint_js,  embedded_report_page_browser_js,
        embedded_report_page_models_js,   embedded_report_page_coverage_js,
        embedded_report_page_main_js};
    g_autofree char *path = results_path(summary->folder, "index.html");
    FILE *stream = stream_open(path, error);
    if (!stream)
        return false;
    const char *rest = page_write_up_to(stream, embedded_report_page_page_html, "/*@style*/");
    fputs(embedded_common_page_base_css, stream);
    fputs(embedded_report_page_page_css, stream);
    rest = page_write_up_to(stream, rest, "/*@data*/");
    bool ok = page_data_write(stream, summary, error);
    rest = page_write_up_to(stream, rest, "/*@script*/");
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        fputs(scripts[i], stream);
    fputs(rest, stream);
    return stream_close(stream, path, error) && ok;
}
