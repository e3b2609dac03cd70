// What the edits to a skeleton's clips do. Their traces hold bones and not controls, so the stored
// values are replayed on today's meshes, in every frame.
#include "explain/difference.h"
#include "store/table.h"

typedef struct tracked_playback {
    revision *owner;
    size_t case_index;
    const peg_trace *trace;
    float *old_values; // in today's frames and channels
} tracked_playback;

// A channel is named "ID/VALUE". What the golden lacks plays as it does today.
float *revision_read_old_values(const revision *self, const check *traced, GHashTable *renames) {
    const peg_trace *trace = traced->frames->trace;
    size_t width = trace->channel_count;
    g_auto(table_reader) table = {0};
    if (!table_reader_open(&table, self->model->golden_folder, traced->golden->values.name, NULL) ||
        table.width != (size_t)table.header.ids->len + 1 || table.rows == 0 || width == 0)
        return NULL;
    g_autoptr(GHashTable) columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 1; i < table.width; i++) {
        const char *channel = table.header.ids->pdata[i - 1];
        const char *value = strrchr(channel, '/');
        g_autofree char *id = g_strndup(channel, value ? (size_t)(value - channel) : 0);
        const char *today = g_hash_table_lookup(renames, id);
        g_hash_table_insert(columns, today ? g_strconcat(today, value, NULL) : g_strdup(channel),
                            GSIZE_TO_POINTER(i));
    }
    g_autofree size_t *column_of = g_new(size_t, width);
    for (size_t i = 0; i < width; i++)
        column_of[i] = GPOINTER_TO_SIZE(g_hash_table_lookup(columns, trace->channel_ids[i]));
    float *values = g_memdup2(trace->values, trace->frame_count * width * sizeof *values);
    for (size_t frame = 0; frame < MIN(table.rows, trace->frame_count); frame++) {
        const float *row = table_reader_next(&table);
        for (size_t i = 0; i < width; i++) {
            if (column_of[i] > 0)
                values[frame * width + i] = row[column_of[i]];
        }
    }
    return values;
}

static bool belongs_to(const char *channel, const char *id) {
    size_t length = strlen(id);
    return strncmp(channel, id, length) == 0 && channel + length == strrchr(channel, '/');
}

// Puts back the channels of its own bone alone, so that it borrows from no other track.
static void measure_track(const tracked_playback *self, edit *track, const char *bone) {
    const peg_trace *trace = self->trace;
    size_t width = trace->channel_count;
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < width; i++) {
        if (belongs_to(trace->channel_ids[i], bone))
            g_array_append_val(own, i);
    }
    effect *measured = &track->measured;
    if (own->len > 0 && !track->is_played)
        memset(measured->seen, 0, sizeof measured->seen);
    track->is_played |= own->len > 0;
    g_autofree float *was = g_new(float, width);
    for (size_t frame = 0; own->len > 0 && frame < trace->frame_count; frame++) {
        const float *now = trace->values + frame * width;
        memcpy(was, now, width * sizeof *was);
        for (guint i = 0; i < own->len; i++)
            was[g_array_index(own, size_t, i)] =
                self->old_values[frame * width + g_array_index(own, size_t, i)];
        const float *pose = trace->poses + frame * self->owner->model->info->control_count;
        float before = effect_strength(measured, self->owner->pixel);
        if (memcmp(was, now, width * sizeof *was) == 0 ||
            moments_compare(self->owner, (moment){.pose = pose, .values = was},
                            (moment){.pose = pose, .values = now},
                            (sighting){0, self->case_index, frame}, measured) <= before)
            continue;
        g_free(measured->old_values);
        measured->old_values = g_memdup2(was, width * sizeof *was);
        measured->channel = bone;
        measured->seconds = trace->seconds[frame];
        measured->played_case = self->case_index;
        measured->played_frame = frame;
    }
}

static const char *bone_of(const revision *self, const edit *one, const char *clip_path) {
    const item *own = edit_item(one);
    const item *file = edit_file(one);
    if (!file || item_is_file(own) || one->kind == EDIT_REORDERED ||
        g_strcmp0(file->file->source->path, clip_path) != 0)
        return NULL;
    const peg_object *object = peg_model_object(self->model->model, one->object);
    return object && object->target ? object->target : own->record->subject.id;
}

void revision_measure_tracks(revision *self) {
    g_autoptr(GHashTable) renames = revision_list_renames(self);
    for (size_t i = 0; i < self->case_count; i++) {
        const check *traced = revised_check(&self->cases[i], SEES_TRACE);
        const peg_trace *trace = traced ? traced->frames->trace : NULL;
        if (!trace || trace->values == trace->poses)
            continue;
        g_autofree float *old_values = revision_read_old_values(self, traced, renames);
        tracked_playback work = {self, i, trace, old_values};
        for (guint k = 0; old_values && k < self->edits->len; k++) {
            const char *bone = bone_of(self, self->edits->pdata[k], check_clip(traced)->path);
            if (bone)
                measure_track(&work, self->edits->pdata[k], bone);
        }
    }
}
