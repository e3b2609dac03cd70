// Every animated value and event of a playback. A row is the time, then a value per channel.
#include "check/check.h"
#include "common/digest.h"
#include "store/blob.h"
#include "store/snapshot.h"
#include "store/table.h"

#include <math.h>

static uint64_t digest_trace(const peg_trace *trace) {
    g_autoptr(GArray) events = trace_events_list(trace);
    uint64_t digest = trace_events_digest(events);
    for (size_t i = 0; i < trace->channel_count; i++)
        digest = hash_text(digest, trace->channel_ids[i]);
    digest = hash_bytes(digest, trace->seconds, trace->frame_count * sizeof(float));
    return hash_bytes(digest, trace->values,
                      trace->frame_count * trace->channel_count * sizeof(float));
}

// One playback cannot show all of a clip: a fade hides the ends of a curve, which a game that loops
// it does show. So a case that plays it whole and tolerates nothing also fails if its data changed.
static bool compare_clip(check *self, peg_error *error) {
    const case_spec *spec = self->test->spec;
    if (self->tolerance.trace > 0 || spec->fps > 0 || spec->frames > 0)
        return true;
    g_autoptr(snapshot) stored =
        table_read_snapshot(self->model->golden_folder, self->golden->sources, error);
    g_autoptr(snapshot) fresh = snapshot_sources(self->frames->trace);
    for (size_t i = 0; stored && i < self->frames->trace->source_count; i++) {
        const peg_object *source = peg_trace_source(self->frames->trace, i);
        if (g_strcmp0(source->file, check_clip(self)->path) == 0 &&
            !snapshot_same_source(stored, fresh, source))
            findings_fail(&self->found);
    }
    return stored != NULL;
}

static bool check_values(const peg_trace *trace, peg_error *error) {
    for (size_t i = 0; i < trace->frame_count * trace->channel_count; i++) {
        if (!isfinite(trace->values[i]))
            return FAIL(error, PEG_ERROR_FORMAT,
                        "%s is not finite (NaN or infinite) at %.3g s; mend what drives it",
                        trace->channel_ids[i % trace->channel_count],
                        (double)trace->seconds[i / trace->channel_count]);
    }
    return true;
}

static void compare_value(check *self, const char *channel, float seconds, float before,
                          float after) {
    float amount = fabsf(after - before);
    if (!(amount <= self->tolerance.trace))
        findings_diverge(&self->found, channel, seconds, amount);
    else if (amount > 0)
        self->found.tolerated = true;
}

// A channel that only one side has is compared with its own first value, so that it matters only
// if it moves.
static void compare_rows(check *self, table_reader *table) {
    const peg_trace *trace = self->frames->trace;
    const GPtrArray *ids = table->header.ids;
    g_autoptr(GHashTable) columns = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 1; i < table->width; i++)
        g_hash_table_insert(columns, ids->pdata[i - 1], GSIZE_TO_POINTER(i));
    g_autofree size_t *column_of = g_new(size_t, trace->channel_count + 1);
    g_autofree bool *matched = g_new0(bool, table->width);
    for (size_t i = 0; i < trace->channel_count; i++) {
        column_of[i] = GPOINTER_TO_SIZE(g_hash_table_lookup(columns, trace->channel_ids[i]));
        matched[column_of[i]] = true;
    }
    g_autofree float *first = NULL;
    for (size_t frame = 0; frame < MIN(table->rows, trace->frame_count); frame++) {
        const float *row = table_reader_next(table);
        const float *values = trace->values + frame * trace->channel_count;
        float seconds = trace->seconds[frame];
        first = first ? first : g_memdup2(row, table->width * sizeof(float));
        compare_value(self, "the time of a frame", seconds, row[0], seconds);
        for (size_t i = 0; i < trace->channel_count; i++)
            compare_value(self, trace->channel_ids[i], seconds,
                          column_of[i] ? row[column_of[i]] : trace->values[i], values[i]);
        for (size_t i = 1; i < table->width; i++) {
            if (!matched[i])
                compare_value(self, ids->pdata[i - 1], seconds, row[i], first[i]);
        }
    }
    size_t shared = MIN(table->rows, trace->frame_count);
    if (table->rows != trace->frame_count)
        findings_diverge(&self->found, "the length", shared ? trace->seconds[shared - 1] : 0, 0);
}

static const trace_event *event_at(const GArray *events, size_t index) {
    return index < events->len ? &g_array_index(events, trace_event, index) : NULL;
}

static void compare_events(check *self, const GArray *stored) {
    g_autoptr(GArray) events = trace_events_list(self->frames->trace);
    for (size_t i = 0;; i++) {
        const trace_event *before = event_at(stored, i);
        const trace_event *after = event_at(events, i);
        if (before && after && before->frame == after->frame && before->seconds == after->seconds &&
            g_str_equal(before->value, after->value))
            continue;
        const trace_event *first =
            !after || (before && before->frame < after->frame) ? before : after;
        if (!first)
            return;
        g_autofree char *name = g_strdup_printf("the event \"%s\"", first->value);
        findings_diverge(&self->found, name, first->seconds, 0)->is_event = true;
        return;
    }
}

// A trace checks the keyforms that lie in the clip's own file, as bones' keys do; not a rig's.
static void mark_keyforms(const check *self, worker *tools) {
    const peg_model *model = self->model->model;
    const peg_trace *trace = self->frames->trace;
    bool has_keyforms = false;
    const peg_object *object = NULL;
    for (size_t i = 0; !has_keyforms && (object = peg_model_object(model, i)); i++)
        has_keyforms =
            object->keyform_count > 0 && g_strcmp0(object->file, check_clip(self)->path) == 0;
    for (size_t i = 0; has_keyforms && i < trace->frame_count; i++)
        peg_model_mark_keyforms(model, trace->poses + i * self->model->info->control_count,
                                tools->keyforms_used);
}

static bool compare(check *self, G_GNUC_UNUSED size_t job, worker *tools, peg_error *error) {
    mark_keyforms(self, tools);
    const char *folder = self->model->golden_folder;
    const char *name = self->golden->values.name;
    if (!compare_clip(self, error))
        return false;
    if (self->golden->values.digest == digest_trace(self->frames->trace))
        return blob_verify(folder, name, error);
    g_auto(table_reader) table = {0};
    if (!check_values(self->frames->trace, error) ||
        !table_reader_open(&table, folder, name, error))
        return false;
    if (table.width != (size_t)table.header.ids->len + 1)
        return blob_fail(name, "is not a trace", error);
    compare_rows(self, &table);
    compare_events(self, table.header.events);
    return true;
}

static bool record(check *self, G_GNUC_UNUSED size_t job, worker *tools, peg_error *error) {
    mark_keyforms(self, tools);
    const peg_trace *trace = self->frames->trace;
    if (!check_values(trace, error))
        return false;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < trace->channel_count; i++)
        g_ptr_array_add(ids, (char *)trace->channel_ids[i]);
    g_autoptr(GArray) events = trace_events_list(trace);
    g_auto(table_writer) writer = table_writer_begin(trace->channel_count + 1);
    g_autofree float *row = g_new(float, trace->channel_count + 1);
    for (size_t frame = 0; frame < trace->frame_count; frame++) {
        row[0] = trace->seconds[frame];
        for (size_t i = 0; i < trace->channel_count; i++)
            row[i + 1] = trace->values[frame * trace->channel_count + i];
        table_writer_add(&writer, row);
    }
    char *name = table_writer_save(&writer, &(table_header){.ids = ids, .events = events},
                                   self->model->staged_folder, "trace", error);
    self->record->values = (stored_file){name, digest_trace(trace)};
    return name != NULL;
}

const check_type trace_check = {
    .name = "trace", .flag = CHECK_TRACE, .sees = SEES_TRACE, .compare = compare, .record = record};
