// A binary file is parsed again with a log, whose fields become its values.
#include "jmx/values/values.h"

#include "image/ddj.h"
#include "jmx/load/links.h"

#include <string.h>

enum { MOST_SHOWN = 4 };

typedef struct publisher {
    peg_values *values;
    const file_slot *file;
    asset_kind kind;
    file_objects owner;
    const field_log *log;
    GPtrArray *mentions; // by field: NULL, or an array of them
    GHashTable *names;   // of the record's fields, with how often each has come
} publisher;

static size_t number_size(field_type type) {
    if (type == FIELD_U8 || type == FIELD_U16)
        return type == FIELD_U8 ? 1 : 2;
    return type > FIELD_U16 && type < FIELD_TEXT ? 4 : 0;
}

static void show_numbers(peg_values *values, const logged_field *field) {
    size_t size = number_size(field->type);
    if (size == 0 || field->bytes->len > MOST_SHOWN * size)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t at = 0; at + size <= field->bytes->len; at += size) {
        union {
            uint32_t whole;
            int32_t with_sign;
            float real;
        } number = {0};
        memcpy(&number, field->bytes->data + at, size);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        if (field->type >= FIELD_F32)
            g_ascii_formatd(digits, sizeof digits, "%.7g", number.real);
        else if (field->type == FIELD_I32)
            g_snprintf(digits, sizeof digits, "%d", number.with_sign);
        else
            g_snprintf(digits, sizeof digits, "%u", number.whole);
        g_string_append_printf(text, "%s%s", at > 0 ? ", " : "", digits);
    }
    values_set_text(values, "%s", text->str);
}

static void add_references(const publisher *self, const GArray *mentions) {
    for (guint i = 0; mentions && i < mentions->len; i++) {
        const mention *named = &g_array_index(mentions, mention, i);
        if (named->type < FIELD_DATA_PATH) {
            file_objects_refer(&self->owner, named, self->values);
            continue;
        }
        g_autofree char *reference =
            mention_reference(named, file_id_reference(self->file->info.id));
        g_autofree char *id = file_id(mention_part(named), reference);
        values_refer(self->values, "file", id);
    }
}

static void add_field(const publisher *self, size_t index) {
    const logged_field *field = field_log_at(self->log, index);
    if (field->type < FIELD_BYTES || field->type == FIELD_OWN_NAME || field->bytes->len == 0)
        return;
    char *name =
        field->scope ? g_strconcat(field->scope, " ", field->name, NULL) : g_strdup(field->name);
    size_t uses = GPOINTER_TO_SIZE(g_hash_table_lookup(self->names, name)) + 1;
    g_autofree char *unique = uses > 1 ? g_strdup_printf("%s#%zu", name, uses) : g_strdup(name);
    g_hash_table_insert(self->names, name, GSIZE_TO_POINTER(uses));
    values_add_field(self->values, unique, field->concern);
    values_fold(self->values, field->bytes->data, field->bytes->len);
    add_references(self, self->mentions->pdata[index]);
    show_numbers(self->values, field);
    if (field->type == FIELD_TEXT && field->text_count == 1)
        values_set_text(self->values, "\"%s\"", field->text);
    if (field->type == FIELD_POINTS)
        values_sketch_points(self->values, (const void *)field->bytes->data,
                             field->bytes->len / sizeof(vec3), 3, (float[]){1, 1, 1});
    // A quaternion's numbers come to about this many units at the end of a limb.
    enum { TURN = 20 };
    if (field->type == FIELD_F32 && field->record > 0 &&
        (self->kind == ASSET_SKELETON || self->kind == ASSET_CLIP))
        values_sketch_points(self->values, (const void *)field->bytes->data,
                             field->bytes->len / sizeof(float), 1,
                             (float[]){strstr(field->name, "rotation") ? TURN : 1});
}

static const char *record_name(const field_log *log, size_t first) {
    size_t record = field_log_at(log, first)->record;
    for (size_t i = first; i < log->fields->len && field_log_at(log, i)->record == record; i++) {
        if (field_log_at(log, i)->type == FIELD_OWN_NAME)
            return field_log_at(log, i)->text;
    }
    return "unnamed";
}

static void add_records(const publisher *self) {
    const field_log *log = self->log;
    values_add_field(self->values, "structure", PEG_CONCERN_GEOMETRY)->is_remainder = true;
    values_fold(self->values, log->stream->data, log->stream->len);
    if (self->owner.main != PEG_NONE)
        values_add_object(self->values, self->owner.main);
    for (size_t i = 0; i < log->fields->len; i++) {
        if (field_log_at(log, i)->record == 0)
            add_field(self, i);
    }
    for (size_t i = 0, record = 0; i < log->fields->len; i++) {
        size_t own = field_log_at(log, i)->record;
        if (own == 0)
            continue;
        if (own != record) {
            record = own;
            g_hash_table_remove_all(self->names);
            file_objects_add_record(&self->owner, self->kind, record - 1, record_name(log, i),
                                    self->values);
        }
        add_field(self, i);
        // Mods name a material by its place.
        if (self->kind == ASSET_MATERIALS && field_log_at(log, i)->type == FIELD_OWN_NAME)
            values_add_int(self->values, "place", PEG_CONCERN_ORDER, (int64_t)record - 1);
    }
}

// Its rows' order tells only between rows of one type and level, which their ids then show.
static void add_glow_rows(const glow_table *table, peg_values *values) {
    const peg_concern looks = PEG_CONCERN_APPEARANCE;
    for (const glow_row *row = table->rows; row < table->rows + table->row_count; row++) {
        g_autofree char *id = g_strdup_printf("%u:%u", row->type, row->level);
        g_autofree char *texture_id = file_id(GAME_DATA, row->texture);
        values_add_record(values, "glow", id);
        values_add_field(values, "texture", PEG_CONCERN_TEXTURE);
        values_refer(values, "file", texture_id);
        values_add_field(values, "scroll", looks);
        values_fold(values, row->scroll, sizeof row->scroll);
        values_add_field(values, "operations", looks);
        values_fold(values, row->operations, sizeof row->operations);
        values_add_field(values, "colours", looks);
        values_fold(values, row->colours, sizeof row->colours);
        values_add_int(values, "period", looks, row->period);
        values_add_int(values, "alpha test", looks, row->cuts_out);
        if (*row->rest)
            values_add_text(values, "further columns", PEG_CONCERN_DATA, row->rest);
    }
}

static void free_mentions(void *mentions) {
    if (mentions)
        g_array_unref(mentions);
}

static GPtrArray *mentions_by_field(const GArray *mentions, guint field_count) {
    GPtrArray *lists = g_ptr_array_new_with_free_func(free_mentions);
    g_ptr_array_set_size(lists, (gint)field_count);
    for (guint i = 0; i < mentions->len; i++) {
        const mention *named = &g_array_index(mentions, mention, i);
        if (!lists->pdata[named->field])
            lists->pdata[named->field] = g_array_new(FALSE, FALSE, sizeof(mention));
        g_array_append_vals(lists->pdata[named->field], named, 1);
    }
    return lists;
}

// False if it cannot be parsed.
static bool add_parsed(const peg_model *model, const file_slot *file, asset_kind kind,
                       const peg_bytes *bytes, peg_values *values) {
    arena memory = {0};
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(mention));
    g_auto(field_log) log = {0};
    jmx_parser parser = {.in = {bytes->data, bytes->size, .path = file->info.path, .section = ""},
                         .memory = &memory,
                         .reference = "",
                         .mentions = mentions,
                         .log = &log};
    field_log_init(&log, &parser.in);
    const void *parsed = parse_asset(&parser, kind);
    if (parsed && kind == ASSET_GLOW_TABLE) {
        add_glow_rows(parsed, values);
    } else if (parsed) {
        field_log_finish(&log);
        g_autoptr(GPtrArray) by_field = mentions_by_field(mentions, log.fields->len);
        g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        add_records(&(publisher){values, file, kind, file_objects_find(model, file), &log, by_field,
                                 names});
    }
    arena_clear(&memory);
    return parsed != NULL;
}

// The model has added the top level, which is all that pegbar draws. The game draws the others too.
static void add_mipmaps(const peg_bytes *bytes, peg_values *values) {
    ddj_facts facts;
    if (!ddj_read_facts(bytes, bytes->size, "", &facts, NULL) || facts.level_count < 2)
        return;
    values_add_int(values, "mipmaps", PEG_CONCERN_DATA, facts.level_count);
    values_add_field(values, "texels of mipmaps", PEG_CONCERN_DATA);
    values_fold(values, bytes->data + facts.top_level_end, bytes->size - facts.top_level_end);
}

bool jmx_read_values(const peg_model *model, const file_slot *file, peg_values *values,
                     peg_error *error) {
    bool is_texture = g_str_equal(file->info.format, TEXTURE_FORMAT);
    asset_kind kind = 0;
    while (kind < ASSET_KIND_COUNT && !g_str_equal(asset_formats[kind], file->info.format))
        kind++;
    if (kind == ASSET_KIND_COUNT && !is_texture)
        return values_add_bytes(values, error);
    g_auto(peg_bytes) bytes = {0};
    if (!file_read(&file->span, PEG_MAX_FILE_BYTES, &bytes, error))
        return false;
    if (is_texture)
        add_mipmaps(&bytes, values);
    return is_texture || add_parsed(model, file, kind, &bytes, values) ||
           values_add_bytes(values, error);
}
