#include "preview/close_up.h"

#include "check/pixel_difference.h"
#include "preview/aim.h"
#include "preview/art.h"
#include "preview/clip.h"
#include "preview/enlargement.h"

static stills draw_scene(const subject *about, bool as_shapes) {
    g_auto(scene) stage;
    if (!scene_open(&stage, about))
        return (stills){0};
    if (as_shapes)
        scene_use_shapes(&stage);
    return aim_at_change(&stage);
}

// A golden picture holds every other edit too, so it stands in only where the scene shows nothing,
// and never for a movement, of which the scene leaves nothing out.
static stills find_stills(const subject *about) {
    enum { NOISE = 2 };
    stills best = draw_scene(about, false);
    bool only_moves = best.pair.after.pixels && about->known->cause->kind == CAUSE_GEOMETRY &&
                      about->known->old_vertices;
    if (best.level <= NOISE && !only_moves)
        stills_keep_plainer(&best, enlarge_golden(about));
    if (!stills_are_plain(&best))
        stills_keep_plainer(&best, art_stills(about));
    if (best.level == 0)
        stills_keep_plainer(&best, draw_scene(about, true));
    if (best.level == 0 && about->known->trace)
        stills_keep_plainer(&best, clip_plot_stills(about));
    return best;
}

static result_preview *describe(const subject *about, const stills *found, GPtrArray *previews) {
    const result_cause *cause = about->known->cause;
    result_preview *added = preview_list_add(previews, cause->frame);
    added->cause = cause;
    added->pose = found->pose ? named_pose_of(about->model->model, found->pose) : named_pose_new();
    added->width = found->pair.after.width;
    added->height = found->pair.after.height;
    added->golden_from = found->from;
    added->alone = found->alone;
    added->as_shapes = found->as_shapes;
    added->shows_moves = found->shows_moves;
    added->object = g_strdup(cause->object);
    added->has_time = cause->has_time && found->from != FROM_PICTURE && found->from != FROM_CURVE;
    added->time = cause->time;
    return added;
}

static bool write_stills(const stills *found, const preview_files *files, result_preview *added,
                         peg_error *error) {
    const picture_pair *pair = &found->pair;
    g_auto(peg_image) difference = {0};
    g_auto(change_map) changes = change_map_of(pair);
    if (change_map_total(&changes) > 0)
        added->focus = change_map_densest(&changes, MAX(pair->after.width / 3, 1));
    return preview_write_picture(files, "golden.png", &pair->before, &added->golden, error) &&
           preview_write_picture(files, "actual.png", &pair->after, &added->actual, error) &&
           pixels_draw_difference(&pair->before, &pair->after, 0, &difference, error) &&
           preview_write_picture(files, "diff.png", &difference, &added->diff, error) &&
           (!found->outline || preview_write(files, "outline.svg", found->outline,
                                             strlen(found->outline), &added->outline, error));
}

static bool add_exaggerated(const subject *about, const stills *found, const preview_files *files,
                            GPtrArray *previews, peg_error *error) {
    enum { WANTED_STEPS = 48 };
    const result_preview *plain = previews->pdata[previews->len - 1];
    int gain = (WANTED_STEPS + found->level - 1) / found->level;
    g_auto(picture_pair) pair = {0};
    if (!pair_exaggerate(&found->pair, gain, &pair))
        return true;
    result_preview *added = describe(about, found, previews);
    added->gain = (size_t)gain;
    added->focus = plain->focus;
    added->diff = g_strdup(plain->diff);
    added->outline = g_strdup(plain->outline);
    return preview_write_picture(files, "exaggerated.golden.png", &pair.before, &added->golden,
                                 error) &&
           preview_write_picture(files, "exaggerated.actual.png", &pair.after, &added->actual,
                                 error);
}

static bool add_clip(const subject *about, size_t played_frames, const preview_files *files,
                     result_preview *added, peg_error *error) {
    clip_add_curves(about, added);
    g_auto(scene) stage = {0};
    return played_frames == 0 || !about->known->is_replayed || !scene_open(&stage, about) ||
           clip_add_playback(&stage, played_frames, files, added, error);
}

bool close_up_draw(const subject *about, size_t played_frames, const preview_files *files,
                   GPtrArray *previews, peg_error *error) {
    g_auto(stills) found = find_stills(about);
    bool has_stills = found.pair.after.pixels != NULL;
    if (!has_stills && !about->known->trace)
        return true;
    found.from = has_stills ? found.from : FROM_NOTHING;
    result_preview *added = describe(about, &found, previews);
    return (!has_stills || write_stills(&found, files, added, error)) &&
           (!about->known->trace || add_clip(about, played_frames, files, added, error)) &&
           art_add(about, files, added, error) &&
           (stills_are_plain(&found) || found.level == 0 ||
            add_exaggerated(about, &found, files, previews, error));
}
