// summary.md, for a pull request or a CI summary. Its limits keep it below the 65,536 characters
// of a GitHub comment.
#include "common/files.h"
#include "common/text.h"
#include "report/report.h"
#include "report/summary.h"

#include <string.h>

enum { MAX_LISTED_GROUPS = 25, MAX_LISTED_NOTICES = 10, MAX_CHARACTERS = 300 };

// A code span is the one place where Markdown reads no markup, and hosts see no @mention or link.
static void append_literally(GString *page, const char *before, const char *raw) {
    g_autofree char *printable = text_printable(raw);
    g_autofree char *text =
        g_utf8_substring(printable, 0, MIN(g_utf8_strlen(printable, -1), (glong)MAX_CHARACTERS));
    g_autoptr(GString) fence = g_string_new("`");
    while (strstr(text, fence->str))
        g_string_append_c(fence, '`');
    const char *padding = fence->len > 1 || !*text ? " " : "";
    g_string_append_printf(page, "%s%s%s%s%s%s%s", before, fence->str, padding, text,
                           strlen(text) < strlen(printable) ? "…" : "", padding, fence->str);
}

static void append_verdict(GString *page, const json_object *heading, const json_object *summary) {
    const json_object *sides = js_get(heading, "diff");
    g_autofree char *words = summary_in_words(summary);
    size_t models = js_count(summary, "models");
    size_t frames = js_count(summary, "frames");
    g_string_append_printf(page, "## pegbar: %s\n\n", summary_verdict(summary));
    if (sides) {
        append_literally(page, "", js_text(sides, "old"));
        append_literally(page, " → ", js_text(sides, "new"));
        g_string_append(page, "\n\n");
    }
    g_string_append_printf(page, "**%s** in %zu model%s and %zu frame%s.\n", words, models,
                           plural(models), frames, plural(frames));
}

static void append_notices(GString *page, const json_object *summary) {
    const json_object *notices = js_get(summary, "notices");
    for (size_t i = 0; i < MIN(js_length(notices), MAX_LISTED_NOTICES); i++) {
        append_literally(page, "\n> Note: ", js_string(js_at(notices, i)));
        g_string_append_c(page, '\n');
    }
    if (js_length(notices) > MAX_LISTED_NOTICES)
        g_string_append_printf(page, "\n> And %zu more, in `index.html`.\n",
                               js_length(notices) - MAX_LISTED_NOTICES);
    JS_EACH (member, js_get(summary, "warnings")) {
        size_t cases = js_count(js_value(member), "cases");
        g_string_append_printf(page, "\n> Warning in %zu case%s: ", cases, plural(cases));
        append_literally(page, "", js_text(js_value(member), "first"));
        g_string_append_c(page, '\n');
    }
}

static void append_groups(GString *page, const json_object *summary) {
    const json_object *groups = js_get(summary, "groups");
    size_t left_out = js_count(summary, "ungrouped");
    for (size_t i = 0; i < js_length(groups); i++) {
        const json_object *group = js_at(groups, i);
        if (i >= MAX_LISTED_GROUPS && row_outcome(group) <= OUTCOME_CHANGED) {
            left_out++;
            continue;
        }
        g_string_append_printf(page, "%s- **%s**", i == 0 ? "\n" : "",
                               outcome_names[row_outcome(group)]);
        if (js_get(group, "cause"))
            g_string_append_printf(page, " (%s, %s)", js_text(js_get(group, "cause"), "kind"),
                                   summary_group_visibility(group));
        g_autofree char *examples = summary_group_examples(group);
        append_literally(page, ": ", js_text(group, "message"));
        append_literally(page, "\n  - in ", examples);
        g_string_append_c(page, '\n');
    }
    if (left_out > 0)
        g_string_append_printf(page, "- and %zu more\n", left_out);
}

static void append_ending(GString *page, const char *folder, const json_object *heading,
                          const json_object *summary) {
    const json_object *totals = js_get(summary, "coverage_totals");
    if (js_count(totals, "drawables") > 0)
        g_string_append_printf(
            page, "\nCoverage: %zu of %zu keyforms exercised, %zu of %zu drawables seen.\n",
            js_count(totals, "keyforms_exercised"), js_count(totals, "keyforms"),
            js_count(totals, "drawables_seen"), js_count(totals, "drawables"));
    if (js_length(js_get(summary, "groups")) == 0)
        return;
    g_string_append(page, "\n`index.html`, in the output folder, has every case and its pictures.");
    g_autofree char *accept = report_accept_command(folder, heading);
    if (js_get(heading, "goldens") &&
        summary_count(summary, OUTCOME_CHANGED) + summary_count(summary, OUTCOME_NEW) > 0)
        append_literally(page, " If the changes are right: ", accept);
    g_string_append_c(page, '\n');
}

bool markdown_write(const char *folder, const json_object *heading, const json_object *summary,
                    peg_error *error) {
    g_autoptr(GString) page = g_string_new(NULL);
    append_verdict(page, heading, summary);
    append_notices(page, summary);
    append_groups(page, summary);
    append_ending(page, folder, heading, summary);
    g_autofree char *path = results_path(folder, "summary.md");
    return write_file(path, page->str, page->len, error);
}
