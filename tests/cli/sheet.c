// `pegbar sheet`, judged by the pixels of the cells that --json points to.
#include "common/files.h"
#include "common/output.h"
#include "support/moc_writer.h"
#include "support/program.h"

enum { TEXTURE_SIDE = 256, PATCH_START = 32, PATCH_SIDE = 32 };

// A large mesh that is transparent but for a small square off its centre. "X" and "Y" move it right
// and up by the square's size.
static void write_card(const char *folder, const char *name, int flags, const uint8_t colour[4]) {
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_parameter(rig, &(moc_parameter){"X", -1, 1, .rest = 0});
    moc_add_parameter(rig, &(moc_parameter){"Y", -1, 1, .rest = 0});
    moc_node *mesh = moc_add_mesh(
        rig, &(moc_mesh){"Card", .axes = {{"X", MOC_FLOATS(-1, 1)}, {"Y", MOC_FLOATS(-1, 1)}},
                         .flags = flags | MOC_DOUBLE_SIDED});
    for (moc_form *form = mesh->forms; form < mesh->forms + mesh->form_count; form++) {
        for (size_t i = 0; i < mesh->point_count; i++) {
            form->points[i][0] += form->at[0] * PATCH_SIDE / TEXTURE_SIDE;
            form->points[i][1] -= form->at[1] * PATCH_SIDE / TEXTURE_SIDE;
        }
    }
    moc_rig_save(rig, path_in(folder, "card.moc3"));
    g_auto(peg_image) texture = {0};
    assert_true(peg_image_create(TEXTURE_SIDE, TEXTURE_SIDE, &texture, NULL));
    for (int y = PATCH_START; y < PATCH_START + PATCH_SIDE; y++) {
        for (int x = PATCH_START; x < PATCH_START + PATCH_SIDE; x++)
            memcpy(texture.pixels + 4 * (y * TEXTURE_SIDE + x), colour, 4);
    }
    assert_true(output_write_png(path_in(folder, "card.png"), &texture, NULL));
    write_text(path_in(folder, "%s.model3.json", name),
               "{\"FileReferences\": {\"Moc\": \"card.moc3\", \"Textures\": [\"card.png\"]}}");
}

static const char *card_library(int count) {
    const char *folder = scratch_folder();
    for (int i = 0; i < count; i++)
        write_card(path_in(folder, "lib/%d", i), "card", 0, (uint8_t[]){255, 40 * i, 0, 255});
    return folder;
}

static json_object *sheet(int status, const char *folder, const char *arguments) {
    return parse_json(expect(status, folder, "pegbar sheet --json %s", arguments).out);
}

static json_object *cells_of(const json_object *files, size_t file) {
    return js_get(js_at(files, file), "cells");
}

// A field of each cell, with bars between.
static const char *listed(const json_object *files, const char *field) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t file = 0; file < js_length(files); file++) {
        for (size_t i = 0; i < js_length(cells_of(files, file)); i++)
            g_string_append_printf(text, "%s|", js_text(js_at(cells_of(files, file), i), field));
    }
    return kept_text(text->str);
}

static peg_image read_png(const char *path) {
    g_auto(peg_bytes) file = {0};
    peg_image image;
    peg_error error;
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error) &&
                  peg_image_decode(&file, path, &image, &error),
              error);
    return image;
}

// How many channel values differ plainly.
static int differences(const peg_image *a, const peg_image *b) {
    assert_true(a->width == b->width && a->height == b->height);
    int count = 0;
    for (int i = 0; i < 4 * a->width * a->height; i++)
        count += abs(a->pixels[i] - b->pixels[i]) > 16;
    return count;
}

static peg_image cut_cell(const char *folder, const json_object *files, size_t file, size_t index) {
    const json_object *cell = js_at(cells_of(files, file), index);
    assert_non_null(cell);
    g_auto(peg_image) page = read_png(path_in(folder, "%s", js_text(js_at(files, file), "file")));
    size_t x = js_count(cell, "x"), y = js_count(cell, "y");
    size_t width = js_count(cell, "width"), height = js_count(cell, "height");
    assert_true(x + width <= (size_t)page.width && y + height <= (size_t)page.height);
    peg_image cut;
    assert_true(peg_image_create((int)width, (int)height, &cut, NULL));
    for (size_t row = 0; row < height; row++)
        memcpy(cut.pixels + 4 * row * width, page.pixels + 4 * ((y + row) * page.width + x),
               4 * width);
    return cut;
}

static const uint8_t *middle_of(const peg_image *image) {
    return image->pixels + 4 * (image->height / 2 * image->width + image->width / 2);
}

typedef struct extent {
    int left, top, right, bottom;
} extent;

static extent opaque_extent(const peg_image *image) {
    extent box = {image->width, image->height, 0, 0};
    for (int i = 0; i < image->width * image->height; i++) {
        int x = i % image->width, y = i / image->width;
        if (image->pixels[4 * i + 3] >= 128)
            box = (extent){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x + 1),
                           MAX(box.bottom, y + 1)};
    }
    return box;
}

static const char *mixed_library(void) {
    const char *folder = puppet_project();
    copy_tree(source_path("cases/jmx"), path_in(folder, "lib/jmx"));
    return folder;
}

#define WALKER "lib/jmx/Data/res/made/walker.bsr"

static void sheets_mix_families_and_are_the_same_on_any_threads(G_GNUC_UNUSED void **state) {
    const char *folder = mixed_library();
    json_object *files = sheet(0, folder, "lib --size 40 --per-page 5 -j 1 -o one/s.png");
    assert_contains(listed(files, "label"), "walker|waterfall|puppet|");
    sheet(0, folder, "lib --size 40 --per-page 5 -j 3 -o three/s.png");
    sheet(0, folder, "lib/puppet --expressions --size 40 -j 1 -o one/p.png");
    sheet(0, folder, "lib/puppet --expressions --size 40 -j 3 -o three/p.png");
    assert_string_equal(tree_digest(path_in(folder, "one")), tree_digest(path_in(folder, "three")));
}

static void pages_hold_each_model_once_and_in_order(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(7);
    json_object *files = sheet(0, folder, "lib --size 24 --per-page 3 --columns 2 -o s.png");
    assert_string_equal(expect(0, folder, "ls *.png").out, "s-01.png\ns-02.png\ns-03.png\n");
    for (size_t i = 0; i < 7; i++) {
        g_auto(peg_image) cell = cut_cell(folder, files, i / 3, i % 3);
        assert_memory_equal(middle_of(&cell), ((uint8_t[]){255, 40 * i, 0, 255}), 4);
    }
    json_object *cells = cells_of(files, 0);
    assert_int_equal(js_count(js_at(cells, 2), "x"), js_count(js_at(cells, 0), "x"));
}

static void pages_of_an_earlier_sheet_are_named(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(3);
    const char *command = "pegbar sheet lib --size 24 -o s.png --per-page";
    assert_null(strstr(expect(0, folder, "%s 1", command).err, ".png"));
    assert_contains(expect(0, folder, "%s 2", command).err, "s-03.png: is no page");
    assert_contains(expect(0, folder, "%s 3", command).err, "s-01.png: is no page");
    assert_contains(expect(0, folder, "%s 1", command).err, "s.png: was left");
}

static void cells_frame_the_visible_pixels(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(1);
    json_object *files = sheet(0, folder, "lib --thumbnails --size 100 -o out");
    g_auto(peg_image) cell = cut_cell(folder, files, 0, 0);
    extent box = opaque_extent(&cell);
    int margins[] = {box.left, box.top, 100 - box.right, 100 - box.bottom};
    for (size_t i = 0; i < G_N_ELEMENTS(margins); i++)
        assert_in_range(margins[i], 3, 8);
}

static void a_grid_has_one_camera_and_rises_upwards(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(1);
    json_object *files =
        sheet(0, folder, "lib --grid X,Y --steps 2 --size 66 --background transparent -o s.png");
    assert_string_equal(listed(files, "label"), "−1, 1|1, 1|−1, −1|1, −1|");
    for (int i = 0; i < 4; i++) {
        g_auto(peg_image) cell = cut_cell(folder, files, 0, i);
        extent box = opaque_extent(&cell);
        assert_in_range(box.right - box.left, 18, 21);
        assert_in_range(box.left - 40 * (i % 2), 2, 5);
        assert_in_range(box.top - 40 * (i / 2), 2, 5);
    }
}

// The width of the card in the first of twenty cells, of which only the last shows it elsewhere.
static int width_beside_an_outlier(uint8_t alpha) {
    const char *folder = scratch_folder();
    write_card(folder, "card", 0, (uint8_t[]){255, 255, 255, alpha});
    write_text(path_in(folder, "pegbar.yaml"),
               "suites:\n- models: [card.model3.json]\n  cases:\n"
               "  - grid: {X: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]}\n");
    json_object *files = sheet(0, folder, "--case '*' --size 22 --background transparent -o s.png");
    g_auto(peg_image) cell = cut_cell(folder, files, 0, 0);
    int width = 0;
    for (int x = 0; x < cell.width; x++)
        width += cell.pixels[4 * (cell.height / 2 * cell.width + x) + 3] > alpha / 2;
    return width;
}

static void only_a_rare_faint_outlier_is_cropped(G_GNUC_UNUSED void **state) {
    assert_in_range(width_beside_an_outlier(255), 9, 11);
    assert_in_range(width_beside_an_outlier(60), 18, 21);
}

static void a_turning_model_stays_in_its_cells(G_GNUC_UNUSED void **state) {
    const char *folder = mixed_library();
    json_object *files = sheet(0, folder,
                               "lib/jmx/Data/compound/made/knight.cpd --turntable --steps 4 "
                               "--size 64 --background transparent -o s.png");
    assert_string_equal(listed(files, "label"), "0°|90°|180°|270°|");
    for (size_t i = 0; i < 4; i++) {
        g_auto(peg_image) cell = cut_cell(folder, files, 0, i);
        extent box = opaque_extent(&cell);
        assert_true(box.left > 0 && box.top > 0 && box.right < 64 && box.bottom < 64);
        assert_true(box.bottom - box.top > 48);
    }
}

static void additive_light_shows_on_every_backdrop(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_card(folder, "glow", MOC_ADDITIVE, (uint8_t[]){100, 50, 0, 255});
    g_auto(peg_image) lit = cut_cell(
        folder, sheet(0, folder, ". --library --size 32 --background '#102030' -o s.png"), 0, 0);
    assert_memory_equal(middle_of(&lit), ((uint8_t[]){116, 82, 48, 255}), 4);
    g_auto(peg_image) bare = cut_cell(folder, sheet(0, folder, ". --thumbnails -o out"), 0, 0);
    assert_memory_equal(middle_of(&bare), ((uint8_t[]){255, 128, 0, 100}), 4);
}

// The mean gap between a picture and the downscale of a larger one.
static double gap_to_downscale(const peg_image *small, const peg_image *large) {
    int factor = large->width / small->width;
    double total = 0;
    for (int i = 0; i < small->width * small->height * 3; i++) {
        int pixel = i / 3, channel = i % 3;
        int left = pixel % small->width * factor, top = pixel / small->width * factor;
        double sum = 0;
        for (int y = top; y < top + factor; y++) {
            for (int x = left; x < left + factor; x++)
                sum += large->pixels[4 * (y * large->width + x) + channel];
        }
        total += ABS(sum / (factor * factor) - small->pixels[4 * pixel + channel]);
    }
    return total / (small->width * small->height * 3);
}

static void small_cells_match_a_downscale(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    const char *look = "lib/puppet --fit canvas --background '#203040'";
    expect(0, folder, "pegbar render %s --size 1024 -o large.png", look);
    expect(0, folder, "pegbar render %s --size 64 -o plain.png", look);
    expect(0, folder, "pegbar sheet %s --size 64 --thumbnails -o . && mv puppet-*.png s.png", look);
    g_auto(peg_image) large = read_png(path_in(folder, "large.png"));
    g_auto(peg_image) plain = read_png(path_in(folder, "plain.png"));
    g_auto(peg_image) cell = read_png(path_in(folder, "s.png"));
    assert_true(gap_to_downscale(&cell, &large) < 0.5);
    assert_true(gap_to_downscale(&plain, &large) > 4 * gap_to_downscale(&cell, &large));
}

static void one_model_gets_an_overview(G_GNUC_UNUSED void **state) {
    const char *folder = mixed_library();
    json_object *files = sheet(0, folder, "lib/puppet --steps 3 --size 32 -o s.png");
    assert_string_equal(listed(files, "label"),
                        "Rest|Hand with pencil|happy|pout|0.00 s|2.00 s|4.00 s|");
    g_auto(peg_image) start = cut_cell(folder, files, 0, 4);
    g_auto(peg_image) later = cut_cell(folder, files, 0, 5);
    assert_true(differences(&start, &later) > 30);
    files = sheet(0, folder, WALKER " --steps 2 --size 32 -o s.png");
    assert_contains(listed(files, "section"), "Turntable|Turntable|Poses|");
    assert_contains(listed(files, "section"), "|default/1|default/1|");
    files = sheet(0, card_library(1), "lib --steps 2 --size 32 -o s.png");
    assert_string_equal(listed(files, "section"), "Poses|X|X|Y|Y|");
}

static void cases_of_a_manifest_get_a_sheet_for_each_model(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(2);
    write_text(path_in(folder, "pegbar.yaml"),
               "suites:\n- models: [lib]\n  cases: [rest, {name: lean, set: {X: 1}},"
               " {sweep: Y, steps: 3}, {sweep: Absent}]\n");
    json_object *files = sheet(0, folder, "--case 'l*' --case '*/1/*:sweep/*' --size 24 -o s.png");
    assert_int_equal(js_length(files), 2);
    assert_string_equal(listed(files, "label"), "lean|lean|−1|0|1|");
    assert_string_equal(expect(0, folder, "ls s-card-*.png | wc -l").out, "2\n");
}

static void fitting_changes_closes_in(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    json_object *files = sheet(0, folder,
                               "lib --sweep ParamMouthOpenY --steps 2 --fit changes --size 32 "
                               "--background transparent -o s.png");
    assert_string_equal(listed(files, "section"), "Mouth open|Mouth open|");
    g_auto(peg_image) shut = cut_cell(folder, files, 0, 0);
    g_auto(peg_image) open = cut_cell(folder, files, 0, 1);
    assert_int_equal(opaque_extent(&shut).right - opaque_extent(&shut).left, 32);
    assert_true(differences(&shut, &open) > 30);
}

static void what_is_broken_says_why_and_spares_the_rest(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(3);
    write_text(path_in(folder, "lib/0/card.moc3"), "not a rig");
    remove_tree(path_in(folder, "lib/1/card.png"));
    json_object *files = sheet(1, folder, "lib --size 120 -o s.png");
    assert_contains(js_text(js_at(cells_of(files, 0), 0), "error"), "0/card.moc3");
    assert_contains(js_text(js_at(cells_of(files, 0), 1), "error"), "card.png");
    g_auto(peg_image) first = cut_cell(folder, files, 0, 0);
    g_auto(peg_image) second = cut_cell(folder, files, 0, 1);
    g_auto(peg_image) sound = cut_cell(folder, files, 0, 2);
    assert_true(differences(&first, &second) > 30);
    assert_int_equal(middle_of(&sound)[1], 80);
    assert_contains(listed(sheet(1, folder, "lib/1 -o s.png"), "error"), "card.png");
    assert_contains(expect(1, folder, "pegbar sheet lib --thumbnails --size 8 -o out").err,
                    "0/card.moc3");
    assert_string_equal(expect(0, folder, "ls out | wc -l").out, "1\n");

    folder = puppet_project();
    write_text(path_in(folder, "lib/puppet/motions/idle.motion3.json"), "{");
    files = sheet(1, folder, "lib --size 32 -o s.png");
    assert_contains(listed(files, "error"), "||||puppet/motions/idle.motion3.json");
}

static void text_is_plain_and_stays_in_its_place(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(1);
    g_autofree char *padding = g_strnfill(200, 'W');
    g_autofree char *name = g_strconcat("<b>表情 & \033[31m\xff", padding, NULL);
    write_card(path_in(folder, "lib/0"), name, 0, (uint8_t[]){255, 0, 0, 255});
    remove_tree(path_in(folder, "lib/0/card.model3.json"));
#define LOOK "lib/0 --library --size 100 --background transparent"
    json_object *files = sheet(0, folder, LOOK " --title '<i></i>' -o a.png");
    sheet(0, folder, LOOK " --title '' -o b.png");
    g_auto(peg_image) tagged = read_png(path_in(folder, "a.png"));
    g_auto(peg_image) untitled = read_png(path_in(folder, "b.png"));
    assert_true(differences(&tagged, &untitled) > 30);

    const json_object *cell = js_at(cells_of(files, 0), 0);
    size_t below = js_count(cell, "y") + 100;
    peg_image captions = {tagged.width, tagged.height - (int)below,
                          tagged.pixels + 4 * below * tagged.width};
    assert_in_range(opaque_extent(&captions).right - js_count(cell, "x"), 80, 101);
}

static void thumbnails_have_safe_and_distinct_names(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(2);
    const char *names[] = {"Card", "a:b", "a?b", "con"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        write_card(path_in(folder, "lib/0"), names[i], 0, (uint8_t[]){255, 0, 0, 255});
    sheet(0, folder, "lib --thumbnails --size 16x24 -o out");
    assert_string_equal(
        expect(0, folder, "ls out | tr A-Z a-z | sort -u | grep -c '^[a-z0-9_-]*.png$'").out,
        "6\n");
}

static void both_renderers_draw_the_same_sheet(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(3);
    sheet(0, folder, "lib --size 32 -o native.png");
    sheet(0, folder, "lib --size 32 --renderer osmesa -j 2 -o osmesa.png");
    g_auto(peg_image) native = read_png(path_in(folder, "native.png"));
    g_auto(peg_image) osmesa = read_png(path_in(folder, "osmesa.png"));
    assert_int_equal(differences(&native, &osmesa), 0);
}

static void mistakes_are_named_and_write_nothing(G_GNUC_UNUSED void **state) {
    const char *folder = card_library(1);
    const char *const mistakes[][2] = {
        {"", "-o FILE"},
        {"-o s.jpg", "name a .png"},
        {"-o s.png --thumbnails", "name a folder"},
        {"-o s.png --library --motions", "exclude each other"},
        {"-o s.png --columns 0", "--columns takes"},
        {"-o s.png --grid X", "two parameters"},
        {"-o s.png --grid X,Z", "no \"Z\""},
        {"-o s.png --case absent", "nothing to draw"},
        {"-o s.png --library --size 8192 --columns 3", "over the limit"},
        {"-o lib/0/card.png/s.png --library --size 8", "cannot be written"},
    };
    const char *before = tree_digest(folder);
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++)
        assert_contains(expect(2, folder, "pegbar sheet lib %s", mistakes[i][0]).err,
                        mistakes[i][1]);
    assert_string_equal(tree_digest(folder), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sheets_mix_families_and_are_the_same_on_any_threads),
        cmocka_unit_test(pages_hold_each_model_once_and_in_order),
        cmocka_unit_test(pages_of_an_earlier_sheet_are_named),
        cmocka_unit_test(cells_frame_the_visible_pixels),
        cmocka_unit_test(a_grid_has_one_camera_and_rises_upwards),
        cmocka_unit_test(only_a_rare_faint_outlier_is_cropped),
        cmocka_unit_test(a_turning_model_stays_in_its_cells),
        cmocka_unit_test(additive_light_shows_on_every_backdrop),
        cmocka_unit_test(small_cells_match_a_downscale),
        cmocka_unit_test(one_model_gets_an_overview),
        cmocka_unit_test(cases_of_a_manifest_get_a_sheet_for_each_model),
        cmocka_unit_test(fitting_changes_closes_in),
        cmocka_unit_test(what_is_broken_says_why_and_spares_the_rest),
        cmocka_unit_test(text_is_plain_and_stays_in_its_place),
        cmocka_unit_test(thumbnails_have_safe_and_distinct_names),
        cmocka_unit_test(both_renderers_draw_the_same_sheet),
        cmocka_unit_test(mistakes_are_named_and_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
