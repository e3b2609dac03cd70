#include "model/values.h"

#include "base/digest.h"
#include "model/model.h"
#include "util/error.h"

#include <stdarg.h>

typedef struct growing_field {
    peg_field field;
    GArray *references, *rows; // NULL until there are some
    float *scales;
} growing_field;

typedef struct growing_record {
    peg_record record;
    GArray *growing; // growing_field
    peg_field *fields;
} growing_record;

struct peg_values {
    const peg_model *model;
    const file_slot *file;
    GStringChunk *texts;
    GHashTable *taken; // "KIND:ID" to how often it was asked for
    GArray *records;   // growing_record
    size_t current;
};

static const char *keep(peg_values *values, const char *text) {
    g_autofree char *valid = text ? peg_text_from_bytes(text) : NULL;
    return valid ? g_string_chunk_insert_const(values->texts, valid) : NULL;
}

static growing_record *record_at(const peg_values *values, size_t index) {
    return &g_array_index(values->records, growing_record, index);
}

static growing_field *latest_field(const peg_values *values) {
    const GArray *fields = record_at(values, values->current)->growing;
    g_assert(fields->len > 0);
    return &g_array_index(fields, growing_field, fields->len - 1);
}

static const char *unique_id(peg_values *values, const char *kind, const char *id) {
    char *key = g_strconcat(kind, ":", id, NULL);
    size_t uses = GPOINTER_TO_SIZE(g_hash_table_lookup(values->taken, key)) + 1;
    g_hash_table_insert(values->taken, key, GSIZE_TO_POINTER(uses));
    if (uses == 1)
        return keep(values, id);
    g_autofree char *numbered = g_strdup_printf("%s#%zu", id, uses);
    return unique_id(values, kind, numbered);
}

peg_record *values_add_record(peg_values *values, const char *kind, const char *id) {
    growing_record added = {.record = {.kind = keep(values, kind),
                                       .id = unique_id(values, kind, id),
                                       .object = PEG_NONE,
                                       .control = PEG_NONE},
                            .growing = g_array_new(FALSE, FALSE, sizeof(growing_field))};
    values->current = values->records->len;
    g_array_append_val(values->records, added);
    return &record_at(values, values->current)->record;
}

peg_record *values_add_object(peg_values *values, size_t object) {
    const peg_object *source = &values->model->objects[object];
    peg_record *record = values_add_record(values, source->kind, source->id);
    record->name = source->name;
    record->object = object;
    return record;
}

peg_record *values_add_entry(peg_values *values, const char *kind, const char *subject_kind,
                             const char *subject_id) {
    peg_record *record = values_add_record(values, kind, subject_id);
    record->subject = (peg_reference){keep(values, subject_kind), keep(values, subject_id)};
    return record;
}

void values_return_to_file(peg_values *values) {
    values->current = 0;
}

peg_field *values_add_field(peg_values *values, const char *name, peg_concern concern) {
    growing_field added = {.field = {.name = keep(values, name), .concern = concern}};
    g_array_append_val(record_at(values, values->current)->growing, added);
    return &latest_field(values)->field;
}

void values_fold(peg_values *values, const void *data, size_t size) {
    digest_bytes(&latest_field(values)->field.digest, data, size);
}

void values_hash_int(peg_values *values, int64_t value) {
    digest_int(&latest_field(values)->field.digest, value);
}

void values_hash_text(peg_values *values, const char *text) {
    digest_text(&latest_field(values)->field.digest, text);
}

void values_set_text(peg_values *values, const char *format, ...) {
    enum { LONGEST = 80 };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    latest_field(values)->field.text = strlen(text) <= LONGEST ? keep(values, text) : NULL;
}

void values_refer(peg_values *values, const char *kind, const char *id) {
    growing_field *field = latest_field(values);
    if (!id)
        return;
    if (!field->references)
        field->references = g_array_new(FALSE, FALSE, sizeof(peg_reference));
    peg_reference reference = {keep(values, kind), keep(values, id)};
    g_array_append_val(field->references, reference);
}

void values_add_int(peg_values *values, const char *name, peg_concern concern, int64_t value) {
    values_add_field(values, name, concern);
    values_hash_int(values, value);
    values_set_text(values, "%" G_GINT64_FORMAT, value);
}

void values_add_float(peg_values *values, const char *name, peg_concern concern, float value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    values_add_field(values, name, concern);
    values_fold(values, &value, sizeof value);
    values_set_text(values, "%s", g_ascii_formatd(text, sizeof text, "%.7g", value));
}

void values_add_text(peg_values *values, const char *name, peg_concern concern, const char *text) {
    values_add_field(values, name, concern);
    values_hash_text(values, text);
    values_set_text(values, "\"%s\"", text ? text : "");
}

void values_sketch(peg_values *values, const float *numbers, const float *scales, size_t count) {
    growing_field *field = latest_field(values);
    if (!field->rows) {
        field->rows = g_array_new(FALSE, FALSE, sizeof(float));
        field->scales = g_memdup2(scales, count * sizeof *scales);
        field->field.sketch.width = count;
    }
    g_assert(field->field.sketch.width == count);
    g_array_append_vals(field->rows, numbers, (guint)count);
    field->field.sketch.row_count++;
}

// Bit k says whether a point counts against sum k. The first sum takes all as they are.
static uint32_t signs_of(size_t point) {
    uint32_t mixed = (uint32_t)point * 0x9E3779B1U + 0x7F4A7C15U;
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6BU;
    return (mixed ^ mixed >> 13) >> 16 & ~1U;
}

void values_sketch_points(peg_values *values, const float *points, size_t count, size_t dimensions,
                          const float *scales) {
    enum { MOST = 3 * PEG_SKETCH_SUMS };
    g_assert(dimensions * PEG_SKETCH_SUMS <= MOST);
    double sums[MOST] = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t signs = signs_of(i);
        for (size_t k = 0; k < PEG_SKETCH_SUMS; k++) {
            for (size_t axis = 0; axis < dimensions; axis++)
                sums[k * dimensions + axis] +=
                    (signs >> k & 1 ? -1.0 : 1.0) * points[i * dimensions + axis];
        }
    }
    float row[MOST] = {0};
    float column_scales[MOST] = {0};
    for (size_t i = 0; i < dimensions * PEG_SKETCH_SUMS; i++) {
        row[i] = (float)sums[i];
        column_scales[i] = scales[i % dimensions];
    }
    values_sketch(values, row, column_scales, dimensions * PEG_SKETCH_SUMS);
    latest_field(values)->field.sketch.point_count = count;
}

bool values_add_bytes(peg_values *values, peg_error *error) {
    g_auto(peg_bytes) bytes = {0};
    if (!file_read(&values->file->span, PEG_MAX_FILE_BYTES, &bytes, error))
        return false;
    values_add_field(values, "content", PEG_CONCERN_DATA);
    values_fold(values, bytes.data, bytes.size);
    values_set_text(values, "%zu bytes", bytes.size);
    return true;
}

// A texture that nothing draws is decoded only for this, and may be no picture at all.
static bool add_texels(peg_values *values, peg_error *error) {
    const peg_model *model = values->model;
    size_t index = values->file->info.texture;
    const texture_slot *slot = index == PEG_NONE ? NULL : model->textures->pdata[index];
    bool is_used = slot && slot->info.used;
    texture *own =
        is_used ? NULL : texture_load(&values->file->span, TEXTURE_STRAIGHT, model->simd, NULL);
    const texture *image = is_used ? model_get_texture(model, index, error) : own;
    if (!image)
        return !is_used && values_add_bytes(values, error);
    int width = 0;
    int height = 0;
    uint64_t digest = 0;
    bool ok = texture_measure(&values->file->span, &width, &height, error) &&
              texture_digest(image, NULL, NULL, 0, &digest, error);
    if (own)
        texture_free(own);
    values_add_field(values, "size", PEG_CONCERN_TEXTURE);
    values_fold(values, (int[]){width, height}, 2 * sizeof(int));
    values_set_text(values, "%dx%d", width, height);
    values_add_field(values, "texels", PEG_CONCERN_TEXTURE)->digest = digest;
    return ok;
}

static void publish(growing_record *record) {
    record->fields = g_new(peg_field, record->growing->len + 1);
    for (guint i = 0; i < record->growing->len; i++) {
        const growing_field *grown = &g_array_index(record->growing, growing_field, i);
        peg_field *field = &record->fields[i];
        *field = grown->field;
        field->references = grown->references ? (const void *)grown->references->data : NULL;
        field->reference_count = grown->references ? grown->references->len : 0;
        field->sketch.rows = grown->rows ? (const void *)grown->rows->data : NULL;
        field->sketch.scales = grown->scales;
    }
    record->record.fields = record->fields;
    record->record.field_count = record->growing->len;
}

peg_values *peg_model_read_values(const peg_model *model, size_t file, peg_error *error) {
    const file_slot *slot = model_get_file(model, file, error);
    if (!slot)
        return NULL;
    peg_values *values = g_new(peg_values, 1);
    *values = (peg_values){.model = model,
                           .file = slot,
                           .texts = g_string_chunk_new(4096),
                           .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .records = g_array_new(FALSE, FALSE, sizeof(growing_record))};
    values_add_record(values, "file", slot->info.id);
    if (slot->is_missing) {
        values_add_field(values, "missing", PEG_CONCERN_DATA);
    } else if ((g_str_equal(slot->info.format, TEXTURE_FORMAT) && !add_texels(values, error)) ||
               !model->family->read_values(model, slot, values, error)) {
        peg_values_free(values);
        return NULL;
    }
    for (size_t i = 0; i < values->records->len; i++)
        publish(record_at(values, i));
    return values;
}

const peg_record *peg_values_record(const peg_values *values, size_t index) {
    return index < values->records->len ? &record_at(values, index)->record : NULL;
}

void peg_values_free(peg_values *values) {
    if (!values)
        return;
    for (size_t i = 0; i < values->records->len; i++) {
        growing_record *record = record_at(values, i);
        for (guint k = 0; k < record->growing->len; k++) {
            growing_field *field = &g_array_index(record->growing, growing_field, k);
            g_clear_pointer(&field->references, g_array_unref);
            g_clear_pointer(&field->rows, g_array_unref);
            g_free(field->scales);
        }
        g_array_unref(record->growing);
        g_free(record->fields);
    }
    g_array_unref(values->records);
    g_hash_table_unref(values->taken);
    g_string_chunk_free(values->texts);
    g_free(values);
}
