#include "diff/diff.h"

#include "common/files.h"
#include "diff/pair_run.h"
#include "platform/stop.h"
#include "select/filters.h"

// In the output folder, since a large model's frames may not fit the system's temporary one.
#define SCRATCH_FOLDER "comparing"

typedef struct pair_feed {
    comparison *compared;
    const GArray *pairs;
    size_t next;
} pair_feed;

static bool offer_pair(void *context, task *offered) {
    pair_feed *feed = context;
    if (feed->next == feed->pairs->len)
        return false;
    *offered = pair_run_task(feed->compared, &g_array_index(feed->pairs, model_pair, feed->next++));
    return true;
}

static exit_status compare_sides(comparison *compared, report_style style) {
    peg_error error;
    g_autoptr(run_header) header = team_begin_header(compared->team);
    header->old_side = g_strdup(compared->sides->old_name);
    header->new_side = g_strdup(compared->sides->new_name);
    header->may_be_empty = compared->sides->old_tree != NULL;
    const GPtrArray *notices = compared->sides->notices;
    for (guint i = 0; notices && i < notices->len; i++)
        g_ptr_array_add(header->notices, g_strdup(notices->pdata[i]));
    notices = compared->sides->new_plan->notices;
    for (guint i = 0; i < notices->len; i++)
        g_ptr_array_add(header->notices, g_strdup(notices->pdata[i]));
    results_clear(compared->out);
    if (!results_start(compared->out, header, &error))
        return print_failure(&error);
    g_autoptr(GArray) pairs = diff_sides_pair(compared->sides, compared->filters);
    team_run(compared->team, pairs->len, style == REPORT_SILENTLY, offer_pair,
             &(pair_feed){compared, pairs, 0});
    if (run_is_stopping()) {
        error_set(&error, PEG_ERROR_ARGUMENT, "the comparison was stopped, so it has no result");
        return print_failure(compared->team->fatal ? compared->team->fatal : &error);
    }
    header->nothing_compared = compared->has_unreadable_model && compared->sides->is_one_pair;
    return report_publish(compared->out, header, true, style);
}

exit_status diff_execute(const diff_sides *sides, const diff_options *options) {
    peg_error error;
    filter_scope scope = {
        .plan = sides->new_plan, .other_plan = sides->old_plan, .jobs = options->team.jobs};
    g_autoptr(results) out = filters_check(options->filters, &scope, &error)
                                 ? results_claim(options->out, &error)
                                 : NULL;
    team *threads = out ? team_new(&options->team, &error) : NULL;
    if (!threads)
        return print_failure(&error);
    g_autofree char *scratch = results_path(out->folder, SCRATCH_FOLDER);
    remove_recursively(scratch);
    comparison compared = {.sides = sides,
                           .filters = options->filters,
                           .team = threads,
                           .out = out,
                           .scratch = scratch};
    exit_status status = compare_sides(&compared, options->style);
    remove_recursively(scratch);
    return team_close(threads, &error) ? status : print_failure(&error);
}
