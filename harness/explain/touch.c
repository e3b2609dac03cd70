// Which edits make which case differ, where measuring has not shown it. Too many is the safe side,
// since `accept --cause` and `--up-to` go by these.
#include "explain/touch.h"

#include "check/values.h"
#include "common/families.h"
#include "explain/attribution.h"

#include <math.h>

static bool is_about_ids(const edit *one) {
    return one->kind == EDIT_RENAMED || one->kind == EDIT_ADDED || one->kind == EDIT_REMOVED;
}

static bool is_of_art(const edit *one) {
    return one->kind >= EDIT_REPAINTED;
}

static bool is_of_control(const revision *self, const edit *one) {
    const peg_record *record = edit_item(one)->record;
    return record->control != PEG_NONE || (!one->after && !record->subject.kind &&
                                           id_table_find(&self->old_rig->controls, record->id));
}

static bool is_of_drawable(const revision *self, const edit *one) {
    if (one->before)
        return !one->before->record->subject.kind &&
               id_table_find(&self->old_rig->meshes, one->before->record->id);
    const snapshot *today = snapshot_cache_current(self->model->snapshots, SNAPSHOT_RIG);
    return one->object != PEG_NONE && id_table_find(&today->meshes, one->after->record->id);
}

static bool meets(const edit *one, const findings *found) {
    for (size_t i = 0; one->reach && i < found->drawable_count; i++) {
        if (one->reach[i] && found->drawables[i].touched)
            return true;
    }
    return false;
}

// The keyforms that have weight in a frame that failed, or in one of many.
static bool *keyforms_in_failures(const check *failed) {
    enum { MAX_FRAMES = 256 };
    bool *used = g_new0(bool, failed->model->info->keyform_count + 1);
    size_t count = 0;
    for (size_t i = 0; i < failed->found.frame_count; i++) {
        if (failed->found.frame_amounts[i] > 0 && ++count <= MAX_FRAMES)
            peg_model_mark_keyforms(failed->model->model, pose_at(failed->poses, i), used);
    }
    if (count > MAX_FRAMES)
        memset(used, true, failed->model->info->keyform_count);
    return used;
}

// Keys and ranges decide which poses a case has, and opacities those that show every drawable.
static bool changes_frames(const revision *self, const check *failed, const edit *one) {
    bool has_other_poses =
        failed->found.added_poses > 0 || failed->golden->frames != failed->poses->count;
    if (one->moves_rest)
        return has_other_poses || !failed->frames->from_rig;
    if (is_of_control(self, one) && one->concern == PEG_CONCERN_INTERFACE)
        return failed->frames->from_rig && (has_other_poses || is_about_ids(one));
    return has_other_poses && one->object != PEG_NONE &&
           (one->concern == PEG_CONCERN_ANIMATION || one->kind == EDIT_ADDED ||
            (one->concern == PEG_CONCERN_APPEARANCE && failed->type->sees == SEES_PIXELS));
}

// With `anywhere`, the edit's drawables need not lie where the frames differ.
static bool shows_in_frames(const revision *self, const revised_case *owner, const check *failed,
                            const edit *one, const bool *used, bool anywhere) {
    bool is_picture = failed->type->sees == SEES_PIXELS;
    if (changes_frames(self, failed, one))
        return true;
    if (is_of_drawable(self, one) && (is_about_ids(one) || one->concern == PEG_CONCERN_TOPOLOGY) &&
        (!is_picture || one->kind == EDIT_REMOVED))
        return true;
    if (one->kind == EDIT_REORDERED)
        return effect_sighting(&one->measured, CHANGE_ORDER).amount > 0 &&
               (is_picture || !owner->is_measured);
    if (one->kind == EDIT_RENAMED || one->kind == EDIT_REMAINDER ||
        one->concern == PEG_CONCERN_DATA ||
        (!is_picture && (owner->is_measured || one->concern == PEG_CONCERN_TEXTURE)))
        return false;
    // Where the vertices of these very frames passed, what only moves them did nothing.
    const check *vertices = checked_case_find(owner->checked, SEES_VERTICES);
    if (is_picture && one->estimates && vertices && !vertices->found.tolerated &&
        (owner->is_measured || !vertices->found.differs))
        return false;
    bool has_left = anywhere && effect_sighting(&one->measured, CHANGE_PLACE).amount > 0;
    return (has_left || meets(one, &failed->found)) && edit_estimate_at(self, one, used) > 0;
}

// Keyforms, keys and tracks leave the texels and the style of every drawable alone.
static bool shows_in_texels(const revision *self, const check *failed, const edit *one) {
    const peg_object *object = peg_model_object(self->model->model, one->object);
    bool has_keyforms = object && (object->keyform_count > 0 || object->target);
    if (is_about_ids(one) && is_of_drawable(self, one))
        return true;
    if (one->kind == EDIT_REMAINDER || one->concern == PEG_CONCERN_DATA ||
        (has_keyforms &&
         (one->estimates || one->concern == PEG_CONCERN_ANIMATION ||
          one->concern == PEG_CONCERN_GEOMETRY || one->concern == PEG_CONCERN_ORDER)))
        return false;
    return meets(one, &failed->found);
}

static void touch_by_drawables(revision *self, revised_case *owner, const check *failed,
                               const edit_lists *lists) {
    bool has_frames = check_needs(failed, NEEDS_FRAMES);
    g_autofree bool *used = has_frames ? keyforms_in_failures(failed) : NULL;
    const snapshot *rig = snapshot_cache_stored(self->model->snapshots, failed->golden->rig, NULL);
    for (guint i = 0; i < lists->rig->len; i++) {
        edit *one = lists->rig->pdata[i];
        if (!g_hash_table_contains(owner->known, one) &&
            (has_frames ? shows_in_frames(self, owner, failed, one, used, false)
                        : shows_in_texels(self, failed, one)) &&
            !edit_is_in_snapshot(self, one, rig))
            revision_touch(owner, one);
        one->fails_texels |= !has_frames && shows_in_texels(self, failed, one);
    }
    // A mesh that has moved out of the picture, or behind others, lies under no changed pixel.
    bool is_open = failed->type->sees == SEES_PIXELS && owner->edits->len == 0;
    for (guint i = 0; is_open && i < lists->rig->len; i++) {
        edit *one = lists->rig->pdata[i];
        if (shows_in_frames(self, owner, failed, one, used, true) &&
            !edit_is_in_snapshot(self, one, rig))
            revision_touch(owner, one);
    }
}

static bool touch_by_id(revised_case *owner, const edit_lists *lists, const char *id,
                        const char *section) {
    const GPtrArray *named = id ? g_hash_table_lookup(lists->by_id, id) : NULL;
    bool touched = false;
    for (guint i = 0; named && i < named->len; i++) {
        edit *one = named->pdata[i];
        if (one->concern != PEG_CONCERN_INTERFACE)
            continue;
        revision_touch(owner, one);
        touched = true;
        one->section = one->section ? one->section : section;
    }
    return touched;
}

// The interface names ids by itself. What no edit answers to stays a cause of its own, unless the
// values are known: then it follows from an edit to what game code binds to, or from any.
static void touch_by_interface(revision *self, revised_case *owner, const check *failed,
                               const edit_lists *lists) {
    g_autoptr(GPtrArray) unanswered = g_ptr_array_new();
    const result_cause *own = NULL;
    for (size_t i = 0; (own = cause_list_at(failed->found.causes, i)); i++) {
        if (!touch_by_id(owner, lists, own->object, own->section))
            g_ptr_array_add(unanswered, (result_cause *)own);
    }
    bool is_answered = false;
    for (int pass = 0; pass < 2 && self->is_complete && unanswered->len > 0 && !is_answered;
         pass++) {
        for (guint i = 0; i < lists->rig->len; i++) {
            edit *one = lists->rig->pdata[i];
            if (pass == 0 && one->concern != PEG_CONCERN_INTERFACE)
                continue;
            revision_touch(owner, one);
            is_answered = true;
        }
    }
    for (guint i = 0; !is_answered && i < unanswered->len; i++)
        g_ptr_array_add(owner->checked->causes, cause_ref(unanswered->pdata[i]));
}

// A renamed control is another channel.
static void touch_by_trace(revision *self, revised_case *owner, const check *failed,
                           const edit_lists *lists) {
    if (failed->frames->trace->values != failed->frames->trace->poses) {
        touch_by_channels(self, owner, failed, lists);
        return;
    }
    const divergence *departs = NULL;
    for (size_t i = 0; (departs = id_table_at(&failed->found.divergences, i)); i++) {
        const GPtrArray *named =
            g_hash_table_lookup(lists->by_id, control_own_id(departs->channel));
        for (guint k = 0; named && k < named->len; k++) {
            if (is_about_ids(named->pdata[k]) && is_of_control(self, named->pdata[k]))
                revision_touch(owner, named->pdata[k]);
        }
    }
}

// What only a picture can show is ranked by the pixels that differ where it lies. It has their
// count only if no other edit can have changed them.
static void rank_by_picture(revision *self, size_t index, const check *failed) {
    const revised_case *owner = &self->cases[index];
    size_t count = self->model->info->drawable_count;
    size_t frame = 0;
    size_t suspects = 0;
    for (size_t i = 0; i < failed->compared_count; i++)
        frame = failed->found.frame_amounts[i] * NEARLY_AS_MUCH > failed->found.frame_amounts[frame]
                    ? i
                    : frame;
    for (guint i = 0; i < owner->edits->len; i++)
        suspects += !((edit *)owner->edits->pdata[i])->is_absorbed;
    for (guint i = 0; failed->compared_count > 0 && i < owner->edits->len; i++) {
        edit *one = owner->edits->pdata[i];
        if (!one->needs_picture || !meets(one, &failed->found) ||
            (suspects > 1 && !one->likely_shows))
            continue;
        size_t pixels = suspects == 1 ? (size_t)failed->found.frame_amounts[frame] : 0;
        if (one->measured.in_picture &&
            (float)pixels * NEARLY_AS_MUCH <= (float)one->measured.pixels &&
            (pixels == 0 || pose_complexity(self->model->model, pose_at(failed->poses, frame)) > 0))
            continue;
        one->measured.in_picture = true;
        one->measured.pixels = pixels;
        one->measured.played_case = index;
        one->measured.played_frame = frame;
        g_free(one->measured.pose);
        one->measured.pose = revision_copy_pose(self, pose_at(failed->poses, frame));
        for (size_t k = 0; k < count; k++) {
            if (one->reach[k] && failed->found.drawables[k].touched)
                effect_add_drawable(&one->measured, k, count, 1);
        }
    }
}

static void free_array(void *array) {
    g_ptr_array_unref(array);
}

static void index_id(GHashTable *by_id, const char *id, void *one) {
    GPtrArray *named = g_hash_table_lookup(by_id, id);
    if (!named)
        g_hash_table_insert(by_id, (char *)id, named = g_ptr_array_new());
    if (named->len == 0 || named->pdata[named->len - 1] != one)
        g_ptr_array_add(named, one);
}

// Several cases may play one clip. False if none of them differs in its values.
static bool touch_clip_values(const edit_lists *lists, const item *file, edit *one) {
    const GPtrArray *owners =
        file ? g_hash_table_lookup(lists->clip_values, file->file->source->path) : NULL;
    for (guint i = 0; owners && i < owners->len; i++)
        revision_touch(owners->pdata[i], one);
    return owners != NULL;
}

// The case whose values hold its file; and the rig's, which list every file.
static void touch_by_values(revision *self, const edit_lists *lists, edit *one) {
    const item *file = edit_file(one);
    bool is_listing = item_is_file(edit_item(one)) && is_about_ids(one);
    if ((file && file->file->source->texture != PEG_NONE) || one->concern == PEG_CONCERN_TEXTURE ||
        (is_about_ids(one) && is_of_drawable(self, one)))
        revision_touch(lists->texture_values, one);
    if ((!touch_clip_values(lists, file, one) && !is_of_art(one)) || is_listing)
        revision_touch(lists->rig_values, one);
}

static void list_edits(revision *self, edit_lists *lists) {
    for (size_t i = 0; i < self->case_count; i++) {
        const check *values = revised_check(&self->cases[i], SEES_VALUES);
        if (values && values_record_scope(values->golden) == VALUES_OF_RIG)
            lists->rig_values = &self->cases[i];
        if (values && values_record_scope(values->golden) == VALUES_OF_TEXTURES)
            lists->texture_values = &self->cases[i];
        if (values && values->frames->trace)
            index_id(lists->clip_values, check_clip(values)->path, &self->cases[i]);
    }
    for (guint i = 0; i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        const item *file = edit_file(one);
        if (self->is_complete)
            touch_by_values(self, lists, one);
        if (one->warning)
            index_id(lists->by_id, one->warning->id, one);
        if (file && file->file->source->clip != PEG_NONE && !is_about_ids(one))
            continue;
        if (file && file->file->source->clip != PEG_NONE && !item_is_file(edit_item(one)))
            continue;
        g_ptr_array_add(lists->rig, one);
        if (one->before)
            index_id(lists->by_id, one->before->record->id, one);
        if (one->after)
            index_id(lists->by_id, one->after->record->id, one);
    }
}

// A file that only follows renames differs for them, and a new clip's case for its file's coming.
static void touch_by_files(revision *self, const edit_lists *lists) {
    g_autoptr(GPtrArray) renames = g_ptr_array_new();
    g_autoptr(GHashTable) lone_clips = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < lists->rig->len; i++) {
        edit *one = lists->rig->pdata[i];
        if (one->kind == EDIT_RENAMED && edit_item(one)->record->control != PEG_NONE)
            g_ptr_array_add(renames, one);
        if (is_about_ids(one) && one->after && item_is_file(one->after))
            g_hash_table_insert(lone_clips, (char *)one->after->file->source->path, one);
    }
    for (const item *now = self->after.items; now < self->after.items + self->after.count; now++) {
        for (guint i = 0; i < renames->len && g_hash_table_contains(self->followers, now); i++)
            touch_clip_values(lists, now, renames->pdata[i]);
    }
    for (size_t i = 0; i < self->case_count; i++) {
        const test_case *test = self->cases[i].checked->test;
        const peg_clip *clip = peg_model_clip(
            self->model->model, test->clip != PEG_NONE ? test->clip : test->expression);
        edit *one = clip && clip->path ? g_hash_table_lookup(lone_clips, clip->path) : NULL;
        if (one)
            revision_touch(&self->cases[i], one);
    }
}

void revision_touch_cases(revision *self) {
    g_autoptr(GPtrArray) rig = g_ptr_array_new();
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_array);
    g_autoptr(GHashTable) clip_values =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_array);
    edit_lists lists = {.rig = rig, .by_id = by_id, .clip_values = clip_values};
    list_edits(self, &lists);
    touch_by_files(self, &lists);
    for (size_t i = 0; i < self->case_count; i++) {
        revised_case *owner = &self->cases[i];
        const check *failed = NULL;
        if ((failed = revised_check(owner, SEES_CAUSES)))
            touch_by_interface(self, owner, failed, &lists);
        if ((failed = revised_check(owner, SEES_TRACE)))
            touch_by_trace(self, owner, failed, &lists);
        if ((failed = revised_check(owner, SEES_TEXELS)))
            touch_by_drawables(self, owner, failed, &lists);
        if ((failed = revised_check(owner, SEES_VERTICES)))
            touch_by_drawables(self, owner, failed, &lists);
        if ((failed = revised_check(owner, SEES_PIXELS)) && !failed->found.golden_edited) {
            touch_by_drawables(self, owner, failed, &lists);
            rank_by_picture(self, i, failed);
        }
    }
}
