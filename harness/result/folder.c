#include "result/folder.h"

#include "common/files.h"
#include "common/text.h"
#include "platform/lock.h"
#include "store/folders.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// It also keeps searches for models out of the folder.
#define MARKER ".pegbar"

char *results_model_folder(const char *folder, const char *tree, const char *key) {
    g_autofree char *name = golden_folder_name(key);
    return g_build_filename(folder, tree, name, NULL);
}

// Uploads of CI artifacts drop hidden files, so a header counts as the marker too.
static bool is_free_to_use(const char *folder, const char *marker) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    g_autoptr(run_header) header = results_read_header(folder, NULL);
    return names->len == 0 || header || g_file_test(marker, G_FILE_TEST_EXISTS);
}

static bool lock_folder(results *out, peg_error *error) {
    g_autofree char *marker = results_path(out->folder, MARKER);
    if (!is_free_to_use(out->folder, marker))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: holds files that pegbar did not write, and it will not clear them; name a "
                    "new or empty folder with --out",
                    out->folder);
    if (!make_folder(out->folder, error))
        return false;
    bool busy = false;
    out->lock = lock_file(marker, &busy, error);
    if (busy)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: another pegbar is writing there; wait, or name another --out",
                    out->folder);
    return out->lock >= 0;
}

results *results_claim(const char *folder, peg_error *error) {
    g_autoptr(results) out = g_new0(results, 1);
    out->folder = g_strdup(folder);
    out->lock = -1;
    return lock_folder(out, error) ? g_steal_pointer(&out) : NULL;
}

void results_release(results *out) {
    g_clear_pointer(&out->rows, fclose);
    g_clear_pointer(&out->journal, fclose);
    lock_release(out->lock);
    g_free(out->folder);
    g_free(out);
}

static void remove_each(const results *out, const char *const *names) {
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *path = results_path(out->folder, names[i]);
        remove_recursively(path);
    }
}

// A report left by an earlier run must not pass for this one's.
static void remove_reports(const results *out) {
    remove_each(out,
                (const char *[]){"summary.json", "summary.md", "junit.xml", "index.html", NULL});
}

void results_supersede(const results *out) {
    g_autoptr(run_header) header = results_read_header(out->folder, NULL);
    if (!header)
        return;
    remove_reports(out);
    header->superseded |= header->complete;
    header->complete = false;
    // On a full disk, no header is better than one that is wrong.
    if (!results_write_header(out, header, NULL))
        remove_each(out, (const char *[]){RESULTS_HEADER, NULL});
}

void results_supersede_folder(const char *folder) {
    g_autoptr(run_header) header = results_read_header(folder, NULL);
    g_autoptr(results) out = header ? results_claim(folder, NULL) : NULL;
    if (out)
        results_supersede(out);
}

void results_clear(results *out) {
    remove_reports(out);
    remove_each(out, (const char *[]){RESULTS_HEADER, RESULTS_ROWS, RESULTS_JOURNAL, RESULTS_STAGED,
                                      RESULTS_PREVIEWS, NULL});
}

// Drops a last line that was cut off, so that the next one does not run into it.
static FILE *open_to_append(const results *out, const char *name, peg_error *error) {
    g_autofree char *path = results_path(out->folder, name);
    FILE *stream = fopen(path, "a+e");
    off_t size = stream && fseeko(stream, 0, SEEK_END) == 0 ? ftello(stream) : 0;
    char last = 0;
    while (size > 0 && pread(fileno(stream), &last, 1, size - 1) == 1 && last != '\n')
        size--;
    if (stream && ftruncate(fileno(stream), size) == 0)
        return stream;
    fail_to_write(path, error);
    g_clear_pointer(&stream, fclose);
    return NULL;
}

bool results_start(results *out, run_header *header, peg_error *error) {
    remove_reports(out);
    header->complete = header->superseded = false;
    // Results are not for committing, and `git add .` should know.
    g_autofree char *ignore = results_path(out->folder, ".gitignore");
    return (g_file_test(ignore, G_FILE_TEST_EXISTS) || write_file(ignore, "*\n", 2, error)) &&
           (out->rows = open_to_append(out, RESULTS_ROWS, error)) &&
           (out->journal = open_to_append(out, RESULTS_JOURNAL, error)) &&
           results_write_header(out, header, error);
}
