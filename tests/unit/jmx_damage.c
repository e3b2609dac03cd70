// Files that are cut off, odd or ask for too much. An argument sets how many random edits each
// file gets.
#include "files/file.h"
#include "support/jmx_test_model.h"
#include "support/samples.h"

#include <math.h>
#include <stdlib.h>

// A file of each format and version, and a model that reads it.
static const char *const victims[][2] = {
    {"Data/res/made/walker.bsr", "walker"},
    {"Data/res/made/particle_bones.bsr", "particle_bones"},
    {"Data/res/made/multitex.bsr", "multitex"},
    {"Data/res/made/mtrl_gradient.bsr", "mtrl_gradient"},
    {"Data/res/made/texani_grid.bsr", "texani_grid"},
    {"Data/res/made/bumpenv.bsr", "bumpenv"},
    {"Data/res/made/sword.bsr", "knight.cpd"},
    {"Data/res/made/old_0107.bsr", "old_0107"},
    {"Data/compound/made/knight.cpd", "knight.cpd"},
    {"Data/prim/mesh/made/hut.bms", "building"},
    {"Data/prim/mesh/made/cape.bms", "cloth_cape"},
    {"Data/prim/mtrl/made/hut.bmt", "building"},
    {"Data/prim/skel/made/reed_untagged.bsk", "old_0107"},
    {"Data/prim/skel/made/walker.bsk", "knight.cpd"},
    {"Data/prim/ani/made/stand.ban", "particle_bones"},
    {"Data/prim/ani/made/sway_0101.ban", "old_0108"},
    {"Data/prim/mtrl/made/hair.ddj", "walker"},
    {"Particles/made/fire.efp", "particle_torch"},
    {"Particles/made/linkobj.efp", "particle_links"},
    {"Particles/made/path.efp", "particle_links"},
};

static int edit_count = 25;

static peg_bytes read_whole(const char *path) {
    peg_bytes file;
    assert_true(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, NULL));
    return file;
}

static bool play_all(const peg_model *model, peg_error *error) {
    for (size_t clip = 0; clip < peg_model_get_info(model)->clip_count; clip++) {
        peg_play_options options = {.cues = &(peg_cue){.clip = clip}, .cue_count = 1};
        g_autoptr(peg_trace) trace = peg_model_play(model, &options, error);
        if (!trace)
            return false;
    }
    return true;
}

static void inspect_all(const peg_model *model) {
    const peg_model_info *info = peg_model_get_info(model);
    for (peg_description what = PEG_DESCRIBE_INTERFACE; what <= PEG_DESCRIBE_CONTENTS; what++) {
        g_autofree char *text = peg_model_describe(model, what);
        assert_true(g_utf8_validate(text, -1, NULL));
    }
    g_autofree bool *reached = g_new0(bool, info->drawable_count + 1);
    for (size_t i = 0; i < info->object_count; i++)
        peg_model_mark_reach(model, i, reached);
}

// Takes a model through everything, until something refuses it.
static bool use_fully(peg_loader *loader, const char *path, peg_renderer *renderer,
                      peg_error *error) {
    peg_texts_free(peg_loader_list_files(loader, path));
    peg_model *model = peg_model_load(loader, path, error);
    if (!model)
        return false;
    inspect_all(model);
    g_autofree float *pose = g_new(float, peg_model_get_info(model)->control_count);
    peg_model_rest_pose(model, pose);
    peg_instance *instance = peg_instance_create(model, PEG_SIMD_AUTO, error);
    peg_shot shot = {.width = 32, .height = 32};
    peg_poses keys = {0}, alternatives = {0};
    bool ok = instance && peg_model_fit_view(model, PEG_FIT_CONTENT, pose, 1, &shot.view, error) &&
              peg_instance_pose(instance, pose, error) &&
              peg_render(renderer, instance, &shot, error) && play_all(model, error) &&
              peg_model_poses(model, PEG_POSES_KEYS, &keys, error) &&
              peg_model_poses(model, PEG_POSES_ALTERNATIVES, &alternatives, error);
    peg_poses_free(&keys);
    peg_poses_free(&alternatives);
    peg_instance_free(instance);
    peg_model_free(model);
    return ok;
}

// A model's own file is refused. Any other costs a warning.
static char *complaint_about(const char *path, const char *model_path) {
    if (g_str_equal(path, model_path)) {
        peg_error error = jmx_refusal(path, NULL);
        assert_true(g_str_has_prefix(error.message, path));
        return g_strdup(error.message);
    }
    g_auto(jmx_test_model) subject = jmx_open(model_path);
    jmx_pose(&subject);
    inspect_all(subject.model);
    const peg_warning *warning = jmx_warning(&subject, "file-unreadable");
    assert_non_null(warning);
    return g_strdup(warning->message);
}

static void cut_files_name_the_file_section_and_offset(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    for (size_t i = 0; i < G_N_ELEMENTS(victims); i++) {
        const char *path = path_in(root, "%s", victims[i][0]);
        g_auto(peg_bytes) whole = read_whole(path);
        g_autofree char *pattern =
            g_strdup_printf("%s: ([a-z ]+: offset \\d+|offset 0): ", strrchr(path, '/'));
        // An empty effect is no damage, and a few files end in bytes that nothing needs.
        for (size_t size = g_str_has_suffix(path, ".efp"); size + 32 < whole.size;
             size += whole.size / 23) {
            write_bytes(path, whole.data, size);
            g_autofree char *message = complaint_about(path, jmx_path(root, victims[i][1]));
            if (!g_regex_match_simple(pattern, message, 0, 0))
                fail_msg("%s", message);
        }
        write_bytes(path, whole.data, whole.size);
    }
}

static void edit_at_random(uint8_t *bytes, size_t size, GRand *random) {
    static const uint32_t extremes[] = {0,          1,          0xFFFFFFFF, 0x7FFFFFFF, 0x80000000,
                                        0x7FC00000, 0x7F7FFFFF, 0xFF7FFFFF, 0x47000000, 0x10000};
    for (int edits = g_rand_int_range(random, 1, 4); edits > 0; edits--) {
        uint8_t *at = bytes + g_rand_int_range(random, 0, (int)size - 3);
        if (g_rand_boolean(random))
            *at ^= 1 << g_rand_int_range(random, 0, 8);
        else
            memcpy(at, &extremes[g_rand_int_range(random, 0, G_N_ELEMENTS(extremes))], 4);
    }
}

static void random_edits_load_or_give_a_message(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_autoptr(peg_renderer) renderer = renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0, refused = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(victims); i++) {
        const char *path = path_in(root, "%s", victims[i][0]);
        g_auto(peg_bytes) whole = read_whole(path);
        for (int round = 0; round < edit_count; round++) {
            g_autofree uint8_t *edited = g_memdup2(whole.data, whole.size);
            edit_at_random(edited, whole.size, random);
            write_bytes(path, edited, whole.size);
            peg_error error = {0};
            bool ok = use_fully(loader, jmx_path(root, victims[i][1]), renderer, &error);
            assert_true(ok || (error.code != PEG_OK && g_str_has_prefix(error.message, root)));
            *(ok ? &accepted : &refused) += 1;
        }
        write_bytes(path, whole.data, whole.size);
    }
    assert_true(accepted > 0 && refused > 0);
}

static void an_unknown_mod_warns_and_keeps_the_model(G_GNUC_UNUSED void **state) {
    const char *path = jmx_path(jmx_copy_root(), "multitex");
    size_t offset = jmx_find_mod(path, 0x10001, 1);
    jmx_patch_u32(path, offset, 0x90000);
    g_auto(jmx_test_model) subject = jmx_open(path);
    g_autofree char *place = g_strdup_printf("palette: offset %zu", offset);
    assert_contains(jmx_warning(&subject, "unknown-mod")->message, place);
    g_autoptr(json_object) contents = jmx_describe(&subject, PEG_DESCRIBE_CONTENTS);
    assert_int_equal(json_object_array_length(json_object_object_get(contents, "mods")), 3);
    assert_true(jmx_pose(&subject)->states[0].visible);
}

static void odd_meshes_load_with_warnings(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    const char *path = path_in(root, "Data/prim/mesh/made/cube.bms");
    g_auto(peg_bytes) mesh = read_whole(path);
    write_bytes(path, mesh.data, mesh.size + 1);
    uint32_t vertices = 0;
    memcpy(&vertices, mesh.data + 12, sizeof vertices);
    jmx_patch(path, vertices + 4 + 24, &(float){NAN}, sizeof(float));
    g_auto(jmx_test_model) box = jmx_open(jmx_path(root, "static_box"));
    assert_contains(jmx_warning(&box, "spare-bytes")->message, "cube.bms");
    assert_contains(jmx_warning(&box, "uv-not-finite")->message, "cube.bms");
    assert_true(peg_model_drawable(box.model, 0)->uvs[0] == 0);
}

static void names_that_match_nothing_warn(G_GNUC_UNUSED void **state) {
    static const char *const faults[][4] = {
        {"Data/prim/mtrl/made/walker.bmt", "left", "walker", "material-missing"},
        {"Data/prim/mesh/made/leg_l.bms", "L Calf", "walker", "bone-missing"},
        {"Data/res/made/sword.bsr", "R Hand", "knight.cpd", "bone-missing"},
        {"Data/prim/skel/made/walker.bsk", "Root", "walker", "bone-parent-missing"},
        {"Data/res/made/particle_bones.bsr", "L Hand", "particle_bones", "effect-bone-missing"},
    };
    const char *root = jmx_copy_root();
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const char *path = path_in(root, "%s", faults[i][0]);
        jmx_patch(path, jmx_find(path, faults[i][1], strlen(faults[i][1])), "?", 1);
        g_auto(jmx_test_model) subject = jmx_open(jmx_path(root, faults[i][2]));
        assert_non_null(jmx_warning(&subject, faults[i][3]));
        copy_tree(path_in(jmx_loose_root(), "%s", faults[i][0]), path);
    }
}

static void an_old_effect_warns(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    jmx_patch(path_in(root, "Particles/made/fire.efp"), 8, "0000", 4);
    write_text(path_in(root, "Particles/made/halo.efp"), "F8FILE");
    g_auto(jmx_test_model) torch = jmx_open(jmx_path(root, "particle_torch"));
    assert_int_equal(jmx_warning(&torch, "effect-unsupported")->count, 2);
}

static void loops_are_left_out(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    const char *knight = jmx_path(root, "knight.cpd");
    copy_tree(knight, jmx_path(root, "sword"));
    g_autofree char *nested = complaint_about(jmx_path(root, "sword"), knight);
    assert_contains(nested, "starts with \"JMXVCPD");

    const char *skeleton = path_in(root, "Data/prim/skel/made/walker.bsk");
    jmx_patch(skeleton, jmx_find(skeleton, "L Hand\x09\0\0\0L Forearm", 19) + 10, "L Hand\0\0", 9);
    g_autofree char *looped = complaint_about(skeleton, jmx_path(root, "walker"));
    assert_contains(looped, "form a loop");
}

static void a_flood_of_particles_is_refused_and_forgotten(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    const char *path = path_in(root, "Particles/made/fire.efp");
    // The last is the flame's own command: its name, 14 bytes of timing, then the emitter.
    g_auto(peg_bytes) effect = read_whole(path);
    size_t at = effect.size - 10;
    while (memcmp(effect.data + at, "StaticEmit", 10) != 0)
        at--;
    jmx_patch_u32(path, at + 24 + 12, UINT32_MAX);
    jmx_patch(path, at + 24 + 16, &(float){4000}, sizeof(float));
    g_auto(jmx_test_model) torch = jmx_open(jmx_path(root, "particle_torch"));
    peg_error error = {0};
    assert_null(peg_instance_pose(torch.instance, torch.pose, &error));
    assert_int_equal(error.code, PEG_ERROR_LIMIT);
    assert_contains(error.message, "fire.efp");
    jmx_set(&torch, "time", 0);
    assert_true(jmx_pose(&torch)->states[1].visible);
}

static void a_bad_glow_table_fails_only_the_glow(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    write_text(path_in(root, "Media/resinfo/itemtypenumber.txt"), "// types\n1\tthree\n");
    const char *paths[] = {jmx_path(root, "sword"), jmx_path(jmx_packed_root(), "sword")};
    const char *causes[] = {"line 2", "is not in Media"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_auto(jmx_test_model) sword = jmx_open(paths[i]);
        jmx_pose(&sword);
        jmx_set(&sword, "glow/type", 1);
        peg_error error = {0};
        assert_null(peg_instance_pose(sword.instance, sword.pose, &error));
        assert_contains(error.message, causes[i]);
    }
}

int main(int argc, char **argv) {
    if (argc > 1)
        edit_count = atoi(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cut_files_name_the_file_section_and_offset),
        cmocka_unit_test(random_edits_load_or_give_a_message),
        cmocka_unit_test(an_unknown_mod_warns_and_keeps_the_model),
        cmocka_unit_test(odd_meshes_load_with_warnings),
        cmocka_unit_test(names_that_match_nothing_warn),
        cmocka_unit_test(an_old_effect_warns),
        cmocka_unit_test(loops_are_left_out),
        cmocka_unit_test(a_flood_of_particles_is_refused_and_forgotten),
        cmocka_unit_test(a_bad_glow_table_fails_only_the_glow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
