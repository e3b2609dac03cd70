// Every corpus model against what Cubism Core computed for it, with no tolerance.
#include "support/live2d_corpus.h"
#include "support/npy.h"

enum { POSE_COUNT = 32, MESH_COLUMNS = 12, LAYER_COLUMNS = 10 };

typedef struct reference {
    const peg_model *model;
    const char *name;
    npy_array vertices, meshes, defined, layers;
    size_t frames_seen;
} reference;

static void check(const reference *core, size_t pose, size_t drawable, const char *what,
                  double actual, double expected) {
    if (actual != expected)
        fail_msg("%s, pose %zu, %s: %s is %.9g, not %.9g", core->name, pose,
                 peg_model_drawable(core->model, drawable)->id, what, actual, expected);
}

static void check_looks(const reference *core, size_t pose, size_t drawable, const peg_state *state,
                        float opacity, const float *colours) {
    check(core, pose, drawable, "opacity", state->opacity, opacity);
    for (size_t c = 0; c < 3; c++) {
        check(core, pose, drawable, "multiply", state->multiply[c], colours[c]);
        check(core, pose, drawable, "screen", state->screen[c], colours[4 + c]);
    }
}

static void check_mesh(reference *core, size_t pose, size_t index, const peg_frame *frame) {
    const peg_model_info *info = peg_model_get_info(core->model);
    const peg_drawable *mesh = peg_model_drawable(core->model, index);
    const peg_state *state = &frame->states[index];
    size_t row = pose * core->meshes.shape[1] + index;
    const float *expected = core->meshes.values + row * MESH_COLUMNS;
    check(core, pose, index, "render order", state->render_order, expected[2]);
    check(core, pose, index, "visible", state->visible, expected[3]);
    if (mesh->vertex_count > 0)
        check(core, pose, index, "enabled", state->enabled, core->defined.values[row]);
    if (!state->enabled)
        return;
    check(core, pose, index, "draw order", state->draw_order, expected[1]);
    check_looks(core, pose, index, state, expected[0], expected + 4);
    const float *vertices = core->vertices.values + pose * info->vertex_count * 2;
    for (size_t i = 2 * mesh->first_vertex; i < 2 * (mesh->first_vertex + mesh->vertex_count); i++)
        check(core, pose, index, "a vertex", frame->vertices[i], vertices[i]);
}

static bool check_frame(void *context, size_t pose, const peg_frame *frame) {
    reference *core = context;
    size_t mesh_count = core->meshes.shape[1];
    for (size_t i = 0; i < mesh_count; i++)
        check_mesh(core, pose, i, frame);
    for (size_t i = 0; i < core->layers.shape[1]; i++) {
        const float *expected =
            core->layers.values + (pose * core->layers.shape[1] + i) * LAYER_COLUMNS;
        const peg_state *state = &frame->states[mesh_count + i];
        check(core, pose, mesh_count + i, "render order", state->render_order, expected[1]);
        check_looks(core, pose, mesh_count + i, state, expected[0], expected + 2);
    }
    core->frames_seen++;
    return true;
}

static npy_array read_array(const char *name, const char *array) {
    return npy_read(shared_path("reference/live2d/%s/%s.npy", name, array));
}

static void compare_model(size_t index, peg_simd simd) {
    const char *name = live2d_corpus_name(index);
    peg_model *model = live2d_load(live2d_corpus_path(index));
    const peg_model_info *info = peg_model_get_info(model);
    reference core = {.model = model,
                      .name = name,
                      .vertices = read_array(name, "vertices"),
                      .meshes = read_array(name, "drawables"),
                      .defined = read_array(name, "defined")};
    if (peg_model_drawable(model, info->drawable_count - 1)->is_layer)
        core.layers = read_array(name, "offscreens");
    assert_int_equal(info->vertex_count, core.vertices.shape[1]);
    assert_int_equal(info->drawable_count, core.meshes.shape[1] + core.layers.shape[1]);

    g_autofree float *defaults = g_new(float, info->control_count);
    for (size_t i = 0; i < info->control_count; i++)
        defaults[i] = peg_model_control(model, i)->rig_default;
    peg_error error;
    peg_poses poses;
    assert_ok(peg_model_read_poses(model, shared_path("reference/live2d/%s/poses.json", name),
                                   defaults, &poses, &error),
              error);
    peg_instance *instance = peg_instance_create(model, simd, &error);
    assert_ok(instance, error);
    assert_ok(
        peg_instance_pose_batch(instance, poses.values, poses.count, check_frame, &core, &error),
        error);
    assert_int_equal(core.frames_seen, POSE_COUNT);

    peg_instance_free(instance);
    peg_poses_free(&poses);
    peg_model_free(model);
    npy_array *arrays[] = {&core.vertices, &core.meshes, &core.defined, &core.layers};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        npy_clear(arrays[i]);
}

static void plain_path_matches_core(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < LIVE2D_CORPUS_SIZE; i++)
        compare_model(i, PEG_SIMD_SCALAR);
}

static void best_path_matches_core(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < LIVE2D_CORPUS_SIZE; i++)
        compare_model(i, PEG_SIMD_AUTO);
}

static void triangles_and_uvs_match_core(G_GNUC_UNUSED void **state) {
    for (size_t m = 0; m < LIVE2D_CORPUS_SIZE; m++) {
        peg_model *model = live2d_load(live2d_corpus_path(m));
        g_auto(npy_array) uvs = read_array(live2d_corpus_name(m), "uvs");
        g_auto(npy_array) indices = read_array(live2d_corpus_name(m), "indices");
        size_t corner = 0;
        for (size_t d = 0; d < peg_model_get_info(model)->drawable_count; d++) {
            const peg_drawable *mesh = peg_model_drawable(model, d);
            for (size_t i = 0; i < mesh->index_count; i++)
                assert_int_equal(mesh->indices[i], indices.values[corner++]);
            for (size_t i = 0; i < mesh->vertex_count; i++) {
                const float *uv = uvs.values + 2 * (mesh->first_vertex + i);
                assert_true(mesh->uvs[2 * i] == uv[0] && 1 - mesh->uvs[2 * i + 1] == uv[1]);
            }
        }
        assert_int_equal(corner, indices.count);
        peg_model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_path_matches_core),
        cmocka_unit_test(best_path_matches_core),
        cmocka_unit_test(triangles_and_uvs_match_core),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
