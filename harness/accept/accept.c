#include "accept/accept.h"

#include "accept/destination.h"
#include "common/text.h"
#include "result/reader.h"
#include "result/sort.h"
#include "store/transaction.h"

typedef struct acceptance {
    const accept_options *options;
    destination *place;
    accept_tally *tally;
} acceptance;

static bool has_only_kinds(const result_row *row, unsigned kinds) {
    for (guint i = 0; i < row->causes->len; i++) {
        if (!(kinds & 1U << cause_list_at(row->causes, i)->kind))
            return false;
    }
    return row->causes->len > 0;
}

static bool only_prunes(const result_row *row) {
    return result_row_accept_action(row) == ACCEPT_PRUNE;
}

static bool should_take(const accept_options *options, const result_row *row, accept_tally *tally) {
    if (!case_matches(options->globs, row->model, row->case_name))
        return false;
    tally->matched++;
    tally->errors += row->outcome == OUTCOME_ERROR;
    if (only_prunes(row)) {
        tally->orphans_left += !options->prune;
        return options->prune;
    }
    if (result_row_accept_action(row) == ACCEPT_NOTHING ||
        (options->kinds && !has_only_kinds(row, options->kinds)))
        return false;
    tally->plainer_left += result_row_rank(row) > options->up_to;
    return result_row_rank(row) <= options->up_to;
}

static void refuse(accept_tally *tally, const result_row *row, const char *message) {
    refusal added = {g_strdup(row->model), g_strdup(row->case_name), g_strdup(message)};
    g_array_append_val(tally->refused, added);
}

// A run that saw a half-finished checkout must not cost the goldens of what has come back since.
static void spare_what_returned(const acceptance *self, GPtrArray *rows) {
    g_auto(present_model) present = {0};
    bool looked = false;
    for (guint i = 0; i < rows->len;) {
        const result_row *row = rows->pdata[i];
        if (row->outcome == OUTCOME_ORPHAN && !looked) {
            present = destination_look_up(self->place, row->model);
            looked = true;
        }
        if (row->outcome != OUTCOME_ORPHAN || !present_model_has_case(&present, row->case_name)) {
            i++;
            continue;
        }
        refuse(self->tally, row, "it is there again, so its golden stays; run again");
        g_ptr_array_remove_index(rows, i);
    }
}

// Only a failure to write stops the other models.
static bool accept_model(const acceptance *self, GPtrArray *rows, peg_error *error) {
    spare_what_returned(self, rows);
    if (rows->len == 0)
        return true;
    const result_row *first = rows->pdata[0];
    g_autofree char *staged =
        results_model_folder(self->options->out, RESULTS_STAGED, first->model);
    g_auto(golden_transaction) edit = {0};
    bool is_open = golden_transaction_begin(&edit, self->place->goldens, first->model,
                                            first->moved_from, error);
    for (guint i = 0; i < rows->len; i++) {
        const result_row *row = rows->pdata[i];
        if (is_open && golden_transaction_take(&edit, row->case_name, &row->staged, staged, error))
            ++*(only_prunes(row) ? &self->tally->pruned : &self->tally->accepted);
        else if (error->code == ERROR_OUTPUT)
            return false;
        else
            refuse(self->tally, row, error->message);
    }
    return !is_open || golden_transaction_commit(&edit, error);
}

static bool accept_rows(const acceptance *self, result_reader *reader, peg_error *error) {
    g_autoptr(GPtrArray) rows = result_row_list_new();
    while (result_reader_next_model(reader, rows)) {
        g_autoptr(GPtrArray) taken = g_ptr_array_new();
        for (guint i = 0; i < rows->len; i++) {
            if (should_take(self->options, rows->pdata[i], self->tally))
                g_ptr_array_add(taken, rows->pdata[i]);
        }
        if (!accept_model(self, taken, error))
            return false;
    }
    return !reader->failed;
}

static void drop_matching_globs(GPtrArray *globs, const result_row *row) {
    for (guint i = globs->len; i-- > 0;) {
        if (case_matches((char *[]){globs->pdata[i], NULL}, row->model, row->case_name))
            g_ptr_array_remove_index(globs, i);
    }
}

// Reads all rows before any is taken, so that results which are damaged, or are not the ones meant,
// change nothing.
static bool check_rows(const acceptance *self, result_reader *reader, peg_error *error) {
    const accept_options *options = self->options;
    bool belongs = options->goldens || !self->place->manifest_path;
    g_autofree char *model = NULL;
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    for (size_t i = 0; options->globs && options->globs[i]; i++)
        g_ptr_array_add(unmatched, options->globs[i]);
    for (const result_row *row; (row = result_reader_next_row(reader));) {
        drop_matching_globs(unmatched, row);
        if (belongs || row->scope == SCOPE_MANIFEST || g_strcmp0(model, row->model) == 0)
            continue;
        text_set(&model, row->model);
        belongs = destination_knows_model(self->place, model) ||
                  (row->moved_from && destination_knows_model(self->place, row->moved_from));
    }
    if (reader->failed)
        return false;
    run_id id = result_reader_run_id(reader);
    if (options->run && !g_str_equal(options->run, id.text))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: holds run %s, not run %s, so nothing was accepted; put the output folder "
                    "that you reviewed there, or review %s/index.html and copy its command",
                    options->out, id.text, options->run, options->out);
    if (!belongs && model)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: holds the results of another project, since %s has none of its models; "
                    "accept them in their own project, or name --goldens",
                    options->out, self->place->manifest_path);
    if (unmatched->len > 0)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "no case in %s matches \"%s\", so nothing was accepted; globs match key:case",
                    options->out, (char *)unmatched->pdata[0]);
    result_reader_rewind(reader);
    return true;
}

static void clear_refusal(void *item) {
    refusal *one = item;
    g_free(one->model);
    g_free(one->case_name);
    g_free(one->message);
}

bool accept_results(const accept_options *options, accept_tally *tally, peg_error *error) {
    *tally = (accept_tally){.refused = g_array_new(FALSE, FALSE, sizeof(refusal))};
    g_array_set_clear_func(tally->refused, clear_refusal);
    g_autoptr(run_header) header = results_read_header(options->out, error);
    if (!header)
        return false;
    if (!header->goldens)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: holds a comparison without goldens, so there is nothing to accept",
                    options->out);
    g_auto(destination) place = {0};
    if (!destination_find(&place, options->out, header, options->goldens, error))
        return false;
    tally->goldens = g_strdup(place.goldens);
    // The rows of a run that was killed were never sorted, and each model must change at once.
    g_autoptr(results) held = header->complete ? NULL : results_claim(options->out, error);
    if (!header->complete && !(held && results_sort(held, error)))
        return false;
    acceptance self = {options, &place, tally};
    g_auto(result_reader) reader = result_reader_open(options->out, RESULTS_ROWS, error);
    return check_rows(&self, &reader, error) && accept_rows(&self, &reader, error);
}

void accept_tally_clear(accept_tally *tally) {
    g_free(tally->goldens);
    g_clear_pointer(&tally->refused, g_array_unref);
}
