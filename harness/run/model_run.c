#include "run/model_run.h"

#include "common/files.h"
#include "explain/cause.h"
#include "store/store.h"

// A model that was in hand when the process died runs alone next time, and is given up once that
// has happened twice more.
enum { DEATHS_TO_GIVE_UP = 3 };

static const char *key_of(const model_run *self) {
    return self->subject.planned->key;
}

static bool may_continue(void *context, peg_error *error) {
    const model_run *self = context;
    if (run_is_stopping())
        return FAIL(error, "the run was stopped");
    if (self->deadline && g_get_monotonic_time() > self->deadline)
        return FAIL_AS(
            error, PEG_ERROR_LIMIT,
            "the model took longer than the limit of %g s; raise --timeout, or check less",
            self->run->options->timeout);
    return true;
}

toolkit *model_run_toolkit(model_run *self, int thread, bool draws, peg_error *error) {
    const run_options *options = self->run->options;
    toolkit *tools = &self->toolkits[thread];
    peg_renderer **renderer = &self->run->renderers[thread];
    if (!may_continue(self, error) ||
        (draws && !*renderer &&
         !(*renderer = peg_renderer_create(options->renderer, options->simd, error))))
        return NULL;
    if (!tools->instance) {
        peg_instance *instance = peg_instance_create(self->subject.model, options->simd, error);
        if (!instance)
            return NULL;
        *tools = (toolkit){.instance = instance,
                           .keyforms_used = g_new0(bool, self->subject.info->keyform_count + 1),
                           .drawables_seen = g_new0(bool, self->subject.info->drawable_count + 1),
                           .may_continue = may_continue,
                           .context = self};
    }
    tools->renderer = *renderer;
    return tools;
}

void model_run_push(model_run *self, task added, task_urgency urgency, bool needs_textures) {
    added.rank = 1 + self->serial * URGENCY_LEVELS + urgency;
    added.model = key_of(self);
    g_mutex_lock(&self->lock);
    bool waits = needs_textures && self->textures_left > 0;
    if (waits)
        g_array_append_val(self->awaiting_textures, added);
    g_mutex_unlock(&self->lock);
    if (!waits)
        queue_push(self->run->queue, added);
}

json_object *model_run_error_row(const model_run *self, const char *case_name,
                                 const peg_error *error) {
    g_autofree char *message = plan_relative_message(self->subject.planned, error->message);
    return row_new(key_of(self), case_name, OUTCOME_ERROR, message);
}

void model_run_add_row(model_run *self, json_object *row) {
    g_autoptr(json_object) owned = row;
    if (row) {
        run_apply_expectations(self->run, row);
        js_set_text(row, "moved_from", *self->moved_from ? self->moved_from : NULL);
    }
    outcome result = row ? row_outcome(row) : OUTCOME_ERROR;
    bool is_held =
        self->run->options->update && (result == OUTCOME_CHANGED || result == OUTCOME_NEW);
    if (row && !is_held)
        run_add_row(self->run, row);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    self->was_cut_short |= !row;
    self->all_well &= is_held || result >= OUTCOME_UPDATED;
    if (is_held)
        json_object_array_add(self->held_rows, g_steal_pointer(&owned));
}

static bool update_goldens(model_run *self, peg_error *error) {
    g_auto(golden_edit) edit = {0};
    if (!golden_edit_begin(&edit, self->run->goldens, key_of(self), self->moved_from, error))
        return false;
    for (size_t i = 0; i < js_length(self->held_rows); i++) {
        if (!golden_edit_take(&edit, js_at(self->held_rows, i), self->subject.staged_folder, error))
            return false;
    }
    if (!golden_edit_commit(&edit, error))
        return false;
    json_object_put(self->subject.index);
    self->subject.index = golden_read(edit.folder, NULL);
    return true;
}

static void commit_held_rows(model_run *self) {
    peg_error error;
    if (js_length(self->held_rows) == 0 || self->was_cut_short)
        return;
    bool is_written = update_goldens(self, &error);
    if (!is_written && error.code == ERROR_OUTPUT) {
        run_abort(self->run, &error);
        self->was_cut_short = true;
        return;
    }
    for (size_t i = 0; i < js_length(self->held_rows); i++) {
        json_object *row = js_at(self->held_rows, i);
        // Another writer came first, and its goldens must not be mixed with these.
        if (!is_written) {
            model_run_add_row(self, model_run_error_row(self, js_text(row, "case"), &error));
            continue;
        }
        if (row_outcome(row) == OUTCOME_NEW)
            js_set_text(row, "message", "its first golden was written");
        row_set_outcome(row, OUTCOME_UPDATED);
        json_object_object_del(row, "staged");
        run_add_row(self->run, row);
    }
    remove_recursively(self->subject.staged_folder);
}

static void write_note(model_run *self, json_object *note, const char *state) {
    peg_error error;
    js_set_text(note, "model", key_of(self));
    js_set_text(note, "state", state);
    if (!results_add_note(self->run->out, note, &error))
        run_abort(self->run, &error);
}

static void free_model_run(model_run *self) {
    for (int i = 0; i < self->run->options->jobs; i++) {
        peg_instance_free(self->toolkits[i].instance);
        g_free(self->toolkits[i].keyforms_used);
        g_free(self->toolkits[i].drawables_seen);
    }
    g_free(self->toolkits);
    g_clear_pointer(&self->cases, g_ptr_array_unref);
    g_array_unref(self->awaiting_textures);
    json_object_put(self->note);
    json_object_put(self->held_rows);
    watched_files_clear(&self->files);
    subject_clear(&self->subject);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static void finish(model_run *self) {
    run_state *run = self->run;
    commit_held_rows(self);
    if (self->all_well && !self->was_cut_short && self->inputs &&
        watched_files_are_untouched(&self->files)) {
        js_set(self->note, "inputs", js_new_digest(self->inputs));
        js_set(self->note, "goldens", js_new_digest(golden_fingerprint(NULL, self->subject.index)));
    }
    bool ran_cases = self->cases && self->cases->len > 0;
    if (ran_cases && !self->was_cut_short)
        js_set(self->note, "coverage",
               coverage_describe(&self->subject, self->toolkits, (size_t)run->options->jobs));
    write_note(self, self->note, self->was_cut_short ? "stopped" : "finished");
    progress_advance(&run->progress, !ran_cases, 0);
    uint64_t bytes = self->bytes;
    free_model_run(self);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&run->lock);
    run->memory_in_use -= bytes;
    run->models_in_flight--;
    run->runs_one_alone = false;
}

void model_run_release(model_run *self) {
    if (--self->unfinished == 0)
        finish(self);
}

static void prepare_texture(void *model, size_t index, G_GNUC_UNUSED int thread) {
    model_run *self = model;
    if (peg_model_texture(self->subject.model, index)->used && may_continue(self, NULL))
        subject_prepare_texture(&self->subject, index);
    g_mutex_lock(&self->lock);
    bool was_last = --self->textures_left == 0;
    g_mutex_unlock(&self->lock);
    for (guint i = 0; was_last && i < self->awaiting_textures->len; i++)
        queue_push(self->run->queue, g_array_index(self->awaiting_textures, task, i));
    model_run_release(self);
}

// Playing a clip or searching for a cover takes one thread, so the others would wait for it last.
static bool is_slow_to_begin(const test_case *test) {
    return test->clip != PEG_NONE || test->spec->kind == CASE_COVER;
}

static int slow_cases_first(const void *first, const void *second) {
    return is_slow_to_begin(*(test_case *const *)second) -
           is_slow_to_begin(*(test_case *const *)first);
}

// Textures are the longest tasks, and all drawing waits for them, so they go before anything else.
static void start(void *model, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    model_run *self = model;
    size_t textures = self->textures_left;
    double timeout = self->run->options->timeout;
    self->deadline =
        timeout > 0 ? g_get_monotonic_time() + (gint64)(MIN(timeout, 1e9) * G_USEC_PER_SEC) : 0;
    self->unfinished += textures + self->cases->len;
    g_ptr_array_sort(self->cases, slow_cases_first);
    queue_push(self->run->queue,
               (task){prepare_texture, self, textures, .stage = "texture", .model = key_of(self)});
    model_run_push(self, (task){case_run_start, self, self->cases->len, .stage = "case"},
                   URGENCY_NEW_CASE, false);
    model_run_release(self);
}

static void digest_inputs(void *model, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    model_run *self = model;
    self->inputs =
        selection_digest_inputs(self->run->selection, self->subject.planned, &self->files);
    model_run_release(self);
}

// Only --skip-unchanged has to wait for the digest. Otherwise an idle thread can take it.
static void begin_digest(model_run *self) {
    self->files = watch_files(self->subject.planned);
    self->unfinished++;
    if (self->run->options->skip_unchanged)
        digest_inputs(self, 0, 0);
    else
        queue_push(self->run->queue,
                   (task){digest_inputs, self, 1, .stage = "digest", .model = key_of(self)});
}

static bool skip_if_unchanged(model_run *self) {
    run_state *run = self->run;
    model_history history = selection_history(run->selection, key_of(self));
    if (!run->options->skip_unchanged || !self->inputs || history.inputs != self->inputs ||
        history.goldens != golden_fingerprint(self->subject.golden_folder, self->subject.index))
        return false;
    js_set(self->note, "applied", json_tokener_parse(history.applied));
    JS_EACH (member, js_get(self->subject.index, "cases"))
        model_run_add_row(self, row_new(key_of(self), js_key(member), OUTCOME_SKIPPED,
                                        "unchanged since it last passed"));
    return true;
}

static void report_move(model_run *self) {
    json_object *row = row_new(key_of(self), MOVE_CASE, OUTCOME_CHANGED, NULL);
    json_object *cause = cause_add(js_get(row, "causes"), "moved", self->moved_from, SEEN_IN_DATA);
    js_set_printf(row, "message", "%s moved to %s", self->moved_from, key_of(self));
    js_set_text(cause, "message", js_text(row, "message"));
    model_run_add_row(self, row);
}

static bool choose_cases(model_run *self, peg_error *error) {
    const selection *chosen = self->run->selection;
    g_autoptr(GArray) applied = g_array_new(FALSE, FALSE, sizeof(size_t));
    self->cases =
        cases_list(self->run->plan, self->subject.planned, self->subject.model, applied, error);
    json_object *numbers = js_array_in(self->note, "applied");
    for (guint i = 0; i < applied->len; i++)
        json_object_array_add(numbers, json_object_new_uint64(g_array_index(applied, size_t, i)));
    if (!self->cases)
        return false;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->cases->len; i++)
        g_hash_table_add(names, ((test_case *)self->cases->pdata[i])->name);
    JS_EACH (member, js_get(self->subject.index, "cases")) {
        if (!g_hash_table_contains(names, js_key(member)) &&
            selection_wants(chosen, key_of(self), js_key(member)))
            model_run_add_row(self, orphan_row(key_of(self), js_key(member), js_value(member)));
    }
    for (guint i = self->cases->len; i-- > 0;) {
        if (!selection_wants(chosen, key_of(self), ((test_case *)self->cases->pdata[i])->name))
            g_ptr_array_remove_index(self->cases, i);
    }
    if (*self->moved_from &&
        (self->cases->len > 0 || selection_wants(chosen, key_of(self), MOVE_CASE)))
        report_move(self);
    return true;
}

static bool estimate_memory(model_run *self, uint64_t *bytes, peg_error *error) {
    // A frame is held as the target, the image, the golden and a layer or two.
    enum { COPIES_OF_A_FRAME = 5 };
    const peg_model_info *info = self->subject.info;
    uint64_t frame_bytes = 0;
    for (guint i = 0; i < self->cases->len; i++) {
        const test_case *test = self->cases->pdata[i];
        if (test->skip.kind || !(test->settings.checks & (CHECK_PIXELS | CHECK_TEXELS)))
            continue;
        self->textures_left = info->texture_count;
        frame_bytes =
            MAX(frame_bytes, (uint64_t)test->settings.width * (uint64_t)test->settings.height * 4);
    }
    uint64_t texture_bytes = 0;
    for (size_t i = 0; i < self->textures_left; i++) {
        const peg_texture_info *texture = peg_model_texture(self->subject.model, i);
        texture_bytes += texture->used ? texture->bytes : 0;
    }
    // OpenGL keeps a copy of the textures for each thread.
    uint64_t each_thread =
        info->instance_bytes + COPIES_OF_A_FRAME * frame_bytes +
        (self->run->options->renderer == PEG_RENDERER_OSMESA ? texture_bytes : 0);
    uint64_t threads = MIN((uint64_t)self->run->options->jobs, self->cases->len);
    *bytes = info->rig_bytes + texture_bytes + threads * each_thread;
    if (*bytes <= self->run->memory)
        return true;
    g_autofree char *needed = g_format_size_full(*bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *allowed = g_format_size_full(self->run->memory, G_FORMAT_SIZE_IEC_UNITS);
    return FAIL_AS(
        error, PEG_ERROR_LIMIT,
        "%s: needs %s of memory, over the limit of %s; raise --memory, or lower --jobs or the size",
        self->subject.planned->path, needed, allowed);
}

// Nobody can tell what would have applied to a model that does not load.
static void assume_all_apply(model_run *self) {
    for (const GSList *link = self->subject.planned->suites; link; link = link->next) {
        const GPtrArray *specs = ((const suite *)link->data)->cases;
        for (guint i = 0; i < specs->len; i++)
            json_object_array_add(js_array_in(self->note, "applied"),
                                  json_object_new_uint64(((case_spec *)specs->pdata[i])->number));
    }
}

// Leaves `cases` NULL if there is nothing to run.
static bool open_model(model_run *self, uint64_t *bytes, peg_error *error) {
    run_state *run = self->run;
    subject *owner = &self->subject;
    if (selection_history(run->selection, key_of(self)).deaths >= DEATHS_TO_GIVE_UP)
        return FAIL(
            error,
            "%s: the run died %d times with this model in hand, twice with no other; it may "
            "need more memory than the machine has",
            owner->planned->path, DEATHS_TO_GIVE_UP);
    g_autoptr(json_object) note = json_object_new_object();
    write_note(self, note, "started");
    if (!(owner->index = golden_read(owner->golden_folder, error)))
        return false;
    if (selection_wants_every_case(run->selection, key_of(self)))
        begin_digest(self);
    return skip_if_unchanged(self) || (subject_load(owner, error) && choose_cases(self, error) &&
                                       estimate_memory(self, bytes, error));
}

static void load(void *model, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    model_run *self = model;
    peg_error error;
    uint64_t bytes = 0;
    if (!open_model(self, &bytes, &error)) {
        g_clear_pointer(&self->cases, g_ptr_array_unref);
        assume_all_apply(self);
        model_run_add_row(self, model_run_error_row(self, LOAD_CASE, &error));
    }
    if (!self->cases) {
        model_run_release(self);
        return;
    }
    self->bytes = bytes;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->run->lock);
    g_queue_push_tail(&self->run->awaiting_memory, self);
}

static model_run *model_run_new(run_state *run, const planned_model *planned) {
    const char *moved_from =
        g_hash_table_lookup(selection_strays(run->selection)->moves, planned->key);
    g_autofree char *golden_name = golden_folder_name(moved_from ? moved_from : planned->key);
    const char *out = run->out->folder;
    model_run *self = g_new(model_run, 1);
    *self = (model_run){
        .run = run,
        .serial = run->next_model,
        .subject = {.planned = planned,
                    .golden_folder = g_build_filename(run->goldens, golden_name, NULL),
                    .staged_folder = results_model_folder(out, RESULTS_STAGED, planned->key),
                    .preview_folder = results_model_folder(out, RESULTS_PREVIEWS, planned->key),
                    .preview_link = results_model_folder("", RESULTS_PREVIEWS, planned->key),
                    .renderer = run->options->renderer,
                    .renderer_version = run->renderer_version},
        .moved_from = moved_from ? moved_from : "",
        .note = json_object_new_object(),
        .toolkits = g_new0(toolkit, (size_t)run->options->jobs),
        .awaiting_textures = g_array_new(FALSE, FALSE, sizeof(task)),
        .held_rows = json_object_new_array(),
        .unfinished = 1,
        .all_well = true};
    g_mutex_init(&self->lock);
    return self;
}

bool model_run_offer(void *context, task *offered) {
    run_state *run = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&run->lock);
    model_run *loaded = g_queue_peek_head(&run->awaiting_memory);
    if (loaded) {
        if (run->memory_in_use + loaded->bytes > run->memory)
            return false;
        g_queue_pop_head(&run->awaiting_memory);
        run->memory_in_use += loaded->bytes;
        *offered = (task){start, loaded, 1, .stage = "start", .model = key_of(loaded)};
        return true;
    }
    const GPtrArray *models = selection_models(run->selection);
    if (run->next_model == models->len || run_is_stopping() || run->runs_one_alone)
        return false;
    const planned_model *next = models->pdata[run->next_model];
    bool is_suspect = selection_history(run->selection, next->key).deaths > 0;
    if (is_suspect && run->models_in_flight > 0)
        return false;
    *offered = (task){load, model_run_new(run, next), 1, .stage = "load", .model = next->key};
    run->runs_one_alone = is_suspect;
    run->next_model++;
    run->models_in_flight++;
    return true;
}
