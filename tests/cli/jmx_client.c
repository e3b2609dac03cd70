// What a retail client holds: damaged parts, effects that no resource plays, patches and items.
#include "support/jmx_files.h"
#include "support/jmx_outline.h"
#include "support/pictures.h"
#include "support/pk2_writer.h"
#include "support/program.h"
#include "support/samples.h"

#include <math.h>
#include <unistd.h>

#define MADE "game/Data/res/made/"
#define BLUE "Data/prim/mtrl/made/blue.ddj"
#define GREEN "Data/prim/mtrl/made/green.ddj"

static const char *game_project(void) {
    const char *project = scratch_folder();
    copy_tree(jmx_loose_root(), path_in(project, "game"));
    return project;
}

static void cut_off(const char *path, off_t size) {
    assert_int_equal(truncate(path, size), 0);
}

// The model gets goldens and passes, and both `run` and `lint` give the warning.
static void assert_costs_a_warning(const char *project, const char *model, const char *id,
                                   const char *words) {
    remove_tree(path_in(project, "goldens"));
    expect(0, project, "pegbar run %s --update --size 16 --goldens goldens", model);
    const char *texts[] = {js_line(last_rows(project)),
                           shell(project, "pegbar lint %s --json", model).out};
    expect(0, project, "pegbar run %s --size 16 --goldens goldens", model);
    assert_true(last_count(project, "pass") >= 3);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_contains(texts[i], id);
        assert_contains(texts[i], words);
    }
}

static void an_effect_that_the_game_does_not_play_costs_a_warning(G_GNUC_UNUSED void **state) {
    const char *project = game_project();
    const char *const contents[] = {"", "F8FILE", "JMXVEFF 0000"};
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++) {
        write_text(path_in(project, "game/Particles/made/fire.efp"), contents[i]);
        write_text(path_in(project, "game/Particles/skill/lone.efp"), contents[i]);
        assert_costs_a_warning(project, MADE "particle_torch.bsr", "effect-unsupported",
                               "fire.efp");
        expect(0, project, "pegbar run game/Particles/skill --update --size 16 --goldens lone");
    }
}

static void keys_that_are_not_numbers_cost_a_warning(G_GNUC_UNUSED void **state) {
    // The first bone carries vertices. The second carries none once the arm's mesh is replaced.
    const char *const tracks[][2] = {{"stand.ban", "Spine1"}, {"attack.ban", "R Forearm"}};
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        const char *project = game_project();
        copy_tree(path_in(project, "game/Data/prim/mesh/made/face.bms"),
                  path_in(project, "game/Data/prim/mesh/made/arm_r.bms"));
        const char *clip = path_in(project, "game/Data/prim/ani/made/%s", tracks[i][0]);
        size_t keys = jmx_find(clip, tracks[i][1], strlen(tracks[i][1])) + strlen(tracks[i][1]) + 4;
        for (size_t k = 0; k < 14; k++)
            jmx_patch(clip, keys + 4 * k, &(float){NAN}, sizeof(float));
        g_autofree char *words = g_strdup_printf("%s: bone \\\"%s\\\"", tracks[i][0], tracks[i][1]);
        assert_costs_a_warning(project, MADE "walker.bsr", "key-not-finite", words);
    }
}

static void a_cut_off_clip_costs_its_own_cases(G_GNUC_UNUSED void **state) {
    const char *project = game_project();
    cut_off(path_in(project, "game/Data/prim/ani/made/walk.ban"), 200);
    shell(project, "pegbar run " MADE "walker.bsr --update --size 16");
    json_object *rows = last_rows(project);
    assert_string_equal(cases_with(rows, "error"), "clip/default/1");
    assert_contains(js_text(find_row(rows, "walker", "clip/default/1"), "message"), "walk.ban");
    assert_true(js_is(find_row(rows, "walker", "clip/default/0"), "outcome", "updated"));
    assert_true(js_is(find_row(rows, "walker", "rest"), "outcome", "updated"));
    assert_contains(shell(project, "pegbar lint " MADE "walker.bsr").out, "walk.ban");
}

static void an_unreadable_texture_that_no_mesh_uses_costs_a_warning(G_GNUC_UNUSED void **state) {
    enum { PIXEL_FORMAT = 20 + 80, BY_CODE = 4, HALF_FLOATS = 113 };
    const char *project = game_project();
    const char *cape = path_in(project, "game/" GREEN);
    jmx_patch(cape, PIXEL_FORMAT, (uint32_t[]){BY_CODE, HALF_FLOATS}, 8);
    assert_costs_a_warning(project, MADE "walker.bsr", "file-unreadable", "green.ddj");
}

static void versions_that_the_game_refuses_cost_a_warning(G_GNUC_UNUSED void **state) {
    const char *project = game_project();
    const char *prim = path_in(project, "game/Data/prim");
    copy_tree(path_in(prim, "mesh/made/reed_0109.bms"), path_in(prim, "mesh/made/cube.bms"));
    copy_tree(path_in(prim, "ani/made/sway_0101.ban"), path_in(prim, "ani/made/walk.ban"));
    const char *const files[][2] = {{MADE "old_0107.bsr", "old_0107.bsr: is version 0107"},
                                    {MADE "old_0108.bsr", "old_0108.bsr: is version 0108"},
                                    {MADE "static_box.bsr", "cube.bms: is version 0109"},
                                    {MADE "walker.bsr", "walk.ban: is version 0101"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_costs_a_warning(project, files[i][0], "version-refused", files[i][1]);
}

static peg_image drawn(const char *project, const char *arguments) {
    expect(0, project, "pegbar render %s --size 64 -o drawn.png", arguments);
    return picture_load(path_in(project, "drawn.png"));
}

static bool draw_alike(const char *project, const char *first, const char *second) {
    g_auto(peg_image) a = drawn(project, first);
    g_auto(peg_image) b = drawn(project, second);
    return picture_equals(&a, &b);
}

// The belt, made to replace what is in the walker's torso slot.
static void write_armour(const char *project, const char *name) {
    enum { REPLACES = 1, UPPER_TORSO = 2 };
    g_auto(peg_bytes) belt = {0};
    assert_true(peg_read_file(jmx_path(jmx_loose_root(), "belt"), PEG_MAX_FILE_BYTES, &belt, NULL));
    GByteArray *out = g_byte_array_append(g_byte_array_new(), belt.data, belt.size - 8);
    PUT(out, uint32_t, REPLACES, 1, UPPER_TORSO, 0);
    save_file(out, path_in(project, MADE "%s.bsr", name));
}

static const char *hidden_meshes(const char *path) {
    sample subject = sample_open(path);
    const peg_frame *frame = peg_instance_pose(subject.instance, subject.pose, NULL);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (size_t i = 0; peg_model_drawable(subject.model, i); i++)
        g_string_append(ids,
                        frame->states[i].visible ? "" : peg_model_drawable(subject.model, i)->id);
    sample_close(&subject);
    return kept_text(ids->str);
}

static void armour_hides_what_it_replaces(G_GNUC_UNUSED void **state) {
    const char *project = game_project();
    const char *knight = "game/Data/compound/made/knight.cpd";
    const char *dressed = MADE "walker.bsr --wear res/made/sword.bsr --wear " MADE "belt.bsr";
    assert_string_equal(hidden_meshes(path_in(project, "%s", knight)), "");
    g_auto(peg_image) belted = drawn(project, dressed);
    write_armour(project, "belt");
    assert_string_equal(hidden_meshes(path_in(project, "%s", knight)), "walker:torso");
    g_auto(peg_image) armoured = drawn(project, dressed);
    assert_false(picture_equals(&belted, &armoured));
    assert_true(draw_alike(project, knight, dressed));
}

static void outfits_are_models_of_their_own(G_GNUC_UNUSED void **state) {
    const char *project = game_project();
    write_armour(project, "armour");
    json_object *files = parse_json(
        expect(0, project,
               "pegbar sheet " MADE "walker.bsr --wear 'res/made/*.bsr' --size 24 --json -o s.png")
            .out);
    json_object *cells = js_get(js_at(files, 0), "cells");
    assert_int_equal(js_length(cells), 3);
    assert_string_equal(js_text(js_at(cells, 0), "label"), "walker + armour");

    write_text(path_in(project, "pegbar.yaml"),
               "defaults: {size: 16}\nsuites:\n- models: " MADE "walker.bsr\n"
               "  cases: [rest, {wear: res/made/armour.bsr}]\n");
    expect(0, project, "pegbar run --update");
    copy_tree(path_in(project, "game/" GREEN),
              path_in(project, "game/Data/prim/mtrl/made/lava.ddj"));
    expect(1, project, "pegbar run");
    assert_int_equal(last_count(project, "changed"), 1);
    assert_true(js_is(find_row(last_rows(project), "+armour", "rest"), "outcome", "changed"));
}

static const char *patched_project(void) {
    const char *project = game_project();
    copy_tree(path_in(project, "game"), path_in(project, "edited"));
    copy_tree(path_in(project, "game/" GREEN), path_in(project, "edited/" BLUE));
    copy_tree(path_in(project, "game/" GREEN), path_in(project, "patch/" BLUE));
    return project;
}

static void a_patch_hides_the_clients_files(G_GNUC_UNUSED void **state) {
    const char *project = patched_project();
    const char *edited = "edited/Data/res/made/walker.bsr";
    pk2_pack(path_in(project, "patch"), path_in(project, "patch.pk2"));
    copy_tree(path_in(project, "game/" BLUE), path_in(project, "undo/" BLUE));
    assert_false(draw_alike(project, edited, MADE "walker.bsr"));
    assert_true(draw_alike(project, edited, MADE "walker.bsr --patch patch"));
    assert_true(draw_alike(project, edited, MADE "walker.bsr --patch patch.pk2"));
    assert_true(draw_alike(project, edited, MADE "walker.bsr --patch undo --patch patch"));
    assert_false(draw_alike(project, edited, MADE "walker.bsr --patch patch --patch undo"));

    copy_tree(path_in(project, MADE "walker.bsr"), path_in(project, "patch/Data/res/own.bsr"));
    assert_true(draw_alike(project, edited, "patch/Data/res/own.bsr --root game"));
}

static void a_suite_may_name_a_patch(G_GNUC_UNUSED void **state) {
    const char *project = patched_project();
    const char *manifest = path_in(project, "pegbar.yaml");
    write_text(manifest, "suites: [{models: " MADE "walker.bsr, size: 16, cases: [rest]}]\n");
    expect(0, project, "pegbar run --update");
    edit_text(manifest, "size:", "patch: patch, size:");
    assert_contains(expect(1, project, "pegbar run").out, "blue.ddj");
}

static void the_diff_of_a_patch_takes_only_the_models_that_it_touches(G_GNUC_UNUSED void **state) {
    const char *project = patched_project();
    expect(1, project, "pegbar diff game edited --size 16");
    const char *changed = cases_with(last_rows(project), "changed");
    size_t all = js_count(last_summary(project), "models");
    assert_contains(expect(1, project, "pegbar diff game --patch patch --size 16").out, "blue.ddj");
    assert_string_equal(cases_with(last_rows(project), "changed"), changed);
    assert_in_range(js_count(last_summary(project), "models"), 2, all - 1);
    assert_null(strstr(js_line(last_rows(project)), "waterfall"));
}

static void only_effects_that_no_resource_plays_are_found(G_GNUC_UNUSED void **state) {
    const char *project = game_project();
    copy_tree(path_in(project, "game/Particles/made/fire.efp"),
              path_in(project, "game/Particles/skill/x.efp"));
    expect(0, project, "pegbar run game --update --size 16 --filter '*.efp'");
    assert_string_equal(cases_with(last_rows(project), "updated"),
                        "clip/default/0 interface lifetime textures");
    assert_int_equal(js_count(find_row(last_rows(project), "skill/x.efp", "lifetime"), "frames"),
                     8);

    copy_tree(path_in(project, "game"), path_in(project, "new"));
    cut_off(path_in(project, "new/Particles/skill/x.efp"), 100);
    assert_contains(expect(1, project, "pegbar diff game new --size 16 --filter '*.efp'").out,
                    "x.efp");
}

static void a_removed_marker_is_a_change(G_GNUC_UNUSED void **state) {
    const char *project = game_project();
    copy_tree(path_in(project, "game"), path_in(project, "new"));
    // The last two mods go: the end of the palette moves up to where they began.
    const char *markers = path_in(project, "new/Data/res/made/markers.bsr");
    size_t start = jmx_find_mod(markers, 0x70000, 0);
    jmx_patch_u32(markers, jmx_find_mod(markers, 0x60001, 0) - 4, 2);
    jmx_patch_u32(markers, start, 0);
    cut_off(markers, (off_t)start + 4);
    expect(1, project, "pegbar diff game new --size 16 --filter '*markers*'");
    assert_contains(js_line(last_rows(project)), "DyVertex");
    assert_contains(js_line(last_rows(project)), "ProgEquipPow");
}

static size_t count_covered(const peg_image *image) {
    size_t count = 0;
    for (int i = 0; i < image->width * image->height; i++)
        count += memcmp(image->pixels + 4 * i, image->pixels, 4) != 0;
    return count;
}

static void effects_draw_alone_and_in_crowds(G_GNUC_UNUSED void **state) {
    const uint32_t counts[] = {1, 174};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        const char *project = game_project();
        const char *root = path_in(project, "game");
        outline_resource(
            root, (resource_outline){.mods = 1, .mod = OUTLINE_PARTICLE, .entries = counts[i]});
        for (uint32_t k = 0; k < counts[i]; k++)
            copy_tree(path_in(root, "Particles/made/fire.efp"),
                      path_in(root, "Particles/%u.efp", k));
        g_auto(peg_image) held = drawn(project, "game/Data/a.bsr --background '#808080'");
        assert_true(count_covered(&held) > 100);
        g_auto(peg_image) lone = drawn(project, "game/Particles/0.efp");
        assert_int_equal(picture_equals(&held, &lone), counts[i] == 1);
    }
}

static void meshes_and_textures_can_be_named(G_GNUC_UNUSED void **state) {
    const char *project = game_project();
    const char *mesh = "game/Data/prim/mesh/made/ball.bms";
    g_auto(peg_image) ball = drawn(project, mesh);
    assert_true(count_covered(&ball) > 1000);
    assert_contains(expect(0, project, "pegbar inspect %s", mesh).out, "ball");
    assert_contains(expect(0, project, "pegbar inspect game/" GREEN).out, "64");
    expect(0, project, "pegbar render game/" GREEN " -o green.png");
    g_auto(peg_image) written = picture_load(path_in(project, "green.png"));
    g_auto(peg_image) stored = picture_load(path_in(project, "game/" GREEN));
    assert_true(picture_equals(&written, &stored));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_that_the_game_does_not_play_costs_a_warning),
        cmocka_unit_test(keys_that_are_not_numbers_cost_a_warning),
        cmocka_unit_test(a_cut_off_clip_costs_its_own_cases),
        cmocka_unit_test(an_unreadable_texture_that_no_mesh_uses_costs_a_warning),
        cmocka_unit_test(versions_that_the_game_refuses_cost_a_warning),
        cmocka_unit_test(armour_hides_what_it_replaces),
        cmocka_unit_test(outfits_are_models_of_their_own),
        cmocka_unit_test(a_patch_hides_the_clients_files),
        cmocka_unit_test(a_suite_may_name_a_patch),
        cmocka_unit_test(the_diff_of_a_patch_takes_only_the_models_that_it_touches),
        cmocka_unit_test(only_effects_that_no_resource_plays_are_found),
        cmocka_unit_test(a_removed_marker_is_a_change),
        cmocka_unit_test(effects_draw_alone_and_in_crowds),
        cmocka_unit_test(meshes_and_textures_can_be_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
