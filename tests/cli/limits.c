// The limits on sizes, text files, manifests, playback and stored files.
#include "support/animated_model.h"
#include "support/refusal.h"

#define PUPPET "lib/puppet/puppet.model3.json"
#define RUN "run --jobs 1"

static void patch(const char *path, long offset, const void *bytes, size_t size) {
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    assert_int_equal(fseek(file, offset, SEEK_SET), 0);
    assert_int_equal(fwrite(bytes, size, 1, file), 1);
    fclose(file);
}

static void texture_sides(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    const char *texture = path_in(folder, "lib/puppet/puppet.png");
    patch(texture, 16, (uint8_t[]){0, 0, 0x40, 1}, 4);
    expect_limit(folder, "render " PUPPET " -o a.png", "16384 pixels a side");
    const uint8_t webp[30] = "RIFF\x16\0\0\0WEBPVP8X\x0A\0\0\0\0\0\0\0\0\x40";
    write_bytes(texture, webp, sizeof webp);
    expect_limit(folder, "render " PUPPET " -o a.png", "16384 pixels a side");

    copy_tree(source_path("cases/jmx/Data"), path_in(folder, "Data"));
    patch(path_in(folder, "Data/prim/mtrl/made/steel.ddj"), 32, &(uint32_t){16385}, 4);
    expect_limit(folder, "render Data/res/made/sword.bsr -o a.png", "16384");
}

static void frame_sides(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    expect_limit(folder, "render " PUPPET " -o a.png --size 8193", "8192");
    expect_limit(folder, RUN " lib --size 1x8193", "8192");
    write_text(path_in(folder, "pegbar.yaml"), "suites: [{models: [lib], size: 8193}]");
    expect_limit(folder, RUN, "8192");
}

static void file_sizes(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *file;
        size_t limit;
        const char *words;
    } files[] = {
        {"lib/puppet/puppet.moc3", PEG_MAX_FILE_BYTES, "512 MiB"},
        {"lib/puppet/puppet.png", PEG_MAX_FILE_BYTES, "512 MiB"},
        {PUPPET, PEG_MAX_TEXT_BYTES, "64 MiB"},
        {"lib/puppet/motions/idle.motion3.json", PEG_MAX_TEXT_BYTES, "64 MiB"},
        {"pegbar.yaml", PEG_MAX_TEXT_BYTES, "64 MiB"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *folder = puppet_project();
        write_text(path_in(folder, "pegbar.yaml"),
                   "suites: [{models: [lib], cases: [motion: '*']}]");
        extend_file(path_in(folder, "%s", files[i].file), files[i].limit + 1);
        expect_limit(folder, RUN, files[i].words);
    }
}

static const char *nested(size_t levels) {
    g_autofree char *opening = g_strnfill(levels, '[');
    g_autofree char *closing = g_strnfill(levels, ']');
    g_autofree char *text = g_strconcat(opening, "0", closing, NULL);
    return kept_text(text);
}

static void json_shapes(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    const char *references = "'FileReferences': {'Moc': 'lib/puppet/puppet.moc3'}";
    write_json(folder, "a.model3.json", "{%s, 'x': %s}", references, nested(63));
    expect(0, folder, "pegbar inspect a.model3.json");
    write_json(folder, "a.model3.json", "{%s, 'x': %s}", references, nested(64));
    expect_limit(folder, "inspect a.model3.json", "64 levels");
    write_json(folder, "a.model3.json", "{'x': [%s]}", repeated("{}", 250000));
    expect_limit(folder, "inspect a.model3.json", "250000 objects");
    write_json(folder, "a.model3.json", "{'x': [%s]}", repeated(repeated("0", 2001), 2000));
    expect_limit(folder, "inspect a.model3.json", "4000000 values");
}

static void yaml_shapes(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    write_json(folder, "pegbar.yaml", "suites: %s", nested(64));
    expect_limit(folder, RUN, "64 levels");
    write_json(folder, "pegbar.yaml", "suites: %s", nested(1000000));
    expect_limit(folder, RUN, "64 levels");
    g_autoptr(GString) deep = g_string_new("a0: &a0 [x]\n");
    g_autoptr(GString) wide = g_string_new(deep->str);
    for (int i = 1; i < 70; i++) {
        g_string_append_printf(deep, "a%d: &a%d [*a%d]\n", i, i, i - 1);
        g_string_append_printf(wide, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    }
    write_text(path_in(folder, "pegbar.yaml"), deep->str);
    expect_limit(folder, RUN, "64 levels");
    write_text(path_in(folder, "pegbar.yaml"), wide->str);
    expect_limit(folder, RUN, "64 MiB");
}

static void frames_in_a_case(G_GNUC_UNUSED void **state) {
    static const char *const cases[] = {
        "{random: 100001}",
        "{sweep: ParamAngleX, steps: 100001}",
        "{grid: {ParamAngleX: 1000, ParamAngleY: 101}}",
        "{motion: idle, frames: 100001}",
        "{motion: idle, fps: 1e6}",
    };
    const char *folder = puppet_project();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_json(folder, "pegbar.yaml", "suites: [{models: [lib], cases: [%s]}]", cases[i]);
        expect_limit(folder, RUN, "100000");
    }
    assert_contains(expect(2, folder, "pegbar dump " PUPPET " -o dump --frames 100001").err,
                    "--frames takes a whole number from 1 to 100000");
    write_json(folder, "poses.json", "[%s]", repeated("{}", 100001));
    expect_limit(folder, "dump " PUPPET " -o dump --poses poses.json", "100000");
}

static void cases_that_globs_multiply(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    g_autofree char *clips =
        g_strdup_printf("'Motions': [%s], 'Expressions': [%s]", repeated("'#.motion3.json'", 2000),
                        repeated("{'File': '#.exp3.json'}", 2000));
    animated_model_write(folder, "a", clips);
    write_text(path_in(folder, "pegbar.yaml"),
               "suites: [{models: [.], cases: [{motion: '*', expression: '*'}]}]");
    expect_limit(folder, RUN, "20000 cases");
    write_json(folder, "pegbar.yaml", "suites: [{models: [.], cases: [%s]}]",
               repeated("{name: a#, sweep: '*'}", 4001));
    expect_limit(folder, "list", "20000 cases");
}

static void what_a_model3_lists(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    g_autofree char *many = g_strdup_printf("'Motions': [%s]", repeated("'rig.moc3'", 10001));
    animated_model_write(folder, "a", many);
    expect_limit(folder, "inspect a.model3.json", "10000 files");
    write_json(folder, "a.model3.json", "{'FileReferences': {'Moc': '%s'}}", repeated("a", 2049));
    expect_limit(folder, "inspect a.model3.json", "4096 bytes");
    animated_model_write(folder, "a", "'Pose': 'a.pose3.json'");
    write_json(folder, "a.pose3.json", "{'Groups': [[%s]]}", repeated("{'Id': 'Left'}", 65537));
    expect_limit(folder, "inspect a.model3.json", "65536 entries");
}

static void playback(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    const char *play = "dump a.model3.json -o dump --motion a.motion3.json";
    animated_model_write(folder, "a", "'Physics': 'a.physics3.json'");
    write_json(folder, "a.physics3.json", "{'Meta': {'Fps': 1001}, 'PhysicsSettings': []}");
    write_json(folder, "a.motion3.json", "{'Meta': {'Duration': 3000}, 'Curves': []}");
    expect_limit(folder, play, "Fps: 1001");
    write_json(folder, "a.physics3.json",
               "{'Meta': {'Fps': 1000}, 'PhysicsSettings': [{'Vertices': [%s]}]}",
               repeated("{}", 1000));
    expect_limit(folder, play, "work in a case");

    animated_model_write(folder, "a", "");
    write_json(folder, "a.motion3.json", "{'Meta': {'Duration': 1e9}, 'Curves': []}");
    expect_limit(folder, play, "100000 in a case");
    write_json(folder, "a.motion3.json", "{'Meta': {'Duration': 3000}, 'Curves': [%s]}",
               repeated("{'Target': 'Parameter', 'Id': 'A#', 'Segments': [0, 0, 0, 1, 1]}", 3000));
    expect_limit(folder, play, "work in a case");
}

static void stored_files(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    write_text(path_in(folder, "pegbar.yaml"), "suites: [{models: [lib], cases: [interface]}]");
    expect(0, folder, "pegbar run --update");
    g_autofree char *found = g_strdup(expect(0, folder, "find goldens -name index.json").out);
    const char *index = g_strchomp(found);
    extend_file(path_in(folder, "%s", index), PEG_MAX_TEXT_BYTES + 1);
    expect_limit(folder, RUN, "64 MiB");
    write_json(folder, index, "{'x': %s}", nested(64));
    expect_limit(folder, RUN, "64 levels");
    write_json(folder, index, "{'x': [%s]}", repeated("{}", 600000));
    expect_limit(folder, RUN, "values");
    extend_file(path_in(folder, "pegbar-out/results.jsonl"), (size_t)2 << 30);
    expect_limit(folder, "accept", "64 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texture_sides),
        cmocka_unit_test(frame_sides),
        cmocka_unit_test(file_sizes),
        cmocka_unit_test(json_shapes),
        cmocka_unit_test(yaml_shapes),
        cmocka_unit_test(frames_in_a_case),
        cmocka_unit_test(cases_that_globs_multiply),
        cmocka_unit_test(what_a_model3_lists),
        cmocka_unit_test(playback),
        cmocka_unit_test(stored_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
