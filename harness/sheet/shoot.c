#include "sheet/shoot.h"

#include "export/film.h"
#include "picture/showcase.h"
#include "sheet/summary.h"

#include <string.h>

#define TURNTABLE_SECONDS 4.0

static void add_once(GPtrArray **texts, const char *text) {
    if (!*texts)
        *texts = g_ptr_array_new_with_free_func(g_free);
    if (!g_ptr_array_find_with_equal_func(*texts, text, g_str_equal, NULL))
        g_ptr_array_add(*texts, g_strdup(text));
}

void remarks_add_notice(remarks *said, const char *text) {
    add_once(&said->notices, text);
}

void remarks_add_problem(remarks *said, const planned_model *planned, const peg_error *error) {
    g_autofree char *problem = plan_relative_message(planned, error->message);
    add_once(&said->problems, problem);
}

void remarks_print(remarks *said, const planned_model *planned, sheet_tally *tally) {
    for (guint i = 0; said->notices && i < said->notices->len; i++)
        summary_print_notice(planned->key, said->notices->pdata[i]);
    for (guint i = 0; said->problems && i < said->problems->len; i++)
        summary_print_problem(planned->key, said->problems->pdata[i], tally);
    g_clear_pointer(&said->notices, g_ptr_array_unref);
    g_clear_pointer(&said->problems, g_ptr_array_unref);
}

void sheet_apply_assignments(const sheet_options *options, const peg_model *model, float *pose,
                             remarks *said) {
    const GArray *assignments = options->topics.assignments;
    for (guint i = 0; i < assignments->len; i++) {
        const assignment *item = &g_array_index(assignments, assignment, i);
        size_t control = peg_model_find_control(model, item->id);
        g_autofree char *notice = g_strdup_printf("has no \"%s\", so that is not set", item->id);
        if (control == PEG_NONE)
            remarks_add_notice(said, notice);
        else if (pose)
            pose[control] = item->value;
    }
}

bool shoot_load(shoot *self, peg_error *error) {
    self->model = plan_load_model(self->planned, error);
    return self->model != NULL;
}

bool shoot_pose(shoot *self, peg_error *error) {
    if (!peg_model_create_poses(self->model, 1, NULL, &self->base, error))
        return false;
    sheet_apply_assignments(self->options, self->model, self->base.values, self->said);
    if (!poses_copy(self->model, self->base.values, 1, &self->still, error))
        return false;
    drawer_decode_textures(self->model, self->jobs);
    self->entrance = showcase_mend_blank(self->drawer, self->model, self->still.values);
    return true;
}

void shoot_clear(shoot *self) {
    drawer_release_model(self->drawer);
    peg_poses_free(&self->base);
    peg_poses_free(&self->still);
    g_clear_pointer(&self->model, peg_model_free);
}

void take_clear(take *self) {
    peg_poses_free(&self->poses);
}

static bool aim(shoot *self, frame_request request, take *made, peg_error *error) {
    survey task = {self->drawer, self->jobs, self->model, &made->poses, NULL};
    framing found;
    request.focus = self->options->focus;
    if (!framing_find(&task, &request, &found, error))
        return false;
    if (found.fell_back)
        remarks_add_notice(self->said, framing_notice(request.fit));
    made->chose_face = found.chose_face;
    made->view = window_fixed_view(&found.frame, self->model, &made->poses);
    return true;
}

bool shoot_still(shoot *self, frame_fit fit, take *made, peg_error *error) {
    return poses_copy(self->model, self->still.values, 1, &made->poses, error) &&
           aim(self, (frame_request){.fit = fit}, made, error);
}

bool shoot_expressions(shoot *self, take *made, GArray *clips, peg_error *error) {
    size_t width = self->still.width;
    g_autoptr(GArray) poses = g_array_sized_new(FALSE, FALSE, sizeof(float), 1);
    g_array_append_vals(poses, self->still.values, (guint)width);
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(self->model, i)); i++) {
        if (clip->kind != PEG_CLIP_EXPRESSION)
            continue;
        peg_play_options playing = {.cues = &(peg_cue){.clip = i},
                                    .cue_count = 1,
                                    .base_pose = self->still.values,
                                    .no_physics = true};
        peg_error failure;
        g_autoptr(peg_trace) trace = peg_model_play(self->model, &playing, &failure);
        if (!trace) {
            remarks_add_problem(self->said, self->planned, &failure);
            continue;
        }
        g_array_append_vals(poses, trace->poses + (trace->frame_count - 1) * width, (guint)width);
        g_array_append_val(clips, i);
    }
    frame_request request = {.fit = self->options->fit, .prefers_face = !self->options->has_fit};
    return poses_copy(self->model, &g_array_index(poses, float, 0), clips->len + 1, &made->poses,
                      error) &&
           aim(self, request, made, error);
}

bool shoot_aim_at_expression(shoot *self, const float *pose, peg_view *view, peg_error *error) {
    g_auto(take) pair = {0};
    if (!peg_model_create_poses(self->model, 2, self->still.values, &pair.poses, error))
        return false;
    memcpy(pose_at(&pair.poses, 1), pose, pair.poses.width * sizeof(float));
    bool ok = aim(self, (frame_request){.fit = FIT_CONTENT, .prefers_face = true}, &pair, error);
    *view = pair.view;
    return ok;
}

static bool aim_at_playback(shoot *self, take *made, peg_error *error) {
    return aim(self, (frame_request){.fit = self->options->fit, .is_continuous = true}, made,
               error);
}

// `clip` may be PEG_NONE.
static bool play(shoot *self, size_t clip, bool idle, double most_seconds, take *made,
                 peg_error *error) {
    peg_play_options playing = {.cues = &(peg_cue){.clip = clip},
                                .cue_count = clip != PEG_NONE,
                                .base_pose = self->base.values,
                                .fps = (float)self->options->fps,
                                .seed = self->options->seed,
                                .idle = idle,
                                .seamless = made->is_loop};
    g_autoptr(peg_trace) trace = peg_model_play(self->model, &playing, error);
    double most = ceil(most_seconds * self->options->fps);
    if (trace && (double)trace->frame_count > most) {
        playing.frame_count = (size_t)most;
        peg_trace_free(trace);
        trace = peg_model_play(self->model, &playing, error);
    }
    return trace &&
           poses_copy(self->model, trace->poses, trace->frame_count, &made->poses, error) &&
           aim_at_playback(self, made, error);
}

bool shoot_motion(shoot *self, size_t clip, bool as_loop, double most_seconds, take *made,
                  peg_error *error) {
    made->is_loop = as_loop;
    return play(self, clip, self->options->idle, most_seconds, made, error);
}

static bool turn(shoot *self, size_t yaw, take *made, peg_error *error) {
    size_t count = (size_t)ceil(TURNTABLE_SECONDS * self->options->fps);
    if (!peg_model_create_poses(self->model, count, self->still.values, &made->poses, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        float *angle = &pose_at(&made->poses, i)[yaw];
        *angle = fmodf(*angle + 360 * (float)i / (float)count, 360);
    }
    return aim_at_playback(self, made, error);
}

static bool can_idle(const peg_model *model) {
    static const peg_control_role roles[] = {PEG_ROLE_EYE_OPEN, PEG_ROLE_HEAD_TURN,
                                             PEG_ROLE_BREATH};
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
        if (peg_model_find_role(model, roles[i]) != PEG_NONE)
            return true;
    }
    return false;
}

bool shoot_preview(shoot *self, double most_seconds, take *made, peg_error *error) {
    size_t clip = self->entrance != PEG_NONE ? self->entrance : showcase_idle_clip(self->model);
    if (clip == PEG_NONE && !can_idle(self->model))
        clip = showcase_first_clip(self->model);
    made->is_loop = clip != PEG_NONE || can_idle(self->model);
    if (made->is_loop)
        return play(self, clip, true, most_seconds, made, error);
    size_t yaw = peg_model_find_role(self->model, PEG_ROLE_YAW);
    return yaw == PEG_NONE || turn(self, yaw, made, error);
}

static int scaled_side(int side, double scale) {
    return (int)CLAMP(lround(side * scale), 1, PEG_MAX_FRAME_SIDE);
}

bool shoot_write(shoot *self, const take *made, double scale, const char *path, peg_error *error) {
    const sheet_options *options = self->options;
    film reel = {.model = self->model,
                 .poses = &made->poses,
                 .shot = sheet_shot(options, made->view),
                 .is_smooth = true,
                 .seconds_per_frame = 1 / options->fps,
                 .is_loop = made->is_loop,
                 .quality = options->quality,
                 .drawer = self->drawer,
                 .jobs = self->jobs};
    reel.shot.width = scaled_side(reel.shot.width, scale);
    reel.shot.height = scaled_side(reel.shot.height, scale);
    return film_write(&reel, path, error);
}
