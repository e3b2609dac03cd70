// Finding models in folders that nobody tidied.
#include "support/jmx_test_model.h"

#include <unistd.h>

static const char *folder_with(const char *const *names) {
    const char *folder = scratch_folder();
    for (; *names; names++)
        write_text(path_in(folder, "%s", *names), "{}");
    return folder;
}

#define FOLDER_WITH(...) folder_with((const char *[]){__VA_ARGS__, NULL})

// `expected` has the paths from `base` on, separated by spaces.
static void require_paths(char **paths, const char *base, const char *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (char **path = paths; *path; path++) {
        assert_true(g_str_has_prefix(*path, base));
        g_string_append_printf(found, "%s%s", path == paths ? "" : " ", *path + strlen(base) + 1);
    }
    peg_texts_free(paths);
    assert_string_equal(found->str, expected);
}

static void require_models(const char *base, const char *target, const char *expected) {
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    peg_error error;
    char **paths = peg_loader_find_models(loader, path_in(base, "%s", target), &error);
    assert_ok(paths, error);
    require_paths(paths, base, expected);
}

static void require_canonical(const char *base, const char *path, const char *expected) {
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_autofree char *canonical = peg_loader_canonical_path(loader, path_in(base, "%s", path));
    assert_string_equal(canonical, path_in(base, "%s", expected));
}

static void clutter_is_passed_over(G_GNUC_UNUSED void **state) {
    const char *folder =
        FOLDER_WITH("a/x.model3.json", "a/._x.model3.json", "a/x.vtube.json",
                    "a/items_pinned_to_model.json", "__MACOSX/a/x.model3.json", ".git/y.bsr",
                    "out/.pegbar", "out/z.model3.json", "B/LOUD.MODEL3.JSON", "B/Thing.Bsr",
                    "c.CPD", "neural/model.json", "\xB9\xFF/x.model3.json");
    require_models(folder, ".",
                   "B/LOUD.MODEL3.JSON B/Thing.Bsr a/x.model3.json c.CPD \xB9\xFF/x.model3.json");
    require_models(folder, ".git", ".git/y.bsr");
}

static void companions_are_listed_only_without_an_export(G_GNUC_UNUSED void **state) {
    const char *folder =
        FOLDER_WITH("a/a.cmo3", "a/runtime/a.model3.json", "a/runtime/a.moc3", "a/runtime/old.moc3",
                    "b/source/b.cmo3", "b/export/b.model3.json", "c/lone.cmo3", "d/moc/d.moc",
                    "e/e.moc", "f/rig/other.moc3");
    write_text(path_in(folder, "d/model.json"), "{\"model\": \"moc/d.moc\"}");
    write_text(path_in(folder, "f/f.model3.json"),
               "{\"Version\": 3, \"FileReferences\": {\"Moc\": \"rig/other.moc3\"}}");
    require_models(folder, ".",
                   "a/runtime/a.model3.json a/runtime/old.moc3 b/export/b.model3.json c/lone.cmo3 "
                   "d/model.json e/e.moc f/f.model3.json");
    require_models(folder, "a/runtime/a.moc3", "a/runtime/a.moc3");
}

static void links_are_followed_once(G_GNUC_UNUSED void **state) {
    const char *folder = FOLDER_WITH("library/real/x.bsr", "elsewhere/y.bsr", "neighbour/z.bsr");
    const char *links[][2] = {{"..", "real/loop"},        {"real", "alias"},
                              {"../elsewhere", "linked"}, {"..", "up"},
                              {"nowhere", "gone.bsr"},    {"self", "self"}};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        assert_int_equal(symlink(links[i][0], path_in(folder, "library/%s", links[i][1])), 0);
    require_models(folder, "library", "library/gone.bsr library/linked/y.bsr library/real/x.bsr");
    require_canonical(folder, "library/./real/../linked//y.bsr", "library/linked/y.bsr");
}

static void a_missing_target_is_an_error(G_GNUC_UNUSED void **state) {
    const char *targets[] = {"nothing", "nothing.bsr", "Data.pk2/res/made/nothing.bsr",
                             "Data.pk2/re", "Other.pk2"};
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        peg_error error = {0};
        assert_null(
            peg_loader_find_models(loader, path_in(jmx_packed_root(), "%s", targets[i]), &error));
        assert_int_equal(error.code, PEG_ERROR_MISSING);
        assert_contains(error.message, targets[i]);
    }
}

static void archives_are_searched_and_loose_files_win(G_GNUC_UNUSED void **state) {
    const char *root = FOLDER_WITH("Data/Compound/made/YARD.cpd");
    copy_tree(jmx_packed_root(), root);
    require_models(root, "Data.pk2/COMPOUND",
                   "Data.pk2/compound/made/knight.cpd Data/Compound/made/YARD.cpd");
    require_models(root, "data/res/made/Walker.bsr", "Data.pk2/res/made/walker.bsr");
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_auto(GStrv) all = peg_loader_find_models(loader, root, NULL);
    assert_int_equal(g_strv_length(all), 25);
    assert_contains(jmx_refusal(path_in(root, "Data.pk2/compound/made/yard.cpd"), NULL).message,
                    "YARD.cpd: header");
}

static void what_cannot_be_searched_is_listed_and_says_why(G_GNUC_UNUSED void **state) {
    const char *folder = FOLDER_WITH("Data.pk2");
    require_models(folder, ".", "Data.pk2");
    assert_contains(jmx_refusal(path_in(folder, "Data.pk2"), NULL).message, "cut off");
    assert_contains(jmx_refusal(folder, NULL).message, "is a folder");
}

static void canonical_paths_fold_only_below_a_game_root(G_GNUC_UNUSED void **state) {
    const char *folder = FOLDER_WITH("Game/Data/prim/x", "Packed/DATA.PK2", "Studio/Data/Haru/x");
    require_canonical(folder, "Game/Data/Res/Gone.BSR", "Game/data/res/gone.bsr");
    require_canonical(folder, "Game/Data.pk2/Res/Gone.BSR", "Game/data/res/gone.bsr");
    require_canonical(folder, "Game/Particles/A.efp", "Game/particles/a.efp");
    require_canonical(folder, "Game/Data/\xC7\xD1.bsr", "Game/data/한.bsr");
    require_canonical(folder, "Packed/DATA.PK2/Res", "Packed/data/res");
    require_canonical(folder, "Packed/Data/Res", "Packed/data/res");
    require_canonical(folder, "Game/Notes/A", "Game/Notes/A");
    require_canonical(folder, "Studio/Data/Haru/A.model3.json", "Studio/Data/Haru/A.model3.json");
}

static void the_files_of_a_model_are_listed_even_if_it_is_broken(G_GNUC_UNUSED void **state) {
    const char *root = jmx_copy_root();
    remove_tree(path_in(root, "Media"));
    remove_tree(path_in(root, "Particles/made/halo.efp"));
    write_text(path_in(root, "Data/prim/mesh/made/post.bms"), "version https://git-lfs.github.com");
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_auto(GStrv) files = peg_loader_list_files(loader, jmx_path(root, "particle_torch"));
    const char *expected[] = {"Data/res/made/particle_torch.bsr", "Data/prim/mesh/made/post.bms",
                              "Particles/made/halo.efp", "Particles/textures/spark.ddj"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_true(g_strv_contains((const char *const *)files, path_in(root, "%s", expected[i])));
    require_paths(peg_loader_list_files(loader, jmx_path(jmx_packed_root(), "particle_torch")),
                  jmx_packed_root(), "Data.pk2 Particles.pk2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clutter_is_passed_over),
        cmocka_unit_test(companions_are_listed_only_without_an_export),
        cmocka_unit_test(links_are_followed_once),
        cmocka_unit_test(a_missing_target_is_an_error),
        cmocka_unit_test(archives_are_searched_and_loose_files_win),
        cmocka_unit_test(what_cannot_be_searched_is_listed_and_says_why),
        cmocka_unit_test(canonical_paths_fold_only_below_a_game_root),
        cmocka_unit_test(the_files_of_a_model_are_listed_even_if_it_is_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
