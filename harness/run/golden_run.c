#include "run/golden_run.h"

#include "common/files.h"
#include "run/case_row.h"
#include "run/model_run.h"
#include "run/orphan_rows.h"
#include "store/transaction.h"

// A model that was in hand when the process died runs alone next time, and is given up once that
// has happened twice more.
enum { DEATHS_TO_GIVE_UP = 3 };

typedef struct golden_run {
    run_state *run;
    const planned_model *planned;
    const char *moved_from; // NULL unless its goldens are under another key
    char *golden_folder, *staged_folder, *preview_folder, *preview_link;
    golden_index *index;
    watched_files files;
    uint64_t inputs;          // their digest, or 0
    journal_entry *entry;     // its last
    atomic_size_t unfinished; // its cases, and the digest of its inputs
    atomic_bool has_failure, has_unexpected_failure;
    bool was_cut_short;

    GMutex lock;          // guards these, and the times in `entry`
    GPtrArray *held_rows; // with --update or --upgrade, until the goldens are written
} golden_run;

static const char *key_of(const golden_run *self) {
    return self->planned->key;
}

static bool is_upgrading(const golden_run *self) {
    return self->run->options->upgrade && self->index->format == GOLDENS_WITHOUT_VALUES;
}

static void hold_row(golden_run *self, result_row *row) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    g_ptr_array_add(self->held_rows, row);
}

// Takes the row.
static void add_row(golden_run *self, result_row *row) {
    run_state *run = self->run;
    run_apply_expectations(run, row);
    row->moved_from = g_strdup(self->moved_from);
    if (run->options->update && (row->outcome == OUTCOME_CHANGED || row->outcome == OUTCOME_NEW ||
                                 result_row_passes_with_changes(row))) {
        hold_row(self, row);
        return;
    }
    if (row->outcome < OUTCOME_UPDATED || result_row_passes_with_changes(row))
        self->has_failure = true;
    if (outcome_fails(row->outcome)) {
        self->has_unexpected_failure = true;
        progress_advance(&run->team->progress, 0, 1);
    }
    run_write_row(run, row);
    result_row_unref(row);
}

static result_row *error_row(const golden_run *self, row_scope scope, const char *name,
                             const peg_error *error) {
    g_autofree char *message = plan_relative_message(self->planned, error->message);
    return result_row_new(scope, key_of(self), name, OUTCOME_ERROR, message);
}

static result_row *skipped_case_row(const golden_run *self, const checked_case *done) {
    const test_case *test = done->test;
    g_autofree char *reason = skip_reason_text(&test->skip);
    if (!golden_index_has_case(self->index, test->name))
        return result_row_new(SCOPE_CASE, key_of(self), test->name, OUTCOME_SKIPPED, reason);
    if (!test->settings.checks)
        return orphan_row(key_of(self), test->name, self->index, reason);
    result_row *row = lost_case_row(done);
    row->staged = golden_index_stage_removal(self->index, test->name);
    return row;
}

static result_row *new_case_row(const checked_case *done) {
    result_row *row = case_row_begin(done, OUTCOME_NEW);
    for (size_t i = 0; i < done->check_count; i++) {
        if (!done->checks[i].golden)
            text_set_printf(&row->message, "it has no golden yet (%s)", done->checks[i].name);
    }
    case_row_take_causes(row, done);
    return row;
}

static result_row *checked_case_row(const checked_case *done, case_verdict verdict) {
    result_row *row = verdict == VERDICT_NO_GOLDEN ? new_case_row(done) : compared_case_row(done);
    row->staged = checked_case_stage(done);
    if (verdict == VERDICT_SAME && staged_edit_count(&row->staged) > 0)
        result_row_warn(row, "unused-goldens",
                        "it has goldens of a check that it no longer makes; `pegbar accept "
                        "--prune` removes them");
    return row;
}

// False if the case has no values to add.
static bool hold_upgrade(golden_run *self, const checked_case *done) {
    staged_edit edit = checked_case_stage_upgrade(done);
    if (staged_edit_count(&edit) == 0)
        return false;
    result_row *row = compared_case_row(done);
    row->staged = edit;
    hold_row(self, row);
    return true;
}

static void take_case(void *context, const checked_case *done) {
    golden_run *self = context;
    case_verdict verdict = checked_case_verdict(done);
    g_mutex_lock(&self->lock);
    journal_entry_add_time(self->entry, done->test->name,
                           (size_t)(done->microseconds + 500) / 1000);
    g_mutex_unlock(&self->lock);
    if (verdict == VERDICT_ERROR)
        add_row(self, error_row(self, SCOPE_CASE, done->test->name, done->failure));
    else if (verdict == VERDICT_SKIPPED)
        add_row(self, skipped_case_row(self, done));
    else if (verdict != VERDICT_SAME || !hold_upgrade(self, done))
        add_row(self, checked_case_row(done, verdict));
}

static bool update_goldens(golden_run *self, peg_error *error) {
    g_auto(golden_transaction) update = {0};
    if (!golden_transaction_begin(&update, self->run->goldens, key_of(self), self->moved_from,
                                  error))
        return false;
    for (guint i = 0; i < self->held_rows->len; i++) {
        const result_row *row = self->held_rows->pdata[i];
        if (!golden_transaction_take(&update, row->case_name, &row->staged, self->staged_folder,
                                     error))
            return false;
    }
    if (!golden_transaction_commit(&update, error))
        return false;
    golden_index_free(self->index);
    self->index = golden_index_read(update.folder, NULL);
    return true;
}

// Values are added only where nothing else would be accepted with them.
static void withhold_upgrade(golden_run *self) {
    for (guint i = 0; i < self->held_rows->len; i++) {
        result_row *row = self->held_rows->pdata[i];
        staged_edit_clear(&row->staged);
        if (!golden_index_has_case(self->index, row->case_name)) {
            row->outcome = OUTCOME_SKIPPED;
            text_set(&row->message, "its goldens are upgraded only once the model passes");
        }
        run_write_row(self->run, row);
    }
}

static void commit_held_rows(golden_run *self) {
    peg_error error;
    if (self->held_rows->len == 0 || self->was_cut_short)
        return;
    if (is_upgrading(self) && self->has_unexpected_failure) {
        withhold_upgrade(self);
        return;
    }
    bool is_written = update_goldens(self, &error);
    if (!is_written && error.code == ERROR_OUTPUT) {
        team_abort(self->run->team, &error);
        self->was_cut_short = true;
        return;
    }
    for (guint i = 0; i < self->held_rows->len; i++) {
        result_row *row = self->held_rows->pdata[i];
        // Another writer came first, and its goldens must not be mixed with these.
        if (!is_written) {
            add_row(self, error_row(self, row->scope, row->case_name, &error));
            continue;
        }
        if (row->outcome == OUTCOME_NEW)
            text_set(&row->message, "its first golden was written");
        else if (row->outcome == OUTCOME_PASS)
            text_set(&row->message, "the values of its files were added to its goldens");
        row->outcome = OUTCOME_UPDATED;
        staged_edit_clear(&row->staged);
        run_write_row(self->run, row);
    }
    remove_recursively(self->staged_folder);
}

static uint64_t digest_verdicts(const golden_run *self, uint64_t files) {
    return self->index ? fingerprint_verdicts(self->run->fingerprints, self->planned, files,
                                              self->index->digest)
                       : 0;
}

// A case's number changes with any case above it in the manifest; its place among the model's own
// does not, while the model's inputs stay the same.
static void note_applied_places(const golden_run *self) {
    g_autoptr(GArray) all = case_numbers_of(self->planned);
    const GArray *applied = self->entry->applied;
    for (size_t place = 0, next = 0; place < all->len && next < applied->len; place++) {
        if (g_array_index(all, size_t, place) == g_array_index(applied, size_t, next)) {
            g_array_append_val(self->entry->applied_places, place);
            next++;
        }
    }
}

static void write_last_entry(const golden_run *self) {
    journal_entry *entry = self->entry;
    entry->lacks_values = self->index && self->index->format == GOLDENS_WITHOUT_VALUES;
    entry->state = self->was_cut_short ? MODEL_STOPPED : MODEL_FINISHED;
    if (self->index && watched_files_are_untouched(&self->files)) {
        entry->stamp = digest_verdicts(self, self->files.stamp);
        entry->checked = digest_verdicts(self, self->inputs);
        if (self->inputs && !self->has_failure && !self->was_cut_short) {
            entry->inputs = self->inputs;
            entry->goldens = self->index->digest;
            note_applied_places(self);
        }
    }
    run_write_entry(self->run, entry);
}

// Ends one piece of its work. The last one ends the model.
static void release(golden_run *self) {
    if (--self->unfinished > 0)
        return;
    commit_held_rows(self);
    write_last_entry(self);
    self->run->models_in_hand--;
    char *texts[] = {self->golden_folder, self->staged_folder, self->preview_folder,
                     self->preview_link};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    golden_index_free(self->index);
    watched_files_clear(&self->files);
    journal_entry_free(self->entry);
    g_ptr_array_unref(self->held_rows);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static void end_cases(void *context, model_coverage *coverage, bool was_cut_short) {
    golden_run *self = context;
    self->entry->coverage = coverage;
    self->was_cut_short = was_cut_short;
    release(self);
}

static void digest_inputs(void *context, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    golden_run *self = context;
    self->inputs =
        fingerprint_model(self->run->fingerprints, self->run->plan, self->planned, &self->files);
    release(self);
}

// Only --skip-unchanged has to wait for the digest. Otherwise an idle thread can take it.
static void begin_digest(golden_run *self) {
    self->unfinished++;
    if (self->run->options->select.skip_unchanged)
        digest_inputs(self, 0, 0);
    else
        queue_push(self->run->team->queue,
                   (task){digest_inputs, self, 1, .stage = "digest", .model = key_of(self)});
}

static bool skip_if_unchanged(golden_run *self) {
    const model_history *history = selection_history(self->run->selection, key_of(self));
    if (!self->run->options->select.skip_unchanged || !self->inputs || self->moved_from ||
        is_upgrading(self) || history->inputs != self->inputs ||
        history->goldens != self->index->digest ||
        !golden_index_verify(self->index, self->golden_folder))
        return false;
    g_autoptr(GArray) all = case_numbers_of(self->planned);
    for (guint i = 0; i < history->applied_places->len; i++) {
        size_t place = g_array_index(history->applied_places, size_t, i);
        if (place < all->len)
            g_array_append_val(self->entry->applied, g_array_index(all, size_t, place));
    }
    g_autoptr(GPtrArray) cases = golden_index_cases(self->index);
    for (guint i = 0; i < cases->len; i++)
        add_row(self, result_row_new(SCOPE_CASE, key_of(self), cases->pdata[i], OUTCOME_SKIPPED,
                                     "unchanged since it last passed"));
    return true;
}

// It fails even if every case passes, and accepting it writes the index without its marks.
static result_row *conflict_row(const golden_run *self) {
    return result_row_new(SCOPE_MODEL, key_of(self), CONFLICT_CASE, OUTCOME_CHANGED,
                          "two branches accepted this model, and its index.json has a merge "
                          "conflict; it was compared with the first side, so review that, accept, "
                          "and `git add` the goldens");
}

// Also adds the rows of what needs no running: cases that are gone, a move and a conflict.
static GPtrArray *choose_cases(golden_run *self, const GPtrArray *cases) {
    const selection *wanted = self->run->selection;
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cases->len; i++) {
        test_case *test = cases->pdata[i];
        g_hash_table_add(names, test->name);
        if (selection_wants(wanted, key_of(self), test->name))
            g_ptr_array_add(chosen, test);
    }
    // A model is upgraded whole.
    if (is_upgrading(self) && chosen->len > 0) {
        g_ptr_array_set_size(chosen, 0);
        g_ptr_array_extend(chosen, (GPtrArray *)cases, NULL, NULL);
    }
    g_autoptr(GPtrArray) stored = golden_index_cases(self->index);
    for (guint i = 0; i < stored->len; i++) {
        const char *name = stored->pdata[i];
        if (!g_hash_table_contains(names, name) && selection_wants(wanted, key_of(self), name))
            add_row(self, orphan_row(key_of(self), name, self->index,
                                     "the case is gone, but it has a golden"));
    }
    if (self->moved_from && (chosen->len > 0 || selection_wants(wanted, key_of(self), MOVE_CASE)))
        add_row(self, moved_model_row(self->run->plan, self->planned, self->moved_from));
    if (self->index->has_conflict)
        add_row(self, conflict_row(self));
    return chosen;
}

static bool start_cases(golden_run *self, peg_error *error) {
    run_state *run = self->run;
    model_request request = {.plan = run->plan,
                             .planned = self->planned,
                             .goldens = self->index,
                             .golden_folder = self->golden_folder,
                             .staged_folder = self->staged_folder,
                             .previews = {self->preview_folder, self->preview_link},
                             // A merge may have removed files of the first side.
                             .replaces_damaged = run->options->update || self->index->has_conflict,
                             .upgrades = run->options->upgrade,
                             .progress = 1,
                             .take_case = take_case,
                             .end = end_cases,
                             .context = self};
    model_run *model = model_run_load(run->team, &request, self->entry->applied, error);
    return model && model_run_start(model, choose_cases(self, model_run_cases(model)), error);
}

static bool open_goldens(golden_run *self, peg_error *error) {
    run_state *run = self->run;
    self->files = watch_files(self->planned);
    self->index = golden_index_read(self->golden_folder, error);
    if (selection_progress(run->selection, key_of(self))->deaths >= DEATHS_TO_GIVE_UP)
        return FAIL(
            error, PEG_ERROR_ARGUMENT,
            "%s: the run died %d times with this model in hand, twice with no other; it may "
            "need more memory than the machine has",
            self->planned->path, DEATHS_TO_GIVE_UP);
    g_autoptr(journal_entry) started = journal_entry_new(key_of(self), MODEL_STARTED);
    started->stamp = digest_verdicts(self, self->files.stamp);
    run_write_entry(run, started);
    if (self->index && selection_wants_every_case(run->selection, key_of(self)))
        begin_digest(self);
    return self->index != NULL;
}

static void load(void *context, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    golden_run *self = context;
    peg_error error;
    bool is_open = open_goldens(self, &error);
    bool is_skipped = is_open && skip_if_unchanged(self);
    if (is_open && !is_skipped && start_cases(self, &error))
        return;
    if (!is_skipped) {
        // Nobody can tell what would have applied to a model that does not load.
        g_array_unref(self->entry->applied);
        self->entry->applied = case_numbers_of(self->planned);
        add_row(self, error_row(self, SCOPE_MODEL, LOAD_CASE, &error));
    }
    progress_advance(&self->run->team->progress, 1, 0);
    release(self);
}

task golden_run_task(run_state *run, const planned_model *planned) {
    const orphan_goldens *orphans = selection_orphans(run->selection);
    const char *out = run->out->folder;
    golden_run *self = g_new(golden_run, 1);
    *self =
        (golden_run){.run = run,
                     .planned = planned,
                     .moved_from = g_hash_table_lookup(orphans->moves, planned->key),
                     .golden_folder = orphans_locate(orphans, run->goldens, planned->key),
                     .staged_folder = results_model_folder(out, RESULTS_STAGED, planned->key),
                     .preview_folder = results_model_folder(out, RESULTS_PREVIEWS, planned->key),
                     .preview_link = results_model_folder("", RESULTS_PREVIEWS, planned->key),
                     .entry = journal_entry_new(planned->key, MODEL_FINISHED),
                     .unfinished = 1,
                     .held_rows = result_row_list_new()};
    g_mutex_init(&self->lock);
    run->models_in_hand++;
    return (task){load, self, 1, .stage = "load", .model = planned->key};
}
