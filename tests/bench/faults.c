// Plants single faults in copies of the corpus and of the constructed JMX game, runs the default
// suite against goldens of the clean files, and counts what it catches and whom it blames.
// docs/blame.md has the method and the figures.
#include "common/files.h"
#include "common/text.h"
#include "faults/oracle.h"
#include "faults/pairs.h"
#include "faults/routine_trials.h"

#include <stdio.h>
#include <string.h>

#define RUN "pegbar run lib --goldens goldens --out out --size 256 --jobs 1"

enum { MAX_TRIES = 40, CAUGHT_PERCENT = 99, NAMED_PERCENT = 95 };

// The columns of the table. The three after CHANGING count only faults that change an output.
typedef enum measure { PLANTED, CHANGING, CAUGHT, NAMED, ALONE, ALSO_FAILED, MEASURES } measure;

typedef struct score {
    const char *kind;
    int counts[MEASURES];
} score;

typedef struct library {
    const char *name, *original;
    const char *project, *copy; // the project holds the copy, the goldens and the results
    peg_loader *loader;
    GPtrArray *models; // the originals
    char **paths;
} library;

static int seed = 1;
static char *only;
static gboolean verbose, routine;
static int slips_per_model = 19;
static GArray *scores;
static int false_alarms, clean_runs;
static pair_tally pairs;

static score *score_of(const char *kind) {
    for (guint i = 0; i < scores->len; i++) {
        if (g_str_equal(g_array_index(scores, score, i).kind, kind))
            return &g_array_index(scores, score, i);
    }
    g_array_append_vals(scores, &(score){.kind = kind}, 1);
    return &g_array_index(scores, score, scores->len - 1);
}

static const char *inside(const char *folder, const char *path) {
    return path + strlen(folder) + 1;
}

static bool reads_file(peg_loader *loader, const char *model, const char *file) {
    char **files = peg_loader_list_files(loader, model);
    bool reads = g_strv_contains((const char *const *)files, file);
    peg_texts_free(files);
    return reads;
}

// False if no model reads the file, or if one no longer loads: that is damage, not a slip.
static bool consult_oracle(const library *from, const fault *planted, GRand *random,
                           const char **difference) {
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    bool is_read = false;
    *difference = NULL;
    for (guint i = 0; i < from->models->len; i++) {
        const char *path = path_in(from->copy, "%s", inside(from->original, from->paths[i]));
        if (from->models->len > 1 && !reads_file(loader, path, planted->file))
            continue;
        g_autoptr(peg_model) faulty = peg_model_load(loader, path, NULL);
        if (!faulty)
            return false;
        is_read = true;
        if (!*difference)
            *difference = oracle_compare(from->models->pdata[i], faulty, planted, random);
    }
    return is_read;
}

// An id may carry the name of its resource or its skin in front.
static bool names_culprit(const library *from, const json_object *cause, const fault *planted) {
    if (g_ascii_strcasecmp(js_text(cause, "file"), inside(from->copy, planted->file)) != 0)
        return false;
    g_autoptr(GRegex) owners = g_regex_new("^([^:]*:)?(skin/[0-9]+/)?", 0, 0, NULL);
    g_autofree char *id = g_regex_replace(owners, js_text(cause, "object"), -1, 0, "", 0, NULL);
    return planted->culprits->len == 0 ||
           g_ptr_array_find_with_equal_func(planted->culprits, id, g_str_equal, NULL);
}

// The first cause of the whole run, and of every case that failed.
static const char *find_wrong_blame(const library *from, const json_object *groups,
                                    const fault *planted) {
    if (!names_culprit(from, js_get(js_at(groups, 0), "cause"), planted))
        return js_text(js_at(groups, 0), "message");
    const json_object *rows = read_rows(path_in(from->project, "out"));
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *row = js_at(rows, i);
        if (js_is(row, "outcome", "changed") &&
            !names_culprit(from, js_at(js_get(row, "causes"), 0), planted))
            return js_text(row, "message");
    }
    return NULL;
}

static void judge(const library *from, const char *kind, const fault *planted,
                  const char *difference) {
    program_result result = shell(from->project, RUN);
    if (result.status > 1)
        fail_msg("%s", result.err);
    g_autoptr(json_object) summary = js_read(path_in(from->project, "out/summary.json"), NULL);
    const json_object *groups = js_get(summary, "groups");
    bool failed = result.status == 1;
    g_autofree char *label = g_strdup_printf("%s, %s", from->name, kind);
    pair_tally_add(&pairs, path_in(from->project, "out"), label);
    const char *wrong = failed ? find_wrong_blame(from, groups, planted) : NULL;
    bool named = failed && !wrong;
    // What several objects share is rightly told once for each.
    bool alone = named && js_length(groups) <= MAX(planted->culprits->len, 1);
    bool facts[MEASURES] = {true,
                            difference != NULL,
                            difference && failed,
                            difference && named,
                            difference && alone,
                            !difference && failed};
    for (size_t i = 0; i < MEASURES; i++)
        score_of(kind)->counts[i] += facts[i];
    if (!verbose && (failed ? alone : !difference))
        return;
    printf("%s: %s, %s: %s %s, %s; changes %s\n",
           alone        ? "right"
           : named      ? "several causes"
           : failed     ? "misnamed"
           : difference ? "missed"
                        : "harmless",
           from->name, kind, inside(from->copy, planted->file),
           planted->culprits->len > 0 ? (char *)planted->culprits->pdata[0] : "",
           planted->detail->str, difference ? difference : "nothing");
    for (size_t i = 0; i < MIN(js_length(groups), 3); i++)
        printf("    %s\n", js_text(js_at(groups, i), "message"));
    fflush(stdout);
}

static bool try_fault(const library *from, const fault_kind *kind, GRand *random) {
    g_autoptr(GPtrArray) culprits = g_ptr_array_new();
    g_autoptr(GString) detail = g_string_new(NULL);
    g_autoptr(json_object) pins = json_object_new_object();
    fault planted = {.culprits = culprits, .detail = detail, .pins = pins};
    if (!kind->plant(&(planting){from->copy, random, &planted, kind->name}))
        return false;
    const char *difference = NULL;
    g_autoptr(GRand) poses = g_rand_new_with_seed(g_rand_int(random));
    bool counts = consult_oracle(from, &planted, poses, &difference);
    if (counts)
        judge(from, kind->name, &planted, difference);
    copy_tree(path_in(from->original, "%s", inside(from->copy, planted.file)), planted.file);
    return counts;
}

static void free_model(void *model) {
    peg_model_free(model);
}

static void open_library(library *self) {
    peg_error error;
    self->project = scratch_folder();
    self->copy = path_in(self->project, "lib");
    copy_tree(self->original, self->copy);
    expect(0, self->project, RUN " --update");
    self->loader = peg_loader_create(NULL);
    self->models = g_ptr_array_new_with_free_func(free_model);
    assert_ok(self->paths = peg_loader_find_models(self->loader, self->original, &error), error);
    for (char **path = self->paths; *path; path++) {
        peg_model *model = peg_model_load(self->loader, *path, &error);
        assert_ok(model, error);
        g_ptr_array_add(self->models, model);
    }
}

// Each kind in each library has its own seed, so that --only repeats a part of the whole run.
static void measure_library(const char *name, const char *original,
                            const fault_kind *const *lists) {
    library self = {.name = name, .original = original};
    for (; *lists; lists++) {
        for (const fault_kind *kind = *lists; kind->name; kind++) {
            g_autofree char *label = g_strconcat(name, ":", kind->name, NULL);
            if (only && !text_matches(only, label))
                continue;
            if (!self.project)
                open_library(&self);
            g_autoptr(GRand) random =
                g_rand_new_with_seed_array((guint32[]){(guint32)seed, g_str_hash(label)}, 2);
            for (int made = 0, tries = 0; made < kind->share && tries < MAX_TRIES * (made + 1);
                 tries++)
                made += try_fault(&self, kind, random);
        }
    }
    if (!self.project)
        return;
    clean_runs += (int)self.models->len;
    false_alarms += shell(self.project, RUN).status != 0;
    g_ptr_array_unref(self.models);
    peg_texts_free(self.paths);
    peg_loader_free(self.loader);
    remove_tree(self.project);
}

static void print_score(const score *row) {
    printf("| %s |", row->kind);
    for (size_t i = 0; i < MEASURES; i++)
        printf(" %d |", row->counts[i]);
    printf("\n");
}

static void measure_all(G_GNUC_UNUSED void **state) {
    const char *corpus = shared_path("corpus/live2d");
    g_autoptr(GPtrArray) names = folder_names(corpus);
    g_ptr_array_sort(names, compare_texts);
    for (guint i = 0; i < names->len; i++) {
        const char *folder = path_in(corpus, "%s", (char *)names->pdata[i]);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            measure_library(names->pdata[i], folder,
                            (const fault_kind *[]){moc_faults, live2d_file_faults, NULL});
    }
    measure_library("jmx", source_path("tests/data/jmx/loose"),
                    (const fault_kind *[]){jmx_faults, NULL});

    printf("\n| Fault | Planted | Change an output | Caught | Named first | No other cause | "
           "Fail as well |\n|---|--:|--:|--:|--:|--:|--:|\n");
    score total = {.kind = "All"};
    for (guint i = 0; i < scores->len; i++) {
        const score *row = &g_array_index(scores, score, i);
        print_score(row);
        for (size_t k = 0; k < MEASURES; k++)
            total.counts[k] += row->counts[k];
    }
    print_score(&total);
    int changing = total.counts[CHANGING];
    assert_true(changing > 0);
    printf("\ncaught %.1f%%, named first %.1f%%; %d failed runs of %d unchanged models\n",
           100.0 * total.counts[CAUGHT] / changing, 100.0 * total.counts[NAMED] / changing,
           false_alarms, clean_runs);
    printf("of %d visible causes, %d have a true pair of pictures that differ plainly, %d only an "
           "exaggerated one, and %d none\n",
           pairs.plain + pairs.exaggerated + pairs.unseen, pairs.plain, pairs.exaggerated,
           pairs.unseen);
    assert_true(100 * total.counts[CAUGHT] >= CAUGHT_PERCENT * changing);
    assert_true(100 * total.counts[NAMED] >= NAMED_PERCENT * changing);
    assert_int_equal(false_alarms, 0);
    assert_int_equal(pairs.unseen, 0);
}

static void measure_routine(G_GNUC_UNUSED void **state) {
    measure_routine_edits(seed, only, slips_per_model, verbose);
}

int main(int argc, char **argv) {
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Plant other faults", "N"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Match LIBRARY:KIND, as in 'Haru:*'", "GLOB"},
        {"verbose", 0, 0, G_OPTION_ARG_NONE, &verbose, "List every fault", NULL},
        {"routine", 0, 0, G_OPTION_ARG_NONE, &routine, "Try routine edits, and slips among them",
         NULL},
        {"slips", 0, 0, G_OPTION_ARG_INT, &slips_per_model, "Hide this many in each model", "N"},
        {0}};
    g_autoptr(GOptionContext) options = g_option_context_new(NULL);
    g_option_context_add_main_entries(options, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(options, &argc, &argv, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    scores = g_array_new(FALSE, FALSE, sizeof(score));
    const struct CMUnitTest tests[] = {cmocka_unit_test(measure_all)};
    const struct CMUnitTest routine_tests[] = {cmocka_unit_test(measure_routine)};
    return routine ? cmocka_run_group_tests(routine_tests, NULL, NULL)
                   : cmocka_run_group_tests(tests, NULL, NULL);
}
