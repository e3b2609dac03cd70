#include "common/terminal.h"
#include "common/text.h"
#include "lint/output.h"

enum { INDENT = 11 };

void lint_print_text(const char *key, const lint_finding *finding, bool is_first_of_model) {
    static const text_style styles[] = {STYLE_FAINT, STYLE_WARNING, STYLE_BAD};
    if (is_first_of_model)
        say_line(stdout, STYLE_STRONG, "%s", key);
    say(stdout, styles[finding->severity], "  %-*s", INDENT - 2, severity_names[finding->severity]);
    say(stdout, STYLE_PLAIN, "%s", finding->message);
    if (finding->count > 1)
        say(stdout, STYLE_PLAIN, " (and %zu more)", finding->count - 1);
    say_line(stdout, STYLE_FAINT, "  [%s]", finding->id);
    say_line(stdout, STYLE_FAINT, "%*sfix: %s", INDENT, "", finding->fix);
}

void lint_print_text_totals(const lint_totals *totals, exit_status status) {
    const size_t *found = totals->found;
    if (totals->printed > 0)
        putchar('\n');
    say(stdout, status == EXIT_WELL ? STYLE_GOOD : STYLE_BAD, "%-*s", INDENT,
        status == EXIT_WELL ? "OK" : "FAILED");
    if (totals->printed > 0)
        printf("%zu severe, %zu warning%s, %zu note%s", found[PEG_SEVERE], found[PEG_WARNING],
               plural(found[PEG_WARNING]), found[PEG_NOTE], plural(found[PEG_NOTE]));
    else
        fputs("no findings", stdout);
    if (totals->silenced > 0)
        printf(" (%zu silenced)", totals->silenced);
    printf(" in %zu model%s\n", totals->models, plural(totals->models));
}
