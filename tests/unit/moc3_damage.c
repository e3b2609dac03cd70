// Files that are cut off, corrupted, too demanding, or something else altogether.
#include "support/live2d_corpus.h"
#include "support/random_rig.h"

static void assert_refused(const char *path, peg_error_code code, const char *cause) {
    peg_error error = {0};
    assert_null(live2d_try_load(path, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
}

static GByteArray *encode_random_rig(GRand *random, int version) {
    g_autoptr(moc_rig) rig = random_rig(random, version, false);
    g_autoptr(moc_tables) tables = moc_rig_tables(rig);
    return moc_tables_encode(tables);
}

static void a_cut_off_file_is_refused_with_the_offset(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *path = path_in(scratch_folder(), "cut.moc3");
    for (int version = 1; version <= 6; version++) {
        g_autoptr(GByteArray) file = encode_random_rig(random, version);
        // The last 64 bytes may be padding.
        for (size_t size = 0; size + 64 < file->len; size += 1 + size / 8) {
            write_bytes(path, file->data, size);
            g_autofree char *place = g_strdup_printf("offset %zu", size);
            assert_refused(path, PEG_ERROR_FORMAT, place);
        }
    }
}

static void exercise(const peg_model *model, GRand *random, peg_renderer *renderer) {
    const peg_model_info *info = peg_model_get_info(model);
    g_autofree float *poses = random_poses(random, model, 8);
    assert_paths_agree(model, poses, 8);
    g_autofree bool *marks = g_new0(bool, info->keyform_count + info->drawable_count);
    peg_model_mark_keyforms(model, poses, marks);
    peg_model_mark_reach(model, 0, marks);
    peg_text_free(peg_model_describe(model, PEG_DESCRIBE_CONTENTS));

    peg_shot shot = {.width = 24, .height = 24};
    peg_error error;
    assert_ok(peg_model_fit_view(model, PEG_FIT_CONTENT, poses, 1, &shot.view, &error), error);
    peg_instance *instance = peg_instance_create(model, PEG_SIMD_AUTO, NULL);
    assert_non_null(peg_instance_pose(instance, poses, NULL));
    // Damage may leave the camera without a size, or a mesh with a texture that is not listed.
    if (!peg_render(renderer, instance, &shot, &error))
        assert_true(error.code == PEG_ERROR_ARGUMENT || error.code == PEG_ERROR_MISSING);
    peg_instance_free(instance);
}

// Hits each array about equally often, however short it is.
static void corrupt(GByteArray *file, GRand *random) {
    static const guint32 WORDS[] = {0,          1,          2,          7,         0xFFFFFFFF,
                                    0x7FFFFFFF, 0x80000000, 0x7F7FFFFF, 0xFF7FFFFF};
    guint32 *words = (guint32 *)file->data;
    size_t slot = 16 + (size_t)g_rand_int_range(random, 0, MOC_SLOT_COUNT);
    size_t target = g_rand_int_range(random, 0, 10) == 0
                        ? slot
                        : words[slot] / 4 + (size_t)g_rand_int_range(random, 0, 12);
    guint32 *word = &words[target % (file->len / 4)];
    *word = g_rand_boolean(random)
                ? WORDS[g_rand_int_range(random, 0, G_N_ELEMENTS(WORDS))]
                : *word + 8 * (guint32)g_rand_int_range(random, -1, 2) + g_rand_boolean(random);
}

static void a_corrupted_file_is_refused_or_safe_to_draw(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    const char *settings = path_in(folder, "a.model3.json");
    write_text(settings, "{\"FileReferences\": {\"Moc\": \"a.moc3\", \"Textures\": [\"a.png\"]}}");
    peg_bytes png;
    assert_true(
        peg_image_encode_png(&(peg_image){1, 1, (uint8_t[]){200, 90, 30, 200}}, &png, NULL));
    write_bytes(path_in(folder, "a.png"), png.data, png.size);
    peg_bytes_free(&png);
    peg_renderer *renderer = peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO, NULL);

    size_t loaded = 0;
    size_t refused = 0;
    for (guint32 seed = 0; seed < 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GByteArray) sound = encode_random_rig(random, MIN(6, 3 + (int)seed));
        for (size_t round = 0; round < 100; round++) {
            g_autoptr(GByteArray) file =
                g_byte_array_append(g_byte_array_new(), sound->data, sound->len);
            corrupt(file, random);
            write_bytes(path_in(folder, "a.moc3"), file->data, file->len);
            peg_error error;
            peg_model *model = live2d_try_load(settings, &error);
            if (model)
                exercise(model, random, renderer);
            else
                assert_contains(error.message, "a.moc3: ");
            *(model ? &loaded : &refused) += 1;
            peg_model_free(model);
        }
    }
    assert_true(loaded > 100 && refused > 100);
    peg_renderer_free(renderer);
}

static void near_misses_are_named(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *name, content[80], *cause;
    } FILES[] = {
        {"old.moc", "moc\x0B", "Cubism 2"},
        {"renamed.moc3", "moc\x0B", "Cubism 2"},
        {"model.json", "{\"model\": \"old.moc\", \"textures\": [\"t.png\"]}", "Cubism 2"},
        {"work.cmo3", "CAFF", "Cubism Editor project"},
        {"locked.moc3", "\x9A\x11\xF3\x40\x77", "encrypted"},
        {"future.moc3", "MOC3\x07", "version 7 is newer"},
        {"picture.png", "\x89PNG", "is not a model"},
    };
    const char *folder = scratch_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        const char *path = path_in(folder, "%s", FILES[i].name);
        bool is_text = FILES[i].content[0] == '{';
        write_bytes(path, FILES[i].content,
                    is_text ? strlen(FILES[i].content) : sizeof FILES[i].content);
        assert_refused(path, PEG_ERROR_UNSUPPORTED, FILES[i].cause);
    }
    write_text(path_in(folder, "lfs.moc3"), "version https://git-lfs.github.com/spec/v1\n");
    assert_refused(path_in(folder, "lfs.moc3"), PEG_ERROR_FORMAT, "git lfs pull");
    assert_refused(path_in(folder, "absent.moc3"), PEG_ERROR_MISSING, "no such file");
}

// Each file is small, because its rows all claim the same long run.
static void shared_runs_cannot_ask_for_unbounded_work(G_GNUC_UNUSED void **state) {
    enum { MESHES = 300, LONG_RUN = 90000 };
    static const struct {
        moc_slot begin, count, pool;
        const char *cause;
    } RUNS[] = {
        {MOC_SLOT_MESH_UV_BEGIN, MOC_SLOT_MESH_VERTICES, MOC_SLOT_UV_VALUE,
         "vertices, over the limit of 4000000"},
        {MOC_SLOT_MESH_INDEX_BEGIN, MOC_SLOT_MESH_INDEX_COUNT, MOC_SLOT_INDEX_VALUE,
         "triangle corners"},
        {MOC_SLOT_MESH_MASK_BEGIN, MOC_SLOT_MESH_MASK_COUNT, MOC_SLOT_MASK_MESH, "mask entries"},
        {MOC_SLOT_MESH_KF_BEGIN, MOC_SLOT_MESH_KF_COUNT, MOC_SLOT_MESH_KF_ORDER, "keyforms"},
    };
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    for (int i = 0; i < MESHES; i++)
        moc_add_mesh(rig, &(moc_mesh){.id = arena_printf(&rig->memory, "Mesh%d", i)});
    const char *path = path_in(scratch_folder(), "greedy.moc3");
    for (size_t r = 0; r < G_N_ELEMENTS(RUNS); r++) {
        g_autoptr(moc_tables) tables = moc_rig_tables(rig);
        moc_tables_set(tables, RUNS[r].pool, 2 * LONG_RUN, 0);
        for (int i = 0; i < MESHES; i++) {
            moc_tables_set(tables, RUNS[r].begin, i, 0);
            moc_tables_set(tables, RUNS[r].count, i, LONG_RUN);
        }
        moc_tables_save(tables, path);
        assert_refused(path, PEG_ERROR_LIMIT, RUNS[r].cause);
    }
}

static void offscreens_nest_only_so_deep(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = moc_rig_new(6);
    const char *part = NULL;
    for (int i = 0; i < 33; i++) {
        part = moc_add_part(
                   rig, &(moc_part){.id = arena_printf(&rig->memory, "Part%d", i), .parent = part})
                   ->id;
        moc_add_offscreen(rig, &(moc_offscreen){.part = part});
    }
    moc_add_mesh(rig, &(moc_mesh){.id = "Mesh", .part = part});
    const char *path = path_in(scratch_folder(), "deep.moc3");
    moc_rig_save(rig, path);
    assert_refused(path, PEG_ERROR_LIMIT, "limit of 32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_off_file_is_refused_with_the_offset),
        cmocka_unit_test(a_corrupted_file_is_refused_or_safe_to_draw),
        cmocka_unit_test(near_misses_are_named),
        cmocka_unit_test(shared_runs_cannot_ask_for_unbounded_work),
        cmocka_unit_test(offscreens_nest_only_so_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
