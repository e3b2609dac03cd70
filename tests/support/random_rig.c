#include "support/random_rig.h"

#include <math.h>

enum { PARAMETERS = 7, SHAPE_PARAMETERS = 3, PARTS = 5, DEFORMERS = 24, MESHES = 14, GLUES = 5 };

static const moc_floats USUAL_KEYS[] = {MOC_FLOATS(-1, 1), MOC_FLOATS(-1, 0, 1),
                                        MOC_FLOATS(-2, 0.25F, 2)};
static const moc_floats ODD_KEYS[] = {
    MOC_FLOATS(-0.8F, 0.9F), MOC_FLOATS(0), MOC_FLOATS(-1, 0, 0, 1),
    MOC_FLOATS(-1, -0.8F, -0.5F, -0.2F, 0, 0.0015F, 0.5F, 0.8F, 1)};
static const moc_floats LIMITS[] = {MOC_FLOATS(-1, 0, 0, 1), MOC_FLOATS(0, 0.5F),
                                    MOC_FLOATS(-0.5F, 1.5F, 0, 0, 0.7F, -0.3F)};

typedef struct maker {
    GRand *random;
    moc_rig *rig;
    bool wild;
} maker;

static int pick(const maker *make, int count) {
    return g_rand_int_range(make->random, 0, count);
}

static bool one_in(const maker *make, int count) {
    return pick(make, count) == 0;
}

static float uniform(const maker *make, float low, float high) {
    static const float EXTREMES[] = {0, -0.0F, 1, -2, 3, 1e-40F, 1e7F, -1e20F, 3e38F, -3e38F};
    if (make->wild && one_in(make, 60))
        return EXTREMES[pick(make, G_N_ELEMENTS(EXTREMES))];
    return (float)g_rand_double_range(make->random, low, high);
}

static const char *name(const maker *make, const char *kind, int number) {
    return arena_printf(&make->rig->memory, "%s%d", kind, number);
}

// One of the first `count`, or sometimes none.
static const char *some(const maker *make, const char *kind, int count) {
    return count == 0 || one_in(make, 8) ? NULL : name(make, kind, pick(make, count));
}

static moc_floats some_keys(const maker *make) {
    return one_in(make, 12) ? ODD_KEYS[pick(make, G_N_ELEMENTS(ODD_KEYS))]
                            : USUAL_KEYS[pick(make, G_N_ELEMENTS(USUAL_KEYS))];
}

static void add_axes(const maker *make, moc_key_axis *axes) {
    int count = one_in(make, 20) ? 5 : pick(make, 4);
    int first = pick(make, PARAMETERS);
    for (int i = 0; i < count; i++)
        axes[i] =
            (moc_key_axis){name(make, "Param", (first + 2 * i) % PARAMETERS), some_keys(make)};
}

static void disturb(const maker *make, moc_node *node) {
    float spread = one_in(make, 6) ? 4 : 0.2F;
    bool collapses = make->wild && node->kind == MOC_NODE_WARP && one_in(make, 8);
    for (size_t k = 0; k < node->form_count; k++) {
        moc_form *form = &node->forms[k];
        for (size_t p = 0; p < 2 * node->point_count; p++) {
            float *coordinate = &form->points[p / 2][p % 2];
            *coordinate = collapses ? 0.5F : *coordinate + uniform(make, -spread, spread);
        }
        form->opacity = one_in(make, 10) ? 0 : uniform(make, -0.1F, 1.2F);
        form->order += (float)pick(make, 5) * 0.9995F;
        for (size_t c = 0; c < 3; c++) {
            form->multiply[c] = uniform(make, -0.2F, 1.2F);
            form->screen[c] = uniform(make, -0.2F, 1.2F);
        }
        form->x += uniform(make, -spread, spread);
        form->y += uniform(make, -spread, spread);
        form->angle = one_in(make, 4) ? 45 * (float)(pick(make, 17) - 8) : uniform(make, -400, 400);
        form->scale = uniform(make, 0.5F, 1.3F);
        form->flip_x = one_in(make, 10);
        form->flip_y = one_in(make, 10);
        form->intensity = uniform(make, -0.2F, 1.2F);
    }
}

static void finish(const maker *make, moc_node *node) {
    disturb(make, node);
    bool has_points = node->kind == MOC_NODE_WARP || node->kind == MOC_NODE_MESH;
    while (make->rig->version >= (has_points ? 4 : 5) && one_in(make, 3)) {
        moc_blend_shape shape = {
            .axis = {name(make, "Shape", pick(make, SHAPE_PARAMETERS)), some_keys(make)}};
        shape.base_key = pick(make, (int)shape.axis.keys.count);
        for (int i = pick(make, 3); i-- > 0;)
            shape.limits[i] =
                (moc_limit){name(make, one_in(make, 2) ? "Shape" : "Param", pick(make, 3)),
                            LIMITS[pick(make, G_N_ELEMENTS(LIMITS))]};
        disturb(make, moc_add_blend_shape(make->rig, node, &shape));
    }
}

static void add_deformer(const maker *make, int number) {
    const char *id = name(make, "Deformer", number);
    const char *parent = some(make, "Deformer", number);
    const char *part = one_in(make, 3) ? some(make, "Part", PARTS) : NULL;
    if (one_in(make, 2)) {
        moc_rotation rotation = {id, parent, part, .x = 0.5F, .y = 0.5F};
        rotation.base_angle = one_in(make, 2) ? 0 : uniform(make, -180, 180);
        add_axes(make, rotation.axes);
        finish(make, moc_add_rotation(make->rig, &rotation));
        return;
    }
    moc_warp warp = {id, parent, part, .columns = 1 + pick(make, 4)};
    warp.rows = 1 + pick(make, 4);
    warp.bilinear = one_in(make, 2);
    warp.disabled = one_in(make, 60);
    add_axes(make, warp.axes);
    finish(make, moc_add_warp(make->rig, &warp));
}

static void add_mesh(const maker *make, int number) {
    moc_mesh mesh = {.id = name(make, "Mesh", number), .parent = some(make, "Deformer", DEFORMERS)};
    mesh.part = some(make, "Part", PARTS);
    mesh.columns = 1 + pick(make, 4);
    mesh.rows = 1 + pick(make, 2);
    mesh.flags = pick(make, 16);
    mesh.masks[0] = one_in(make, 3) ? some(make, "Mesh", number) : NULL;
    add_axes(make, mesh.axes);
    finish(make, moc_add_mesh(make->rig, &mesh));
}

static void add_glue(const maker *make, int number) {
    // Few meshes and vertices, so that glues share them.
    moc_glue glue = {.id = name(make, "Glue", number),
                     .mesh_a = name(make, "Mesh", pick(make, MESHES / 2))};
    glue.mesh_b = name(make, "Mesh", pick(make, MESHES / 2));
    float pairs[12];
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        pairs[i] = i % 2 ? uniform(make, 0, 1) : (float)pick(make, 4);
    glue.pairs = (moc_floats){pairs, G_N_ELEMENTS(pairs)};
    add_axes(make, glue.axes);
    finish(make, moc_add_glue(make->rig, &glue));
}

moc_rig *random_rig(GRand *random, int version, bool wild) {
    const maker *make = &(maker){random, moc_rig_new(version), wild};
    make->rig->canvas.y_up = one_in(make, 4);
    for (int i = 0; i < PARAMETERS; i++)
        moc_add_parameter(
            make->rig, &(moc_parameter){name(make, "Param", i), -1, 1, .repeat = one_in(make, 6)});
    for (int i = 0; version >= 4 && i < SHAPE_PARAMETERS; i++)
        moc_add_parameter(make->rig,
                          &(moc_parameter){name(make, "Shape", i), -1, 1, .blend_shape = true});
    for (int i = 0; i < PARTS; i++) {
        moc_part part = {.id = name(make, "Part", i), .parent = some(make, "Part", i)};
        part.grouped = one_in(make, 2);
        add_axes(make, part.axes);
        finish(make, moc_add_part(make->rig, &part));
    }
    for (int i = 0; i < DEFORMERS; i++)
        add_deformer(make, i);
    for (int i = 0; i < MESHES; i++)
        add_mesh(make, i);
    for (int i = 0; i < GLUES; i++)
        add_glue(make, i);
    for (int i = 0; version >= 6 && i < PARTS; i += 2) {
        moc_offscreen offscreen = {name(make, "Part", i), .masks = {some(make, "Mesh", MESHES)}};
        finish(make, moc_add_offscreen(make->rig, &offscreen));
    }
    return make->rig;
}

static float random_value(GRand *random, const peg_control *control, bool near_key) {
    if (near_key && control->key_count > 0) {
        float key = control->keys[g_rand_int_range(random, 0, (int)control->key_count)];
        return key + 0.0005F * (float)g_rand_int_range(random, -3, 4);
    }
    double margin = 0.05 * ((double)control->maximum - control->minimum);
    double value =
        g_rand_double_range(random, control->minimum - margin, control->maximum + margin);
    return (float)CLAMP(value, -G_MAXFLOAT, G_MAXFLOAT);
}

float *random_poses(GRand *random, const peg_model *model, size_t count) {
    size_t width = peg_model_get_info(model)->control_count;
    float *poses = g_new(float, count *width);
    peg_model_rest_pose(model, poses);
    for (size_t i = 1; i < count; i++) {
        float *pose = poses + i * width;
        size_t sort = i % 12;
        size_t source = sort == 11 ? (size_t)g_rand_int_range(random, 0, (int)i) : i - 1;
        memcpy(pose, poses + source * width, width * sizeof *pose);
        size_t single = (size_t)g_rand_int_range(random, 0, (int)width);
        for (size_t c = 0; c < width && sort < 10; c++) {
            if (sort % 5 == 0 || c == single)
                pose[c] = random_value(random, peg_model_control(model, c), sort >= 5);
        }
    }
    return poses;
}

typedef struct comparison {
    const peg_model *model;
    peg_instance *plain;
    const float *poses;
    size_t done, stop_after;
} comparison;

static void compare_floats(const float *fast, const float *plain, size_t count, const char *id,
                           size_t pose) {
    for (size_t i = 0; i < count; i++) {
        if (isnan(fast[i]) ? !isnan(plain[i])
                           : fast[i] != plain[i] || !signbit(fast[i]) != !signbit(plain[i]))
            fail_msg("pose %zu, %s, float %zu: %a is not %a", pose, id, i, fast[i], plain[i]);
    }
}

static bool compare_frame(void *context, size_t index, const peg_frame *fast) {
    comparison *run = context;
    const peg_model_info *info = peg_model_get_info(run->model);
    const peg_frame *plain =
        peg_instance_pose(run->plain, run->poses + run->done * info->control_count, NULL);
    for (size_t i = 0; i < info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(run->model, i);
        const peg_state *a = &fast->states[i];
        const peg_state *b = &plain->states[i];
        size_t first = 2 * drawable->first_vertex;
        compare_floats(fast->vertices + first, plain->vertices + first, 2 * drawable->vertex_count,
                       drawable->id, run->done);
        compare_floats(&a->opacity, &b->opacity, 1, drawable->id, run->done);
        compare_floats(a->multiply, b->multiply, 3, drawable->id, run->done);
        compare_floats(a->screen, b->screen, 3, drawable->id, run->done);
        assert_int_equal(a->draw_order, b->draw_order);
        assert_int_equal(a->render_order, b->render_order);
        assert_int_equal(a->enabled, b->enabled);
        assert_int_equal(a->visible, b->visible);
    }
    run->done++;
    return index < run->stop_after;
}

static void compare_with_plain(const peg_model *model, peg_simd simd, const float *poses,
                               size_t count) {
    peg_error error;
    peg_instance *fast = peg_instance_create(model, simd, &error);
    comparison run = {model, peg_instance_create(model, PEG_SIMD_SCALAR, &error), .poses = poses};
    assert_ok(fast && run.plain, error);
    // In ever longer batches, each of which the visitor cuts short.
    for (; run.done < count; run.stop_after++) {
        size_t start = run.done;
        assert_ok(peg_instance_pose_batch(fast,
                                          poses + start * peg_model_get_info(model)->control_count,
                                          count - start, compare_frame, &run, &error),
                  error);
        assert_int_equal(run.done, MIN(start + run.stop_after + 1, count));
    }
    peg_instance_free(fast);
    peg_instance_free(run.plain);
}

void assert_paths_agree(const peg_model *model, const float *poses, size_t count) {
    for (size_t i = 1; peg_simd_available(i); i++)
        compare_with_plain(model, peg_simd_available(i), poses, count);
}
