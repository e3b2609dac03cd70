// Which clips a model has, what they are called, and its display names.
#include "support/animated_model.h"
#include "support/live2d_corpus.h"

#include <unistd.h>

static void write_clips(const char *folder, const char *names) {
    g_auto(GStrv) list = g_strsplit(names, " ", 0);
    for (char **name = list; *name; name++)
        write_json(folder, *name, "{}");
}

// Compares with the clips as "id=alias", or the id alone if it is unlisted.
static void assert_clips(const peg_model *model, const char *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < peg_model_get_info(model)->clip_count; i++) {
        const peg_clip *clip = peg_model_clip(model, i);
        g_string_append_printf(found, "%s%s%s%s", i ? " " : "", clip->id, clip->alias ? "=" : "",
                               clip->alias ? clip->alias : "");
    }
    assert_string_equal(found->str, expected);
}

static void ids_do_not_depend_on_the_order_of_listing(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_clips(folder, "a/idle.motion3.json b/idle.motion3.json idle.motion3.json idle.exp3.json");
    g_autoptr(peg_model) one = animated_model_load(
        folder, "'Motions': {'G': ['a/idle.motion3.json', 'b/idle.motion3.json'],"
                " 'H': ['a/idle.motion3.json']},"
                " 'Expressions': [{'Name': 'calm', 'File': 'idle.exp3.json'}]");
    assert_clips(one, "b/idle=G/1 idle=G/0 idle#2=H/0 idle#3 idle=calm");
    g_autoptr(peg_model) other =
        animated_model_load(folder, "'Motions': {'H': ['a/idle.motion3.json'],"
                                    " 'G': ['b/idle.motion3.json', 'a/idle.motion3.json']}");
    assert_clips(other, "b/idle=G/0 idle=G/1 idle#2=H/0 idle#3 idle");
}

static void unlisted_files_are_found_and_warned_of(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_clips(folder, "wave.motion3.json faces/笑#1.EXP3.json faces/e\xCC\x81.exp3.json"
                        " \xB0\xA1.exp3.json x.physics3.json x.pose3.json ._wave.motion3.json"
                        " __MACOSX/z.exp3.json .git/z.exp3.json out/.pegbar out/z.exp3.json");
    g_autoptr(peg_model) model = animated_model_load(folder, "");
    assert_clips(model, "wave \\xB0\\xA1 é 笑#1");
    assert_int_equal(live2d_find_warning(model, "unlisted-motion")->count, 1);
    assert_int_equal(live2d_find_warning(model, "unlisted-expression")->count, 3);
    assert_non_null(live2d_find_warning(model, "unlisted-physics"));
    assert_non_null(live2d_find_warning(model, "unlisted-pose"));
    g_autoptr(peg_trace) trace = play_clip(model, "\\xB0\\xA1");
    assert_int_equal(trace->frame_count, 31);

    peg_loader *loader = peg_loader_create(NULL);
    char **files = peg_loader_list_files(loader, path_in(folder, "model.model3.json"));
    assert_int_equal(g_strv_length(files), 9);
    assert_true(g_strv_contains((const char **)files, path_in(folder, "wave.motion3.json")));
    peg_texts_free(files);
    peg_loader_free(loader);
}

static void a_forgiven_reference_is_not_found_again(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_clips(folder, "motions/Wave.motion3.json");
    g_autoptr(peg_model) model =
        animated_model_load(folder, "'Motions': ['./MOTIONS\\\\wave.motion3.json']");
    assert_clips(model, "Wave=/0");
}

static void other_models_keep_their_files(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_clips(folder, "free.exp3.json theirs.exp3.json other_smile.exp3.json other/sad.exp3.json"
                        " model_grin.exp3.json nested/own.exp3.json nested/deep/own.exp3.json"
                        " lent.exp3.json other.physics3.json");
    animated_model_write(folder, "other", "'Expressions': ['theirs.exp3.json']");
    animated_model_write(path_in(folder, "nested"), "inner",
                         "'Expressions': ['../lent.exp3.json']");
    g_autoptr(peg_model) model = animated_model_load(folder, "");
    assert_clips(model, "free model_grin");
    assert_null(live2d_find_warning(model, "unlisted-physics"));

    // In a crowd, a file is a model's only by its name.
    for (int i = 0; i < 40; i++)
        write_text(path_in(folder, "%d.model3.json", i), "{}");
    g_autoptr(peg_model) crowded = animated_model_load(folder, "");
    assert_clips(crowded, "model_grin");
}

static void a_folder_that_links_to_itself_is_searched_once(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_clips(folder, "faces/smile.exp3.json");
    assert_int_equal(symlink(".", path_in(folder, "faces/again")), 0);
    assert_int_equal(symlink("faces", path_in(folder, "shortcut")), 0);
    g_autoptr(peg_model) model = animated_model_load(folder, "");
    assert_clips(model, "smile");
}

static void a_bad_clip_fails_alone(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_clips(folder, "good.motion3.json");
    write_text(path_in(folder, "cut.motion3.json"), "{\"Curves\": [");
    write_text(path_in(folder, "pointer.exp3.json"),
               "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    g_autoptr(peg_model) model = animated_model_load(
        folder, "'Motions': {'': [{'File': 'good.motion3.json', 'Sound': 'gone.wav'},"
                " {'File': 'gone.motion3.json'}, {'File': 'cut.motion3.json'}]}");
    assert_int_equal(live2d_find_warning(model, "missing-file")->count, 1);
    assert_non_null(live2d_find_warning(model, "missing-sound"));
    static const char *const failures[][2] = {
        {"gone", "gone.motion3.json"}, {"cut", "cut off"}, {"pointer", "git lfs pull"}};
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        peg_error error = play_failure(model, failures[i][0]);
        assert_contains(error.message, failures[i][1]);
    }
    peg_trace_free(play_clip(model, "good"));
    char *contents = peg_model_describe(model, PEG_DESCRIBE_CONTENTS);
    assert_contains(contents, "gone.wav");
    peg_text_free(contents);
}

static void display_names_name_controls_and_parts(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_json(folder, "n.cdi3.json",
               "{'Parameters': [{'Id': 'B', 'Name': '角度'}, {'Id': 'Gone', 'Name': 'x'}],"
               " 'Parts': [{'Id': 'Left', 'Name': '<左>'}]}");
    g_autoptr(peg_model) model = animated_model_load(folder, "'DisplayInfo': 'n.cdi3.json'");
    assert_null(peg_model_control(model, 0)->name);
    assert_string_equal(peg_model_control(model, 1)->name, "角度");
    assert_string_equal(peg_model_control(model, 5)->name, "<左>");
    assert_string_equal(peg_model_object(model, 0)->name, "<左>");

    write_json(folder, "n.cdi3.json", "{'Parameters' []}");
    g_autoptr(peg_model) nameless = animated_model_load(folder, "'DisplayInfo': 'n.cdi3.json'");
    const char *message = live2d_find_warning(nameless, "display-names-unreadable")->message;
    assert_contains(message, "\"n.cdi3.json\": line 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_do_not_depend_on_the_order_of_listing),
        cmocka_unit_test(unlisted_files_are_found_and_warned_of),
        cmocka_unit_test(a_forgiven_reference_is_not_found_again),
        cmocka_unit_test(other_models_keep_their_files),
        cmocka_unit_test(a_folder_that_links_to_itself_is_searched_once),
        cmocka_unit_test(a_bad_clip_fails_alone),
        cmocka_unit_test(display_names_name_controls_and_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
