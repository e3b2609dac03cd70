// The vertices and state of every drawable. Frames are stored in chunks, one to a job, and a chunk
// whose digest matches is never unpacked.
#include "check/check.h"
#include "check/frame_difference.h"
#include "common/digest.h"
#include "store/blob.h"
#include "store/table.h"

#include <float.h>
#include <math.h>

enum { STATE_WORDS = sizeof(peg_state) / 4, CHUNK_FRAMES = 64, CHUNK_WORDS = 4 << 20 };
G_STATIC_ASSERT(STATE_WORDS == 11); // part of the stored format

// A draw order that changed without changing what is drawn over what.
#define ORDER_VALUE_ONLY 0.001F

// Where a golden frame keeps one of today's drawables.
typedef struct stored_drawable {
    size_t index; // PEG_NONE if it has no such drawable
    size_t first_vertex, vertex_count;
} stored_drawable;

typedef struct vertex_state {
    bool has_same_layout;
    stored_drawable *stored; // for each of today's drawables
    size_t stored_vertices, stored_drawables;
} vertex_state;

typedef struct chunk_job {
    check *owner;
    uint64_t digest;
    table_reader reader;
    table_writer writer;
    uint8_t *row;
} chunk_job;

static vertex_state *state_of(const check *self) {
    return self->state;
}

static void clear(check *self) {
    g_free(state_of(self)->stored);
}

static size_t stored_chunk_frames(const check *self) {
    return MAX(self->golden->chunk_frames, 1);
}

static size_t vertex_words(const check *self) {
    return self->model->info->vertex_count * self->model->info->dimensions;
}

static size_t frame_words(const peg_model_info *info) {
    return info->vertex_count * info->dimensions + info->drawable_count * STATE_WORDS;
}

static size_t row_words(const check *self) {
    return frame_words(self->model->info);
}

static size_t chunk_frames(const peg_model_info *info) {
    return CLAMP(CHUNK_WORDS / (frame_words(info) + 1), 1, CHUNK_FRAMES);
}

static size_t job_bytes(const peg_model_info *info) {
    return TABLE_COPIES * chunk_frames(info) * frame_words(info) * 4;
}

static bool digest_frame(void *context, G_GNUC_UNUSED size_t frame, const peg_frame *output,
                         G_GNUC_UNUSED peg_error *error) {
    chunk_job *job = context;
    size_t words = vertex_words(job->owner);
    job->digest = hash_bytes(job->digest, output->vertices, words * 4);
    job->digest = hash_bytes(job->digest, output->states, (row_words(job->owner) - words) * 4);
    return true;
}

static bool match_drawables(check *self, peg_error *error) {
    const model_under_test *owner = self->model;
    vertex_state *state = state_of(self);
    const snapshot *rig = snapshot_cache_stored(owner->snapshots, self->golden->rig, error);
    if (!rig)
        return false;
    state->stored_drawables = id_table_count(&rig->meshes);
    g_autofree stored_drawable *all = g_new(stored_drawable, state->stored_drawables + 1);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    const snapshot_mesh *mesh = NULL;
    for (size_t i = 0; (mesh = id_table_at(&rig->meshes, i)); i++) {
        all[i] = (stored_drawable){i, state->stored_vertices, mesh->vertex_count};
        state->stored_vertices += mesh->vertex_count;
        g_hash_table_insert(by_id, mesh->id, &all[i]);
    }
    if (state->stored_drawables != owner->info->drawable_count)
        findings_fail(&self->found);
    for (size_t i = 0; i < owner->info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(owner->model, i);
        const stored_drawable *stored = g_hash_table_lookup(by_id, drawable->id);
        state->stored[i] = stored ? *stored : (stored_drawable){.index = PEG_NONE};
        if (!stored || stored->vertex_count != drawable->vertex_count)
            findings_touch(&self->found, i);
    }
    return true;
}

static bool plan_comparison(check *self, size_t *jobs, peg_error *error) {
    const peg_model_info *info = self->model->info;
    vertex_state *state = state_of(self);
    *jobs = (self->compared_count + stored_chunk_frames(self) - 1) / stored_chunk_frames(self);
    state->stored = g_new(stored_drawable, info->drawable_count + 1);
    state->has_same_layout = self->golden->layout == model_layout(self->model->model);
    if (!state->has_same_layout)
        return match_drawables(self, error);
    state->stored_vertices = info->vertex_count;
    state->stored_drawables = info->drawable_count;
    for (size_t i = 0; i < info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(self->model->model, i);
        state->stored[i] = (stored_drawable){i, drawable->first_vertex, drawable->vertex_count};
    }
    return true;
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
        if (state_of(self)->stored[i].index == PEG_NONE)
            continue;
        stack[count] = (stacking){before[state_of(self)->stored[i].index].render_order,
                                  after[i].render_order, i};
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
    const peg_model_info *info = self->model->info;
    const float *pose = pose_at(self->poses, frame);
    if (!frame_check_finite(self->model->model, pose, output, error))
        return false;
    const float *vertices = table_reader_next(&job->reader);
    const peg_state *states =
        (const void *)(vertices + state_of(self)->stored_vertices * info->dimensions);
    g_autofree bool *restacked = g_new0(bool, info->drawable_count + 1);
    find_restacked(self, states, output->states, restacked);
    double allowed[CHANGE_TYPES] = {self->tolerance.vertex, self->tolerance.channel / 255, 0};
    for (size_t i = 0; i < info->drawable_count; i++) {
        const stored_drawable *stored = &state_of(self)->stored[i];
        if (stored->index == PEG_NONE)
            continue;
        const peg_drawable *drawable = peg_model_drawable(self->model->model, i);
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
                findings_add_change(&self->found, i, type, (evidence){amount, frame},
                                    before->visible || after->visible);
            else if (amount > 0)
                self->found.tolerated = true;
        }
    }
    return true;
}

static bool open_chunk(const check *self, size_t chunk, size_t rows, table_reader *reader,
                       peg_error *error) {
    const char *name = stored_file_at(self->golden->chunks, chunk).name;
    size_t width = state_of(self)->stored_vertices * self->model->info->dimensions +
                   state_of(self)->stored_drawables * STATE_WORDS;
    return table_reader_open(reader, self->model->golden_folder, name, error) &&
           ((reader->width == width && reader->rows >= rows) ||
            blob_fail(name, "does not fit its index", error));
}

static bool compare(check *self, size_t index, worker *tools, peg_error *error) {
    stored_file chunk = stored_file_at(self->golden->chunks, index);
    size_t first = index * stored_chunk_frames(self);
    size_t count = MIN(stored_chunk_frames(self), self->compared_count - first);
    chunk_job job = {.owner = self};
    if (state_of(self)->has_same_layout) {
        if (!worker_each_frame(tools, self->poses, first, count, digest_frame, &job, error))
            return false;
        if (chunk.digest == job.digest)
            return blob_verify(self->model->golden_folder, chunk.name, error);
    }
    bool ok = open_chunk(self, index, count, &job.reader, error) &&
              worker_each_frame(tools, self->poses, first, count, compare_frame, &job, error);
    table_reader_clear(&job.reader);
    return ok;
}

static float *stored_vertices(const check *self, size_t frame, peg_error *error) {
    size_t per_chunk = stored_chunk_frames(self);
    size_t dimensions = self->model->info->dimensions;
    g_auto(table_reader) reader = {0};
    if (!open_chunk(self, frame / per_chunk, frame % per_chunk + 1, &reader, error))
        return NULL;
    const float *row = table_reader_next(&reader);
    for (size_t i = 0; i < frame % per_chunk; i++)
        row = table_reader_next(&reader);
    float *vertices = g_new(float, vertex_words(self) + 1);
    for (size_t i = 0; i < self->found.drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(self->model->model, i);
        const stored_drawable *stored = &state_of(self)->stored[i];
        bool matches = stored->index != PEG_NONE && stored->vertex_count == drawable->vertex_count;
        for (size_t j = 0; j < drawable->vertex_count * dimensions; j++)
            vertices[drawable->first_vertex * dimensions + j] =
                matches ? row[stored->first_vertex * dimensions + j] : NAN;
    }
    return vertices;
}

static bool plan_recording(check *self, size_t *jobs, G_GNUC_UNUSED peg_error *error) {
    size_t each = chunk_frames(self->model->info);
    *jobs = (self->frames->poses.count + each - 1) / each;
    self->record->layout = model_layout(self->model->model);
    self->record->chunk_frames = each;
    g_array_set_size(self->record->chunks, (guint)*jobs);
    return true;
}

static bool record_frame(void *context, size_t frame, const peg_frame *output, peg_error *error) {
    chunk_job *job = context;
    const check *self = job->owner;
    if (!frame_check_finite(self->model->model, pose_at(&self->frames->poses, frame), output,
                            error))
        return false;
    size_t words = vertex_words(self);
    if (words > 0)
        memcpy(job->row, output->vertices, words * 4);
    if (row_words(self) > words)
        memcpy(job->row + words * 4, output->states, (row_words(self) - words) * 4);
    table_writer_add(&job->writer, job->row);
    return digest_frame(job, frame, output, error);
}

static bool record(check *self, size_t index, worker *tools, peg_error *error) {
    const peg_poses *poses = &self->frames->poses;
    size_t first = index * self->record->chunk_frames;
    size_t count = MIN(self->record->chunk_frames, poses->count - first);
    g_autofree uint8_t *row = g_malloc(row_words(self) * 4 + 1);
    chunk_job job = {.owner = self, .writer = table_writer_begin(row_words(self)), .row = row};
    char *name = NULL;
    if (worker_each_frame(tools, poses, first, count, record_frame, &job, error))
        name = table_writer_save(&job.writer, &(table_header){0}, self->model->staged_folder,
                                 "vertices", error);
    g_array_index(self->record->chunks, stored_file, index) = (stored_file){name, job.digest};
    table_writer_clear(&job.writer);
    return name != NULL;
}

const check_type vertices_check = {.name = "vertices",
                                   .flag = CHECK_VERTICES,
                                   .needs = NEEDS_FRAMES,
                                   .sees = SEES_VERTICES,
                                   .state_size = sizeof(vertex_state),
                                   .clear = clear,
                                   .job_bytes = job_bytes,
                                   .plan_comparison = plan_comparison,
                                   .compare = compare,
                                   .plan_recording = plan_recording,
                                   .record = record,
                                   .stored_vertices = stored_vertices};
