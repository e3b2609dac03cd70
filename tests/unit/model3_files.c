// model3.json and the files that it names, as people really save them.
#include "support/live2d_corpus.h"
#include "support/moc_writer.h"

#define CAFE_COMPOSED "caf\xC3\xA9"
#define CAFE_DECOMPOSED "cafe\xCC\x81"

// Apostrophes stand for quotes.
static void write_json(const char *path, const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    write_text(path, json);
}

static void write_texture(const char *folder, const char *name) {
    peg_bytes png;
    assert_true(peg_image_encode_png(&(peg_image){1, 1, (uint8_t[]){9, 9, 9, 255}}, &png, NULL));
    write_bytes(path_in(folder, "%s", name), png.data, png.size);
    peg_bytes_free(&png);
}

// A folder with a.moc3, which has two arms and uses texture 0, and skin/a.png.
static const char *new_model(void) {
    const char *folder = path_in(scratch_folder(), "outfit");
    write_texture(folder, "skin/a.png");
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    const char *parts[] = {"ArmA", "ArmB", "Glove"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        moc_add_part(rig, &(moc_part){.id = parts[i]});
        moc_add_mesh(rig, &(moc_mesh){.id = parts[i], .part = parts[i]});
    }
    moc_rig_save(rig, path_in(folder, "a.moc3"));
    return folder;
}

static const char *write_settings(const char *folder, const char *textures, const char *more) {
    g_autofree char *text = g_strdup_printf(
        "{'FileReferences': {'Moc': 'a.moc3', 'Textures': [%s], %s}}", textures, more);
    write_json(path_in(folder, "a.model3.json"), text);
    return path_in(folder, "a.model3.json");
}

static void assert_only_warning(const peg_model *model, const char *id) {
    assert_int_equal(peg_model_get_info(model)->warning_count, id != NULL);
    if (id) {
        assert_string_equal(peg_model_warning(model, 0)->id, id);
        assert_null(strstr(peg_model_warning(model, 0)->message, g_get_tmp_dir()));
    }
}

static void sloppy_references_find_their_file(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *on_disk, *written, *warning;
    } CASES[] = {
        {"skin/b.png", "'./skin//b.png'", NULL},
        {"../shared/b.png", "'../shared/b.png'", NULL},
        {"\xE8\xA1\xA3 #1 [50%].png", "'\xE8\xA1\xA3 #1 [50%].png'", NULL},
        {"\xE8\xA1\xA3.png", "'\\u8863.png'", "json-official-syntax"},
        {"skin/b.png", "'SKIN/B.Png'", "reference-case"},
        {"\xD0\x96.png", "'\xD0\xB6.png'", "reference-case"},
        {"skin/b.png", "'skin\\\\b.png'", "reference-backslash"},
        {"zip\\b.png", "'zip\\\\b.png'", "reference-backslash"},
        {CAFE_DECOMPOSED "/b.png", "'" CAFE_COMPOSED "/b.png'", "reference-unicode"},
        {CAFE_COMPOSED ".png", "'" CAFE_DECOMPOSED ".png'", "reference-unicode"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const char *folder = new_model();
        write_texture(folder, CASES[i].on_disk);
        peg_model *model = live2d_load(write_settings(folder, CASES[i].written, ""));
        peg_error error;
        assert_ok(peg_model_decode_texture(model, 0, &error), error);
        assert_only_warning(model, CASES[i].warning);
        peg_model_free(model);
    }
}

// The model loads and poses; only its pixels are refused.
static void assert_texture_fails(const char *settings, const char *cause) {
    peg_model *model = live2d_load(settings);
    assert_non_null(live2d_find_warning(model, "missing-texture"));
    peg_instance *instance = peg_instance_create(model, PEG_SIMD_AUTO, NULL);
    assert_non_null(peg_instance_pose(instance, (float[]){1, 1, 1, 1}, NULL));
    peg_renderer *renderer = peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO, NULL);
    peg_error error;
    assert_null(peg_render(renderer, instance, &(peg_shot){8, 8, .view.half_height = 1}, &error));
    assert_contains(error.message, cause);
    peg_renderer_free(renderer);
    peg_instance_free(instance);
    peg_model_free(model);
}

static void a_texture_that_cannot_be_found_is_explained(G_GNUC_UNUSED void **state) {
    const char *folder = new_model();
    assert_texture_fails(write_settings(folder, "'skin/b.png'", ""),
                         "b.png: no such file (nearest: \"a.png\")");
    assert_texture_fails(write_settings(folder, "", ""), "Textures[0]");
    assert_texture_fails(write_settings(folder, "null, 'skin/a.png'", ""), "Textures[0]");

    write_texture(folder, "skin/A.PNG");
    assert_texture_fails(write_settings(folder, "'skin/A.png'", ""),
                         "\"A.PNG\" and \"a.png\" match equally");
    // The same name, in GBK on disk.
    write_texture(folder, "\xD2\xC2/a.png");
    assert_texture_fails(write_settings(folder, "'\xE8\xA1\xA3/a.png'", ""),
                         "(nearest: \"\\xD2\\xC2\"); names there are not UTF-8");
}

static void unused_textures_are_marked(G_GNUC_UNUSED void **state) {
    const char *folder = new_model();
    write_text(path_in(folder, "junk.png"), "never decoded");
    peg_model *model = live2d_load(write_settings(folder, "'skin/a.png', 'junk.png'", ""));
    assert_only_warning(model, "unused-texture");
    assert_true(peg_model_texture(model, 0)->used && !peg_model_texture(model, 1)->used);
    peg_model_free(model);
}

static char *interface_of(const char *settings) {
    peg_model *model = live2d_load(settings);
    assert_only_warning(model, NULL);
    char *text = peg_model_describe(model, PEG_DESCRIBE_INTERFACE);
    peg_model_free(model);
    return text;
}

static void blank_entries_are_absent(G_GNUC_UNUSED void **state) {
    const char *folder = new_model();
    g_autofree char *clean = interface_of(write_settings(folder, "'skin/a.png'", ""));
    const char *path = path_in(folder, "a.model3.json");
    write_json(
        path,
        "\xEF\xBB\xBF{'Groups': null, 'HitAreas': [{'Id': ''}, null], 'Layout': [],\r\n"
        "'FileReferences': {'Moc': 'a.moc3', 'Textures': ['skin/a.png', ''], 'Pose': null,\r\n"
        "'Physics': '', 'Expressions': {}, 'Motions': {'': [], 'Idle': [{'File': ''}], 'Tap': "
        "''},}}");
    g_autofree char *odd = interface_of(path);
    assert_string_equal(odd, clean);
}

static void a_flat_list_of_motions_is_one_unnamed_group(G_GNUC_UNUSED void **state) {
    const char *folder = new_model();
    write_text(path_in(folder, "m.motion3.json"), "{}");
    g_autofree char *flat =
        interface_of(write_settings(folder, "'skin/a.png'", "'Motions': ['m.motion3.json']"));
    g_autofree char *grouped = interface_of(
        write_settings(folder, "'skin/a.png'", "'Motions': {'': [{'File': 'm.motion3.json'}]}"));
    assert_string_equal(flat, grouped);
    assert_contains(flat, "\"/0\":\"m.motion3.json\"");
}

static void mistakes_are_placed(G_GNUC_UNUSED void **state) {
    static const char *const CASES[][2] = {
        {"{'FileReferences': {\n'Moc': 'a.moc3' 'Textures': []}}", "a.model3.json: line 2"},
        {"{'FileReferences': {'Moc': 'a.moc3', 'Textures': [7]}}", "Textures[0]: expected text"},
        {"{'FileReferences': {'Moc': 'a.moc3', 'Motions': {'Idle': 'x'}}}",
         "Motions.Idle: expected a list"},
        {"{'FileReferences': {'Textures': []}}", "FileReferences.Moc"},
        {"{'FileReferences': {'Moc': 'b.moc3'}}", "b.moc3: no such file (nearest: \"a.moc3\""},
        {"{'FileReferences': {'Moc': 'a.moc3', 'Pose': 'skin/a.png'}}", "a.png: line 1"},
    };
    const char *path = path_in(new_model(), "a.model3.json");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        write_json(path, CASES[i][0]);
        peg_error error;
        assert_null(live2d_try_load(path, &error));
        assert_contains(error.message, CASES[i][1]);
    }
}

static void missing_files_are_warned_of_and_listed(G_GNUC_UNUSED void **state) {
    const char *folder = new_model();
    const char *path = write_settings(
        folder, "'SKIN/a.png'",
        "'Physics': 'p.json', 'Motions': {'Tap': [{'File': 'm.json', 'Sound': 's.wav'}]}");
    peg_model *model = live2d_load(path);
    assert_int_equal(live2d_find_warning(model, "missing-file")->count, 2);
    assert_non_null(live2d_find_warning(model, "missing-sound"));
    peg_model_free(model);

    peg_loader *loader = peg_loader_create(NULL);
    char **files = peg_loader_list_files(loader, path);
    const char *expected[] = {"a.moc3", "a.model3.json", "m.json", "p.json", "s.wav", "skin/a.png"};
    assert_int_equal(g_strv_length(files), G_N_ELEMENTS(expected));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_string_equal(files[i], path_in(folder, "%s", expected[i]));
    peg_texts_free(files);
    peg_loader_free(loader);
}

static void a_pose_file_hides_the_alternatives(G_GNUC_UNUSED void **state) {
    const char *folder = new_model();
    write_json(path_in(folder, "a.pose3.json"),
               "{'Groups': [[], [{'Id': 'ArmA'}, {'Id': 'ArmB', 'Link': ['Glove', 'Gone']}]]}");
    peg_model *model =
        live2d_load(write_settings(folder, "'skin/a.png'", "'Pose': 'a.pose3.json'"));
    assert_only_warning(model, "pose-unknown-part");
    const peg_control *glove =
        peg_model_control(model, peg_model_find_control(model, "part/Glove"));
    assert_true(glove->rest == 0 && glove->rig_default == 1);
    peg_poses poses;
    assert_true(peg_model_poses(model, PEG_POSES_ALTERNATIVES, &poses, NULL));
    static const float EXPECTED[] = {1, 0, 0, 1, 0, 1, 1, 1};
    assert_int_equal(poses.count, 2);
    assert_memory_equal(poses.values, EXPECTED, sizeof EXPECTED);
    peg_poses_free(&poses);
    peg_model_free(model);
}

static void the_37th_mask_group_is_warned_of(G_GNUC_UNUSED void **state) {
    for (int groups = 36; groups <= 37; groups++) {
        g_autoptr(moc_rig) rig = moc_rig_new(3);
        const char *last = moc_add_mesh(rig, &(moc_mesh){.id = "Base"})->id;
        for (int i = 0; i < groups; i++) {
            // The same masks in another order are the same group.
            moc_add_mesh(rig, &(moc_mesh){.id = arena_printf(&rig->memory, "Twin%d", i),
                                          .masks = {"Base", last}});
            last = moc_add_mesh(rig, &(moc_mesh){.id = arena_printf(&rig->memory, "Mesh%d", i),
                                                 .masks = {last, "Base"}})
                       ->id;
        }
        const char *path = path_in(scratch_folder(), "bare.moc3");
        moc_rig_save(rig, path);
        peg_model *model = live2d_load(path);
        assert_false(peg_model_get_info(model)->has_pixels);
        assert_only_warning(model, groups > 36 ? "many-mask-groups" : NULL);
        peg_model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sloppy_references_find_their_file),
        cmocka_unit_test(a_texture_that_cannot_be_found_is_explained),
        cmocka_unit_test(unused_textures_are_marked),
        cmocka_unit_test(blank_entries_are_absent),
        cmocka_unit_test(a_flat_list_of_motions_is_one_unnamed_group),
        cmocka_unit_test(mistakes_are_placed),
        cmocka_unit_test(missing_files_are_warned_of_and_listed),
        cmocka_unit_test(a_pose_file_hides_the_alternatives),
        cmocka_unit_test(the_37th_mask_group_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
