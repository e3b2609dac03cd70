#include "diff/pair_run.h"

#include "common/files.h"
#include "platform/stop.h"
#include "run/case_row.h"
#include "run/model_run.h"
#include "store/folders.h"

typedef struct pair_run {
    comparison *compared;
    const model_pair *pair;
    const char *key;
    char *scratch, *old_folder, *new_folder, *preview_folder, *preview_link;
    golden_index *no_goldens;
    journal_entry *entry; // of the new side
    char *old_load_error, *new_load_error;
    GHashTable *new_cases; // the set of their names

    GMutex lock;            // guards the rest
    golden_index *recorded; // the old side
    GHashTable *lost_cases; // a case's name to the cause of its going
    GHashTable *old_errors; // a case's name to its message, until that has been told
} pair_run;

static bool has_moved(const pair_run *self) {
    return self->pair->old_model && !g_str_equal(self->pair->old_model->key, self->key);
}

// Takes the row.
static void add_row(const pair_run *self, result_row *row) {
    comparison *compared = self->compared;
    peg_error error;
    if (has_moved(self) && row->outcome != OUTCOME_ERROR)
        row->moved_from = g_strdup(self->pair->old_model->key);
    if (!results_write_row(compared->out, row, &error))
        team_abort(compared->team, &error);
    if (outcome_fails(row->outcome))
        progress_advance(&compared->team->progress, 0, 1);
    result_row_unref(row);
}

// One of the messages may be NULL.
static void add_error(const pair_run *self, row_scope scope, const char *name, const char *in_old,
                      const char *in_new) {
    result_row *row = result_row_new(scope, self->key, name, OUTCOME_ERROR, NULL);
    if (!in_old || !in_new)
        text_set_printf(&row->message, "%s: %s", in_old ? "old" : "new", in_old ? in_old : in_new);
    else if (g_str_equal(in_old, in_new))
        text_set_printf(&row->message, "old and new: %s", in_old);
    else
        text_set_printf(&row->message, "old: %s. new: %s", in_old, in_new);
    if (scope == SCOPE_MODEL)
        self->compared->has_unreadable_model = true;
    add_row(self, row);
}

// The scratch folders go, so the pictures of a case that only one side has are copied out of them.
static void keep_pictures(const pair_run *self, result_row *row, const GArray *images,
                          picture_side side) {
    preview_list_add_stored(row->previews, images, self->preview_link, side);
    for (guint i = 0; i < row->previews->len; i++) {
        const char *name = stored_file_at(images, i).name;
        g_autofree char *from =
            g_build_filename(side == SIDE_GOLDEN ? self->old_folder : self->new_folder, name, NULL);
        g_autofree char *to = g_build_filename(self->preview_folder, name, NULL);
        g_auto(peg_bytes) file = {0};
        peg_error error;
        if (!peg_read_file(from, PEG_MAX_FILE_BYTES, &file, &error) ||
            !write_file(to, file.data, file.size, &error))
            team_abort(self->compared->team, &error);
    }
}

// `words` follow "NAME (case) ".
static void add_one_sided_cause(const pair_run *self, result_row *row, cause_kind kind,
                                const char *words) {
    bool is_model = !self->pair->old_model || !self->pair->new_model;
    result_cause *added = cause_list_add(row->causes, kind, is_model ? self->key : row->case_name,
                                         VISIBILITY_VISIBLE);
    added->object_kind = g_strdup(is_model ? "model" : "case");
    added->file = g_strdup(self->key);
    added->message = g_strdup_printf("%s (%s) %s", added->object, added->object_kind, words);
    text_set(&row->message, added->message);
}

static result_row *removed_case_row(const pair_run *self, const char *name) {
    result_row *row = result_row_new(SCOPE_CASE, self->key, name, OUTCOME_CHANGED, NULL);
    const result_cause *known = g_hash_table_lookup(self->lost_cases, name);
    if (known) {
        g_ptr_array_add(row->causes, cause_ref(known));
        text_set(&row->message, known->message);
    } else {
        add_one_sided_cause(self, row, CAUSE_REMOVED, "was removed");
    }
    keep_pictures(self, row, golden_index_images(self->recorded, name), SIDE_GOLDEN);
    return row;
}

static result_row *added_case_row(const pair_run *self, const checked_case *done) {
    result_row *row = case_row_begin(done, OUTCOME_CHANGED);
    case_row_take_causes(row, done);
    if (row->causes->len == 0)
        add_one_sided_cause(self, row, CAUSE_ADDED,
                            golden_index_has_case(self->recorded, row->case_name)
                                ? "has pictures only on the new side"
                                : "was added");
    staged_edit edit = checked_case_stage(done);
    keep_pictures(self, row, staged_edit_images(&edit), SIDE_ACTUAL);
    staged_edit_clear(&edit);
    return row;
}

static result_row *skipped_case_row(const pair_run *self, const checked_case *done) {
    const test_case *test = done->test;
    if (golden_index_has_case(self->recorded, test->name))
        return test->settings.checks ? lost_case_row(done) : removed_case_row(self, test->name);
    g_autofree char *reason = skip_reason_text(&test->skip);
    return result_row_new(SCOPE_CASE, self->key, test->name, OUTCOME_SKIPPED, reason);
}

static char *take_old_error(pair_run *self, const char *name) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    char *message = g_strdup(g_hash_table_lookup(self->old_errors, name));
    g_hash_table_remove(self->old_errors, name);
    return message;
}

static void take_new_case(void *context, const checked_case *done) {
    pair_run *self = context;
    const char *name = done->test->name;
    g_autofree char *in_old = take_old_error(self, name);
    g_autofree char *in_new =
        done->failure ? plan_relative_message(self->pair->new_model, done->failure->message) : NULL;
    case_verdict verdict = checked_case_verdict(done);
    g_mutex_lock(&self->lock);
    journal_entry_add_time(self->entry, name, (size_t)(done->microseconds + 500) / 1000);
    GHashTableIter lost;
    g_hash_table_iter_init(&lost, done->lost_cases);
    for (void *gone, *cause; g_hash_table_iter_next(&lost, &gone, &cause);)
        g_hash_table_insert(self->lost_cases, g_strdup(gone), cause_ref(cause));
    g_mutex_unlock(&self->lock);
    if (in_old || in_new)
        add_error(self, SCOPE_CASE, name, in_old, in_new);
    else if (self->old_load_error)
        return; // it only looks added
    else if (verdict == VERDICT_SKIPPED)
        add_row(self, skipped_case_row(self, done));
    else
        add_row(self, verdict == VERDICT_NO_GOLDEN ? added_case_row(self, done)
                                                   : compared_case_row(done));
}

// Tells what no case of the new side has.
static void add_last_rows(const pair_run *self) {
    if (self->old_load_error || self->new_load_error)
        add_error(self, SCOPE_MODEL, LOAD_CASE, self->old_load_error, self->new_load_error);
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->old_errors);
    for (void *name, *message; g_hash_table_iter_next(&each, &name, &message);)
        add_error(self, SCOPE_CASE, name, message, NULL);
    g_autoptr(GPtrArray) cases = golden_index_cases(self->recorded);
    for (guint i = 0; !self->new_load_error && i < cases->len; i++) {
        if (!g_hash_table_contains(self->new_cases, cases->pdata[i]))
            add_row(self, removed_case_row(self, cases->pdata[i]));
    }
}

static void finish(void *context, model_coverage *coverage, bool was_cut_short) {
    pair_run *self = context;
    peg_error error;
    self->entry->coverage = coverage;
    if (!was_cut_short)
        add_last_rows(self);
    if (self->pair->new_model && !results_write_entry(self->compared->out, self->entry, &error))
        team_abort(self->compared->team, &error);
    remove_recursively(self->scratch);
    char *texts[] = {self->scratch,        self->old_folder,   self->new_folder,
                     self->preview_folder, self->preview_link, self->old_load_error,
                     self->new_load_error};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    golden_index_free(self->no_goldens);
    golden_index_free(self->recorded);
    journal_entry_free(self->entry);
    g_hash_table_unref(self->new_cases);
    g_hash_table_unref(self->lost_cases);
    g_hash_table_unref(self->old_errors);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static GPtrArray *choose_cases(const pair_run *self, const model_run *model) {
    const GPtrArray *cases = model_run_cases(model);
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < cases->len; i++) {
        if (case_matches(self->compared->filters, self->key, ((test_case *)cases->pdata[i])->name))
            g_ptr_array_add(chosen, cases->pdata[i]);
    }
    return chosen;
}

// An export names the rig and the textures after the model, so their names follow from that one.
static bool has_other_name(const model_pair *pair) {
    return pair->old_model &&
           !g_str_equal(strrchr(pair->old_model->path, '/'), strrchr(pair->new_model->path, '/'));
}

static bool start_new_side(pair_run *self, peg_error *error) {
    model_request request = {.plan = self->compared->sides->new_plan,
                             .planned = self->pair->new_model,
                             .goldens = self->recorded,
                             .golden_folder = self->old_folder,
                             .staged_folder = self->new_folder,
                             .previews = {self->preview_folder, self->preview_link},
                             .old_model = self->pair->old_model,
                             .ignores_file_names = has_other_name(self->pair),
                             .progress = 0.5,
                             .take_case = take_new_case,
                             .end = finish,
                             .context = self};
    model_run *model = model_run_load(self->compared->team, &request, self->entry->applied, error);
    if (!model)
        return false;
    GPtrArray *chosen = choose_cases(self, model);
    for (guint i = 0; i < chosen->len; i++)
        g_hash_table_add(self->new_cases, g_strdup(((test_case *)chosen->pdata[i])->name));
    if (has_moved(self) &&
        (chosen->len > 0 || case_matches(self->compared->filters, self->key, MOVE_CASE)))
        add_row(self, moved_model_row(self->compared->sides->new_plan, self->pair->new_model,
                                      self->pair->old_model->key));
    return model_run_start(model, chosen, error);
}

static void load_new_side(void *context, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    pair_run *self = context;
    const planned_model *planned = self->pair->new_model;
    peg_error error;
    bool runs = planned && !run_is_stopping();
    if (runs && start_new_side(self, &error))
        return;
    self->new_load_error = runs ? plan_relative_message(planned, error.message) : NULL;
    progress_advance(&self->compared->team->progress, 0.5, 0);
    finish(self, NULL, run_is_stopping());
}

static void take_old_case(void *context, const checked_case *done) {
    pair_run *self = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    if (done->failure) {
        g_hash_table_insert(self->old_errors, g_strdup(done->test->name),
                            plan_relative_message(self->pair->old_model, done->failure->message));
        return;
    }
    staged_edit edit = checked_case_stage(done);
    golden_index_apply(self->recorded, done->test->name, &edit);
    staged_edit_clear(&edit);
}

static void end_old_side(void *context, model_coverage *coverage,
                         G_GNUC_UNUSED bool was_cut_short) {
    pair_run *self = context;
    model_coverage_free(coverage);
    queue_push(self->compared->team->queue,
               (task){load_new_side, self, 1, .stage = "load", .model = self->key});
}

static void load_old_side(void *context, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    pair_run *self = context;
    const planned_model *planned = self->pair->old_model;
    model_request request = {.plan = self->compared->sides->old_plan,
                             .planned = planned,
                             .goldens = self->no_goldens,
                             .golden_folder = self->old_folder,
                             .staged_folder = self->old_folder,
                             .progress = 0.5,
                             .take_case = take_old_case,
                             .end = end_old_side,
                             .context = self};
    peg_error error;
    model_run *model =
        planned ? model_run_load(self->compared->team, &request, NULL, &error) : NULL;
    if (model && model_run_start(model, choose_cases(self, model), &error))
        return;
    self->old_load_error = planned ? plan_relative_message(planned, error.message) : NULL;
    progress_advance(&self->compared->team->progress, 0.5, 0);
    end_old_side(self, NULL, false);
}

task pair_run_task(comparison *compared, const model_pair *pair) {
    const char *key = model_pair_key(pair);
    char *scratch = golden_folder_path(compared->scratch, key);
    pair_run *self = g_new(pair_run, 1);
    *self = (pair_run){
        .compared = compared,
        .pair = pair,
        .key = key,
        .scratch = scratch,
        .old_folder = g_build_filename(scratch, "old", NULL),
        .new_folder = g_build_filename(scratch, "new", NULL),
        .preview_folder = results_model_folder(compared->out->folder, RESULTS_PREVIEWS, key),
        .preview_link = results_model_folder("", RESULTS_PREVIEWS, key),
        .no_goldens = golden_index_new(),
        .entry = journal_entry_new(key, MODEL_FINISHED),
        .new_cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .recorded = golden_index_new(),
        .lost_cases = cause_table_new(),
        .old_errors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_mutex_init(&self->lock);
    return (task){load_old_side, self, 1, .stage = "load", .model = key};
}
