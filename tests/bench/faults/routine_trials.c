#include "routine_trials.h"

#include "common/files.h"
#include "common/text.h"
#include "slips.h"
#include "support/routine.h"

#include <stdio.h>

#define RUN "pegbar run lib --goldens goldens --out out --size 128 --jobs 1"

enum {
    MOST_CAUSES = 3,
    FIRST_PERCENT = 95,
    MAX_TRIES = 40,
    EDIT_KINDS = 7,
    COMBINED = EDIT_KINDS,
    SLIP_KINDS = 3
};

typedef struct trials {
    int seed;
    const char *only;
    bool verbose;
    int made[EDIT_KINDS + 1], visible[EDIT_KINDS + 1], most_causes[EDIT_KINDS + 1];
    int slips[SLIP_KINDS], first[SLIP_KINDS];

    const char *name, *original, *project, *copy; // of the model in hand
} trials;

static GRand *begin_trial(trials *self, const char *kind, int number) {
    g_autofree char *label = g_strconcat(self->name, ":", kind, NULL);
    if (self->only && !text_matches(self->only, label))
        return NULL;
    if (!self->project) {
        self->project = scratch_folder();
        self->copy = path_in(self->project, "lib");
        copy_tree(self->original, self->copy);
        expect(0, self->project, RUN " --update");
    }
    remove_tree(self->copy);
    copy_tree(self->original, self->copy);
    return g_rand_new_with_seed_array(
        (guint32[]){(guint32)self->seed, g_str_hash(label), (guint32)number}, 3);
}

// Bit i of `chosen` is routine edit i.
static char *apply_edits(const reexport *job, unsigned chosen) {
    GString *names = g_string_new(NULL);
    for (unsigned i = 0; i < EDIT_KINDS; i++) {
        if (!(chosen >> i & 1))
            continue;
        routine_edits[i].apply(job);
        g_string_append_printf(names, " +%s", routine_edits[i].name);
    }
    return g_string_free(names, FALSE);
}

// The groups that are causes: a renamed motion also leaves a new case and an orphan.
static GPtrArray *run_for_causes(const trials *self, json_object **summary) {
    program_result result = shell(self->project, RUN);
    if (result.status > 1)
        fail_msg("%s", result.err);
    *summary = json_object_from_file(path_in(self->project, "out/summary.json"));
    GPtrArray *causes = g_ptr_array_new();
    const json_object *groups = js_get(*summary, "groups");
    for (size_t i = 0; i < js_length(groups); i++) {
        if (!js_is(js_at(groups, i), "outcome", "new") &&
            !js_is(js_at(groups, i), "outcome", "orphan"))
            g_ptr_array_add(causes, js_at(groups, i));
    }
    return causes;
}

static void print_trial(const trials *self, const char *verdict, const char *what,
                        const GPtrArray *causes) {
    printf("%s: %s:%s\n", verdict, self->name, what);
    for (guint i = 0; i < MIN(causes->len, 8); i++)
        printf("    %s  [%s]\n", js_text(causes->pdata[i], "message"),
               js_text(causes->pdata[i], "visibility"));
    fflush(stdout);
}

static void try_routine(trials *self, unsigned kind) {
    g_autoptr(GRand) random =
        begin_trial(self, kind == COMBINED ? "combined" : routine_edits[kind].name, 0);
    if (!random)
        return;
    g_autoptr(GHashTable) new_ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *names =
        apply_edits(&(reexport){self->copy, random, new_ids}, kind == COMBINED ? ~0U : 1U << kind);
    g_autoptr(json_object) summary = NULL;
    g_autoptr(GPtrArray) causes = run_for_causes(self, &summary);
    bool is_visible = false;
    for (guint i = 0; i < causes->len; i++)
        is_visible |= !js_is(causes->pdata[i], "outcome", "changed") ||
                      (js_is(causes->pdata[i], "visibility", "visible") &&
                       !strstr(js_text(causes->pdata[i], "message"), " went from ") &&
                       !strstr(js_text(causes->pdata[i], "message"), " were resized"));
    self->made[kind] += causes->len > 0;
    self->visible[kind] += is_visible;
    self->most_causes[kind] = MAX(self->most_causes[kind], (int)causes->len);
    bool is_right = !is_visible && (kind == COMBINED || causes->len <= MOST_CAUSES);
    if (!is_right || self->verbose)
        print_trial(self, is_right ? "right" : "noisy", names, causes);
}

static const char *new_id(GHashTable *new_ids, const char *id) {
    const char *renamed = g_hash_table_lookup(new_ids, id);
    return renamed ? renamed : id;
}

static bool names_slip(const trials *self, const json_object *cause, const fault *slip,
                       GHashTable *new_ids) {
    const char *file = new_id(new_ids, slip->file + strlen(self->copy) + 1);
    if (!js_is(cause, "visibility", "visible") || !g_str_has_suffix(js_text(cause, "file"), file))
        return false;
    if (slip->culprits->len > 0)
        return js_is(cause, "object", new_id(new_ids, slip->culprits->pdata[0]));
    for (size_t i = 0; i < js_length(js_get(cause, "drawables")); i++) {
        if (g_str_equal(js_string(js_at(js_get(cause, "drawables"), i)),
                        new_id(new_ids, slip->drawable)))
            return true;
    }
    return false;
}

// False if the model offers no place for the slip.
static bool try_slip(trials *self, const peg_model *original, int kind, int number) {
    g_autoptr(GRand) random = begin_trial(self, slip_kinds[kind].name, number);
    for (int tries = 0; random && tries < MAX_TRIES; tries++) {
        g_autoptr(GPtrArray) culprits = g_ptr_array_new();
        g_autoptr(GString) detail = g_string_new(NULL);
        g_autoptr(json_object) pins = json_object_new_object();
        fault slip = {.culprits = culprits, .detail = detail, .pins = pins};
        if (!slip_kinds[kind].plant(&(planting){self->copy, random, &slip, ""}, original)) {
            if (slip.file)
                copy_tree(path_in(self->original, "%s", slip.file + strlen(self->copy) + 1),
                          slip.file);
            continue;
        }
        g_autoptr(GHashTable) new_ids = g_hash_table_new(g_str_hash, g_str_equal);
        g_autofree char *names =
            apply_edits(&(reexport){self->copy, random, new_ids},
                        (unsigned)g_rand_int_range(random, 1, 1 << EDIT_KINDS));
        g_autoptr(json_object) summary = NULL;
        g_autoptr(GPtrArray) causes = run_for_causes(self, &summary);
        bool is_first =
            causes->len > 0 && names_slip(self, js_get(causes->pdata[0], "cause"), &slip, new_ids);
        self->slips[kind]++;
        self->first[kind] += is_first;
        g_autofree char *what =
            g_strdup_printf("%s %d, %s %s;%s", slip_kinds[kind].name, number,
                            new_id(new_ids, culprits->len ? culprits->pdata[0] : slip.drawable),
                            detail->str, names);
        if (!is_first || self->verbose)
            print_trial(self, is_first ? "first" : "not first", what, causes);
        return true;
    }
    return !random;
}

static void try_model(trials *self, int slips_per_model) {
    peg_error error;
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    const char *path = first_file_ending(self->original, ".model3.json");
    g_autoptr(peg_model) original = path ? peg_model_load(loader, path, &error) : NULL;
    if (!original)
        return;
    for (unsigned kind = 0; kind <= COMBINED; kind++)
        try_routine(self, kind);
    // A model without motions gets a keyform in their place.
    for (int i = 0; i < slips_per_model; i++) {
        if (!try_slip(self, original, i % SLIP_KINDS, i))
            try_slip(self, original, 0, i);
    }
    if (self->project)
        remove_tree(self->project);
    self->project = NULL;
}

void measure_routine_edits(int seed, const char *only, int slips_per_model, bool verbose) {
    trials self = {.seed = seed, .only = only, .verbose = verbose};
    const char *corpus = shared_path("corpus/live2d");
    g_autoptr(GPtrArray) names = folder_names(corpus);
    g_ptr_array_sort(names, compare_texts);
    for (guint i = 0; i < names->len; i++) {
        self.name = names->pdata[i];
        self.original = path_in(corpus, "%s", self.name);
        if (g_file_test(self.original, G_FILE_TEST_IS_DIR))
            try_model(&self, slips_per_model);
    }
    bool is_quiet = true;
    printf("\n| Routine edit | Models changed | Most causes | With a visible cause, but for a "
           "resize |\n|---|--:|--:|--:|\n");
    for (unsigned kind = 0; kind <= COMBINED; kind++) {
        printf("| %s | %d | %d | %d |\n",
               kind == COMBINED ? "all together" : routine_edits[kind].name, self.made[kind],
               self.most_causes[kind], self.visible[kind]);
        // Some rigs magnify a parameter so much that baking again truly moves them by pixels.
        bool may_show = kind < COMBINED && g_str_equal(routine_edits[kind].name, "bake again");
        is_quiet &= kind == COMBINED || ((may_show || self.visible[kind] == 0) &&
                                         self.most_causes[kind] <= MOST_CAUSES);
    }
    int slips = 0;
    int first = 0;
    printf("\n| Hidden slip | Trials | First, visible and rightly named |\n|---|--:|--:|\n");
    for (int kind = 0; kind < SLIP_KINDS; kind++) {
        printf("| %s | %d | %d |\n", slip_kinds[kind].name, self.slips[kind], self.first[kind]);
        slips += self.slips[kind];
        first += self.first[kind];
    }
    printf("| All | %d | %d |\n", slips, first);
    assert_true(is_quiet);
    assert_true(100 * first >= FIRST_PERCENT * slips);
}
