#include "common/terminal.h"
#include "common/text.h"
#include "lint/output.h"

enum { INDENT = 11, OCCURRENCES_OF_A_NOTE = 20 };

// Among many models, one note with hundreds of occurrences would bury the warnings.
static void print_finding(const lint_finding *finding, bool is_only_model) {
    guint shown = finding->severity > PEG_NOTE || is_only_model
                      ? finding->messages->len
                      : MIN(finding->messages->len, OCCURRENCES_OF_A_NOTE);
    static const text_style styles[] = {STYLE_FAINT, STYLE_WARNING, STYLE_BAD};
    say(stdout, styles[finding->severity], "  %-*s", INDENT - 2, severity_names[finding->severity]);
    say(stdout, STYLE_PLAIN, "%s", (char *)finding->messages->pdata[0]);
    say_line(stdout, STYLE_FAINT, "  [%s]", finding->id);
    for (guint i = 1; i < shown; i++)
        say_line(stdout, STYLE_PLAIN, "%*s%s", INDENT, "", (char *)finding->messages->pdata[i]);
    if (finding_count(finding) > shown)
        say_line(stdout, STYLE_PLAIN, "%*sand %zu more%s", INDENT, "",
                 finding_count(finding) - shown,
                 shown < finding->messages->len ? "; to see them, lint this model alone" : "");
    say_line(stdout, STYLE_FAINT, "%*sfix: %s", INDENT, "", finding->fix);
}

void lint_print_text(const lint_result *result, bool is_only_model) {
    if (result->findings->len == 0 && !(is_only_model && result->atlases->len > 0))
        return;
    say_line(stdout, STYLE_STRONG, "%s", result->key);
    for (guint i = 0; i < result->findings->len; i++)
        print_finding(&g_array_index(result->findings, lint_finding, i), is_only_model);
    for (guint i = 0; i < result->atlases->len; i++) {
        const atlas_use *atlas = &g_array_index(result->atlases, atlas_use, i);
        say_line(stdout, STYLE_FAINT, "  %-*s%.0f%% of %s (%dx%d) is in use", INDENT - 2, "atlas",
                 100 * atlas->share, atlas->id, atlas->width, atlas->height);
    }
}

void lint_print_text_totals(const lint_totals *totals, exit_status status) {
    const size_t *found = totals->found;
    if (totals->printed > 0)
        putchar('\n');
    say(stdout, status == EXIT_OK ? STYLE_GOOD : STYLE_BAD, "%-*s", INDENT,
        status == EXIT_OK ? "OK" : "FAILED");
    if (totals->printed > 0)
        printf("%zu severe, %zu warning%s, %zu note%s", found[PEG_SEVERE], found[PEG_WARNING],
               plural(found[PEG_WARNING]), found[PEG_NOTE], plural(found[PEG_NOTE]));
    else
        fputs("no findings", stdout);
    if (totals->silenced > 0)
        printf(" (%zu silenced)", totals->silenced);
    printf(" in %zu model%s\n", totals->models, plural(totals->models));
}
