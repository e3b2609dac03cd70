#include "cli/posing.h"

#include "common/terminal.h"

#include <string.h>

GOptionEntry *posing_entries(posing_options *options, const GOptionEntry *own) {
    const GOptionEntry shared[] = {
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->set,
         "Set a parameter; may be repeated", "ID=VALUE"},
        {"poses", 0, 0, G_OPTION_ARG_FILENAME, &options->poses,
         "A frame for each object in a JSON array of {id: value}", "FILE"},
        {"expression", 0, 0, G_OPTION_ARG_FILENAME, &options->expression,
         "Live2D: apply an expression", "NAME|FILE"},
        {"motion", 0, 0, G_OPTION_ARG_FILENAME, &options->motion,
         "Play a motion, or a JMX GROUP/ACTION", "GROUP/INDEX|NAME|FILE"},
        {"fps", 0, 0, G_OPTION_ARG_DOUBLE, &options->fps, "Frames a second (30)", "N"},
        {"frames", 0, 0, G_OPTION_ARG_INT, &options->frames,
         "How many frames to play (the whole motion)", "N"},
        {"no-physics", 0, 0, G_OPTION_ARG_NONE, &options->no_physics,
         "Live2D: play without physics", NULL},
        {"time", 0, 0, G_OPTION_ARG_FILENAME, &options->time, "JMX: a frame at each time",
         "MS[,MS...]"},
        {"group", 0, 0, G_OPTION_ARG_FILENAME, &options->group, "JMX: the animation group", "NAME"},
        {"action", 0, 0, G_OPTION_ARG_FILENAME, &options->action, "JMX: the action", "N"},
        {"skin", 0, 0, G_OPTION_ARG_FILENAME, &options->skin, "JMX: the material set", "N"},
        {"state", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->states,
         "JMX: turn a named state on; may be repeated", "NAME"},
        {"night", 0, 0, G_OPTION_ARG_NONE, &options->night, "JMX: show night effects", NULL},
        {"glow", 0, 0, G_OPTION_ARG_FILENAME, &options->glow, "JMX: the weapon glow", "TYPE:LEVEL"},
        {"no-cloth", 0, 0, G_OPTION_ARG_NONE, &options->no_cloth, "JMX: do not simulate cloth",
         NULL},
        {"camera", 0, 0, G_OPTION_ARG_FILENAME, &options->camera, "JMX: degrees, and what to hold",
         "YAW,PITCH[,X,Y,Z,HALF_HEIGHT]"},
    };
    GArray *all = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (; own->long_name; own++)
        g_array_append_vals(all, own, 1);
    g_array_append_vals(all, shared, G_N_ELEMENTS(shared));
    return (GOptionEntry *)(void *)g_array_free(all, FALSE);
}

void posing_options_clear(posing_options *options) {
    char *owned[] = {options->poses, options->expression, options->motion,
                     options->time,  options->group,      options->action,
                     options->skin,  options->glow,       options->camera};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++)
        g_free(owned[i]);
    g_strfreev(options->set);
    g_strfreev(options->states);
}

static bool assign(case_spec *spec, const char *id, const char *text, peg_error *error) {
    double value = 0;
    if (text && !parse_number(text, &value))
        return FAIL(error, "%s takes a number such as 0.5, not \"%s\"", id, text);
    if (text)
        case_spec_assign(spec, "", id, value);
    return true;
}

static bool read_times(case_spec *spec, const char *text, peg_error *error) {
    g_auto(GStrv) times = g_strsplit(text, ",", -1);
    case_axis *axis = case_spec_add_axis(spec, "time");
    for (size_t i = 0; i == 0 || times[i]; i++) {
        double value = 0;
        if (!times[i] || !parse_number(times[i], &value))
            return FAIL(error, "--time takes milliseconds such as 0,270,600, not \"%s\"", text);
        g_array_append_vals(axis->values, &(float){(float)value}, 1);
    }
    return true;
}

static bool fill_spec(const posing_options *options, case_spec *spec, peg_error *error) {
    for (size_t i = 0; options->set && options->set[i]; i++) {
        const char *equals = strrchr(options->set[i], '=');
        if (!equals)
            return FAIL(error, "--set takes ID=VALUE, such as ParamAngleX=30, not \"%s\"",
                        options->set[i]);
        g_autofree char *id = g_strndup(options->set[i], (size_t)(equals - options->set[i]));
        if (!assign(spec, id, equals + 1, error))
            return false;
    }
    for (size_t i = 0; options->states && options->states[i]; i++)
        case_spec_assign(spec, "state/", options->states[i], 1);
    if (options->group)
        case_spec_assign(spec, "group/", options->group, 1);
    if (!(options->fps >= 0) || options->frames < 0)
        return FAIL(error, "--fps and --frames take numbers above 0");
    if (options->poses && (options->motion || options->expression || options->time))
        return FAIL(error, "--poses gives the frames itself, so it does not go with --motion, "
                           "--expression or --time");
    return assign(spec, "action", options->action, error) &&
           assign(spec, "skin", options->skin, error) &&
           assign(spec, "night", options->night ? "1" : NULL, error) &&
           assign(spec, "cloth", options->no_cloth ? "0" : NULL, error) &&
           (!options->glow || case_spec_parse_glow(spec, options->glow, error)) &&
           (!options->camera || case_spec_parse_camera(spec, options->camera, error)) &&
           (!options->time || read_times(spec, options->time, error));
}

case_spec *posing_spec(const posing_options *options, peg_error *error) {
    g_autoptr(case_spec) spec = case_spec_new(CASE_GRID);
    return fill_spec(options, spec, error) ? g_steal_pointer(&spec) : NULL;
}

// A listed file plays with the fades that the model gives it, so it is looked for among the clips.
static bool find_cue(const peg_model *model, peg_clip_kind kind, const char *name, peg_cue *cue,
                     peg_error *error) {
    enum { MAX_SUGGESTED = 200 };
    g_autofree char *path = peg_path_absolute(name);
    bool is_file = g_file_test(name, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GString) known = g_string_new(NULL);
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(model, i)); i++) {
        if ((clip->kind == PEG_CLIP_ACTION ? PEG_CLIP_MOTION : clip->kind) != kind)
            continue;
        *cue = (peg_cue){.clip = i};
        if (is_file ? g_strcmp0(clip->path, path) == 0 : clip_matches(clip, name))
            return true;
        if (known->len < MAX_SUGGESTED)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", clip->id);
    }
    *cue = (peg_cue){.clip = PEG_NONE, .path = name};
    return is_file ||
           FAIL(error, "the model has no %s \"%s\", and there is no such file; it has %s",
                kind == PEG_CLIP_MOTION ? "motion" : "expression", name,
                known->len ? known->str : "none");
}

// A curve that was passed over, or a mesh that is missing, would otherwise go unnoticed.
static void print_warning(const peg_warning *warning) {
    if (warning->severity != PEG_NOTE)
        say_line(stderr, STYLE_WARNING, "%s: %s; %s", warning->id, warning->message, warning->fix);
}

static bool play(const posing_options *options, const peg_model *model, const float *base,
                 case_frames *frames, peg_error *error) {
    peg_cue cues[2];
    peg_play_options playback = {.cues = cues,
                                 .base_pose = base,
                                 .fps = (float)(options->fps > 0 ? options->fps : POSING_FPS),
                                 .frame_count = (size_t)options->frames,
                                 .no_physics = options->no_physics};
    if ((options->motion &&
         !find_cue(model, PEG_CLIP_MOTION, options->motion, &cues[playback.cue_count++], error)) ||
        (options->expression && !find_cue(model, PEG_CLIP_EXPRESSION, options->expression,
                                          &cues[playback.cue_count++], error)))
        return false;
    const peg_trace *trace = frames->trace = peg_model_play(model, &playback, error);
    if (!trace)
        return false;
    for (size_t i = 0; i < trace->warning_count; i++)
        print_warning(peg_trace_warning(trace, i));
    // An expression alone is a still, at its full effect.
    bool is_still = options->expression && !options->motion && !options->frames;
    size_t first = is_still && trace->frame_count > 0 ? trace->frame_count - 1 : 0;
    return pose_list_copy(model, trace->poses + first * peg_model_get_info(model)->control_count,
                          trace->frame_count - first, &frames->poses, error);
}

bool posing_frames(const posing_options *options, const case_spec *spec, const peg_model *model,
                   bool every_part, case_frames *frames, peg_error *error) {
    g_autofree char *lacks = case_find_lack(spec, model);
    if (lacks)
        return FAIL(error, "%s: %s; `pegbar inspect` shows what it has",
                    peg_model_get_info(model)->rig_path, lacks);
    for (size_t i = 0; i < peg_model_get_info(model)->warning_count; i++)
        print_warning(peg_model_warning(model, i));
    g_auto(pose_list) base = {0};
    if (!pose_list_create(model, 1, NULL, &base, error))
        return false;
    bool plays = options->motion || options->expression ||
                 ((options->frames || options->fps > 0) && !options->time && !options->poses);
    for (size_t i = 0; every_part && !plays && i < base.width; i++)
        base.values[i] = peg_model_control(model, i)->rig_default;
    case_apply_assignments(spec, model, base.values);
    if (plays)
        return play(options, model, base.values, frames, error);
    if (!options->poses)
        return case_grid_poses(spec, PEG_NONE, model, base.values, &frames->poses, error);
    g_auto(peg_poses) read = {0};
    return peg_model_read_poses(model, options->poses, base.values, &read, error) &&
           (read.count > 0 || FAIL(error, "%s: holds no poses", options->poses)) &&
           pose_list_copy(model, read.values, read.count, &frames->poses, error);
}
