#include "cluster/merge.h"

#include "common/files.h"
#include "common/terminal.h"
#include "common/text.h"
#include "result/reader.h"

enum { MAX_NAMED_SHARDS = 20 };

typedef struct shard_set {
    run_header *header;  // of the first
    GHashTable *folders; // a shard's number to its folder
    GPtrArray *gaps;     // a text for each shard that is missing or unfinished
} shard_set;

// Machines may keep one checkout at different paths, so of those only the last name counts.
static bool name_same_goldens(const char *first, const char *second) {
    if (!first || !second || !g_path_is_absolute(first) || !g_path_is_absolute(second))
        return g_strcmp0(first, second) == 0;
    return g_str_equal(strrchr(first, '/'), strrchr(second, '/'));
}

static bool check_fits(const run_header *first, const run_header *shard, const char *folder,
                       peg_error *error) {
    if (shard->plan != first->plan || shard->shards != first->shards)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: is a shard of a different plan than the first; give every shard the same "
                    "models, manifest, options and N",
                    folder);
    if (!name_same_goldens(first->goldens, shard->goldens))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: used different goldens than the first shard, %s and not %s; give every "
                    "shard the same",
                    folder, shard->goldens ? shard->goldens : "none",
                    first->goldens ? first->goldens : "none");
    if (shard->goldens_digest != first->goldens_digest)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: used different goldens than the first shard: they changed between the "
                    "two, so one is out of date; run every shard again",
                    folder);
    return true;
}

static bool add_shard(shard_set *set, const char *folder, peg_error *error) {
    g_autoptr(run_header) header = results_read_header(folder, error);
    if (!header || (set->header && !check_fits(set->header, header, folder, error)))
        return false;
    const char *twin = g_hash_table_lookup(set->folders, GSIZE_TO_POINTER(header->shard));
    if (twin)
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s and %s both hold shard %zu; leave one out", twin,
                    folder, header->shard);
    g_hash_table_insert(set->folders, GSIZE_TO_POINTER(header->shard), (char *)folder);
    if (!header->complete)
        g_ptr_array_add(
            set->gaps, g_strdup_printf("shard %zu/%zu in %s is unfinished; repeat it with --resume",
                                       header->shard, header->shards, folder));
    if (!set->header)
        set->header = g_steal_pointer(&header);
    return true;
}

static bool copy_lines(const char *folder, results *out, peg_error *error) {
    g_auto(result_reader) rows = result_reader_open(folder, RESULTS_ROWS, error);
    for (const result_row *row; (row = result_reader_next_row(&rows));) {
        if (!results_write_row(out, row, error))
            return false;
    }
    g_auto(result_reader) journal = result_reader_open(folder, RESULTS_JOURNAL, error);
    for (const journal_entry *entry; (entry = result_reader_next_entry(&journal));) {
        if (!results_write_entry(out, entry, error))
            return false;
    }
    return !rows.failed && !journal.failed;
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

static bool check_is_no_shard(const char *out, char *const *folders, peg_error *error) {
    g_autofree char *real_out = realpath(out, NULL);
    for (size_t i = 0; folders[i]; i++) {
        g_autofree char *real = realpath(folders[i], NULL);
        if (real && g_strcmp0(real, real_out) == 0)
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "%s: is also the output folder; name another with --out", folders[i]);
    }
    return true;
}

static bool join(shard_set *set, char *const *folders, results *out, const char *command,
                 peg_error *error) {
    for (size_t i = 0; folders[i]; i++) {
        if (!add_shard(set, folders[i], error))
            return false;
    }
    run_header *header = set->header;
    g_assert(header);
    for (size_t i = 0; i < header->shards && set->gaps->len < MAX_NAMED_SHARDS; i++) {
        if (!g_hash_table_contains(set->folders, GSIZE_TO_POINTER(i)))
            g_ptr_array_add(set->gaps,
                            g_strdup_printf("shard %zu/%zu is missing", i, header->shards));
    }
    header->shard = 0;
    header->shards = 1;
    text_set(&header->command, command);
    for (guint i = 0; i < set->gaps->len; i++)
        g_ptr_array_add(header->notices, g_strdup(set->gaps->pdata[i]));
    results_clear(out);
    bool ok = results_start(out, header, error);
    for (size_t i = 0; ok && folders[i]; i++)
        ok = copy_lines(folders[i], out, error) &&
             copy_entry(folders[i], out->folder, RESULTS_STAGED, error) &&
             copy_entry(folders[i], out->folder, RESULTS_PREVIEWS, error);
    return ok;
}

exit_status merge_shards(char *const *folders, results *out, const char *command,
                         report_style style) {
    peg_error error;
    if (!check_is_no_shard(out->folder, folders, &error))
        return print_failure(&error);
    results_supersede(out);
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) gaps = g_ptr_array_new_with_free_func(g_free);
    shard_set set = {.folders = by_number, .gaps = gaps};
    bool joined = join(&set, folders, out, command, &error);
    g_autoptr(run_header) header = set.header;
    if (!joined)
        return print_failure(&error);
    for (guint i = 0; i < gaps->len; i++)
        say_line(stderr, STYLE_BAD, "pegbar: %s", (const char *)gaps->pdata[i]);
    return report_publish(out, header, gaps->len == 0, style);
}
