// summary.md, for a pull request or a CI summary: the causes, model by model. Its limits keep it
// below the 65,536 characters of a GitHub comment.
#include "common/files.h"
#include "common/text.h"
#include "report/wording.h"
#include "report/writers.h"
#include "result/folder.h"

#include <string.h>

enum { MAX_NOTICES = 10, MAX_CHARACTERS = 300, MAX_MEMBERS = 5, FULL_BYTES = 50000 };

// One model that was reworked must not crowd out the others.
enum { MAX_OF_ONLY_SECTION = 25, MAX_OF_SECTION = 10 };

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

static void append_verdict(GString *page, const run_summary *summary) {
    g_autofree char *outcomes = word_outcomes(summary);
    g_string_append_printf(page, "## pegbar: %s\n\n", word_verdict(summary));
    if (run_header_is_diff(summary->header)) {
        append_literally(page, "", summary->header->old_side);
        append_literally(page, " → ", summary->header->new_side);
        g_string_append(page, "\n\n");
    }
    g_string_append_printf(page, "**%s** in %zu model%s and %zu frame%s.\n", outcomes,
                           summary->models, plural(summary->models), summary->frames,
                           plural(summary->frames));
}

static void append_notices(GString *page, const run_summary *summary) {
    for (guint i = 0; i < MIN(summary->notices->len, MAX_NOTICES); i++) {
        append_literally(page, "\n> Note: ", summary->notices->pdata[i]);
        g_string_append_c(page, '\n');
    }
    if (summary->notices->len > MAX_NOTICES)
        g_string_append_printf(page, "\n> And %u more, in `index.html`.\n",
                               summary->notices->len - MAX_NOTICES);
    for (guint i = 0; i < MIN(summary->warnings->len, MAX_NOTICES); i++) {
        const warning_total *total = &g_array_index(summary->warnings, warning_total, i);
        g_string_append_printf(page, "\n> Warning in %zu case%s: ", total->cases,
                               plural(total->cases));
        append_literally(page, "", total->first);
        g_string_append_c(page, '\n');
    }
}

static void append_group(GString *page, const cause_group *group) {
    g_string_append_printf(page, "- **%s**", outcome_names[group->outcome]);
    g_autofree char *tags = group->cause ? word_kind_and_rank(group) : NULL;
    if (tags)
        g_string_append_printf(page, " (%s)", tags);
    append_literally(page, ": ", group->message);
    size_t listed = MIN(group->members->len, MAX_MEMBERS);
    for (size_t i = 0; i < listed; i++)
        append_literally(page, "\n  - ", cause_list_at(group->members, i)->message);
    if (listed > 0 && cause_group_member_count(group) > listed)
        g_string_append_printf(page, "\n  - and %zu more",
                               cause_group_member_count(group) - listed);
    g_autofree char *examples = word_examples(group);
    append_literally(page, "\n  - in ", examples);
    g_string_append_c(page, '\n');
}

// The model that a group is told under, or NULL if it has several.
static const char *section_of(const cause_group *group) {
    return group->models == 1 ? group->examples[0].model : NULL;
}

// Tells the groups from `first` on that share its section, and marks them as `told`.
static void append_section(GString *page, const GPtrArray *groups, guint first, size_t most,
                           bool *told) {
    const char *model = section_of(groups->pdata[first]);
    if (model)
        append_literally(page, "\n### ", model);
    g_string_append(page, model ? "\n\n" : "\n### In several models\n\n");
    size_t listed = 0, left_out = 0;
    for (guint i = first; i < groups->len; i++) {
        const cause_group *group = groups->pdata[i];
        if (g_strcmp0(section_of(group), model) != 0)
            continue;
        told[i] = true;
        if (group->outcome > OUTCOME_CHANGED || (listed++ < most && page->len < FULL_BYTES))
            append_group(page, group);
        else
            left_out++;
    }
    if (left_out > 0)
        g_string_append_printf(page, "- and %zu more\n", left_out);
}

// The groups are ranked, so the model with the gravest cause comes first.
static void append_groups(GString *page, const run_summary *summary) {
    const GPtrArray *groups = summary->groups;
    size_t most = MAX_OF_ONLY_SECTION;
    for (guint i = 1; i < groups->len; i++) {
        if (g_strcmp0(section_of(groups->pdata[i]), section_of(groups->pdata[0])) != 0)
            most = MAX_OF_SECTION;
    }
    g_autofree bool *told = g_new0(bool, groups->len + 1);
    size_t left_out = summary->ungrouped;
    for (guint i = 0; i < groups->len; i++) {
        if (!told[i] && page->len < FULL_BYTES)
            append_section(page, groups, i, most, told);
        left_out += !told[i];
    }
    if (left_out > 0)
        g_string_append_printf(page, "\nAnd %zu more cause%s.\n", left_out, plural(left_out));
}

static void append_ending(GString *page, const run_summary *summary) {
    const coverage_counts *totals = &summary->coverage;
    if (totals->drawables > 0)
        g_string_append_printf(
            page, "\nCoverage: %zu of %zu keyforms exercised, %zu of %zu drawables seen.\n",
            totals->keyforms_exercised, totals->keyforms, totals->drawables_seen,
            totals->drawables);
    if (summary->groups->len == 0)
        return;
    g_string_append(page, "\n`index.html`, in the output folder, has every case and its pictures.");
    if (summary_has_acceptable(summary)) {
        g_autofree char *accept = word_accept_command(summary);
        append_literally(page, " If the changes are right, put that folder at ", summary->folder);
        append_literally(page, " in your checkout, and run ", accept);
    }
    g_string_append_c(page, '\n');
}

bool markdown_write(const run_summary *summary, peg_error *error) {
    g_autoptr(GString) page = g_string_new(NULL);
    append_verdict(page, summary);
    append_notices(page, summary);
    append_groups(page, summary);
    append_ending(page, summary);
    g_autofree char *path = results_path(summary->folder, "summary.md");
    return write_file(path, page->str, page->len, error);
}
