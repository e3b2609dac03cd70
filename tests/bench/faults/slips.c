#include "slips.h"

#include "common/failure.h"
#include "moc_places.h"
#include "support/routine.h"

#include <math.h>

// Of a vertex that is at least half opaque, in canvas pixels.
static double largest_move(peg_instance *a, const float *old_pose, peg_instance *b,
                           const float *pose, const peg_model *model) {
    const peg_frame *old = peg_instance_pose(a, old_pose, NULL);
    const peg_frame *now = peg_instance_pose(b, pose, NULL);
    double largest = 0;
    const peg_drawable *mesh = NULL;
    for (size_t i = 0; old && now && (mesh = peg_model_drawable(model, i)); i++) {
        bool is_shown =
            old->states[i].visible && now->states[i].visible && old->states[i].opacity >= 0.5F;
        for (size_t k = 2 * mesh->first_vertex;
             is_shown && k < 2 * (mesh->first_vertex + mesh->vertex_count); k += 2)
            largest = fmax(largest, hypot(now->vertices[k] - old->vertices[k],
                                          now->vertices[k + 1] - old->vertices[k + 1]));
    }
    return largest * peg_model_get_info(model)->pixels_per_unit;
}

static double move_at_pins(const planting *job, const peg_model *original) {
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_autoptr(peg_model) slipped =
        peg_model_load(loader, first_file_ending(job->folder, ".model3.json"), NULL);
    g_autoptr(peg_instance) a = peg_instance_create(original, PEG_SIMD_AUTO, NULL);
    g_autoptr(peg_instance) b = peg_instance_create(slipped, PEG_SIMD_AUTO, NULL);
    g_autofree float *pose = g_new(float, peg_model_get_info(original)->control_count);
    peg_model_rest_pose(original, pose);
    json_object_object_foreach(job->made->pins, id, value)
        pose[peg_model_find_control(original, id)] = (float)json_object_get_double(value);
    return largest_move(a, pose, b, pose, original);
}

static bool move_keyform(const planting *job, const peg_model *original) {
    const char *path = first_file_ending(job->folder, ".moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    moc_place at;
    if (!pick_keyform(job, tables, (holder[]){MESH, WARP, ROTATION}[pick(job, 3)], &at))
        return false;
    moc_slot slot = at.kind == ROTATION ? MOC_SLOT_ROT_KF_ANGLE : MOC_SLOT_POS_VALUE;
    int count = at.kind == MESH   ? WHOLE(tables, MESH_VERTICES, at.object)
                : at.kind == WARP ? WHOLE(tables, WARP_POINTS, at.object)
                                  : 1;
    if (count == 0)
        return false;
    int row = at.kind == ROTATION ? at.row
                                  : (at.kind == MESH ? WHOLE(tables, MESH_KF_POS_BEGIN, at.row)
                                                     : WHOLE(tables, WARP_KF_POS_BEGIN, at.row)) +
                                        pick(job, 2 * (size_t)count);
    // A small try tells how far the value must go for 5 to 20 pixels.
    double old = moc_tables_get(tables, slot, row);
    double step = fmax(fabs(old), 1) * 0.01;
    double moved = 0;
    for (int turn = 0; turn < 2 && (turn == 0 || moved > 0.01); turn++) {
        step *= turn == 0 ? 1 : fmin(g_rand_double_range(job->random, 5, 20) / moved, 100);
        moc_tables_set(tables, slot, row, old + step);
        moc_tables_save(tables, path);
        moved = move_at_pins(job, original);
    }
    job->made->file = path;
    g_string_printf(job->made->detail, "by %.1f px", moved);
    return moved > 4;
}

static bool is_ever_shown(const peg_model *model, size_t drawable) {
    g_auto(peg_poses) keys = {0};
    g_autoptr(peg_instance) instance = peg_instance_create(model, PEG_SIMD_AUTO, NULL);
    assert_true(peg_model_poses(model, PEG_POSES_KEYS, &keys, NULL));
    for (size_t i = 0; i < keys.count; i++) {
        if (peg_instance_pose(instance, keys.values + i * peg_model_get_info(model)->control_count,
                              NULL)
                ->states[drawable]
                .visible)
            return true;
    }
    return false;
}

// Around the middle of a triangle, where at least half of the square is painted.
static bool repaint_patch(const planting *job, const peg_model *original) {
    enum { SIDE = 24 };
    size_t index = (size_t)pick(job, peg_model_get_info(original)->drawable_count);
    const peg_drawable *mesh = peg_model_drawable(original, index);
    if (mesh->index_count == 0 || !is_ever_shown(original, index))
        return false;
    const uint16_t *corners = mesh->indices + 3 * (size_t)pick(job, mesh->index_count / 3);
    const char *path = texture_path(job->folder, mesh->textures[0]);
    g_auto(peg_image) image = atlas_load(path);
    int first[2];
    for (size_t axis = 0; axis < 2; axis++) {
        float sum = mesh->uvs[2 * (size_t)corners[0] + axis] +
                    mesh->uvs[2 * (size_t)corners[1] + axis] +
                    mesh->uvs[2 * (size_t)corners[2] + axis];
        int size = axis == 0 ? image.width : image.height;
        first[axis] = CLAMP((int)(sum / 3 * (float)size) - SIDE / 2, 0, size - SIDE);
    }
    int amount = g_rand_int_range(job->random, 64, 128);
    int painted = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint8_t *texel = image.pixels + 4 * ((size_t)(first[1] + i / SIDE) * (size_t)image.width +
                                             (size_t)(first[0] + i % SIDE));
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = (uint8_t)(texel[channel] + (texel[channel] > 127 ? -amount : amount));
        painted += texel[3];
    }
    if (painted < 255 * SIDE * SIDE / 2)
        return false;
    atlas_save(&image, path);
    job->made->file = path;
    job->made->drawable = kept_text(mesh->id);
    g_string_printf(job->made->detail, "by %d at %d,%d", amount, first[0], first[1]);
    return true;
}

static double move_in_clip(const planting *job, const peg_model *original, size_t clip) {
    peg_cue cues[] = {{.clip = clip}, {.clip = PEG_NONE, .path = job->made->file}};
    g_autoptr(peg_trace) old =
        peg_model_play(original, &(peg_play_options){.cues = cues, .cue_count = 1}, NULL);
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_autoptr(peg_model) slipped =
        peg_model_load(loader, first_file_ending(job->folder, ".model3.json"), NULL);
    g_autoptr(peg_trace) now =
        peg_model_play(slipped, &(peg_play_options){.cues = cues, .cue_count = 1}, NULL);
    g_autoptr(peg_instance) a = peg_instance_create(original, PEG_SIMD_AUTO, NULL);
    g_autoptr(peg_instance) b = peg_instance_create(original, PEG_SIMD_AUTO, NULL);
    double largest = 0;
    for (size_t i = 0; old && now && i < old->frame_count; i++)
        largest = fmax(largest, largest_move(a, old->poses + i * old->channel_count, b,
                                             now->poses + i * old->channel_count, original));
    return largest;
}

static bool move_motion_point(const planting *job, const peg_model *original) {
    size_t clip_count = peg_model_get_info(original)->clip_count;
    size_t index = clip_count ? (size_t)pick(job, clip_count) : 0;
    const peg_clip *clip = peg_model_clip(original, index);
    if (!clip || clip->kind != PEG_CLIP_MOTION)
        return false;
    const char *path = first_file_ending(job->folder, strrchr(clip->path, '/'));
    g_autoptr(json_object) motion = path ? json_object_from_file(path) : NULL;
    const json_object *curves = js_get(motion, "Curves");
    json_object *curve =
        js_length(curves) ? js_at(curves, (size_t)pick(job, js_length(curves))) : NULL;
    const peg_control *control =
        peg_model_control(original, peg_model_find_control(original, js_text(curve, "Id")));
    json_object *numbers = js_get(curve, "Segments");
    size_t chosen = 0;
    for (size_t i = 2, seen = 0; control && i < js_length(numbers);) {
        i += json_object_get_int(js_at(numbers, i)) == 1 ? 7 : 3;
        chosen = pick(job, ++seen) == 0 ? i - 1 : chosen;
    }
    if (chosen == 0)
        return false;
    double value = json_object_get_double(js_at(numbers, chosen));
    double step =
        (control->maximum - control->minimum) * g_rand_double_range(job->random, 0.1, 0.4);
    json_object_array_put_idx(numbers, chosen,
                              json_object_new_double(2 * value > control->maximum + control->minimum
                                                         ? value - step
                                                         : value + step));
    write_text(path, js_pretty(motion));
    job->made->file = path;
    add_culprit(job, control->id);
    double moved = move_in_clip(job, original, index);
    g_string_printf(job->made->detail, "by %.1f px", moved);
    return moved > 2;
}

const slip_kind slip_kinds[] = {
    {"keyform", move_keyform}, {"patch", repaint_patch}, {"motion point", move_motion_point}, {0}};
