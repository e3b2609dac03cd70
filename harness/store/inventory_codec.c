// The stored form of an inventory. A text that is not there is stored as "". Fields are so many
// that they go without format strings, which GLib would parse for each.
#include "store/inventory.h"
#include "store/packed.h"

#define FIELD_TYPE "(syytsa(ss)uuau)"
#define RECORD_TYPE "(sssssa" FIELD_TYPE ")"
#define FILE_TYPE "(ssta" RECORD_TYPE ")"
#define INVENTORY_TYPE "(a" FILE_TYPE "a(ssss))"

enum { FLAG_SET = 1, FLAG_DRIVES = 2, FLAG_REMAINDER = 4, FLAG_IDLE = 8 };

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static const char *or_null(const char *text) {
    return *text ? text : NULL;
}

static GVariant *pack_field(const peg_field *field) {
    const peg_sketch *sketch = &field->sketch;
    g_autofree GVariant **references = g_new(GVariant *, field->reference_count);
    for (size_t i = 0; i < field->reference_count; i++)
        references[i] = g_variant_new("(ss)", field->references[i].kind, field->references[i].id);
    int flags = (field->is_set ? FLAG_SET : 0) | (field->drives ? FLAG_DRIVES : 0) |
                (field->is_remainder ? FLAG_REMAINDER : 0) | (field->is_idle ? FLAG_IDLE : 0);
    GVariant *parts[] = {
        g_variant_new_string(field->name),
        g_variant_new_byte((guint8)field->concern),
        g_variant_new_byte((guint8)flags),
        g_variant_new_uint64(field->digest),
        g_variant_new_string(or_empty(field->text)),
        g_variant_new_array((const GVariantType *)"(ss)", references, field->reference_count),
        g_variant_new_uint32((guint32)sketch->width),
        g_variant_new_uint32((guint32)sketch->point_count),
        packed_new_numbers(G_VARIANT_TYPE_UINT32, sketch->rows, sketch->row_count * sketch->width,
                           sizeof(float))};
    return g_variant_new_tuple(parts, G_N_ELEMENTS(parts));
}

static GVariant *pack_record(const peg_record *record) {
    GVariantBuilder fields = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" FIELD_TYPE));
    for (size_t i = 0; i < record->field_count; i++)
        g_variant_builder_add_value(&fields, pack_field(&record->fields[i]));
    GVariant *packed =
        g_variant_new(RECORD_TYPE, record->kind, record->id, or_empty(record->name),
                      or_empty(record->subject.kind), or_empty(record->subject.id), &fields);
    g_variant_get_data(packed); // frees the tree of its parts
    return packed;
}

char *inventory_save(const inventory *content, const char *folder, peg_error *error) {
    GVariantBuilder files = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" FILE_TYPE));
    const inventory_file *file = NULL;
    for (size_t i = 0; (file = inventory_file_at(content, i)); i++) {
        GVariantBuilder records = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" RECORD_TYPE));
        for (size_t k = 0; k < file->record_count; k++)
            g_variant_builder_add_value(&records, pack_record(&file->records[k]));
        g_variant_builder_add(&files, FILE_TYPE, file->id, file->format, file->bytes, &records);
    }
    GVariantBuilder warnings = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ssss)"));
    for (guint i = 0; i < content->warnings->len; i++) {
        const inventory_warning *warning = &g_array_index(content->warnings, inventory_warning, i);
        g_variant_builder_add(&warnings, "(ssss)", warning->id, warning->subject, warning->file,
                              warning->message);
    }
    return packed_save(g_variant_new(INVENTORY_TYPE, &files, &warnings), folder, "values", error);
}

static void unpack_field(inventory *content, GVariant *packed, peg_field *field) {
    enum { NAME, CONCERN, FLAGS, DIGEST, TEXT, REFERENCES, WIDTH, POINT_COUNT, ROWS, PARTS };
    GVariant *parts[PARTS];
    for (size_t i = 0; i < PARTS; i++)
        parts[i] = g_variant_get_child_value(packed, i);
    GVariant *list = parts[REFERENCES];
    guint8 flags = g_variant_get_byte(parts[FLAGS]);
    field->name = g_variant_get_string(parts[NAME], NULL);
    field->text = or_null(g_variant_get_string(parts[TEXT], NULL));
    field->digest = g_variant_get_uint64(parts[DIGEST]);
    field->concern = (peg_concern)MIN(g_variant_get_byte(parts[CONCERN]), PEG_CONCERN_DATA);
    field->is_set = flags & FLAG_SET;
    field->drives = flags & FLAG_DRIVES;
    field->is_idle = flags & FLAG_IDLE;
    field->is_remainder = flags & FLAG_REMAINDER;
    field->reference_count = g_variant_n_children(list);
    peg_reference *references =
        field->reference_count
            ? inventory_alloc(content, field->reference_count, sizeof *references)
            : NULL;
    for (size_t i = 0; i < field->reference_count; i++)
        g_variant_get_child(list, i, "(&s&s)", &references[i].kind, &references[i].id);
    field->references = references;
    size_t count = 0, width = g_variant_get_uint32(parts[WIDTH]);
    const float *rows = g_variant_get_fixed_array(parts[ROWS], &count, sizeof(float));
    field->sketch = (peg_sketch){rows, width ? count / width : 0, width,
                                 g_variant_get_uint32(parts[POINT_COUNT]), NULL};
    for (size_t i = 0; i < PARTS; i++)
        g_variant_unref(parts[i]);
}

static void unpack_record(inventory *content, GVariant *packed, peg_record *record) {
    g_autoptr(GVariant) list = NULL;
    *record = (peg_record){.object = PEG_NONE, .control = PEG_NONE};
    g_variant_get(packed, "(&s&s&s&s&s@a" FIELD_TYPE ")", &record->kind, &record->id, &record->name,
                  &record->subject.kind, &record->subject.id, &list);
    record->name = or_null(record->name);
    record->subject.kind = or_null(record->subject.kind);
    record->field_count = g_variant_n_children(list);
    peg_field *fields = inventory_alloc(content, record->field_count, sizeof *fields);
    for (size_t i = 0; i < record->field_count; i++) {
        g_autoptr(GVariant) field = g_variant_get_child_value(list, i);
        unpack_field(content, field, &fields[i]);
    }
    record->fields = fields;
}

static inventory_file unpack_file(inventory *content, GVariant *files, size_t index) {
    inventory_file file = {0};
    g_autoptr(GVariant) list = NULL;
    g_variant_get_child(files, index, "(&s&st@a" RECORD_TYPE ")", &file.id, &file.format,
                        &file.bytes, &list);
    file.record_count = g_variant_n_children(list);
    peg_record *records = inventory_alloc(content, file.record_count, sizeof *records);
    for (size_t i = 0; i < file.record_count; i++) {
        g_autoptr(GVariant) record = g_variant_get_child_value(list, i);
        unpack_record(content, record, &records[i]);
    }
    file.records = records;
    return file;
}

bool inventory_read(inventory *content, const char *folder, const char *name, peg_error *error) {
    GVariant *packed = packed_read(folder, name, INVENTORY_TYPE, error);
    if (!packed)
        return false;
    g_ptr_array_add(content->variants, packed);
    g_autoptr(GVariant) files = g_variant_get_child_value(packed, 0);
    for (size_t i = 0; i < g_variant_n_children(files); i++) {
        inventory_file file = unpack_file(content, files, i);
        g_array_append_val(content->files, file);
    }
    g_autoptr(GVariant) warnings = g_variant_get_child_value(packed, 1);
    for (size_t i = 0; i < g_variant_n_children(warnings); i++) {
        inventory_warning warning;
        g_variant_get_child(warnings, i, "(&s&s&s&s)", &warning.id, &warning.subject, &warning.file,
                            &warning.message);
        g_array_append_val(content->warnings, warning);
    }
    return true;
}
