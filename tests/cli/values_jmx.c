// No value of a JMX file can change unnoticed. The fields are found by changing bytes, so a field
// that the parser forgets shows as a byte that changes nothing.
#include "support/program.h"

#include <fcntl.h>
#include <unistd.h>

enum { SEED = 15, EDGE_BYTES = 48, SEEDED_BYTES = 200 };

// A byte, and the first model that uses its file.
typedef struct site {
    const char *model, *path;
    size_t offset;
} site;

static const char *root;
static GHashTable *sites; // by kind of field, the first byte found that changes only such a field

static uint8_t flip(const char *path, size_t offset) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    uint8_t byte = 0;
    assert_int_equal(pread(descriptor, &byte, 1, (off_t)offset), 1);
    byte ^= 1;
    assert_int_equal(pwrite(descriptor, &byte, 1, (off_t)offset), 1);
    close(descriptor);
    return byte ^ 1;
}

// "KIND\tID\tFIELD" to all that the field holds.
static GHashTable *read_fields(const peg_model *model, size_t file) {
    GHashTable *fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    peg_values *values = peg_model_read_values(model, file, NULL);
    assert_non_null(values);
    const peg_record *record = NULL;
    for (size_t i = 0; (record = peg_values_record(values, i)); i++) {
        for (const peg_field *field = record->fields; field < record->fields + record->field_count;
             field++) {
            GString *value = g_string_new(NULL);
            g_string_printf(value, "%" G_GUINT64_FORMAT, field->digest);
            for (size_t k = 0; k < field->reference_count; k++)
                g_string_append_printf(value, " %s", field->references[k].id);
            char *key = g_strjoin("\t", record->kind, record->id,
                                  field->is_remainder ? "" : field->name, NULL);
            assert_true(g_hash_table_insert(fields, key, g_string_free(value, FALSE)));
        }
    }
    peg_values_free(values);
    return fields;
}

// How many fields differ, and the key of one. A remainder counts only if it is alone.
static size_t compare(GHashTable *before, GHashTable *after, const char **changed) {
    size_t named = 0;
    size_t remainders = 0;
    GHashTableIter fields;
    g_hash_table_iter_init(&fields, before);
    for (void *key, *value; g_hash_table_iter_next(&fields, &key, &value);) {
        bool is_remainder = g_str_has_suffix(key, "\t");
        if (g_strcmp0(value, g_hash_table_lookup(after, key)) == 0)
            continue;
        if (!is_remainder || named == 0)
            *changed = key;
        *(is_remainder ? &remainders : &named) += 1;
    }
    return named > 0 ? named : remainders;
}

// The format, the kind of record, and the field's name without the item that it belongs to.
static char *kind_of_field(const char *format, const char *key) {
    g_auto(GStrv) words = g_strsplit(key, "\t", 3);
    g_autoptr(GRegex) item = g_regex_new("^node \".*\" |^\\S+/\\d+ |\\d+|#\\d+", 0, 0, NULL);
    g_autofree char *name = g_regex_replace_literal(item, words[2], -1, 0, "", 0, NULL);
    return g_strjoin(" ", format, words[0], name, NULL);
}

static uint32_t word_at(const char *bytes, size_t offset) {
    uint32_t word = 0;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

// A longer length there takes in only NULs, and the next section is found by its offset.
static bool is_length_before_padding(const char *bytes, size_t size, size_t offset) {
    for (size_t start = offset - MIN(offset, 3); start <= offset && start + 4 <= size; start++) {
        size_t length = word_at(bytes, start);
        if (length > 4 && length == strlen(bytes + start + 4))
            return true;
        for (size_t entry = 0; entry < 8; entry++) {
            if (start + 4 + length == word_at(bytes, 12 + 4 * entry))
                return true;
        }
    }
    return false;
}

// Tables of offsets only say where things lie, and a text ends at its first NUL.
static bool is_layout(const peg_file *file, const char *bytes, size_t size, size_t offset) {
    bool is_resource = g_str_equal(file->format, "bsr");
    size_t table_end = is_resource ? 44 : g_str_equal(file->format, "bms") ? 52 : 0;
    if ((offset >= 12 && offset < table_end) ||
        (is_resource && is_length_before_padding(bytes, size, offset)))
        return true;
    size_t end = offset;
    while (end > 0 && bytes[end - 1] == 0)
        end--;
    return bytes[offset] == 0 && end > 0 && g_ascii_isgraph(bytes[end - 1]) &&
           (end < offset || !g_str_has_prefix(bytes, "JMXV"));
}

static void try_bytes(peg_loader *loader, const char *model_path, const peg_model *model,
                      size_t index, GRand *random) {
    const peg_file *file = peg_model_file(model, index);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(file->path, &bytes, &size, NULL))
        return;
    g_autoptr(GHashTable) before = read_fields(model, index);
    for (size_t offset = 0; offset < size; offset++) {
        if (offset >= EDGE_BYTES && offset + EDGE_BYTES < size &&
            g_rand_int_range(random, 0, (int)size) >= SEEDED_BYTES)
            continue;
        flip(file->path, offset);
        g_autoptr(peg_model) edited = peg_model_load(loader, model_path, NULL);
        g_autoptr(GHashTable) after = edited ? read_fields(edited, index) : NULL;
        flip(file->path, offset);
        if (!edited)
            continue;
        const char *changed = NULL;
        size_t count = compare(before, after, &changed);
        if (count == 0 && !is_layout(file, bytes, size, offset))
            fail_msg("%s: byte %zu changes no value", file->path, offset);
        g_autofree char *kind = count == 1 ? kind_of_field(file->format, changed) : NULL;
        if (kind && !g_hash_table_contains(sites, kind))
            g_hash_table_insert(
                sites, g_steal_pointer(&kind),
                g_memdup2(&(site){kept_text(model_path), kept_text(file->path), offset},
                          sizeof(site)));
    }
}

static void every_byte_but_the_layout_is_in_some_value(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_auto(GStrv) paths = peg_loader_find_models(loader, root, NULL);
    // Compounds come first, and take longest to load.
    for (size_t i = g_strv_length(paths); i-- > 0;) {
        g_autoptr(peg_model) model = peg_model_load(loader, paths[i], NULL);
        assert_non_null(model);
        const peg_file *file = NULL;
        for (size_t k = 0; (file = peg_model_file(model, k)); k++) {
            if (strlen(file->format) == 3 && g_hash_table_add(tried, g_strdup(file->path)))
                try_bytes(loader, paths[i], model, k, random);
        }
    }
    print_message("%u kinds of field in %u files\n", g_hash_table_size(sites),
                  g_hash_table_size(tried));
    assert_true(g_hash_table_size(sites) > 150);
}

// It goes on from the test above. The case `values` is the quickest to fail, and is asked first.
static void every_kind_of_field_fails_a_run(G_GNUC_UNUSED void **state) {
    const char *project = path_in(root, "..");
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: [game], size: 16}]\n");
    expect(0, project, "pegbar run --update");
    GHashTableIter kinds;
    g_hash_table_iter_init(&kinds, sites);
    for (void *kind, *value; g_hash_table_iter_next(&kinds, &kind, &value);) {
        const site *one = value;
        flip(one->path, one->offset);
        program_result result =
            shell(project, "pegbar run -j 1 '%s' --filter '*:values' && pegbar run -j 1 '%s'",
                  one->model, one->model);
        if (result.status != 1 ||
            last_count(project, "changed") + last_count(project, "error") == 0)
            fail_msg("%s, byte %zu of %s: %s", (char *)kind, one->offset, one->path, result.out);
        flip(one->path, one->offset);
    }
    expect(0, project, "pegbar run");
}

static int copy_samples(G_GNUC_UNUSED void **state) {
    root = path_in(scratch_folder(), "game");
    copy_tree(source_path("tests/data/jmx/loose"), root);
    sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_but_the_layout_is_in_some_value),
        cmocka_unit_test(every_kind_of_field_fails_a_run),
    };
    return cmocka_run_group_tests(tests, copy_samples, NULL);
}
