#include "report/wording.h"

#include "common/text.h"
#include "result/folder.h"

const char *word_verdict(const run_summary *summary) {
    if (!summary->header->complete)
        return "STOPPED";
    if (run_header_is_diff(summary->header) && summary->status != EXIT_ERROR)
        return summary->status != EXIT_OK   ? "DIFFERENT"
               : summary->below_fail_on > 0 ? "OK"
                                            : "SAME";
    return summary->status == EXIT_OK ? "OK" : "FAILED";
}

char *word_outcomes(const run_summary *summary) {
    GString *words = g_string_new(NULL);
    for (outcome result = 0; result < OUTCOME_COUNT; result++) {
        size_t count =
            summary->outcomes[result] - (result == OUTCOME_PASS ? summary->below_fail_on : 0);
        if (count == 0)
            continue;
        g_string_append_printf(words, "%s%zu ", words->len ? ", " : "", count);
        if (result == OUTCOME_PASS)
            g_string_append(words, run_header_is_diff(summary->header) ? "the same" : "passed");
        else
            g_string_append(words, outcome_names[result]);
        if (result == OUTCOME_ERROR || result == OUTCOME_ORPHAN)
            g_string_append(words, plural(count));
    }
    if (summary->within_tolerance > 0)
        g_string_append_printf(words, " (%zu only within tolerance)", summary->within_tolerance);
    if (summary->below_fail_on > 0)
        g_string_append_printf(words, "%s%zu passed with changes below --fail-on",
                               words->len ? ", " : "", summary->below_fail_on);
    return g_string_free(words->len ? words : g_string_append(words, "nothing to check"), FALSE);
}

char *word_kind_and_rank(const cause_group *group) {
    static const char *const ranks[] = {[VISIBILITY_DATA] = "data only",
                                        [VISIBILITY_SUBPIXEL] = "too slight to see",
                                        [VISIBILITY_VISIBLE] = "visible"};
    cause_kind kind = group->cause->kind;
    return g_strconcat(kind < CAUSE_UNKNOWN ? cause_kind_names[kind] : "unknown", ", ",
                       ranks[group->seen], NULL);
}

char *word_examples(const cause_group *group) {
    size_t listed = MIN(group->cases, MAX_EXAMPLES);
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < listed; i++) {
        const group_example *example = &group->examples[i];
        if (i > 0 && g_str_equal(example[-1].model, example->model))
            g_string_append(line, ", ");
        else
            g_string_append_printf(line, "%s%s:", i > 0 ? "; " : "", example->model);
        g_string_append(line, example->case_name);
    }
    if (group->cases > listed)
        g_string_append_printf(line, " and %zu more", group->cases - listed);
    if (group->models > 1)
        g_string_append_printf(line, ", in %zu models", group->models);
    return g_string_free(line, FALSE);
}

static void append_option(GString *command, const char *name, const char *value) {
    g_autofree char *word = text_shell_word(value);
    g_string_append_printf(command, " %s %s", name, word);
}

char *word_accept_command(const run_summary *summary) {
    if (!summary->header->goldens)
        return NULL;
    GString *command = g_string_new("pegbar accept");
    append_option(command, "--run", summary->id.text);
    if (!g_str_equal(summary->folder, RESULTS_DEFAULT_FOLDER))
        append_option(command, "--out", summary->folder);
    if (summary->header->goldens_named)
        append_option(command, "--goldens", summary->header->goldens);
    return g_string_free(command, FALSE);
}

bool summary_has_acceptable(const run_summary *summary) {
    return summary->header->goldens &&
           summary->outcomes[OUTCOME_CHANGED] + summary->outcomes[OUTCOME_NEW] > 0;
}
