// What the edits to clips do: the stored trace and today's, both on today's rig, in every frame.
//
// A trace also differs through edits elsewhere, such as to physics or to a default. Each channel
// therefore gets an owner, and an owner's effect is that of putting back only its own channels.
#include "check/values.h"
#include "common/families.h"
#include "common/text.h"
#include "explain/difference.h"

#include <math.h>

// Below this strength, a shared driver such as physics cannot hide what a clip does through it.
#define SLIGHT_DRIVER 0.1F
// Of a control's range: what baking a motion again does to a value.
#define ROUNDED_SHARE 1e-3F

typedef struct channel {
    float amount; // its largest difference
    size_t frame;
    edit *owner;
} channel;

typedef struct playback {
    revision *owner;
    size_t case_index;
    const peg_trace *trace;
    const peg_poses *old;
    size_t frame_count, width;
    channel *channels;
    edit *clip; // all that changed in its own file, or NULL
} playback;

typedef struct clip_edits {
    GPtrArray *drivers;  // the edits outside the clips' own files that may set a control
    GHashTable *entries; // today's file to an array of the edits to its records
    GPtrArray **driving; // for each control, those of `drivers` that bear on it; made on first use
} clip_edits;

// The shorter playback holds its last pose.
static const float *old_pose(const playback *self, size_t frame) {
    return pose_at(self->old, MIN(frame, self->old->count - 1));
}

static const float *new_pose(const playback *self, size_t frame) {
    return self->trace->poses + MIN(frame, self->trace->frame_count - 1) * self->width;
}

// A control that the golden lacks plays as it does today.
static bool read_old_poses(const revision *self, const golden_record *golden,
                           const peg_trace *trace, peg_poses *poses) {
    const model_under_test *model = self->model;
    g_auto(table_reader) table = {0};
    if (!table_reader_open(&table, model->golden_folder, golden->values.name, NULL) ||
        table.width != (size_t)table.header.ids->len + 1 || table.rows == 0 ||
        !peg_model_create_poses(model->model, table.rows, NULL, poses, NULL))
        return false;
    g_autofree size_t *controls = g_new0(size_t, table.width);
    for (size_t i = 1; i < table.width; i++)
        controls[i] = revision_control(self, table.header.ids->pdata[i - 1]);
    for (size_t frame = 0; frame < table.rows; frame++) {
        const float *row = table_reader_next(&table);
        float *pose = pose_at(poses, frame);
        memcpy(pose, trace->poses + MIN(frame, trace->frame_count - 1) * poses->width,
               poses->width * sizeof *pose);
        for (size_t i = 1; i < table.width; i++) {
            if (controls[i] != PEG_NONE && isfinite(row[i]))
                pose[controls[i]] = row[i];
        }
    }
    return true;
}

static void compare_channels(playback *self) {
    for (size_t frame = 0; frame < self->frame_count; frame++) {
        const float *was = old_pose(self, frame);
        const float *is = new_pose(self, frame);
        for (size_t i = 0; i < self->width; i++) {
            if (fabsf(is[i] - was[i]) > self->channels[i].amount)
                self->channels[i] = (channel){fabsf(is[i] - was[i]), frame, NULL};
        }
    }
}

static const char *own_id(const playback *self, size_t control) {
    return control_own_id(peg_model_control(self->owner->model->model, control)->id);
}

static const char *driven_id(const revision *self, const edit *entry) {
    const peg_record *record = edit_item(entry)->record;
    if (!record->subject.kind)
        return record->id;
    return entry->after ? record->subject.id : match_follow(&self->before, &record->subject);
}

static edit *find_entry(const playback *self, const GPtrArray *entries, size_t control) {
    for (guint i = 0; entries && i < entries->len; i++) {
        if (g_str_equal(driven_id(self->owner, entries->pdata[i]), own_id(self, control)))
            return entries->pdata[i];
    }
    return NULL;
}

static const GPtrArray *drivers_of(const playback *self, const clip_edits *edits, size_t control) {
    if (edits->driving[control])
        return edits->driving[control];
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < edits->drivers->len; i++) {
        edit *one = edits->drivers->pdata[i];
        if ((one->after && one->after->record->control == control) ||
            edit_drives(self->owner, one, own_id(self, control)))
            g_ptr_array_add(found, one);
    }
    return edits->driving[control] = found;
}

// A renamed control loses its curve if the clip goes on naming the old id.
static edit *find_driver(const playback *self, const GPtrArray *drivers) {
    edit *renamed = NULL;
    for (guint i = 0; i < drivers->len; i++) {
        edit *one = drivers->pdata[i];
        bool is_slight =
            one->is_played && effect_strength(&one->measured, self->owner->pixel) < SLIGHT_DRIVER;
        if (one->kind == EDIT_RENAMED)
            renamed = self->clip ? NULL : one;
        else if (!(self->clip && is_slight))
            return one;
    }
    return renamed;
}

// Physics and pose groups act after the curves, so they decide. A parameter's default does not.
static bool overrides_curves(edit *driver) {
    return driver &&
           (driver->is_played || driver->kind == EDIT_ADDED || driver->kind == EDIT_REMOVED ||
            (driver->leader && edit_root(driver)->moves_rest));
}

// False if some channel differs that nothing accounts for.
static bool find_owners(playback *self, const clip_edits *edits, const GPtrArray *entries) {
    edit *fallback = self->clip;
    for (size_t i = 0; i < self->width; i++) {
        channel *one = &self->channels[i];
        if (one->amount == 0)
            continue;
        edit *driver = find_driver(self, drivers_of(self, edits, i));
        one->owner =
            find_entry(self, entries, i) && !overrides_curves(driver) ? self->clip : driver;
        fallback = fallback ? fallback : one->owner;
    }
    for (guint i = 0; !fallback && i < edits->drivers->len; i++) {
        edit *one = edits->drivers->pdata[i];
        fallback = one->kind != EDIT_RENAMED ? one : NULL;
    }
    bool is_explained = true;
    for (size_t i = 0; i < self->width; i++) {
        if (self->channels[i].amount > 0 && !self->channels[i].owner)
            is_explained &= (self->channels[i].owner = fallback) != NULL;
    }
    return is_explained;
}

// Puts back the channels of `owner`, or only `control`.
static void measure_frame(playback *self, edit *into, const edit *owner, size_t control,
                          size_t frame) {
    const float *old = old_pose(self, frame), *now = new_pose(self, frame);
    g_autofree float *was = revision_copy_pose(self->owner, now);
    size_t largest = PEG_NONE;
    float largest_share = 0;
    for (size_t i = 0; i < self->width; i++) {
        if (owner ? self->channels[i].owner != owner : i != control)
            continue;
        was[i] = old[i];
        if (was[i] == now[i])
            continue;
        const peg_control *range = peg_model_control(self->owner->model->model, i);
        float share = fabsf(was[i] - now[i]) / fmaxf(range->maximum - range->minimum, 1e-6F);
        largest = share > largest_share ? i : largest;
        largest_share = fmaxf(largest_share, share);
    }
    if (largest == PEG_NONE)
        return;
    effect *measured = &into->measured;
    float before = effect_strength(measured, self->owner->pixel);
    float strength =
        moments_compare(self->owner, (moment){.pose = was},
                        (moment){.pose = now, .is_rounded = largest_share < ROUNDED_SHARE},
                        (sighting){0, self->case_index, frame}, measured);
    if (strength > before || !measured->channel) {
        measured->channel = peg_model_control(self->owner->model->model, largest)->id;
        measured->channel_amount = self->channels[largest].amount;
        measured->seconds = self->trace->seconds[MIN(frame, self->trace->frame_count - 1)];
        measured->played_case = self->case_index;
        measured->played_frame = frame;
    }
}

// Each entry is measured where its channel differs most, and where the whole clip does. That is
// done frame by frame, since a pose that differs from the last in one control costs little.
static void measure_clip(playback *self, const GPtrArray *entries) {
    g_autofree edit **entry_of = g_new0(edit *, self->width + 1);
    for (size_t i = 0; i < self->width; i++)
        entry_of[i] = self->channels[i].owner == self->clip ? find_entry(self, entries, i) : NULL;
    for (size_t frame = 0; frame < self->frame_count; frame++) {
        measure_frame(self, self->clip, self->clip, PEG_NONE, frame);
        for (size_t i = 0; i < self->width; i++) {
            if (entry_of[i] && self->channels[i].frame == frame)
                measure_frame(self, entry_of[i], NULL, i, frame);
        }
    }
    const effect *whole = &self->clip->measured;
    for (size_t i = 0; whole->channel && whole->played_case == self->case_index && i < self->width;
         i++) {
        if (entry_of[i] && whole->played_frame != self->channels[i].frame)
            measure_frame(self, entry_of[i], NULL, i, whole->played_frame);
    }
}

// A driver is measured where each of its channels differs most. Beside a clip that changed too,
// which feeds it, that counts only if no other playback showed it.
static void measure_drivers(playback *self, GHashTable *measured_alone) {
    for (size_t i = 0; i < self->width; i++) {
        edit *owner = self->channels[i].owner;
        if (!owner || owner == self->clip)
            continue;
        revision_touch(&self->owner->cases[self->case_index], owner);
        if (!self->clip || owner->after == NULL || edit_root(owner) == self->clip)
            g_hash_table_add(measured_alone, owner);
        else if (g_hash_table_contains(measured_alone, owner))
            continue;
        if (!owner->moves_rest)
            measure_frame(self, owner, owner, PEG_NONE, self->channels[i].frame);
    }
}

static const item *file_of_case(const revision *self, GHashTable *files, const test_case *test) {
    const peg_clip *clip =
        peg_model_clip(self->model->model, test->clip != PEG_NONE ? test->clip : test->expression);
    return clip && clip->path ? g_hash_table_lookup(files, clip->path) : NULL;
}

// Its own, or that of the case that its file had before it was renamed. A new file has none, even
// if it took another's name.
static const golden_record *find_trace(const revision *self, const revised_case *failed,
                                       const item *file) {
    const check *own = file && !file->partner ? NULL : revised_check(failed, SEES_TRACE);
    const char *name = file && file->partner && revision_find_edit(self, file, EDIT_RENAMED, -1)
                           ? file->partner->file->case_name
                           : NULL;
    return name ? golden_index_find(self->model->goldens, name, "trace") : own ? own->golden : NULL;
}

// The exercise steps the inputs in the order of their ids, so after a rename or with a new input it
// is another exercise. This plays today's physics through the old one. NULL if that is unknown.
static peg_trace *repeat_exercise(const revision *self, const test_case *test, const item *file) {
    const item *old = file && self->is_complete ? file->partner : NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; old && i < old->file->record_count; i++) {
        const peg_record *record = old[i].record;
        for (const peg_field *field = record->fields; field < record->fields + record->field_count;
             field++) {
            for (size_t k = 0; !field->drives && !field->is_remainder && k < field->reference_count;
                 k++) {
                if (id_table_find(&self->old_rig->controls, field->references[k].id))
                    g_ptr_array_add(ids, (char *)field->references[k].id);
            }
        }
    }
    g_ptr_array_sort(ids, compare_texts);
    g_autoptr(GArray) stepped = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (guint i = 0; i < ids->len; i++) {
        size_t control = revision_control(self, ids->pdata[i]);
        if (i == 0 || !g_str_equal(ids->pdata[i], ids->pdata[i - 1]))
            g_array_append_val(stepped, control);
    }
    peg_play_options options = {.cues = &(peg_cue){.clip = test->clip},
                                .cue_count = 1,
                                .fps = (float)test->spec->fps,
                                .frame_count = test->spec->frames,
                                .stepped = (const void *)stepped->data,
                                .stepped_count = stepped->len};
    return stepped->len > 0 ? peg_model_play(self->model->model, &options, NULL) : NULL;
}

// Rounding a duration adds or takes a frame or two, in which the hair would seem to have stopped.
static size_t count_compared(size_t frames, size_t old_frames) {
    enum { ROUNDED_FRAMES = 3 };
    size_t shorter = MIN(frames, old_frames);
    size_t longer = MAX(frames, old_frames);
    return longer - shorter <= ROUNDED_FRAMES ? shorter : longer;
}

static void measure_playback(revision *self, size_t index, const item *file,
                             const clip_edits *edits, GHashTable *measured_alone) {
    revised_case *failed = &self->cases[index];
    const golden_record *golden = find_trace(self, failed, file);
    bool is_driver = failed->checked->test->spec->kind == CASE_PHYSICS;
    if (golden && is_driver && !failed->checked->repeated)
        failed->checked->repeated = repeat_exercise(self, failed->checked->test, file);
    const peg_trace *trace = checked_case_playback(failed->checked);
    if (!golden || trace->frame_count == 0 ||
        !read_old_poses(self, golden, trace, &failed->old_poses))
        return;
    size_t width = self->model->info->control_count;
    g_autofree channel *channels = g_new0(channel, width + 1);
    edit *clip = revision_find_edit(self, file, EDIT_CHANGED, PEG_CONCERN_ANIMATION);
    if (!clip && g_hash_table_contains(edits->entries, file))
        clip = revision_file_edit(self, file);
    playback work = {self,
                     index,
                     trace,
                     &failed->old_poses,
                     count_compared(trace->frame_count, failed->old_poses.count),
                     width,
                     channels,
                     is_driver ? NULL : clip};
    const GPtrArray *entries = is_driver ? NULL : g_hash_table_lookup(edits->entries, file);
    compare_channels(&work);
    failed->is_unexplained |= !find_owners(&work, edits, entries);
    if (clip)
        revision_touch(failed, clip);
    if (work.clip)
        measure_clip(&work, entries);
    measure_drivers(&work, measured_alone);
}

static void free_array(void *array) {
    if (array)
        g_ptr_array_unref(array);
}

static void sort_edit(const revision *self, clip_edits *edits, edit *one) {
    const item *own = edit_item(one);
    const item *file = edit_file(one);
    const peg_clip *clip =
        file ? peg_model_clip(self->model->model, file->file->source->clip) : NULL;
    bool is_of_values =
        one->kind == EDIT_CHANGED || one->kind == EDIT_ADDED || one->kind == EDIT_REMOVED;
    if (clip && clip->kind != PEG_CLIP_PHYSICS) {
        if (item_is_file(own) || (!is_of_values && one->kind != EDIT_REORDERED))
            return;
        GPtrArray *entries = g_hash_table_lookup(edits->entries, file);
        if (!entries)
            g_hash_table_insert(edits->entries, (item *)file, entries = g_ptr_array_new());
        if (is_of_values)
            g_ptr_array_add(entries, one);
    } else if (one->after && own->record->control != PEG_NONE) {
        if (one->kind == EDIT_RENAMED || one->concern == PEG_CONCERN_INTERFACE)
            g_ptr_array_add(edits->drivers, one);
    } else if (one->object == PEG_NONE && (is_of_values || (clip && one->kind == EDIT_REORDERED)) &&
               one->concern != PEG_CONCERN_DATA && one->concern != PEG_CONCERN_TEXTURE &&
               (one->kind != EDIT_CHANGED || one->fields->len > 0)) {
        // A setting speaks for its channels before its file does.
        g_ptr_array_insert(edits->drivers, clip && !item_is_file(own) ? 0 : -1, one);
    }
}

bool revision_measure_clips(revision *self, peg_error *error) {
    g_autoptr(GPtrArray) drivers = g_ptr_array_new();
    g_autoptr(GHashTable) entries = g_hash_table_new_full(NULL, NULL, NULL, free_array);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) measured_alone = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) driving = g_ptr_array_new_with_free_func(free_array);
    g_ptr_array_set_size(driving, (gint)self->model->info->control_count);
    clip_edits edits = {drivers, entries, (GPtrArray **)driving->pdata};
    for (guint i = 0; i < self->edits->len; i++)
        sort_edit(self, &edits, self->edits->pdata[i]);
    for (const item *now = self->after.items; now < self->after.items + self->after.count; now++) {
        if (item_is_file(now))
            g_hash_table_insert(files, (char *)now->file->source->path, (item *)now);
    }
    // The exercise of the physics goes first: no clip has a hand in it.
    for (size_t turn = 0; turn < 2 * self->case_count; turn++) {
        size_t i = turn % self->case_count;
        const checked_case *checked = self->cases[i].checked;
        const peg_trace *trace = checked->frames.trace;
        for (guint k = 0; turn == self->case_count && k < drivers->len; k++) {
            edit *one = drivers->pdata[k];
            one->is_played =
                one->kind == EDIT_CHANGED && one->after->file->source->clip != PEG_NONE;
        }
        if (!trace || trace->values != trace->poses ||
            (checked->test->spec->kind == CASE_PHYSICS) != (turn < self->case_count))
            continue;
        if (!self->tools->may_continue(self->tools->context, error))
            return false;
        measure_playback(self, i, file_of_case(self, files, checked->test), &edits, measured_alone);
    }
    return true;
}
