// The end of a run, in the terminal.
#include "common/terminal.h"
#include "common/text.h"
#include "report/wording.h"
#include "report/writers.h"
#include "result/folder.h"

enum { MAX_PRINTED_GROUPS = 20, MAX_OF_ONE_MODEL = 6, MAX_MEMBERS = 3, INDENT = 10 };

static void print_members(const cause_group *group) {
    size_t listed = MIN(group->members->len, MAX_MEMBERS);
    for (size_t i = 0; i < listed; i++)
        say_line(stdout, STYLE_PLAIN, "%*s- %s", INDENT, "",
                 cause_list_at(group->members, i)->message);
    if (listed > 0 && cause_group_member_count(group) > listed)
        say_line(stdout, STYLE_FAINT, "%*s- and %zu more", INDENT, "",
                 cause_group_member_count(group) - listed);
}

static void print_group(const cause_group *group) {
    say(stdout, group->outcome <= OUTCOME_CHANGED ? STYLE_BAD : STYLE_WARNING, "%-*s", INDENT,
        outcome_names[group->outcome]);
    say(stdout, STYLE_STRONG, "%s", group->message);
    g_autofree char *tags = group->cause ? word_kind_and_rank(group) : NULL;
    if (tags)
        say(stdout, STYLE_FAINT, "  [%s]", tags);
    putchar('\n');
    // The parts of an export's noise would bury the slip beside them.
    if (group->seen != VISIBILITY_SUBPIXEL)
        print_members(group);
    g_autofree char *examples = word_examples(group);
    say_line(stdout, STYLE_FAINT, "%*s%s", INDENT, "", examples);
}

// One model that was reworked must not crowd out the others.
static void print_groups(const run_summary *summary) {
    size_t left_out = summary->ungrouped;
    size_t printed = 0;
    size_t most = summary->models > 1 ? MAX_OF_ONE_MODEL : MAX_PRINTED_GROUPS;
    g_autoptr(GHashTable) by_model = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < summary->groups->len; i++) {
        const cause_group *group = summary->groups->pdata[i];
        char *model = group->examples[0].model;
        size_t of_model = GPOINTER_TO_SIZE(g_hash_table_lookup(by_model, model));
        bool has_room = printed < MAX_PRINTED_GROUPS && of_model < most;
        if (!has_room && group->outcome <= OUTCOME_CHANGED) {
            left_out++;
            continue;
        }
        print_group(group);
        g_hash_table_insert(by_model, model, GSIZE_TO_POINTER(of_model + 1));
        printed++;
    }
    if (left_out > 0)
        say_line(stdout, STYLE_FAINT, "%*sand %zu more cause%s, in the report", INDENT, "",
                 left_out, plural(left_out));
}

static void print_warnings(const run_summary *summary) {
    for (guint i = 0; i < summary->warnings->len; i++) {
        const warning_total *total = &g_array_index(summary->warnings, warning_total, i);
        size_t others = total->cases - 1;
        say(stdout, STYLE_WARNING, "%-*s", INDENT, "warning");
        say(stdout, STYLE_PLAIN, "%s", total->first);
        if (others > 0)
            say(stdout, STYLE_FAINT, " (and %zu more case%s)", others, plural(others));
        putchar('\n');
    }
}

static void print_step(const char *label, const char *command, const char *option) {
    say(stdout, STYLE_FAINT, "%-*s", INDENT, label);
    say_line(stdout, STYLE_PLAIN, "%s%s", command, option);
}

static void print_next_steps(const run_summary *summary) {
    g_autofree char *page = results_path(summary->folder, "index.html");
    g_autofree char *accept = word_accept_command(summary);
    print_step("Report", page, "");
    if (!accept)
        return;
    if (summary_has_acceptable(summary))
        print_step("Accept", accept, "");
    if (summary->outcomes[OUTCOME_ORPHAN] > 0)
        print_step("Prune", accept, " --prune");
    const char *command = summary->header->command;
    if (command && summary->outcomes[OUTCOME_ERROR] > 0)
        print_step("Retry", command, " --failed");
    else if (command && summary->outcomes[OUTCOME_UPDATED] > 0)
        print_step("Check", command, "");
}

void summary_print(const run_summary *summary) {
    for (guint i = 0; i < summary->notices->len; i++) {
        say(stdout, STYLE_WARNING, "%-*s", INDENT, "note");
        say_line(stdout, STYLE_PLAIN, "%s", (const char *)summary->notices->pdata[i]);
    }
    print_groups(summary);
    print_warnings(summary);
    if (summary->notices->len + summary->groups->len + summary->warnings->len > 0)
        putchar('\n');
    g_autofree char *outcomes = word_outcomes(summary);
    say(stdout, summary->status == EXIT_OK ? STYLE_GOOD : STYLE_BAD, "%-*s", INDENT,
        word_verdict(summary));
    say_line(stdout, STYLE_PLAIN, "%s: %zu model%s, %zu frame%s", outcomes, summary->models,
             plural(summary->models), summary->frames, plural(summary->frames));
    print_next_steps(summary);
}
