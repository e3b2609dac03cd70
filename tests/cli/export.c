// render, dump and inspect, and the command line itself.
#include "support/npy.h"
#include "support/pictures.h"
#include "support/program.h"
#include "support/puppet/puppet.h"

#define PUPPET "lib/puppet/puppet.model3.json"

static void every_command_has_help_with_an_example(G_GNUC_UNUSED void **state) {
    const char *names =
        expect(0, ".", "pegbar --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'").out;
    g_auto(GStrv) commands = g_strsplit(names, "\n", -1);
    assert_true(g_strv_length(commands) > 8);
    for (size_t i = 0; *commands[i]; i++) {
        assert_contains(expect(0, ".", "pegbar %s --help", commands[i]).out, "Example:\n");
        assert_contains(expect(2, ".", "pegbar %s --nonsense", commands[i]).err, "--help");
    }
    assert_contains(expect(2, ".", "pegbar rnu").err, "pegbar run");
    assert_contains(expect(0, ".", "pegbar --version").out, peg_version());
}

static void wrong_usage_says_what_to_do(G_GNUC_UNUSED void **state) {
    static const char *const mistakes[][2] = {
        {"render " PUPPET, "-o PATH"},
        {"render -o a.png", "usage"},
        {"render absent.model3.json -o a.png", "no such file"},
        {"render lib/puppet/puppet.moc3 -o a.png", ".model3.json"},
        {"render " PUPPET " -o a.png --set ParamAngleXX=1", "it has \"ParamAngleX\""},
        {"render " PUPPET " -o a.png --set ParamAngleX", "ID=VALUE"},
        {"render " PUPPET " -o a.png --set ParamAngleX=nan", "number"},
        {"render " PUPPET " -o a.png --motion dance", "it has idle"},
        {"render " PUPPET " -o a.png --motion idle", "name a folder or a .webp"},
        {"render " PUPPET " -o a.gif", "PNG and WebP"},
        {"render " PUPPET " -o lib/puppet/puppet.png", "the model's own files"},
        {"sheet lib -o lib/../lib/puppet/puppet.png", "the model's own files"},
        {"render " PUPPET " -o a.png --background red", "#RRGGBB"},
        {"render " PUPPET " -o a.png --time 5", "no \"time\""},
        {"render " PUPPET " -o /proc/none/a.png --size 8", "cannot be written"},
        {"dump " PUPPET, "--out"},
        {"run lib --shard 2/2", "I/N"},
        {"run lib --memory lots", "512M"},
        {"run lib --jobs 0", "--jobs"},
        {"run lib --renderer vulkan", "native or osmesa"},
        {"accept", "holds no results"},
        {"accept --cause paint", "texture"},
        {"inspect " PUPPET " >/dev/full", "standard output"},
    };
    const char *project = puppet_project();
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++)
        assert_contains(expect(2, project, "pegbar %s", mistakes[i][0]).err, mistakes[i][1]);
}

static void render_draws_what_the_goldens_hold(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    expect(0, project,
           "pegbar render " PUPPET " --size 256 -o a.png && cmp a.png '%s'/*/rest.0.native.*",
           source_path("goldens/puppet"));
    expect(0, project,
           "pegbar render lib --size 256 --expression happy --no-physics --background '#808080' -o "
           "a.png && "
           "cmp a.png '%s'/*/expression_happy.0.native.*",
           source_path("goldens/puppet"));
}

static void a_motion_is_the_same_on_any_threads_and_by_any_name(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    expect(0, project,
           "pegbar render " PUPPET " --size 48x32 --motion Idle/0 --frames 5 --fps 4 -j 1 -o one");
    expect(0, project,
           "pegbar render " PUPPET " --size 48x32 --motion lib/puppet/motions/idle.motion3.json "
           "--frames 5 --fps 4 -j3 -o three");
    assert_string_equal(expect(0, project, "ls one | paste -sd' '").out,
                        "0000.png 0001.png 0002.png 0003.png 0004.png\n");
    expect(0, project, "diff -r one three && ! cmp -s one/0000.png one/0004.png");
    expect(0, project,
           "pegbar render " PUPPET
           " --size 48 --motion idle --frames 5 --fps 4 --renderer osmesa -o a.webp");
    assert_string_equal(expect(0, project, "grep -ao ANMF a.webp | wc -l").out, "5\n");
}

static void jmx_options_each_change_the_picture(G_GNUC_UNUSED void **state) {
    static const char *const options[][2] = {{"walker", "--action 1 --time 270"},
                                             {"walker", "--skin 1"},
                                             {"walker", "--camera 90,10"},
                                             {"walker", "--camera 0,0,0,5,0,4"},
                                             {"sword", "--glow 1:7"}};
    const char *project = scratch_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        const char *model = source_path("cases/jmx/Data/res/made/%s.bsr", options[i][0]);
        expect(0, project,
               "pegbar render '%s' --size 64 -o plain.png && pegbar render '%s' --size 64 -o "
               "other.png %s",
               model, model, options[i][1]);
        expect(1, project, "cmp plain.png other.png");
    }
    const char *cape = source_path("cases/jmx/Data/res/made/cloth_cape.bsr");
    expect(1, project,
           "pegbar dump '%s' --time 0,600 --out on && pegbar dump '%s' --time 0,600 --no-cloth "
           "--out off && "
           "cmp on/vertices.npy off/vertices.npy",
           cape, cape);
    g_auto(npy_array) vertices = npy_read(path_in(project, "on/vertices.npy"));
    assert_true(vertices.shape[0] == 2 && vertices.shape[2] == 3);
}

// With the index of some traces, `allowed` is a part of each parameter's range.
static void assert_close(const char *path, const char *reference, double allowed,
                         const json_object *index) {
    g_auto(npy_array) actual = npy_read(path);
    g_auto(npy_array) expected = npy_read(reference);
    assert_memory_equal(actual.shape, expected.shape, sizeof actual.shape);
    for (size_t i = 0; i < actual.count; i++) {
        json_object *least = js_at(js_get(index, "minimum"), i % actual.shape[1]);
        json_object *most = js_at(js_get(index, "maximum"), i % actual.shape[1]);
        double range = most ? json_object_get_double(most) - json_object_get_double(least) : 1;
        assert_float_equal(actual.values[i], expected.values[i], (float)(allowed * range));
    }
}

static void dump_writes_the_layouts_of_the_references(G_GNUC_UNUSED void **state) {
    static const char *const arrays[] = {"vertices", "drawables", "defined", "offscreens"};
    const char *project = scratch_folder();
    expect(0, project, "pegbar dump '%s' --poses '%s' --out d", shared_path("corpus/live2d/Ren"),
           shared_path("reference/live2d/Ren/poses.json"));
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        assert_close(path_in(project, "d/%s.npy", arrays[i]),
                     shared_path("reference/live2d/Ren/%s.npy", arrays[i]), 1e-5, NULL);

    const json_object *index =
        parse_json(read_text(shared_path("reference/live2d/Hiyori/traces/index.json")));
    const json_object *traces = js_get(index, "traces");
    const json_object *trace = NULL;
    for (size_t i = 0; !trace || !js_is(trace, "file", "motion0-full.npy"); i++)
        assert_non_null(trace = js_at(traces, i));
    const json_object *start = js_at(js_get(trace, "start"), 0);
    expect(0, project, "pegbar dump '%s' --motion %s/%zu --frames %zu --out m",
           shared_path("corpus/live2d/Hiyori"), js_text(start, "group"), js_count(start, "index"),
           js_count(trace, "frames"));
    assert_close(path_in(project, "m/parameters.npy"),
                 shared_path("reference/live2d/Hiyori/traces/motion0-full.npy"), 1e-4, index);
}

static void inspect_shows_ids_with_their_names(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const json_object *first = js_at(
        js_get(parse_json(expect(0, project, "pegbar inspect --json " PUPPET).out), "parameters"),
        0);
    assert_true(*js_text(first, "id") && *js_text(first, "name"));
    expect(0, project, "pegbar inspect " PUPPET " | grep '^%s  *%s '", js_text(first, "id"),
           js_text(first, "name"));
    expect(0, project, "pegbar inspect lib/puppet/puppet.moc3 | grep ParamAngleX");
    expect(0, project, "pegbar inspect '%s' | grep -i TexAni",
           source_path("cases/jmx/Data/res/made/waterfall.bsr"));
}

static void frames_left_from_a_longer_render_are_pointed_out(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const char *render = "pegbar render " PUPPET " --size 8 --motion idle --frames %d -o film";
    assert_null(strstr(expect(0, project, render, 3).err, "left from before"));
    assert_contains(expect(0, project, render, 2).err, "film/0002.png");
}

static void a_jmx_model_plays_what_was_asked_or_says_why_not(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(source_path("cases/jmx"), path_in(project, "game"));
    const char *walker = "pegbar render game/Data/res/made/walker.bsr --size 16 %s";
    assert_contains(expect(0, project, walker, "--action 1 --fps 10 -o one").err, "10 frames");
    expect(0, project, walker, "--motion default/1 --fps 10 -o two && diff -r one two");
    assert_contains(expect(2, project, walker, "--time 900000 -o a.png").err, "outside the limits");
    expect(0, project, "rm game/Data/prim/mtrl/itemoption/* game/Data/prim/mesh/made/hair.bms");
    assert_contains(expect(2, project, walker, "--glow 1:3 -o a.png").err,
                    "is not in Data; add it");
    assert_contains(expect(0, project, walker, "-o a.png").err, "hair.bms");
}

static void a_flame_shows_in_a_transparent_picture(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const char *torch = source_path("cases/jmx/Data/res/made/particle_torch.bsr");
    assert_string_equal(expect(0, project, "pegbar render '%s' -o lit.png", torch).err,
                        "Wrote 1 frame to lit.png\n");
    expect(0, project, "pegbar render '%s' --background transparent -o plain.png", torch);
    g_auto(peg_image) lit = picture_load(path_in(project, "lit.png"));
    g_auto(peg_image) plain = picture_load(path_in(project, "plain.png"));
    assert_in_range(picture_compare(&lit, &plain).over_16, 100, 512 * 512 / 2);
}

static void light_that_a_flat_picture_loses_is_pointed_out(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    assert_string_equal(expect(0, project, "pegbar render " PUPPET " -o a.png").err,
                        "Wrote 1 frame to a.png\n");
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_add_mesh(rig, &(moc_mesh){"Glow", .box = {-0.5F, -0.5F, 0.5F, 0.5F}, .uv_box = {0, 0, 1, 1},
                                  .flags = MOC_ADDITIVE | MOC_DOUBLE_SIDED});
    moc_rig_save(rig, path_in(project, "lib/puppet/puppet.moc3"));
    assert_contains(expect(0, project, "pegbar render " PUPPET " -o a.png").err, "--background");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(wrong_usage_says_what_to_do),
        cmocka_unit_test(render_draws_what_the_goldens_hold),
        cmocka_unit_test(a_motion_is_the_same_on_any_threads_and_by_any_name),
        cmocka_unit_test(jmx_options_each_change_the_picture),
        cmocka_unit_test(dump_writes_the_layouts_of_the_references),
        cmocka_unit_test(inspect_shows_ids_with_their_names),
        cmocka_unit_test(frames_left_from_a_longer_render_are_pointed_out),
        cmocka_unit_test(a_flame_shows_in_a_transparent_picture),
        cmocka_unit_test(light_that_a_flat_picture_loses_is_pointed_out),
        cmocka_unit_test(a_jmx_model_plays_what_was_asked_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
