#include "base/digest.h"
#include "base/sort.h"
#include "live2d/animation/motion.h"
#include "live2d/puppet.h"

#include <string.h>

enum { DEFAULT_FPS = 30 };

static const warning_kind UNKNOWN_PARAMETER = {
    "motion-unknown-parameter", PEG_NOTE,
    "remove the curve, or rename it after the parameter or part that it is meant for"};
static const warning_kind UNKNOWN_TARGET = {
    "motion-unknown-target", PEG_WARNING,
    "use the Target Parameter or PartOpacity, or Model with the Id Opacity, EyeBlink or LipSync"};
static const warning_kind EMPTY_CURVE = {"motion-empty-curve", PEG_WARNING, "remove the curve"};
static const warning_kind CURVE_ORDER = {
    "motion-curve-order", PEG_WARNING,
    "put the Model curves first, then the Parameter curves, then the PartOpacity curves"};
static const warning_kind PART_WITHOUT_POSE = {
    "part-opacity-no-pose", PEG_WARNING,
    "put the part into a group of a pose3.json, or fade it with a parameter"};
static const warning_kind NOT_A_MOTION = {
    "not-a-motion", PEG_WARNING, "export the motion again, or list the file as what it is"};
static const warning_kind NO_DURATION = {"motion-no-duration", PEG_WARNING,
                                         "set Meta.Duration to the motion's length in seconds"};

typedef struct motion_reader {
    animation_stage *on;
    document *file;
    const effect_group *effects;
    motion *clip;
    bool restricted;
    curve_target latest_target;
    const char *first_dropped; // by the Native SDK, which stops at a curve that is out of order
    size_t dropped_count;
    size_t segment_count, point_count;
} motion_reader;

static curve_target target_named(const char *name) {
    static const char *const names[] = {"Model", "Parameter", "PartOpacity"};
    curve_target found = TARGET_MODEL;
    while (found < TARGET_UNKNOWN && strcmp(name, names[found]) != 0)
        found++;
    return found;
}

static fade_times read_fades(document *file, json_object *owner) {
    fade_times fades;
    fades.in = document_number(file, owner, "FadeInTime", -1);
    fades.out = document_number(file, owner, "FadeOutTime", -1);
    return fade_times_or(fades, (fade_times){-1, -1});
}

static void remove_member(effect_group *group, size_t slot) {
    for (size_t i = 0; i < group->count; i++) {
        if (group->slots[i] == slot) {
            group->slots[i] = group->slots[--group->count];
            return;
        }
    }
}

static bool is_member(const effect_group *group, size_t slot) {
    for (size_t i = 0; i < group->count; i++) {
        if (group->slots[i] == slot)
            return true;
    }
    return false;
}

static bool is_in_pose_file(const pose3 *alternatives, size_t opacity) {
    for (size_t g = 0; g < alternatives->group_count; g++) {
        for (size_t i = 0; i < alternatives->groups[g].member_count; i++) {
            const pose3_member *member = &alternatives->groups[g].members[i];
            bool found = member->part.opacity == opacity;
            for (size_t k = 0; k < member->link_count; k++)
                found |= member->links[k].opacity == opacity;
            if (found)
                return true;
        }
    }
    return false;
}

// The Editor also writes curves that leave a part as it is, and those lose nothing.
static void check_part_curve(motion_reader *reader, const motion_curve *bound, const char *id) {
    animation_stage *on = reader->on;
    const live2d_model *puppet = live2d_of(on->model);
    size_t opacity = stage_part_slot(on, id);
    if (stage_is_virtual(on, opacity) || !stage_is_virtual(on, bound->slot))
        return;
    bool departs = false;
    for (size_t i = 0; i < bound->line.point_count; i++)
        departs |= fabsf(bound->line.points[i].value - on->model->controls[opacity].rest) > 0.01F;
    if (departs && !is_in_pose_file(&puppet->alternatives, opacity))
        warnings_add(reader->file->warnings, &PART_WITHOUT_POSE,
                     "%s: the opacity curve of %s has no effect in the Native and Web SDKs without "
                     "a pose file%s",
                     reader->file->name, id,
                     puppet->settings.pose.path ? " that names the part" : "");
}

// Each of these returns the id of what the curve drives, or NULL if it is to be left out.
static const char *bind_to_model(motion_reader *reader, motion_curve *bound, const char *id) {
    if (strcmp(id, "Opacity") == 0) {
        bound->role = ROLE_UNFADED;
        bound->slot = reader->on->model->info.control_count - 1;
        return reader->on->model->controls[bound->slot].id;
    }
    bound->slot = PEG_NONE;
    bound->role = strcmp(id, "EyeBlink") == 0 ? ROLE_BLINK : ROLE_LIP_SYNC;
    if (bound->role == ROLE_BLINK || strcmp(id, "LipSync") == 0)
        return arena_printf(&reader->on->memory, "model/%s", id);
    warnings_add(reader->file->warnings, &UNKNOWN_TARGET, "%s: the Model curve %s does nothing",
                 reader->file->name, id);
    return NULL;
}

static const char *bind_to_parameter(motion_reader *reader, motion_curve *bound, curve_target kind,
                                     const char *id) {
    animation_stage *on = reader->on;
    bound->slot = stage_parameter_slot(on, id);
    bound->role = kind == TARGET_PART ? ROLE_UNFADED : ROLE_PARAMETER;
    if (stage_is_virtual(on, bound->slot) && stage_is_virtual(on, stage_part_slot(on, id)))
        warnings_add(reader->file->warnings, &UNKNOWN_PARAMETER,
                     "%s has a curve for %s, which the model lacks", reader->file->name, id);
    if (kind == TARGET_PART) {
        check_part_curve(reader, bound, id);
        return arena_printf(&on->memory, "part/%s", id);
    }
    for (int effect = 0; effect < EFFECT_COUNT; effect++) {
        bound->in_effect[effect] = is_member(&reader->effects[effect], bound->slot);
        remove_member(&reader->clip->uncurved[effect], bound->slot);
    }
    return id;
}

static bool is_played(motion_reader *reader, curve_target kind, const char *id, const curve *line) {
    document *file = reader->file;
    if (kind == TARGET_UNKNOWN) {
        warnings_add(file->warnings, &UNKNOWN_TARGET, "%s: the curve %s has an unknown Target",
                     file->name, id);
        return false;
    }
    if (kind < reader->latest_target && !reader->first_dropped)
        reader->first_dropped = id;
    reader->dropped_count += reader->first_dropped != NULL;
    reader->latest_target = kind;
    if (line->point_count == 0)
        warnings_add(file->warnings, &EMPTY_CURVE, "%s: the curve %s has no points", file->name,
                     id);
    return line->point_count > 0;
}

static void read_curve(motion_reader *reader, json_object *entry) {
    document *file = reader->file;
    motion *clip = reader->clip;
    curve_target kind = target_named(document_text(file, entry, "Target"));
    const char *id = document_text(file, entry, "Id");
    fade_times own_fades = read_fades(file, entry);
    motion_curve bound = {.target = kind, .fades = fade_times_or(own_fades, clip->fades)};
    if (!curve_read(&bound.line, file, entry, reader->restricted, &reader->on->memory))
        return;
    reader->segment_count += bound.line.segment_count;
    reader->point_count += bound.line.point_count;
    if (!is_played(reader, kind, id, &bound.line))
        return;
    const char *driven = kind == TARGET_MODEL ? bind_to_model(reader, &bound, id)
                                              : bind_to_parameter(reader, &bound, kind, id);
    if (!driven)
        return;
    clip->curves[clip->curve_count++] = bound;
    if (clip->duration <= 0)
        clip->length = fmaxf(clip->length, bound.line.points[bound.line.point_count - 1].time);

    uint64_t digest = curve_digest(&bound.line);
    digest_float(&digest, own_fades.in);
    digest_float(&digest, own_fades.out);
    stage_add_source(reader->on, "curve", driven, stage_slot_name(reader->on, bound.slot),
                     file->fields.path, digest);
}

static int compare_targets(const void *a, const void *b, G_GNUC_UNUSED void *context) {
    return (int)((const motion_curve *)a)->target - (int)((const motion_curve *)b)->target;
}

static void read_curves(motion_reader *reader) {
    document *file = reader->file;
    size_t count = 0;
    document_enter(file, "top level");
    json_object *curves = document_array(file, file->root, "Curves", &count);
    reader->clip->curves = document_alloc(file, &reader->on->memory, count, sizeof(motion_curve));
    for (size_t i = 0; i < count && !file->fields.failed; i++) {
        document_enter(file, "Curves[%zu]", i);
        read_curve(reader, document_entry(file, curves, i));
    }
    motion *clip = reader->clip;
    sort_stably(clip->curves, clip->curve_count, sizeof(motion_curve), compare_targets, NULL);
    if (reader->first_dropped)
        warnings_add_about(
            file->warnings, &CURVE_ORDER, file->fields.path, reader->first_dropped,
            "%s: the Native SDK would drop %zu of its %zu curves, from %s on, for being "
            "out of order; the Unity SDK and pegbar play them",
            file->name, reader->dropped_count, count, reader->first_dropped);
    if (!json_object_object_get_ex(file->root, "Curves", NULL) &&
        !json_object_object_get_ex(file->root, "UserData", NULL))
        warnings_add(file->warnings, &NOT_A_MOTION, "%s %s, so nothing plays", file->name,
                     json_object_object_get_ex(file->root, "Parameters", NULL)
                         ? "holds an expression, not a motion"
                         : "has no Curves");
    document_check_count(file, "CurveCount", count);
    document_check_count(file, "TotalSegmentCount", reader->segment_count);
    document_check_count(file, "TotalPointCount", reader->point_count);
}

static int compare_events(const void *a, const void *b, G_GNUC_UNUSED void *context) {
    float first = ((const motion_event *)a)->time;
    float second = ((const motion_event *)b)->time;
    return (first > second) - (first < second);
}

static void read_events(animation_stage *on, document *file, motion *clip) {
    size_t count = 0;
    document_enter(file, "top level");
    json_object *events = document_array(file, file->root, "UserData", &count);
    clip->events = document_alloc(file, &on->memory, count, sizeof(motion_event));
    for (size_t i = 0; i < count && !file->fields.failed; i++) {
        document_enter(file, "UserData[%zu]", i);
        json_object *entry = document_entry(file, events, i);
        g_autofree char *value = peg_text_from_bytes(document_text(file, entry, "Value"));
        clip->events[clip->event_count++] =
            (motion_event){document_number(file, entry, "Time", 0), arena_text(&on->memory, value)};
    }
    sort_stably(clip->events, clip->event_count, sizeof(motion_event), compare_events, NULL);
    document_check_count(file, "UserDataCount", count);
}

static uint64_t digest_timing(const motion *clip, bool restricted) {
    uint64_t digest = 0;
    digest_float(&digest, clip->duration);
    digest_float(&digest, clip->period);
    digest_float(&digest, clip->fades.in);
    digest_float(&digest, clip->fades.out);
    digest_int(&digest, restricted);
    for (size_t i = 0; i < clip->event_count; i++) {
        digest_float(&digest, clip->events[i].time);
        digest_text(&digest, clip->events[i].value);
    }
    return digest;
}

const motion *motion_read(animation_stage *on, document *file, const char *id, fade_times listed,
                          const effect_group effects[EFFECT_COUNT]) {
    motion *clip = document_alloc(file, &on->memory, 1, sizeof(motion));
    if (!clip)
        return NULL;
    json_object *meta = document_object(file, file->root, "Meta");
    document_enter(file, "Meta");
    float fps = document_number(file, meta, "Fps", 0);
    clip->path = file->fields.path;
    clip->duration = document_number(file, meta, "Duration", 0);
    clip->length = fmaxf(clip->duration, 0);
    clip->period = clip->duration + 1 / (fps > 0 ? fps : DEFAULT_FPS);
    clip->fades = fade_times_or(fade_times_or(listed, read_fades(file, meta)),
                                (fade_times){DEFAULT_FADE_SECONDS, DEFAULT_FADE_SECONDS});
    memcpy(clip->uncurved, effects, sizeof clip->uncurved);
    motion_reader reader = {.on = on,
                            .file = file,
                            .effects = effects,
                            .clip = clip,
                            .restricted = document_flag(file, meta, "AreBeziersRestricted")};
    read_curves(&reader);
    read_events(on, file, clip);
    if (file->fields.failed)
        return NULL;
    if (clip->duration <= 0 && clip->length > 0)
        warnings_add(file->warnings, &NO_DURATION,
                     "%s has no duration, so it stops on its first frame", file->name);
    stage_add_source(on, "motion", id, NULL, file->fields.path,
                     digest_timing(clip, reader.restricted));
    return clip;
}
