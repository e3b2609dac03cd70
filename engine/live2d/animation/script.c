#include "live2d/animation/script.h"

#include "base/sort.h"
#include "files/names.h"
#include "live2d/animation/idle.h"
#include "live2d/animation/neighbours.h"
#include "live2d/puppet.h"
#include "util/error.h"

#include <string.h>

#define DEFAULT_FPS 30.0F
#define MIN_FPS 0.001F
// In copies of a value: a few seconds' worth.
#define MAX_WORK 2e9

typedef struct script_reader {
    script *plan;
    animation_stage *on;
    const peg_play_options *options;
    peg_error *error;
    effect_group effects[EFFECT_COUNT];
    bool exercises_physics;
} script_reader;

static bool out_of_memory(const script_reader *reader) {
    return FAIL(reader->error, PEG_ERROR_MEMORY, "%s: not enough memory to play it",
                reader->on->model->info.rig_path);
}

static void find_effect_group(animation_stage *on, const char *name, effect_group *effect) {
    const model3 *settings = &live2d_of(on->model)->settings;
    for (size_t g = 0; g < settings->group_count; g++) {
        const model3_group *group = &settings->groups[g];
        if (strcmp(group->name, name) != 0)
            continue;
        for (size_t i = 0; i < MIN(group->id_count, MAX_EFFECT_MEMBERS); i++)
            effect->slots[effect->count++] = stage_parameter_slot(on, group->ids[i]);
        return;
    }
}

static bool open_file(script_reader *reader, document *file, const char *path,
                      document_cache *cache, const peg_error *failure) {
    if (failure && reader->error)
        *reader->error = *failure;
    return !failure &&
           document_open(file, path, cache, &reader->on->trace->warnings, reader->error);
}

// A file given by its path may be called anything. A cdi3.json has Parameters too, and Parts.
static bool identify(const document *file, peg_clip_kind *kind) {
    bool is_motion = json_object_object_get_ex(file->root, "Curves", NULL) ||
                     name_ends_with(file->fields.path, MOTION_SUFFIX);
    *kind = is_motion ? PEG_CLIP_MOTION : PEG_CLIP_EXPRESSION;
    return is_motion || name_ends_with(file->fields.path, EXPRESSION_SUFFIX) ||
           (json_object_object_get_ex(file->root, "Parameters", NULL) &&
            !json_object_object_get_ex(file->root, "Parts", NULL));
}

static bool read_clip(script_reader *reader, const peg_cue *cue, script_cue *ready) {
    const peg_model *model = reader->on->model;
    peg_clip clip = {.path = cue->path};
    clip_listing listing = {.fade_in = -1, .fade_out = -1};
    if (cue->clip != PEG_NONE) {
        clip = model->clips[cue->clip];
        listing = live2d_of(model)->clip_listings[cue->clip];
    }
    if (clip.kind == PEG_CLIP_PHYSICS)
        return reader->exercises_physics = true;

    g_auto(document) file = {0};
    if (!open_file(reader, &file, clip.path, NULL, listing.failure))
        return false;
    g_autofree char *stem = animation_strip_suffix(file.name);
    // Clips of different folders may have one name.
    if (listing.file) {
        g_free(file.name);
        file.name = g_strdup(listing.file);
    }
    if (!clip.id && !identify(&file, &clip.kind))
        return FAIL(reader->error, PEG_ERROR_UNSUPPORTED,
                    "%s: is neither a motion nor an expression; name a .motion3.json or .exp3.json",
                    clip.path);
    const char *id = clip.id ? clip.id : stem;
    if (clip.kind == PEG_CLIP_MOTION)
        ready->motion =
            motion_read(reader->on, &file, id, (fade_times){listing.fade_in, listing.fade_out},
                        reader->effects);
    else
        ready->expression = expression_read(reader->on, &file, id);
    return ready->motion || ready->expression;
}

static int compare_frames(const void *a, const void *b, G_GNUC_UNUSED void *context) {
    size_t first = ((const script_cue *)a)->frame;
    size_t second = ((const script_cue *)b)->frame;
    return (first > second) - (first < second);
}

static bool read_cues(script_reader *reader) {
    const peg_play_options *options = reader->options;
    script *plan = reader->plan;
    plan->cues = ARENA_NEW(&reader->on->memory, script_cue, options->cue_count);
    if (!plan->cues)
        return out_of_memory(reader);
    // A clip that is cued again is read, and named as a source, once.
    g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < options->cue_count; i++) {
        const peg_cue *cue = &options->cues[i];
        char *key = g_strdup_printf("%zu %s", cue->clip, cue->clip == PEG_NONE ? cue->path : "");
        const script_cue *earlier = g_hash_table_lookup(read, key);
        g_hash_table_insert(read, key, &plan->cues[i]);
        if (earlier)
            plan->cues[i] = *earlier;
        else if (!read_clip(reader, cue, &plan->cues[i]))
            return false;
        plan->cues[i].frame = cue->frame;
    }
    plan->cue_count = options->cue_count;
    sort_stably(plan->cues, plan->cue_count, sizeof(script_cue), compare_frames, NULL);
    return true;
}

static bool read_physics(script_reader *reader) {
    const live2d_model *puppet = live2d_of(reader->on->model);
    const model3_file *listed = &puppet->settings.physics;
    if (!listed->path || (reader->options->no_physics && !reader->exercises_physics))
        return true;
    g_auto(document) file = {0};
    if (!open_file(reader, &file, listed->path, puppet->physics_file, listed->failure))
        return false;
    physics *world = physics_read(reader->on, &file);
    if (!world)
        return false;
    script *plan = reader->plan;
    plan->physics = reader->options->no_physics ? NULL : world;
    return !reader->exercises_physics ||
           physics_plan_exercise(world, reader->on, plan->fps, reader->options, &plan->exercise) ||
           out_of_memory(reader);
}

// Up to and including the first frame at which the cue has had its full effect.
static double frames_needed(const script *plan, const script_cue *cue) {
    if (!cue->motion && !cue->expression)
        return (double)plan->exercise.frame_count;
    double seconds = cue->motion ? cue->motion->length : cue->expression->fades.in;
    // 0.1 as a float is a little over 3 frames at 30 a second.
    return ceil(seconds * plan->fps * (1 - 1e-6)) + 1;
}

// A loop is as long as its motion, less the frame in which it is back at its start.
static void fit_frame_count(script *plan, const peg_play_options *options) {
    float seconds = 0;
    for (size_t i = 0; i < plan->cue_count; i++)
        seconds = fmaxf(seconds, plan->cues[i].motion ? plan->cues[i].motion->length : 0);
    bool idles_alone = options->idle && seconds == 0;
    float frames = roundf((idles_alone ? IDLE_SECONDS : seconds) * plan->fps);
    if (options->frame_count == 0 && (options->seamless || idles_alone))
        plan->frame_count = (size_t)CLAMP(frames, 1, PEG_MAX_FRAMES);
}

static bool count_frames(script_reader *reader) {
    script *plan = reader->plan;
    plan->frame_count = MAX(reader->options->frame_count, 1);
    for (size_t i = 0; i < plan->cue_count && reader->options->frame_count == 0; i++) {
        const script_cue *cue = &plan->cues[i];
        double frames = (double)cue->frame + frames_needed(plan, cue);
        if (frames > PEG_MAX_FRAMES)
            return FAIL(reader->error, PEG_ERROR_LIMIT,
                        "%s: playing it takes %.6g frames, over the limit of %d in a case; ask for "
                        "fewer frames or a lower frame rate",
                        cue->motion       ? cue->motion->path
                        : cue->expression ? cue->expression->path
                                          : live2d_of(reader->on->model)->settings.physics.path,
                        frames, PEG_MAX_FRAMES);
        plan->frame_count = MAX(plan->frame_count, (size_t)frames);
    }
    fit_frame_count(plan, reader->options);
    return true;
}

// At worst, every cue plays to the end.
static bool check_work(const script_reader *reader) {
    const script *plan = reader->plan;
    double frame_work = (double)(plan->pose_groups.part_count * 4);
    for (size_t i = 0; i < plan->cue_count; i++) {
        const script_cue *cue = &plan->cues[i];
        if (cue->motion)
            frame_work +=
                (double)(cue->motion->curve_count * STAGE_ITEM_WORK + cue->motion->event_count);
        else if (cue->expression)
            frame_work += (double)(reader->on->slot_count * STAGE_ITEM_WORK);
    }
    if (plan->physics)
        frame_work += (double)plan->physics->step_work * (1 + plan->physics->fps / plan->fps);
    return frame_work * (double)plan->frame_count <= MAX_WORK ||
           FAIL(reader->error, PEG_ERROR_LIMIT,
                "%s: playing %zu frames of these curves and physics is over the limit on work in a "
                "case; ask for fewer frames",
                reader->on->model->info.rig_path, plan->frame_count);
}

bool script_read(script *plan, animation_stage *on, const peg_play_options *options,
                 peg_error *error) {
    const live2d_model *puppet = live2d_of(on->model);
    *plan = (script){.fps = options->fps > 0 ? options->fps : DEFAULT_FPS};
    if (plan->fps < MIN_FPS)
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: the frame rate must be at least %g",
                    on->model->info.rig_path, (double)MIN_FPS);
    script_reader reader = {.plan = plan, .on = on, .options = options, .error = error};
    find_effect_group(on, "EyeBlink", &reader.effects[EFFECT_BLINK]);
    find_effect_group(on, "LipSync", &reader.effects[EFFECT_LIP_SYNC]);
    if (!read_cues(&reader) || !read_physics(&reader))
        return false;
    if (!options->no_pose_groups && !pose_player_init(&plan->pose_groups, on, &puppet->alternatives,
                                                      puppet->settings.pose.path))
        return out_of_memory(&reader);
    return count_frames(&reader) && check_work(&reader);
}
