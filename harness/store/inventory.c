#include "store/inventory.h"

#include "common/digest.h"

static void free_values(void *values) {
    peg_values_free(values);
}

static void free_variant(void *variant) {
    g_variant_unref(variant);
}

inventory *inventory_new(void) {
    inventory *content = g_new(inventory, 1);
    *content = (inventory){.files = g_array_new(FALSE, FALSE, sizeof(inventory_file)),
                           .warnings = g_array_new(FALSE, FALSE, sizeof(inventory_warning)),
                           .texts = g_string_chunk_new(4096),
                           .blocks = g_ptr_array_new_with_free_func(g_free),
                           .values = g_ptr_array_new_with_free_func(free_values),
                           .variants = g_ptr_array_new_with_free_func(free_variant)};
    return content;
}

void inventory_free(inventory *content) {
    if (!content)
        return;
    g_array_unref(content->files);
    g_array_unref(content->warnings);
    g_string_chunk_free(content->texts);
    g_ptr_array_unref(content->blocks);
    g_ptr_array_unref(content->values);
    g_ptr_array_unref(content->variants);
    g_free(content);
}

void *inventory_alloc(inventory *content, size_t count, size_t size) {
    void *block = g_malloc0_n(count + 1, size);
    g_ptr_array_add(content->blocks, block);
    return block;
}

const char *inventory_text(inventory *content, const char *text) {
    return text ? g_string_chunk_insert_const(content->texts, text) : NULL;
}

bool inventory_add_file(inventory *content, const peg_model *model, size_t file, bool with_values,
                        peg_error *error) {
    const peg_file *source = peg_model_file(model, file);
    inventory_file added = {.id = source->id, .format = source->format, .source = source};
    if (with_values) {
        peg_values *values = peg_model_digest_file(model, file, &added.bytes, error)
                                 ? peg_model_read_values(model, file, error)
                                 : NULL;
        if (!values)
            return false;
        g_ptr_array_add(content->values, values);
        while (peg_values_record(values, added.record_count))
            added.record_count++;
        peg_record *records = inventory_alloc(content, added.record_count, sizeof *records);
        for (size_t i = 0; i < added.record_count; i++)
            records[i] = *peg_values_record(values, i);
        added.records = records;
    }
    g_array_append_val(content->files, added);
    return true;
}

uint64_t inventory_file_digest(const inventory_file *file) {
    uint64_t digest = hash_text(hash_text(0, file->id), file->format);
    for (size_t i = 0; i < file->record_count; i++) {
        const peg_record *record = &file->records[i];
        digest = hash_text(hash_text(digest, record->kind), record->id);
        for (size_t k = 0; k < record->field_count; k++) {
            const peg_field *field = &record->fields[k];
            digest = hash_number(hash_text(digest, field->name), field->digest);
            for (size_t n = 0; n < field->reference_count; n++)
                digest = hash_text(digest, field->references[n].id);
        }
    }
    return digest;
}
