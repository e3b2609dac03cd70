#include "run/merge.h"

#include "common/files.h"
#include "common/terminal.h"

enum { MAX_NAMED_SHARDS = 20 };

typedef struct shard_set {
    json_object *heading; // of the first
    GHashTable *folders;  // a shard's number to its folder
    json_object *gaps;    // a text for each shard that is missing or unfinished
} shard_set;

static bool add_shard(shard_set *set, const char *folder, const char *out, peg_error *error) {
    g_autofree char *absolute = peg_path_absolute(folder);
    g_autofree char *absolute_out = peg_path_absolute(out);
    if (g_str_equal(absolute, absolute_out))
        return FAIL(error, "%s: is also the output folder; name another with --out", folder);
    g_autoptr(json_object) heading = results_read_heading(folder, error);
    if (!heading)
        return false;
    if (!set->heading)
        set->heading = json_object_get(heading);
    size_t shard = js_count(heading, "shard");
    if (!js_is(heading, "plan", js_text(set->heading, "plan")) ||
        js_count(heading, "shards") != js_count(set->heading, "shards"))
        return FAIL(error,
                    "%s: is a shard of a different plan than the first; give every shard the same "
                    "models, manifest, options and N",
                    folder);
    const char *twin = g_hash_table_lookup(set->folders, GSIZE_TO_POINTER(shard));
    if (twin)
        return FAIL(error, "%s and %s both hold shard %zu; leave one out", twin, folder, shard);
    g_hash_table_insert(set->folders, GSIZE_TO_POINTER(shard), (char *)folder);
    if (!js_flag(heading, "complete"))
        js_append_printf(set->gaps, "shard %zu/%zu in %s is unfinished; repeat it with --resume",
                         shard, js_count(heading, "shards"), folder);
    return true;
}

static bool copy_lines(const char *folder, const char *name, results *out,
                       bool (*add)(results *, json_object *, peg_error *), peg_error *error) {
    g_auto(line_reader) reader = line_reader_open(folder, name, error);
    for (json_object *line; (line = line_reader_next(&reader));) {
        if (!add(out, line, error))
            return false;
    }
    return !reader.failed;
}

static bool copy_entry(const char *from, const char *to, const char *name, peg_error *error) {
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *target = g_build_filename(to, name, NULL);
    if (g_file_test(source, G_FILE_TEST_IS_SYMLINK))
        return true;
    if (g_file_test(source, G_FILE_TEST_IS_REGULAR)) {
        g_auto(peg_bytes) file = {0};
        return peg_read_file(source, PEG_MAX_FILE_BYTES, &file, error) &&
               write_file(target, file.data, file.size, error);
    }
    g_autoptr(GPtrArray) names = folder_names(source);
    for (guint i = 0; i < names->len; i++) {
        if (!copy_entry(source, target, names->pdata[i], error))
            return false;
    }
    return true;
}

static bool join(shard_set *set, char *const *folders, results *out, const json_object *additions,
                 peg_error *error) {
    for (size_t i = 0; folders[i]; i++) {
        if (!add_shard(set, folders[i], out->folder, error))
            return false;
    }
    json_object *heading = set->heading;
    size_t count = js_count(heading, "shards");
    for (size_t i = 0; i < count && js_length(set->gaps) < MAX_NAMED_SHARDS; i++) {
        if (!g_hash_table_contains(set->folders, GSIZE_TO_POINTER(i)))
            js_append_printf(set->gaps, "shard %zu/%zu is missing", i, count);
    }
    js_set_count(heading, "shard", 0);
    js_set_count(heading, "shards", 1);
    json_object_object_del(heading, "command");
    JS_EACH (member, additions)
        js_set(heading, js_key(member), js_copy(js_value(member)));
    for (size_t i = 0; i < js_length(set->gaps); i++)
        js_append_printf(js_array_in(heading, "notices"), "%s", js_string(js_at(set->gaps, i)));
    results_clear(out);
    bool ok = results_begin(out, heading, error);
    for (size_t i = 0; ok && folders[i]; i++)
        ok = copy_lines(folders[i], RESULTS_ROWS, out, results_add_row, error) &&
             copy_lines(folders[i], RESULTS_JOURNAL, out, results_add_note, error) &&
             copy_entry(folders[i], out->folder, RESULTS_STAGED, error) &&
             copy_entry(folders[i], out->folder, RESULTS_PREVIEWS, error);
    return ok;
}

exit_status merge_shards(char *const *folders, results *out, const json_object *additions,
                         report_style style) {
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    g_autoptr(json_object) gaps = json_object_new_array();
    shard_set set = {.folders = by_number, .gaps = gaps};
    peg_error error;
    bool joined = join(&set, folders, out, additions, &error);
    g_autoptr(json_object) heading = set.heading;
    if (!joined)
        return trouble(&error);
    for (size_t i = 0; i < js_length(gaps); i++)
        say_line(stderr, STYLE_BAD, "pegbar: %s", js_string(js_at(gaps, i)));
    return report_finish(out, heading, js_length(gaps) == 0, style);
}
