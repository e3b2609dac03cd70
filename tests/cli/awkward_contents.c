// Files as editors and exporters really save them.
#include "common/files.h"
#include "common/output.h"
#include "support/animated_model.h"
#include "support/moc_writer.h"
#include "support/untidy.h"

#include <math.h>
#include <png.h>
#include <webp/encode.h>

static peg_image read_image(const char *path) {
    peg_error error;
    g_auto(peg_bytes) file = {0};
    peg_image image;
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error) &&
                  peg_image_decode(&file, path, &image, &error),
              error);
    return image;
}

static void save_as_windows_does(const char *path) {
    g_autoptr(GString) text = g_string_new(read_text(path));
    g_string_replace(text, "\n", "\r\n", 0);
    write_text(path, g_string_prepend(text, "\xEF\xBB\xBF")->str);
}

static void json_dialects_are_the_same(G_GNUC_UNUSED void **state) {
    static const char *const files[] = {"puppet.model3.json",        "puppet.physics3.json",
                                        "puppet.pose3.json",         "puppet.cdi3.json",
                                        "motions/idle.motion3.json", "expressions/happy.exp3.json"};
    const char *project = project_with_goldens();
    edit_text(path_in(project, PUPPET_MODEL), "\"puppet.png\"", "\"\\u0070uppet.png\",");
    edit_text(path_in(project, PUPPET_MOTION), "0.400, 24,", "4e-1, 2.4E+1,");
    edit_text(path_in(project, PUPPET_MOTION), "\"TotalUserDataSize\": 5",
              "\"TotalUserDataSize\": 5,");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        save_as_windows_does(path_in(project, "lib/puppet/%s", files[i]));
    assert_same_as_tidy(project, NULL);
}

static void a_missing_comma_is_placed(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    edit_text(path_in(project, PUPPET_MOTION), "\"Fps\": 30,", "\"Fps\": 30");
    assert_contains(assert_errors(project, "motion/idle"), "idle.motion3.json: line 6, column 5");
}

static void blanks_are_absent(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: [.], size: 8}]");
    write_json(project, "a.motion3.json", "{'Meta': {'Duration': 0.1}}");
    animated_model_write(project, "a", "'Motions': {'': [{'File': 'a.motion3.json'}]}");
    expect(0, project, "pegbar run --update");
    write_json(project, "a.motion3.json", "{'Meta': {'Duration': 0.1}, 'Curves': null}");
    animated_model_write(project, "a",
                         "'Pose': null, 'Physics': '', 'Expressions': null, "
                         "'Motions': ['a.motion3.json']");
    expect(0, project, "pegbar run --fail-on subpixel");
    assert_contains(cases_with(last_rows(project), "pass"), "motion/a");
}

static void wrong_counts_only_warn(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    edit_text(path_in(project, PUPPET_MOTION), "\"CurveCount\": 15", "\"CurveCount\": 2");
    edit_text(path_in(project, PUPPET_MOTION), "\"TotalPointCount\": 273",
              "\"TotalPointCount\": 4000000000");
    assert_same_as_tidy(project, "meta-count");
}

static void a_curve_that_is_passed_over_is_mentioned(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    edit_text(path_in(project, PUPPET_MOTION), "\"Parameter\"", "\"parameter\"");
    assert_contains(expect(0, project, "pegbar dump lib --motion idle --frames 2 -o dump").err,
                    "motion-unknown-target");
}

static void an_unused_texture_is_never_decoded(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    write_text(path_in(project, "lib/puppet/spare.png"), "no picture");
    edit_text(path_in(project, PUPPET_MODEL), "\"puppet.png\"", "\"puppet.png\", \"spare.png\"");
    assert_same_as_tidy(project, "unused-texture");
}

static void webp_and_palettes_draw_the_same(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    const char *path = path_in(project, PUPPET_TEXTURE);
    g_auto(peg_image) image = read_image(path);
    uint8_t *webp = NULL;
    size_t size =
        WebPEncodeLosslessRGBA(image.pixels, image.width, image.height, 4 * image.width, &webp);
    write_bytes(path, webp, size);
    WebPFree(webp);
    assert_same_as_tidy(project, NULL);

    // Each pixel gets an entry of its own.
    uint8_t entries[256];
    assert_int_equal(image.width * image.height, sizeof entries);
    for (size_t i = 0; i < sizeof entries; i++)
        entries[i] = (uint8_t)i;
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)image.width,
                        .height = (png_uint_32)image.height,
                        .format = PNG_FORMAT_RGBA_COLORMAP,
                        .colormap_entries = sizeof entries};
    assert_true(png_image_write_to_file(&header, path, 0, entries, 0, image.pixels));
    assert_same_as_tidy(project, NULL);
}

// Red in its first half, and blue in the other.
static void write_halves(const char *path, int width, int height) {
    g_auto(peg_image) image = {0};
    assert_true(peg_image_create(width, height, &image, NULL));
    for (int i = 0; i < width * height; i++) {
        image.pixels[4 * i + (i % width < width / 2 ? 0 : 2)] = 255;
        image.pixels[4 * i + 3] = 255;
    }
    assert_true(output_write_png(path, &image, NULL));
}

static void assert_colour(const peg_image *image, int x, int y, const uint8_t expected[4]) {
    assert_memory_equal(image->pixels + 4 * (y * image->width + x), expected, 4);
}

static void any_sides_are_drawn(G_GNUC_UNUSED void **state) {
    static const int sides[][2] = {{8192, 3}, {37, 101}, {64, 1}};
    const char *project = scratch_folder();
    animated_model_write(project, "a", "");
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_mesh(rig, &(moc_mesh){"Mesh", .box = {-1, -1, 1, 1}, .uv_box = {0, 0, 1, 1}});
    moc_rig_save(rig, path_in(project, "rig.moc3"));
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        write_halves(path_in(project, "texture.png"), sides[i][0], sides[i][1]);
        expect(0, project, "pegbar render a.model3.json -o a.png --size 64");
        g_auto(peg_image) drawn = read_image(path_in(project, "a.png"));
        assert_colour(&drawn, 16, 32, (uint8_t[]){255, 0, 0, 255});
        assert_colour(&drawn, 48, 32, (uint8_t[]){0, 0, 255, 255});
    }
}

// Each of 40 columns shows through a mask of its own, which covers its upper half.
static void many_mask_groups_are_drawn(G_GNUC_UNUSED void **state) {
    enum { COLUMNS = 40 };
    const char *project = scratch_folder();
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: [.], size: 8}]");
    animated_model_write(project, "a", "");
    write_halves(path_in(project, "texture.png"), 1, 1);
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    for (int i = 0; i < COLUMNS; i++) {
        float left = 2.0F * (float)i / COLUMNS - 1, right = left + 2.0F / COLUMNS;
        const char *mask = arena_printf(&rig->memory, "Mask%d", i);
        moc_add_mesh(rig, &(moc_mesh){mask, .box = {left, -1, right, 0}})->forms[0].opacity = 0;
        moc_add_mesh(rig, &(moc_mesh){arena_printf(&rig->memory, "Mesh%d", i),
                                      .box = {-1, -1, 1, 1}, .masks = {mask}});
    }
    moc_rig_save(rig, path_in(project, "rig.moc3"));
    assert_warned(project, "many-mask-groups");
    expect(0, project, "pegbar render a.model3.json -o a.png --size %d", COLUMNS);
    g_auto(peg_image) drawn = read_image(path_in(project, "a.png"));
    for (int x = 0; x < COLUMNS; x++) {
        assert_colour(&drawn, x, 10, (uint8_t[]){0, 0, 255, 255});
        assert_colour(&drawn, x, 30, (uint8_t[]){0, 0, 0, 0});
    }
}

static void an_odd_mesh_loads_with_a_warning(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(source_path("cases/jmx/Data"), path_in(project, "Data"));
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: [Data/res/made/sword.bsr], size: 16, cases: [rest]}]");
    const char *path = path_in(project, "Data/prim/mesh/made/sword.bms");
    g_auto(peg_bytes) mesh = {0};
    assert_true(peg_read_file(path, PEG_MAX_FILE_BYTES, &mesh, NULL));
    enum { FIRST_OFFSET_AT = 12, FIRST_UV_AT = 4 + 24 };
    uint32_t vertices_at = 0;
    memcpy(&vertices_at, mesh.data + FIRST_OFFSET_AT, sizeof vertices_at);
    memcpy(mesh.data + vertices_at + FIRST_UV_AT, &(float){NAN}, sizeof(float));
    write_bytes(path, mesh.data, mesh.size + 1);
    expect(0, project, "pegbar run --update && pegbar run");
    assert_contains(assert_warned(project, "spare-bytes"), "sword.bms");
    assert_contains(assert_warned(project, "uv-not-finite"), "sword.bms");
}

static void manifests_as_people_type_them(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    const char *manifest = path_in(project, "pegbar.yaml");
    edit_text(manifest, "ParamAngleX: 30", "ParamAngleX: \"30\"");
    save_as_windows_does(manifest);
    assert_same_as_tidy(project, NULL);
    edit_text(manifest, "size: 32", "background: #808080");
    assert_contains(expect(2, project, "pegbar run").err, "quot");
    edit_text(manifest, "defaults:", "goldens:\u00A0goldens\r\ndefaults:");
    assert_contains(expect(2, project, "pegbar run").err, "non-breaking spaces");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_dialects_are_the_same),
        cmocka_unit_test(a_missing_comma_is_placed),
        cmocka_unit_test(blanks_are_absent),
        cmocka_unit_test(wrong_counts_only_warn),
        cmocka_unit_test(a_curve_that_is_passed_over_is_mentioned),
        cmocka_unit_test(an_unused_texture_is_never_decoded),
        cmocka_unit_test(webp_and_palettes_draw_the_same),
        cmocka_unit_test(any_sides_are_drawn),
        cmocka_unit_test(many_mask_groups_are_drawn),
        cmocka_unit_test(an_odd_mesh_loads_with_a_warning),
        cmocka_unit_test(manifests_as_people_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
