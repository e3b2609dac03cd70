#include "git/git.h"

#include "common/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static char **command_of(const git_call *call) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "git", "-C", call->folder, NULL);
    if (call->with_lfs)
        g_strv_builder_add_many(words, "-c", "filter.lfs.process=git-lfs filter-process", "-c",
                                "filter.lfs.clean=git-lfs clean -- %f", "-c",
                                "filter.lfs.smudge=git-lfs smudge -- %f", "-c",
                                "filter.lfs.required=true", "-c", "lfs.fetchinclude=", "-c",
                                "lfs.fetchexclude=", NULL);
    else
        g_strv_builder_add_many(words, "--no-optional-locks", NULL);
    g_strv_builder_addv(words, (const char **)call->arguments);
    return g_strv_builder_end(words);
}

static char **environment_of(const git_call *call) {
    char **environment =
        g_environ_setenv(g_get_environ(), "GIT_LFS_SKIP_SMUDGE", call->with_lfs ? "0" : "1", TRUE);
    // Hooks get these, and they would hold only for the folder that the hook started in.
    static const char *const places[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        environment = g_environ_unsetenv(environment, places[i]);
    return call->index ? g_environ_setenv(environment, "GIT_INDEX_FILE", call->index, TRUE)
                       : environment;
}

static GPtrArray *read_items(FILE *stream) {
    GPtrArray *items = g_ptr_array_new_with_free_func(g_free);
    rewind(stream);
    g_autofree char *item = NULL;
    for (size_t capacity = 0; getdelim(&item, &capacity, '\0', stream) > 0;)
        g_ptr_array_add(items, g_strdup(item));
    return items;
}

enum { INPUT, OUTPUT, COMPLAINTS, STREAMS };

static GPtrArray *run_with(const git_call *call, FILE *const *streams, peg_error *error) {
    for (guint i = 0; call->input && i < call->input->len; i++)
        fwrite(call->input->pdata[i], 1, strlen(call->input->pdata[i]) + 1, streams[INPUT]);
    if (fflush(streams[INPUT]) != 0) {
        fail_to_write("a temporary file", error);
        return NULL;
    }
    rewind(streams[INPUT]);
    g_auto(GStrv) command = command_of(call);
    g_auto(GStrv) environment = environment_of(call);
    GPid child = 0;
    if (!g_spawn_async_with_fds(NULL, command, environment,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child,
                                fileno(streams[INPUT]), fileno(streams[OUTPUT]),
                                fileno(streams[COMPLAINTS]), NULL)) {
        error_set(error, PEG_ERROR_MISSING, "git could not be started; install it");
        return NULL;
    }
    int status = 0;
    if (waitpid(child, &status, 0) == child && status == 0)
        return read_items(streams[OUTPUT]);
    g_autoptr(GPtrArray) said = read_items(streams[COMPLAINTS]);
    error_set(error, PEG_ERROR_IO, "git %s failed: %s", call->arguments[0],
              said->len ? g_strdelimit(g_strchomp(said->pdata[0]), "\n", ' ')
                        : "it did not say why");
    return NULL;
}

// Through files, which unlike pipes need no care for who waits for whom.
GPtrArray *git_run(const git_call *call, peg_error *error) {
    FILE *streams[STREAMS] = {tmpfile(), tmpfile(), tmpfile()};
    bool ok = (streams[INPUT] && streams[OUTPUT] && streams[COMPLAINTS]) ||
              fail_to_write("a temporary file", error);
    GPtrArray *items = ok ? run_with(call, streams, error) : NULL;
    for (size_t i = 0; i < STREAMS; i++)
        g_clear_pointer(&streams[i], fclose);
    return items;
}

// For an answer of one line.
static char *ask(const char *folder, const char *const *arguments, peg_error *error) {
    g_autoptr(GPtrArray) items =
        git_run(&(git_call){.folder = folder, .arguments = arguments}, error);
    const char *answer = items && items->len > 0 ? items->pdata[0] : "";
    return items ? g_strndup(answer, strcspn(answer, "\n")) : NULL;
}

char *git_find_top(const char *path, peg_error *error) {
    g_autofree char *folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *top =
        ask(folder, (const char *[]){"rev-parse", "--show-toplevel", NULL}, error);
    if (!top && error->code != PEG_ERROR_MISSING)
        error_set(error, error->code, "%s: is in no Git repository that can be read: %s", folder,
                  error->message);
    return g_steal_pointer(&top);
}

char *git_find_base(const char *top, const char *revision, peg_error *error) {
    g_autofree char *name = g_strconcat(revision, "^{commit}", NULL);
    g_autofree char *commit =
        ask(top, (const char *[]){"rev-parse", "--verify", "--end-of-options", name, NULL}, NULL);
    char *base =
        commit ? ask(top, (const char *[]){"merge-base", commit, "HEAD", NULL}, NULL) : NULL;
    if (base)
        return base;
    g_autofree char *shallow =
        ask(top, (const char *[]){"rev-parse", "--is-shallow-repository", NULL}, NULL);
    const char *cause =
        commit ? "Git finds no commit that it shares with HEAD" : "Git knows no such revision";
    if (g_strcmp0(shallow, "true") == 0)
        error_set(error, PEG_ERROR_MISSING,
                  "%s: %s, and this clone is shallow; run `git fetch --unshallow origin "
                  "'+refs/heads/*:refs/remotes/origin/*'`, or clone with `fetch-depth: 0` on "
                  "GitHub or `GIT_DEPTH: 0` on GitLab",
                  revision, cause);
    else
        error_set(error, PEG_ERROR_MISSING, "%s: %s; check the name, or `git fetch` it", revision,
                  cause);
    return NULL;
}

bool git_has_moved_on(const char *top, const char *revision) {
    g_autofree char *said = ask(
        top,
        (const char *[]){"merge-base", "--is-ancestor", "--end-of-options", revision, "HEAD", NULL},
        NULL);
    return !said;
}

GPtrArray *git_ignored_files(const char *top, peg_error *error) {
    const char *arguments[] = {"ls-files",    "--others", "--ignored", "--exclude-standard",
                               "--directory", "-z",       NULL};
    GPtrArray *paths = git_run(&(git_call){.folder = top, .arguments = arguments}, error);
    for (guint i = 0; paths && i < paths->len; i++) {
        if (g_str_has_suffix(paths->pdata[i], "/"))
            *strrchr(paths->pdata[i], '/') = '\0';
    }
    return paths;
}

GPtrArray *git_changed_files(const char *top, const char *commit, peg_error *error) {
    const char *differing[] = {"diff", "--name-only", "--no-renames", "--ignore-submodules=none",
                               "-z",   commit,        "--",           NULL};
    const char *untracked[] = {"ls-files", "--others", "--exclude-standard", "-z", NULL};
    g_autoptr(GPtrArray) paths = git_run(&(git_call){.folder = top, .arguments = differing}, error);
    GPtrArray *added =
        paths ? git_run(&(git_call){.folder = top, .arguments = untracked}, error) : NULL;
    if (!added)
        return NULL;
    g_ptr_array_extend_and_steal(paths, added);
    return g_steal_pointer(&paths);
}
