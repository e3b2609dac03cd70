#include "support/program.h"

#include "support/library.h"

#include <string.h>
#include <sys/wait.h>

// No wait in a test is endless: `timeout` ends the line, and all that it started.
#define LONGEST_SECONDS "500"
enum { TIMED_OUT = 124 };

static program_result run_line(const char *folder, const char *line) {
    g_autofree char *path = g_strconcat(BINARY_DIR ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    assert_true(g_spawn_sync(folder,
                             (char *[]){"/usr/bin/timeout", "--kill-after=10", LONGEST_SECONDS,
                                        "/bin/sh", "-c", (char *)line, NULL},
                             environment, G_SPAWN_DEFAULT, NULL, NULL, &out, &err, &status, NULL));
    if (WIFEXITED(status) && WEXITSTATUS(status) == TIMED_OUT)
        fail_msg("`%s` did not end\n%s", line, err);
    if (strstr(err, "Sanitizer") || strstr(err, "runtime error:") || strstr(err, "-CRITICAL"))
        fail_msg("%s\n%s", line, err);
    return (program_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            kept_text(out), g_intern_string(err)};
}

program_result shell(const char *folder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return run_line(folder, line);
}

program_result expect(int status, const char *folder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    program_result result = run_line(folder, line);
    if (result.status != status) {
        fprintf(stderr, "%s%s", result.out, result.err);
        fail_msg("`%s` ended with %d, not %d", line, result.status, status);
    }
    return result;
}

const char *read_text(const char *path) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_msg("cannot read %s", path);
    return kept_text(text);
}

json_object *parse_json(const char *text) {
    static GSList *kept;
    json_object *value = json_tokener_parse(text);
    if (!value || !g_utf8_validate(text, -1, NULL))
        fail_msg("not JSON in UTF-8: %s", text);
    kept = g_slist_prepend(kept, value);
    return value;
}

json_object *read_rows(const char *out) {
    g_autofree char *lines = g_strdup(read_text(path_in(out, "results.jsonl")));
    g_autofree char *array =
        g_strconcat("[", g_strdelimit(g_strchomp(lines), "\n", ','), "]", NULL);
    return parse_json(array);
}

json_object *find_row(const json_object *rows, const char *model, const char *case_name) {
    json_object *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < js_length(rows); i++) {
        json_object *row = js_at(rows, i);
        if (strstr(js_text(row, "model"), model) && js_is(row, "case", case_name)) {
            found = row;
            count++;
        }
    }
    if (count != 1)
        fail_msg("%zu rows for %s:%s", count, model, case_name);
    return found;
}

const char *cases_with(const json_object *rows, const char *outcome) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < js_length(rows); i++) {
        if (js_is(js_at(rows, i), "outcome", outcome))
            g_string_append_printf(names, "%s%s", names->len ? " " : "",
                                   js_text(js_at(rows, i), "case"));
    }
    return kept_text(names->str);
}

const char *tree_digest(const char *folder) {
    return expect(0, folder, "find . -type f -print0 | sort -z | xargs -0 cksum | cksum").out;
}

const char *puppet_project(void) {
    const char *folder = scratch_folder();
    copy_tree(source_path("cases/puppet"), path_in(folder, "lib/puppet"));
    return folder;
}

void edit_text(const char *path, const char *before, const char *after) {
    g_autoptr(GString) text = g_string_new(read_text(path));
    assert_int_equal(g_string_replace(text, before, after, 1), 1);
    write_text(path, text->str);
}

const char *library_project(size_t count) {
    const char *folder = scratch_folder();
    write_library(path_in(folder, "lib"), count, 0.2F);
    write_text(path_in(folder, "pegbar.yaml"), "defaults: {size: 32}\nsuites: [{models: [lib]}]\n");
    return folder;
}

json_object *last_rows(const char *project) {
    return read_rows(path_in(project, "pegbar-out"));
}

json_object *last_summary(const char *project) {
    return parse_json(read_text(path_in(project, "pegbar-out/summary.json")));
}

size_t last_count(const char *project, const char *outcome) {
    return js_count(js_get(last_summary(project), "outcomes"), outcome);
}
