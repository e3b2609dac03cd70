// The files of page/, on the styles and elements of the run's report.
#include "common/files.h"
#include "common/output.h"
#include "common/page.h"
#include "profile/json.h"
#include "profile/output.h"

extern const char embedded_common_page_base_css[], embedded_report_page_page_css[],
    embedded_common_page_elements_js[];
extern const char embedded_profile_page_page_html[], embedded_profile_page_page_css[];
extern const char embedded_profile_page_profile_js[], embedded_profile_page_scaling_js[];
extern const char embedded_profile_page_flame_js[], embedded_profile_page_model_js[];
extern const char embedded_profile_page_main_js[];

bool profile_write_page(const char *path, const library_profile *profile, peg_error *error) {
    static const char *const scripts[] = {
        embedded_common_page_elements_js, embedded_profile_page_profile_js,
        embedded_profile_page_scaling_js, embedded_profile_page_flame_js,
        embedded_profile_page_model_js,   embedded_profile_page_main_js};
    FILE *stream = output_open(path, error);
    if (!stream)
        return false;
    const char *rest = page_write_up_to(stream, embedded_profile_page_page_html, "/*@style*/");
    fputs(embedded_common_page_base_css, stream);
    fputs(embedded_report_page_page_css, stream);
    fputs(embedded_profile_page_page_css, stream);
    rest = page_write_up_to(stream, rest, "/*@data*/");
    profile_write_page_data(stream, profile);
    rest = page_write_up_to(stream, rest, "/*@script*/");
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        fputs(scripts[i], stream);
    fputs(rest, stream);
    return stream_close(stream, path, error);
}
