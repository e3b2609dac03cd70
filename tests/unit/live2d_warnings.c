// Each occurrence of a warning, with the file and the thing that it is about.
#include "support/live2d_corpus.h"
#include "support/moc_writer.h"
#include "support/program.h"

static const char *copy_puppet(void) {
    const char *folder = path_in(scratch_folder(), "puppet");
    copy_tree(source_path("cases/puppet"), folder);
    return folder;
}

static void add_occurrence(GString *text, const peg_occurrence *one) {
    g_autofree char *name = g_path_get_basename(one->path ? one->path : "-");
    g_autofree char *line = g_strdup_printf("%s %s %s\n", one->id, name, one->subject);
    if (!strstr(text->str, line))
        g_string_append(text, line);
}

// Of loading the model and playing each of its clips.
static const char *list_occurrences(const char *path) {
    g_autoptr(peg_model) model = live2d_load(path);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; peg_model_occurrence(model, i); i++)
        add_occurrence(text, peg_model_occurrence(model, i));
    for (size_t clip = 0; peg_model_clip(model, clip); clip++) {
        peg_error error;
        peg_play_options options = {.cues = &(peg_cue){.clip = clip}, .cue_count = 1};
        peg_trace *trace = peg_model_play(model, &options, &error);
        assert_ok(trace, error);
        for (size_t i = 0; peg_trace_occurrence(trace, i); i++)
            add_occurrence(text, peg_trace_occurrence(trace, i));
        peg_trace_free(trace);
    }
    return kept_text(text->str);
}

static void every_json_file_is_checked_for_every_oddity(G_GNUC_UNUSED void **state) {
    static const char *const files[] = {"puppet.model3.json",        "puppet.cdi3.json",
                                        "puppet.pose3.json",         "puppet.physics3.json",
                                        "motions/idle.motion3.json", "expressions/happy.exp3.json",
                                        "a.userdata3.json",          "a.motionsync3.json"};
    static const char *const members[][2] = {
        {"\"X\": 'a',", "quotes"},
        {"\"X\": True,", "word"},
        {"\"X\": NULL,", "word"},
        {"\"X\": 1e-5,", "exponent"},
        {"\"X\": [1],", "number end"},
        {"\"X\": \"\\u00e9\",", "escape"},
        {"/* it's 1e5 */", "comment"},
        {"\"X\": [true, false, null, -1.5, \"it's True, \\\\u // \\\" 1e5]\"],", NULL}};
    const char *folder = copy_puppet();
    const char *model = path_in(folder, "puppet.model3.json");
    write_text(path_in(folder, "a.userdata3.json"), "{\"UserData\": []}");
    write_text(path_in(folder, "a.motionsync3.json"), "{\"Settings\": []}");
    edit_text(
        model, "\"Moc\"",
        "\"UserData\": \"a.userdata3.json\", \"MotionSync\": \"a.motionsync3.json\", \"Moc\"");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *path = path_in(folder, "%s", files[i]);
        const char *original = read_text(path);
        for (size_t k = 0; k < G_N_ELEMENTS(members); k++) {
            g_autofree char *edited = g_strconcat("{", members[k][0], original + 1, NULL);
            write_text(path, edited);
            g_autofree char *expected = members[k][1]
                                            ? g_strdup_printf("json-official-syntax %s %s\n",
                                                              strrchr(path, '/') + 1, members[k][1])
                                            : g_strdup("");
            assert_string_equal(list_occurrences(model), expected);
        }
        write_text(path, original);
    }
}

static void a_subject_holds_no_count(G_GNUC_UNUSED void **state) {
    const char *folder = copy_puppet();
    edit_text(path_in(folder, "motions/idle.motion3.json"),
              "\"CurveCount\": ", "\"CurveCount\": 1");
    assert_string_equal(list_occurrences(path_in(folder, "puppet.model3.json")),
                        "meta-count-high idle.motion3.json CurveCount\n");
}

static void draw_orders_outside_their_group_are_named(G_GNUC_UNUSED void **state) {
    static const struct {
        int least, most;
        const char *expected;
    } RANGES[] = {{400, 600, ""},
                  {401, 600, "draw-order-range a.moc3 Low\n"},
                  {400, 599, "draw-order-range a.moc3 High\n"}};
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_parameter(rig, &(moc_parameter){"P", 0, 1, .rest = 0});
    moc_add_mesh(rig, &(moc_mesh){.id = "Low"})->forms[0].order = 400;
    moc_add_mesh(rig, &(moc_mesh){"High", .axes = {{"P", MOC_FLOATS(0, 1)}}})->forms[1].order = 600;
    g_autoptr(moc_tables) tables = moc_rig_tables(rig);
    const char *path = path_in(scratch_folder(), "a.moc3");
    for (size_t i = 0; i < G_N_ELEMENTS(RANGES); i++) {
        moc_tables_set(tables, MOC_SLOT_GROUP_MIN_ORDER, 0, RANGES[i].least);
        moc_tables_set(tables, MOC_SLOT_GROUP_MAX_ORDER, 0, RANGES[i].most);
        moc_tables_save(tables, path);
        assert_string_equal(list_occurrences(path), RANGES[i].expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_json_file_is_checked_for_every_oddity),
        cmocka_unit_test(a_subject_holds_no_count),
        cmocka_unit_test(draw_orders_outside_their_group_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
