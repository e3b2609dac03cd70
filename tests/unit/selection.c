// Which models and cases a run takes, without running any.
#include "select/selection.h"
#include "select/moves.h"
#include "support/library.h"
#include "support/program.h"

enum { MODELS = 5 };

static run_plan *plan_of(const char *folder) {
    peg_error error;
    run_plan *plan = plan_ignoring_manifests((char *[]){(char *)folder, NULL}, &settings_unset,
                                             PEG_SIMD_AUTO, &error);
    assert_ok(plan, error);
    return plan;
}

// "m0:rest,keys m1:rest": the models taken, each with those of the two cases that are wanted.
static const char *taken(const char *project, selection_options options) {
    static const char *const cases[] = {"rest", "keys"};
    g_autoptr(run_plan) plan = plan_of(path_in(project, "lib"));
    peg_error error;
    g_autoptr(selection) chosen =
        selection_new(plan, &options, path_in(project, "goldens"), NULL, 1, &error);
    g_autoptr(results) out = results_claim(path_in(project, "out"), NULL);
    bool continues = false;
    if (!chosen || !selection_settle(chosen, out, NULL, &continues, &error))
        return kept_text(error.message);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < selection_models(chosen)->len; i++) {
        const char *key = ((const planned_model *)selection_models(chosen)->pdata[i])->key;
        g_string_append_printf(text, "%s%.2s", i ? " " : "", key);
        for (size_t k = 0; k < G_N_ELEMENTS(cases); k++) {
            if (selection_wants(chosen, key, cases[k]))
                g_string_append_printf(text, ":%s", cases[k]);
        }
    }
    return kept_text(text->str);
}

static void filters_add_up_and_each_must_match(G_GNUC_UNUSED void **state) {
    const char *project = library_project(MODELS);
    assert_string_equal(
        taken(project, (selection_options){.filters = (char *[]){"m1/*", "m3/*:keys", NULL}}),
        "m1:rest:keys m3:keys");
    assert_contains(
        taken(project, (selection_options){.filters = (char *[]){"m1/*", "m3/*:no", NULL}}),
        "\"m3/*:no\" matches no case");
}

static void each_model_is_in_one_shard(G_GNUC_UNUSED void **state) {
    const char *project = library_project(MODELS);
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t shard = 0; shard < 3; shard++)
        g_string_append(all, taken(project, (selection_options){.shard = shard, .shards = 3}));
    for (int i = 0; i < MODELS; i++) {
        const char name[] = {'m', (char)('0' + i), '\0'};
        assert_contains(all->str, name);
        assert_ptr_equal(strstr(all->str, name), g_strrstr(all->str, name));
    }
}

static void changes_and_filters_both_narrow(G_GNUC_UNUSED void **state) {
    const char *project = library_project(MODELS);
    const char *list = path_in(project, "list");
    write_text(list, "lib/m1/rig.moc3\nLIB\\M2\\Texture.png\nlib/m3/notes.txt\nxm4/rig.moc3\n");
    assert_string_equal(taken(project, (selection_options){.changed_from = list}),
                        "m1:rest:keys m2:rest:keys");
    assert_string_equal(
        taken(project, (selection_options){.filters = (char *[]){"m2/*:rest", "m0/*", NULL}, list}),
        "m2:rest");
}

static void write_history(const char *project, bool complete) {
    static const struct {
        const char *model, *name;
        row_scope scope;
        outcome result;
    } ROWS[] = {{"m0/m0.model3.json", "keys", SCOPE_CASE, OUTCOME_EXPECTED},
                {"m1/m1.model3.json", "keys", SCOPE_CASE, OUTCOME_CHANGED},
                {"m2/m2.model3.json", LOAD_CASE, SCOPE_MODEL, OUTCOME_ERROR},
                {"m3/m3.model3.json", LOAD_CASE, SCOPE_CASE, OUTCOME_PASS}};
    g_autoptr(results) out = results_claim(path_in(project, "out"), NULL);
    g_autoptr(run_header) header = run_header_new();
    results_clear(out);
    assert_true(results_start(out, header, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_autoptr(result_row) row =
            result_row_new(ROWS[i].scope, ROWS[i].model, ROWS[i].name, ROWS[i].result, NULL);
        g_autoptr(journal_entry) entry = journal_entry_new(ROWS[i].model, MODEL_FINISHED);
        assert_true(results_write_row(out, row, NULL) && results_write_entry(out, entry, NULL));
    }
    header->complete = complete;
    assert_true(results_write_header(out, header, NULL));
}

static void failed_takes_the_failures_and_what_was_not_reached(G_GNUC_UNUSED void **state) {
    const char *project = library_project(MODELS);
    const selection_options failed = {.failed = true};
    assert_contains(taken(project, failed), "holds no results");
    write_history(project, true);
    assert_string_equal(taken(project, failed), "m1:keys m2:rest:keys");
    write_history(project, false);
    assert_string_equal(taken(project, failed), "m1:keys m2:rest:keys m4:rest:keys");
}

static void a_move_needs_the_same_ids_or_the_same_place(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *folder, *name, *mesh;
        bool is_move;
    } AFTER[] = {{"b", "one", "Square", true},
                 {"a", "two", "Square", true},
                 {"a", "two", "Other", true},
                 {"b", "one", "Other", false},
                 {"b", "two", "Square", false}};
    const char *old_folder = scratch_folder();
    write_small_model(path_in(old_folder, "a"), "one", "Square", 0);
    g_autoptr(run_plan) before = plan_of(old_folder);
    const planned_model *old = before->models->pdata[0];
    for (size_t i = 0; i < G_N_ELEMENTS(AFTER); i++) {
        const char *folder = scratch_folder();
        write_small_model(path_in(folder, "%s", AFTER[i].folder), AFTER[i].name, AFTER[i].mesh, 1);
        g_autoptr(run_plan) after = plan_of(folder);
        former_model former = {.key = old->key, .planned = old};
        moves_find(after, &former, 1, after->models);
        assert_ptr_equal(former.moved_to, AFTER[i].is_move ? after->models->pdata[0] : NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_add_up_and_each_must_match),
        cmocka_unit_test(each_model_is_in_one_shard),
        cmocka_unit_test(changes_and_filters_both_narrow),
        cmocka_unit_test(failed_takes_the_failures_and_what_was_not_reached),
        cmocka_unit_test(a_move_needs_the_same_ids_or_the_same_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
