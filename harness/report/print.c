// The end of a run, in the terminal.
#include "common/terminal.h"
#include "common/text.h"
#include "report/report.h"
#include "report/summary.h"

enum { MAX_PRINTED_GROUPS = 20, MAX_OF_ONE_MODEL = 6, INDENT = 10 };

static void print_group(const json_object *group) {
    outcome result = row_outcome(group);
    say(stdout, result <= OUTCOME_CHANGED ? STYLE_BAD : STYLE_WARNING, "%-*s", INDENT,
        outcome_names[result]);
    say(stdout, STYLE_STRONG, "%s", js_text(group, "message"));
    if (js_get(group, "cause"))
        say(stdout, STYLE_FAINT, "  [%s, %s]", js_text(js_get(group, "cause"), "kind"),
            summary_group_visibility(group));
    putchar('\n');
    g_autofree char *examples = summary_group_examples(group);
    say_line(stdout, STYLE_FAINT, "%*s%s", INDENT, "", examples);
}

// One model that was reworked must not crowd out the others.
static void print_groups(const json_object *summary) {
    const json_object *groups = js_get(summary, "groups");
    size_t left_out = js_count(summary, "ungrouped");
    size_t printed = 0;
    g_autoptr(json_object) by_model = json_object_new_object();
    for (size_t i = 0; i < js_length(groups); i++) {
        const json_object *group = js_at(groups, i);
        const char *model = js_text(js_at(js_get(group, "examples"), 0), "model");
        size_t most = js_count(summary, "models") > 1 ? MAX_OF_ONE_MODEL : MAX_PRINTED_GROUPS;
        bool has_room = printed < MAX_PRINTED_GROUPS && js_count(by_model, model) < most;
        if (!has_room && row_outcome(group) <= OUTCOME_CHANGED) {
            left_out++;
            continue;
        }
        print_group(group);
        js_add_count(by_model, model, 1);
        printed++;
    }
    if (left_out > 0)
        say_line(stdout, STYLE_FAINT, "%*sand %zu more cause%s, in the report", INDENT, "",
                 left_out, plural(left_out));
}

static void print_remarks(const json_object *summary) {
    JS_EACH (member, js_get(summary, "warnings")) {
        size_t others = js_count(js_value(member), "cases") - 1;
        say(stdout, STYLE_WARNING, "%-*s", INDENT, "warning");
        say(stdout, STYLE_PLAIN, "%s", js_text(js_value(member), "first"));
        if (others > 0)
            say(stdout, STYLE_FAINT, " (and %zu more case%s)", others, plural(others));
        putchar('\n');
    }
}

static void print_step(const char *label, const char *command, const char *option) {
    say(stdout, STYLE_FAINT, "%-*s", INDENT, label);
    say_line(stdout, STYLE_PLAIN, "%s%s", command, option);
}

static void print_next_steps(const char *folder, const json_object *heading,
                             const json_object *summary) {
    g_autofree char *page = results_path(folder, "index.html");
    g_autofree char *accept = report_accept_command(folder, heading);
    print_step("Report", page, "");
    if (!js_get(heading, "goldens"))
        return;
    if (summary_count(summary, OUTCOME_CHANGED) + summary_count(summary, OUTCOME_NEW) > 0)
        print_step("Accept", accept, "");
    if (summary_count(summary, OUTCOME_ORPHAN) > 0)
        print_step("Prune", accept, " --prune");
    if (!js_get(heading, "command"))
        return;
    if (summary_count(summary, OUTCOME_ERROR) > 0)
        print_step("Retry", js_text(heading, "command"), " --failed");
    else if (summary_count(summary, OUTCOME_UPDATED) > 0)
        print_step("Check", js_text(heading, "command"), "");
}

void report_print(const char *folder, const json_object *heading, const json_object *summary) {
    const json_object *notices = js_get(summary, "notices");
    for (size_t i = 0; i < js_length(notices); i++) {
        say(stdout, STYLE_WARNING, "%-*s", INDENT, "note");
        say_line(stdout, STYLE_PLAIN, "%s", js_string(js_at(notices, i)));
    }
    print_groups(summary);
    print_remarks(summary);
    if (js_length(notices) + js_length(js_get(summary, "groups")) > 0 ||
        js_first(js_get(summary, "warnings")))
        putchar('\n');
    size_t status = js_count(summary, "status");
    size_t models = js_count(summary, "models");
    size_t frames = js_count(summary, "frames");
    g_autofree char *words = summary_in_words(summary);
    say(stdout, status == EXIT_WELL ? STYLE_GOOD : STYLE_BAD, "%-*s", INDENT,
        summary_verdict(summary));
    say_line(stdout, STYLE_PLAIN, "%s: %zu model%s, %zu frame%s", words, models, plural(models),
             frames, plural(frames));
    print_next_steps(folder, heading, summary);
}
