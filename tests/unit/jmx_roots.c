// Game roots, archives, and references as they are really spelled.
#include "support/jmx_test_model.h"

#include <stdio.h>

enum { THREADS = 4, HEADER = 256, ENTRY = 128, BLOCK = 20 * ENTRY };

static void rename_in(const char *root, const char *from, const char *to) {
    assert_int_equal(rename(path_in(root, "%s", from), path_in(root, "%s", to)), 0);
}

static void require_whole(const char *path, size_t drawables) {
    g_auto(jmx_test_model) subject = jmx_open(path);
    assert_int_equal(peg_model_get_info(subject.model)->warning_count, 0);
    assert_int_equal(peg_model_get_info(subject.model)->drawable_count, drawables);
    assert_int_equal(peg_model_drawable(subject.model, 0)->texture_count, 1);
}

static void names_match_in_any_case_and_encoding(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    rename_in(root, "Data/prim/mtrl/made/한글.ddj", "Data/prim/mtrl/made/\xC7\xD1\xB1\xDB.DDJ");
    rename_in(root, "Data/prim", "Data/PRIM");
    require_whole(jmx_path(root, "static_box"), 1);
    // As macOS spells it.
    g_autofree char *decomposed =
        g_utf8_normalize("Data/PRIM/mtrl/made/한글.ddj", -1, G_NORMALIZE_NFD);
    rename_in(root, "Data/PRIM/mtrl/made/\xC7\xD1\xB1\xDB.DDJ", decomposed);
    require_whole(jmx_path(root, "static_box"), 1);
}

static void the_root_is_found_or_named(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    const char *away = path_in(scratch_folder(), "torch.bsr");
    copy_tree(jmx_path(root, "particle_torch"), away);
    assert_contains(jmx_refusal(away, NULL).message, "--root");
    assert_contains(jmx_refusal(away, &(peg_loader_options){.root = scratch_folder()}).message,
                    "neither Data nor Data.pk2");
    g_autoptr(peg_loader) loader = peg_loader_create(&(peg_loader_options){.root = root});
    peg_error error;
    peg_model *model = peg_model_load(loader, away, &error);
    assert_ok(model, error);
    assert_int_equal(peg_model_get_info(model)->drawable_count, 4);
    peg_model_free(model);

    rename_in(root, "Data", "extracted");
    require_whole(path_in(root, "extracted/res/made/particle_torch.bsr"), 4);
}

static void a_missing_file_warns_and_a_missing_root_fails(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    remove_tree(path_in(root, "Data/prim/mesh/made/hair.bms"));
    remove_tree(path_in(root, "Data/prim/ani"));
    g_auto(jmx_test_model) walker = jmx_open(jmx_path(root, "walker"));
    assert_int_equal(jmx_warning(&walker, "dangling-reference")->count, 4);
    assert_contains(jmx_warning(&walker, "dangling-reference")->message, "hair.bms");
    assert_int_equal(peg_model_get_info(walker.model)->drawable_count, 6);

    remove_tree(path_in(root, "Particles"));
    assert_contains(jmx_refusal(jmx_path(root, "particle_torch"), NULL).message,
                    "neither Particles nor Particles.pk2");
}

static void a_reference_cannot_leave_its_root(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    const char *path = jmx_path(root, "walker");
    copy_tree(path_in(root, "Data/prim/mesh/made/hair.bms"), path_in(root, "m/mesh/made/hair.bms"));
    jmx_patch(path, jmx_find(path, "prim\\mesh\\made\\hair", 19), "..\\m", 4);
    g_auto(jmx_test_model) walker = jmx_open(path);
    assert_contains(jmx_warning(&walker, "dangling-reference")->message, "outside");
    assert_int_equal(peg_model_get_info(walker.model)->drawable_count, 6);
}

static void a_wrong_password_is_named(G_GNUC_UNUSED void **state) {
    const char *passwords[] = {"169842", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(passwords); i++)
        assert_contains(jmx_refusal(jmx_path(jmx_packed_root(), "walker"),
                                    &(peg_loader_options){.password = passwords[i]})
                            .message,
                        "--password");
}

// An archive without encryption, whose root holds one entry.
static const char *write_archive(uint8_t kind, const char *name, uint64_t offset, uint64_t next) {
    uint8_t bytes[HEADER + BLOCK] = "JoyMax File Manager!\n";
    uint8_t *entry = bytes + HEADER;
    entry[0] = kind;
    g_strlcpy((char *)entry + 1, name, 81);
    memcpy(entry + 106, &offset, sizeof offset);
    entry[114] = 100;
    memcpy(entry + BLOCK - ENTRY + 118, &next, sizeof next);
    const char *path = path_in(scratch_folder(), "Data.pk2");
    write_bytes(path, bytes, sizeof bytes);
    return path_in(path, "x.bsr");
}

static void damaged_archives_are_refused(G_GNUC_UNUSED void **state) {
    assert_contains(jmx_refusal(write_archive(1, "loop", HEADER, 0), NULL).message,
                    "directory: offset 256: this block is reached twice");
    assert_contains(jmx_refusal(write_archive(0, "", 0, HEADER), NULL).message, "reached twice");
    assert_contains(jmx_refusal(write_archive(1, "far", UINT64_MAX, 0), NULL).message, "cut off");
    assert_contains(jmx_refusal(write_archive(2, "../x.bsr", 0, 0), NULL).message,
                    "neither a file");
    assert_contains(jmx_refusal(write_archive(2, "x.bsr", 1 << 20, 0), NULL).message,
                    "past the end of its archive");
}

// All that goldens store of a model without drawing it.
static char *fingerprint(const peg_model *model) {
    g_autofree char *interface = peg_model_describe(model, PEG_DESCRIBE_INTERFACE);
    GString *text = g_string_new(interface);
    const peg_model_info *info = peg_model_get_info(model);
    for (size_t i = 0; i < info->object_count; i++) {
        const peg_object *object = peg_model_object(model, i);
        g_string_append(text, object->id);
        for (size_t aspect = 0; aspect < PEG_ASPECT_COUNT; aspect++)
            g_string_append_printf(text, " %" G_GUINT64_FORMAT, object->digests[aspect]);
    }
    for (size_t i = 0; i < info->warning_count; i++)
        g_string_append(text, peg_model_warning(model, i)->message);
    for (size_t i = 0; i < info->texture_count; i++) {
        if (peg_model_texture(model, i)->used)
            g_string_append(text, peg_model_texture(model, i)->id);
    }
    return g_string_free(text, FALSE);
}

typedef struct library {
    peg_loader *loader;
    const char *root;
} library;

static void *fingerprint_library(void *context) {
    const library *own = context;
    GString *text = g_string_new(NULL);
    g_auto(GStrv) paths = peg_loader_find_models(own->loader, own->root, NULL);
    for (char **path = paths; *path; path++) {
        peg_error error;
        peg_model *model = peg_model_load(own->loader, *path, &error);
        g_autofree char *print = model ? fingerprint(model) : g_strdup(error.message);
        g_string_append(text, print);
        peg_model_free(model);
    }
    return g_string_free(text, FALSE);
}

static void threads_find_the_same_in_archives_as_in_folders(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_loader) alone = peg_loader_create(NULL);
    g_autofree char *expected = fingerprint_library(&(library){alone, jmx_loose_root()});
    assert_contains(expected, "R Hand");
    g_autoptr(peg_loader) shared = peg_loader_create(NULL);
    library libraries[] = {{shared, jmx_loose_root()}, {shared, jmx_packed_root()}};
    GThread *threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("load", fingerprint_library, &libraries[i % 2]);
    for (size_t i = 0; i < THREADS; i++) {
        g_autofree char *found = g_thread_join(threads[i]);
        assert_true(g_str_equal(found, expected));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_match_in_any_case_and_encoding),
        cmocka_unit_test(the_root_is_found_or_named),
        cmocka_unit_test(a_missing_file_warns_and_a_missing_root_fails),
        cmocka_unit_test(a_reference_cannot_leave_its_root),
        cmocka_unit_test(a_wrong_password_is_named),
        cmocka_unit_test(damaged_archives_are_refused),
        cmocka_unit_test(threads_find_the_same_in_archives_as_in_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
