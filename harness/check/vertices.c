// The vertices and state of every drawable. Frames are stored in chunks, one to a job, and a chunk
// whose digest matches is never unpacked.
#include "check/check.h"
#include "common/digest.h"
#include "store/blob.h"
#include "store/table.h"

#include <float.h>
#include <math.h>

enum { STATE_WORDS = sizeof(peg_state) / 4, CHUNK_FRAMES = 64, CHUNK_WORDS = 4 << 20 };
G_STATIC_ASSERT(STATE_WORDS == 11); // part of the stored format

// A draw order that changed without changing what is drawn over what.
#define ORDER_VALUE_ONLY 0.001F

typedef struct chunk_job {
    check *owner;
    uint64_t digest;
    table_reader reader;
    table_writer writer;
    uint8_t *row;
} chunk_job;

static size_t vertex_words(const check *self) {
    return self->subject->info->vertex_count * self->subject->info->dimensions;
}

static size_t row_words(const check *self) {
    return vertex_words(self) + self->subject->info->drawable_count * STATE_WORDS;
}

static bool digest_frame(void *context, G_GNUC_UNUSED size_t frame, const peg_frame *output,
                         G_GNUC_UNUSED peg_error *error) {
    chunk_job *job = context;
    size_t words = vertex_words(job->owner);
    job->digest = fold_bytes(job->digest, output->vertices, words * 4);
    job->digest = fold_bytes(job->digest, output->states, (row_words(job->owner) - words) * 4);
    return true;
}

static bool match_drawables(check *self, peg_error *error) {
    subject *owner = self->subject;
    const json_object *rig = subject_stored_snapshot(owner, js_text(self->golden, "rig"), error);
    if (!rig)
        return false;
    const json_object *list = js_get(rig, "drawables");
    self->stored_drawables = js_length(list);
    g_autofree stored_drawable *all = g_new(stored_drawable, self->stored_drawables + 1);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < self->stored_drawables; i++) {
        size_t count = (size_t)MAX(json_object_get_int(js_at(js_at(list, i), 1)), 0);
        all[i] = (stored_drawable){i, self->stored_vertices, count};
        self->stored_vertices += count;
        g_hash_table_insert(by_id, (char *)js_string(js_at(js_at(list, i), 0)), &all[i]);
    }
    if (self->stored_drawables != owner->info->drawable_count)
        findings_fail(&self->found);
    for (size_t i = 0; i < owner->info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(owner->model, i);
        const stored_drawable *stored = g_hash_table_lookup(by_id, drawable->id);
        self->stored[i] = stored ? *stored : (stored_drawable){.index = PEG_NONE};
        if (!stored || stored->vertex_count != drawable->vertex_count)
            findings_touch(&self->found, i);
    }
    return true;
}

static bool has_same_layout(const check *self) {
    return js_has_digest(self->golden, "layout", self->subject->layout);
}

static bool plan_comparison(check *self, size_t *jobs, peg_error *error) {
    const peg_model_info *info = self->subject->info;
    self->frames_per_job = MAX(js_count(self->golden, "chunk_frames"), 1);
    *jobs = (self->compared_count + self->frames_per_job - 1) / self->frames_per_job;
    self->stored = g_new(stored_drawable, info->drawable_count + 1);
    if (!has_same_layout(self))
        return match_drawables(self, error);
    self->stored_vertices = info->vertex_count;
    self->stored_drawables = info->drawable_count;
    for (size_t i = 0; i < info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(self->subject->model, i);
        self->stored[i] = (stored_drawable){i, drawable->first_vertex, drawable->vertex_count};
    }
    return true;
}

static float largest_move(const float *before, const float *after, size_t count,
                          size_t dimensions) {
    if (count == 0 || memcmp(before, after, count * dimensions * sizeof(float)) == 0)
        return 0;
    double largest = 0;
    for (size_t i = 0; i < count * dimensions; i += dimensions) {
        double squared = 0;
        for (size_t j = i; j < i + dimensions; j++)
            squared += ((double)after[j] - before[j]) * ((double)after[j] - before[j]);
        largest = squared <= largest ? largest : isnan(squared) ? HUGE_VAL : squared;
    }
    return (float)fmin(sqrt(largest), 1e30);
}

static float look_change(const peg_state *before, const peg_state *after) {
    float change = fabsf(after->opacity - before->opacity);
    for (size_t i = 0; i < 3; i++) {
        change = fmaxf(change, fabsf(after->multiply[i] - before->multiply[i]));
        change = fmaxf(change, fabsf(after->screen[i] - before->screen[i]));
    }
    // A drawable that fades to exactly 0 stops being visible, which is no larger a change.
    bool switched = before->enabled != after->enabled ||
                    (before->visible != after->visible && before->opacity == after->opacity);
    return switched || !(change <= FLT_MAX) ? 1 : change;
}

typedef struct stacking {
    int32_t before, after;
    size_t drawable;
} stacking;

static int compare_stackings(const void *first, const void *second) {
    const stacking *a = first;
    const stacking *b = second;
    return (a->before > b->before) - (a->before < b->before);
}

// Marks the drawables that changed places with another, among those that both frames have.
static void find_restacked(const check *self, const peg_state *before, const peg_state *after,
                           bool *restacked) {
    size_t count = 0;
    bool same = true;
    g_autofree stacking *stack = g_new(stacking, self->found.drawable_count + 1);
    for (size_t i = 0; i < self->found.drawable_count; i++) {
        if (self->stored[i].index == PEG_NONE)
            continue;
        stack[count] =
            (stacking){before[self->stored[i].index].render_order, after[i].render_order, i};
        same &= stack[count].before == stack[count].after;
        count++;
    }
    if (!same)
        qsort(stack, count, sizeof *stack, compare_stackings);
    for (size_t i = 1; i < count && !same; i++) {
        if (stack[i].after < stack[i - 1].after && stack[i].before > stack[i - 1].before)
            restacked[stack[i].drawable] = restacked[stack[i - 1].drawable] = true;
    }
}

static bool compare_frame(void *context, size_t frame, const peg_frame *output, peg_error *error) {
    chunk_job *job = context;
    check *self = job->owner;
    const peg_model_info *info = self->subject->info;
    const float *pose = pose_at(self->poses, frame);
    if (!check_is_finite(self, pose, output, error))
        return false;
    const float *vertices = table_reader_next(&job->reader);
    const peg_state *states = (const void *)(vertices + self->stored_vertices * info->dimensions);
    size_t complexity = pose_complexity(self->subject->model, pose);
    g_autofree bool *restacked = g_new0(bool, info->drawable_count + 1);
    find_restacked(self, states, output->states, restacked);
    double allowed[CHANGE_TYPES] = {self->tolerance.vertex, self->tolerance.channel / 255, 0};
    for (size_t i = 0; i < info->drawable_count; i++) {
        const stored_drawable *stored = &self->stored[i];
        if (stored->index == PEG_NONE)
            continue;
        const peg_drawable *drawable = peg_model_drawable(self->subject->model, i);
        const peg_state *before = &states[stored->index];
        const peg_state *after = &output->states[i];
        bool comparable =
            stored->vertex_count == drawable->vertex_count && before->enabled && after->enabled;
        float amounts[CHANGE_TYPES] = {
            info->pixels_per_unit *
                largest_move(vertices + stored->first_vertex * info->dimensions,
                             output->vertices + drawable->first_vertex * info->dimensions,
                             comparable ? drawable->vertex_count : 0, info->dimensions),
            look_change(before, after),
            restacked[i]                              ? 1
            : before->draw_order != after->draw_order ? ORDER_VALUE_ONLY
                                                      : 0};
        for (change_type type = 0; type < CHANGE_TYPES; type++) {
            float amount = fminf(fabsf(amounts[type]), FLT_MAX);
            if (amount > allowed[type])
                findings_add_change(&self->found, i, type, (evidence){amount, frame}, complexity,
                                    before->visible || after->visible);
            else if (amount > 0)
                findings_flag(&self->found, &self->found.tolerated);
        }
    }
    return true;
}

static bool open_chunk(const check *self, size_t chunk, size_t rows, table_reader *reader,
                       peg_error *error) {
    const char *name = js_text(js_at(js_get(self->golden, "chunks"), chunk), "file");
    size_t width = self->stored_vertices * self->subject->info->dimensions +
                   self->stored_drawables * STATE_WORDS;
    return table_reader_open(reader, self->subject->golden_folder, name, error) &&
           ((reader->width == width && reader->rows >= rows) ||
            blob_fail(name, "does not fit its index", error));
}

static bool compare(check *self, size_t index, toolkit *tools, peg_error *error) {
    const json_object *chunk = js_at(js_get(self->golden, "chunks"), index);
    size_t first = index * self->frames_per_job;
    size_t count = MIN(self->frames_per_job, self->compared_count - first);
    chunk_job job = {.owner = self};
    if (has_same_layout(self)) {
        if (!check_each_frame(self, self->poses, first, count, tools, digest_frame, &job, error))
            return false;
        if (js_has_digest(chunk, "digest", job.digest))
            return blob_verify(self->subject->golden_folder, js_text(chunk, "file"), error);
    }
    bool ok = open_chunk(self, index, count, &job.reader, error) &&
              check_each_frame(self, self->poses, first, count, tools, compare_frame, &job, error);
    table_reader_clear(&job.reader);
    return ok;
}

float *vertices_check_stored(const check *self, size_t frame, peg_error *error) {
    size_t per_chunk = MAX(js_count(self->golden, "chunk_frames"), 1);
    size_t dimensions = self->subject->info->dimensions;
    g_auto(table_reader) reader = {0};
    if (!open_chunk(self, frame / per_chunk, frame % per_chunk + 1, &reader, error))
        return NULL;
    const float *row = table_reader_next(&reader);
    for (size_t i = 0; i < frame % per_chunk; i++)
        row = table_reader_next(&reader);
    float *vertices = g_new(float, vertex_words(self) + 1);
    for (size_t i = 0; i < self->found.drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(self->subject->model, i);
        const stored_drawable *stored = &self->stored[i];
        bool matches = stored->index != PEG_NONE && stored->vertex_count == drawable->vertex_count;
        for (size_t j = 0; j < drawable->vertex_count * dimensions; j++)
            vertices[drawable->first_vertex * dimensions + j] =
                matches ? row[stored->first_vertex * dimensions + j] : NAN;
    }
    return vertices;
}

static bool plan_recording(check *self, size_t *jobs, G_GNUC_UNUSED peg_error *error) {
    self->frames_per_job = CLAMP(CHUNK_WORDS / (row_words(self) + 1), 1, CHUNK_FRAMES);
    *jobs = (self->frames->poses.count + self->frames_per_job - 1) / self->frames_per_job;
    js_set(self->record, "layout", js_new_digest(self->subject->layout));
    js_set_count(self->record, "chunk_frames", self->frames_per_job);
    for (size_t i = 0; i < *jobs; i++)
        js_append_object(js_array_in(self->record, "chunks"));
    return true;
}

static bool record_frame(void *context, size_t frame, const peg_frame *output, peg_error *error) {
    chunk_job *job = context;
    const check *self = job->owner;
    if (!check_is_finite(self, pose_at(&self->frames->poses, frame), output, error))
        return false;
    size_t words = vertex_words(self);
    if (words > 0)
        memcpy(job->row, output->vertices, words * 4);
    if (row_words(self) > words)
        memcpy(job->row + words * 4, output->states, (row_words(self) - words) * 4);
    table_writer_add(&job->writer, job->row);
    return digest_frame(job, frame, output, error);
}

static bool record(check *self, size_t index, toolkit *tools, peg_error *error) {
    const pose_list *poses = &self->frames->poses;
    json_object *chunk = js_at(js_get(self->record, "chunks"), index);
    size_t first = index * self->frames_per_job;
    g_autofree uint8_t *row = g_malloc(row_words(self) * 4 + 1);
    g_autoptr(json_object) heading = json_object_new_object();
    chunk_job job = {.owner = self, .writer = table_writer_begin(row_words(self)), .row = row};
    bool ok =
        check_each_frame(self, poses, first, MIN(self->frames_per_job, poses->count - first), tools,
                         record_frame, &job, error) &&
        check_set_file(chunk, table_writer_save(&job.writer, heading, self->subject->staged_folder,
                                                "vertices", error));
    js_set(chunk, "digest", js_new_digest(job.digest));
    table_writer_clear(&job.writer);
    return ok;
}

const check_type vertices_check = {.flag = CHECK_VERTICES,
                                   .name = "vertices",
                                   .has_frames = true,
                                   .plan_comparison = plan_comparison,
                                   .compare = compare,
                                   .plan_recording = plan_recording,
                                   .record = record};
