// What a run costs when every file of every model was edited, against one that passes; and
// what a real revision costs to explain, against writing its goldens.
#include "common/files.h"
#include "support/library.h"
#include "support/measure.h"
#include "support/routine.h"

enum { ROUNDS = 3 };

static void scale_column(moc_tables *tables, moc_slot slot, double factor) {
    for (int row = 0; row < (int)tables->columns[slot]->len; row++)
        moc_tables_set(tables, slot, row, factor * moc_tables_get(tables, slot, row));
}

static void swell_rig(const char *path) {
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    assert_non_null(tables);
    scale_column(tables, MOC_SLOT_POS_VALUE, 1.02);
    tables->canvas.width += 2;
    moc_tables_save(tables, path);
}

static void shift_uvs(const char *path) {
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    assert_non_null(tables);
    scale_column(tables, MOC_SLOT_UV_VALUE, 0.998);
    moc_tables_save(tables, path);
}

static void darken(const char *path) {
    peg_image image = atlas_load(path);
    for (size_t i = 1; i < 4 * (size_t)image.width * (size_t)image.height; i += 4)
        image.pixels[i] = (uint8_t)(image.pixels[i] * 3 / 4);
    atlas_save(&image, path);
    peg_image_free(&image);
}

// The official player reads no exponents.
static json_object *raised(const json_object *number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double value = json_object_get_double(number) + 0.5;
    return json_object_new_double_s(value, g_ascii_formatd(text, sizeof text, "%.6f", value));
}

// Each curve's ends, each expression value and each physics output.
static void raise_values(json_object *value) {
    for (size_t i = 0; json_object_is_type(value, json_type_array) && i < js_length(value); i++)
        raise_values(js_at(value, i));
    if (!json_object_is_type(value, json_type_object))
        return;
    json_object_object_foreach(value, key, member) {
        if (g_str_equal(key, "Value") || g_str_equal(key, "Scale")) {
            if (!json_object_is_type(member, json_type_string))
                json_object_object_add(value, key, raised(member));
        } else if (g_str_equal(key, "Segments") && js_length(member) > 2) {
            size_t last = js_length(member) - 1;
            json_object_array_put_idx(member, 1, raised(js_at(member, 1)));
            json_object_array_put_idx(member, last, raised(js_at(member, last)));
        } else {
            raise_values(member);
        }
    }
}

static void edit_clip(const char *path) {
    g_autoptr(json_object) document = js_read(path, NULL);
    raise_values(document);
    if (document)
        write_text(path, js_pretty(document));
}

typedef enum texture_edit { REPAINT, MOVE_MESHES } texture_edit;

static void edit_each(const char *folder, const char *ending, void (*edit)(const char *path)) {
    g_autoptr(GPtrArray) paths = files_ending(folder, ending);
    for (guint i = 0; i < paths->len; i++)
        edit(paths->pdata[i]);
}

static void edit_everything(const char *folder, texture_edit way) {
    edit_each(folder, ".moc3", swell_rig);
    edit_each(folder, way == REPAINT ? ".png" : ".moc3", way == REPAINT ? darken : shift_uvs);
    edit_each(folder, ".motion3.json", edit_clip);
    edit_each(folder, ".exp3.json", edit_clip);
    edit_each(folder, ".physics3.json", edit_clip);
}

// Both libraries have textures from the same encoder, which sets what decoding them costs.
static void compare(const char *title, const char *passing, texture_edit way) {
    if (way == REPAINT)
        edit_each(passing, ".png", darken);
    expect(0, passing, "pegbar run lib --update && rm -r pegbar-out");
    const char *folders[] = {passing, scratch_folder()};
    copy_tree(passing, folders[1]);
    edit_everything(path_in(folders[1], "lib"), way);
    double least[2] = {G_MAXDOUBLE, G_MAXDOUBLE};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        measurement run = measure_pegbar(folders[i % 2], "run lib --jobs 1", 0);
        assert_int_equal(run.status, i % 2);
        least[i % 2] = MIN(least[i % 2], run.cpu_seconds);
    }
    assert_int_equal(last_count(folders[1], "error"), 0);
    size_t changed = last_count(folders[1], "changed");
    printf("%s, with %zu of %zu cases and %zu frames changed: %.2f times the CPU of a passing run "
           "(%.2f s against %.2f s)\n",
           title, changed, changed + last_count(folders[1], "pass"),
           js_count(last_summary(folders[1]), "failed_frames"), least[1] / least[0], least[1],
           least[0]);
}

static void the_corpus(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    copy_tree(shared_path("corpus/live2d"), path_in(folder, "lib"));
    compare("The corpus", folder, REPAINT);
}

// Its own PNGs are quicker to decode than pegbar's, so its passing run is shorter.
static void the_corpus_with_its_own_textures(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    copy_tree(shared_path("corpus/live2d"), path_in(folder, "lib"));
    compare("The corpus with its own textures", folder, MOVE_MESHES);
}

static void many_small_models(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_library(path_in(folder, "lib"), 100, 0.2F);
    compare("100 models of one mesh", folder, REPAINT);
}

// The whole failing run counts, with its pictures and its report.
static void compare_with_writing(const char *name, const char *old, const char *now) {
    const char *folder = scratch_folder();
    copy_tree(old, path_in(folder, "lib"));
    expect(0, folder, "pegbar run lib --update --goldens old && rm -r lib");
    copy_tree(now, path_in(folder, "lib"));
    static const char *const commands[] = {"run lib --jobs 1 --goldens new --update",
                                           "run lib --jobs 1 --goldens old"};
    double least[2] = {G_MAXDOUBLE, G_MAXDOUBLE};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        expect(0, folder, "rm -rf new pegbar-out");
        measurement run = measure_pegbar(folder, commands[i % 2], 0);
        assert_int_equal(run.status, i % 2);
        least[i % 2] = MIN(least[i % 2], run.cpu_seconds);
    }
    printf("%s: %.2f times the CPU of writing its goldens (%.2f s against %.2f s)\n", name,
           least[1] / least[0], least[1], least[0]);
}

static void real_revisions(G_GNUC_UNUSED void **state) {
    static const char *const names[] = {"Haru", "Hiyori", "Mao", "Mark", "Natori"};
    const char *pairs = shared_path("corpus/live2d-revisions");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        compare_with_writing(names[i], path_in(pairs, "%s/old", names[i]),
                             path_in(pairs, "%s/new", names[i]));
    compare_with_writing("Mao42 against Mao", shared_path("corpus/live2d/Mao42"),
                         shared_path("corpus/live2d/Mao"));
}

// An argument is a glob of the benchmarks to run.
int main(int count, char **arguments) {
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest benchmarks[] = {
        cmocka_unit_test(the_corpus), cmocka_unit_test(the_corpus_with_its_own_textures),
        cmocka_unit_test(many_small_models), cmocka_unit_test(real_revisions)};
    return cmocka_run_group_tests(benchmarks, NULL, NULL);
}
