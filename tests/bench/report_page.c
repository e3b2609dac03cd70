// What index.html and summary.md add to the reports of a long run that passes.
//
//     bench_report_page [ROWS]
#include "report/row_report.h"
#include "report/writers.h"
#include "result/folder.h"
#include "support/testing.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>

enum { CASES_PER_MODEL = 20 };

static bool write_rows(results *out, size_t count, peg_error *error) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *key = g_strdup_printf("assets/%06zu/m.model3.json", i / CASES_PER_MODEL);
        g_autofree char *name = g_strdup_printf("motion/clip%02zu", i % CASES_PER_MODEL);
        g_autoptr(result_row) row = result_row_new(SCOPE_CASE, key, name, OUTCOME_PASS, NULL);
        if (!results_write_row(out, row, error))
            return false;
    }
    return true;
}

static long peak_kilobytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(int count, char **arguments) {
    size_t rows = count > 1 ? strtoul(arguments[1], NULL, 10) : 100000;
    const char *folder = scratch_folder();
    peg_error error;
    g_autoptr(run_header) header = run_header_new();
    g_autoptr(results) out = results_claim(folder, &error);
    if (!out || !results_start(out, header, &error) || !write_rows(out, rows, &error))
        return (int)print_failure(&error);

    // The rows are in order already. Sorting them would hide the page's memory behind its own.
    clock_t started = clock();
    g_autoptr(run_summary) summary = summary_compute(folder, header, &error);
    if (!summary || !summary_json_write(summary, &error) ||
        !row_reports_write((const row_report *[]){&junit_report, NULL}, summary, &error))
        return (int)print_failure(&error);
    clock_t halfway = clock();
    long peak = peak_kilobytes();
    if (!row_reports_write((const row_report *[]){&page_report, NULL}, summary, &error) ||
        !markdown_write(summary, &error))
        return (int)print_failure(&error);
    clock_t ended = clock();

    struct stat page = {0};
    stat(path_in(folder, "index.html"), &page);
    printf("%zu passing rows: the page takes %.2f times the CPU of summary.json and junit.xml "
           "(%.1f us a row), is %.1f MB, and adds %ld KB to the peak memory\n",
           rows, (double)(ended - halfway) / (double)(halfway - started),
           1e6 * (double)(ended - halfway) / CLOCKS_PER_SEC / (double)rows,
           (double)page.st_size / 1e6, peak_kilobytes() - peak);
    return 0;
}
