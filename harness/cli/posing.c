#include "cli/posing.h"

#include "cli/pose_notes.h"
#include "common/families.h"
#include "common/terminal.h"
#include "plan/settle.h"

#include <math.h>
#include <string.h>

enum { MAX_FPS = 1000 };

static const option options_of_all[] = {
    {OPTION("set", OPTION_TEXTS, posing_options, set, "ID=VALUE",
            "Set a parameter; may be repeated")},
    {OPTION("poses", OPTION_TEXT, posing_options, poses, "FILE",
            "A frame for each object in a JSON array of {id: value}"),
     .excludes = "motion expression frames loop idle", .file = FILE_READ},
    {OPTION("expression", OPTION_TEXTS, posing_options, expressions, "NAME|FILE",
            "Live2D: apply an expression; may be repeated"),
     .file = FILE_READ},
    {OPTION("motion", OPTION_TEXT, posing_options, motion, "GROUP/INDEX|NAME|FILE",
            "Play a motion, or an action as GROUP/ACTION"),
     .file = FILE_READ},
    {OPTION("fps", OPTION_NUMBER, posing_options, fps, "N", "Frames a second (30)"),
     .above_least = true, .most = MAX_FPS},
    {OPTION("frames", OPTION_INTEGER, posing_options, frames, "N",
            "How many frames to play (the whole motion)"),
     .least = 1, .most = PEG_MAX_FRAMES},
    {OPTION("no-physics", OPTION_FLAG, posing_options, no_physics, NULL,
            "Live2D: play without physics"),
     .needs = "motion expression frames fps loop idle"},
    {OPTION("loop", OPTION_FLAG, posing_options, loop, NULL,
            "Make the last frame lead into the first, physics included")},
    {OPTION("idle", OPTION_FLAG, posing_options, idle, NULL, "Add blinking and breathing")},
    {OPTION("seed", OPTION_INTEGER, posing_options, seed, "N", "Chooses when the eyes blink (0)"),
     .most = G_MAXINT, .needs = "idle loop"},
    {OPTION("physics", OPTION_FLAG, posing_options, settle, NULL,
            "Live2D: let the physics settle in still poses"),
     .excludes = "motion expression frames no-physics loop idle"},
};

static option family_row(size_t index, const peg_family_info *family,
                         const peg_pose_option *source) {
    g_assert(index < MAX_FAMILY_OPTIONS);
    g_autofree char *name = g_strconcat(source->starts_on ? "no-" : "", source->name, NULL);
    g_autofree char *help = g_strconcat(family->name, ": ", source->help, NULL);
    option row = {OPTION(g_intern_string(name), OPTION_TEXT, given_pose_option, text,
                         source->value_name, g_intern_string(help))};
    if (source->kind == PEG_OPTION_FLAG) {
        row.type = OPTION_FLAG;
        row.offset = offsetof(given_pose_option, flag);
    } else if (source->repeats) {
        row.type = OPTION_TEXTS;
        row.offset = offsetof(given_pose_option, texts);
    }
    row.offset += offsetof(posing_options, of_families) + index * sizeof(given_pose_option);
    if (source->kind == PEG_OPTION_TIMES)
        row.excludes = "poses motion expression frames no-physics loop idle";
    return row;
}

const option *posing_table(void) {
    static option table[G_N_ELEMENTS(options_of_all) + MAX_FAMILY_OPTIONS + 1];
    memcpy(table, options_of_all, sizeof options_of_all);
    option *next = table + G_N_ELEMENTS(options_of_all);
    const peg_family_info *family = NULL;
    const peg_pose_option *source = NULL;
    for (size_t i = 0; (source = families_pose_option(i, &family)); i++) {
        if (source->kind != PEG_OPTION_TURNTABLE)
            *next++ = family_row(i, family, source);
    }
    return table;
}

static bool read_assignment(case_spec *spec, const char *text, peg_error *error) {
    const char *equals = strrchr(text, '=');
    if (!equals)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--set takes ID=VALUE, such as ParamAngleX=30, not \"%s\"", text);
    g_autofree char *id = g_strndup(text, (size_t)(equals - text));
    peg_pose_option source = {.name = id, .controls = {id}, .kind = PEG_OPTION_NUMBER};
    return case_spec_parse_option(spec, &source, equals + 1, error);
}

static bool read_times(case_spec *spec, const peg_pose_option *source, const char *text,
                       peg_error *error) {
    g_auto(GStrv) times = g_strsplit(text, ",", -1);
    case_axis *axis = case_spec_add_axis(spec, source->controls[0]);
    for (size_t i = 0; i == 0 || times[i]; i++) {
        double value = 0;
        if (!times[i] || !parse_number(times[i], &value))
            return FAIL(error, PEG_ERROR_ARGUMENT, "--%s takes milliseconds such as %s, not \"%s\"",
                        source->name, source->example, text);
        g_array_append_vals(axis->values, &(float){(float)value}, 1);
    }
    return true;
}

static bool read_given(case_spec *spec, const peg_pose_option *source,
                       const given_pose_option *given, peg_error *error) {
    if (given->flag)
        case_spec_assign(spec, "", source->controls[0], !source->starts_on);
    for (size_t i = 0; given->texts && given->texts[i]; i++) {
        if (!case_spec_parse_option(spec, source, given->texts[i], error))
            return false;
    }
    if (!given->text)
        return true;
    return source->kind == PEG_OPTION_TIMES
               ? read_times(spec, source, given->text, error)
               : case_spec_parse_option(spec, source, given->text, error);
}

static bool fill_spec(const posing_options *options, case_spec *spec, peg_error *error) {
    for (size_t i = 0; options->set && options->set[i]; i++) {
        if (!read_assignment(spec, options->set[i], error))
            return false;
    }
    const peg_pose_option *source = NULL;
    for (size_t i = 0; (source = families_pose_option(i, NULL)); i++) {
        if (!read_given(spec, source, &options->of_families[i], error))
            return false;
    }
    return true;
}

static bool check_set_once(const case_spec *spec, peg_error *error) {
    for (guint i = 0; i < spec->assignments->len; i++) {
        const assignment *item = &g_array_index(spec->assignments, assignment, i);
        bool is_twice = false;
        for (guint k = 0; k < i; k++) {
            const assignment *other = &g_array_index(spec->assignments, assignment, k);
            is_twice |= g_str_equal(item->id, other->id) && item->value != other->value;
        }
        for (guint k = 0; k < spec->axes->len; k++)
            is_twice |= g_str_equal(item->id, g_array_index(spec->axes, case_axis, k).id);
        if (is_twice)
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "%s is given twice, with different values; keep one", item->id);
    }
    return true;
}

bool posing_check_fps(const posing_options *options, const case_spec *spec, bool is_movie,
                      peg_error *error) {
    bool has_own_frames = options->poses || spec->axes->len > 0;
    return options->fps == 0 || !has_own_frames || is_movie ||
           FAIL(error, PEG_ERROR_ARGUMENT,
                "--fps has no effect on a list of poses or times, unless that is drawn to a .webp");
}

case_spec *posing_spec(const posing_options *options, peg_error *error) {
    g_autoptr(case_spec) spec = case_spec_new(CASE_GRID);
    return fill_spec(options, spec, error) && check_set_once(spec, error) ? g_steal_pointer(&spec)
                                                                          : NULL;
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
    return is_file || FAIL(error, PEG_ERROR_ARGUMENT,
                           "the model has no %s \"%s\", and there is no such file; it has %s",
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
    size_t faces = options->expressions ? g_strv_length(options->expressions) : 0;
    g_autofree peg_cue *cues = g_new(peg_cue, faces + 1);
    peg_play_options playback = {.cues = cues,
                                 .base_pose = base,
                                 .fps = (float)(options->fps > 0 ? options->fps : POSING_FPS),
                                 .frame_count = (size_t)options->frames,
                                 .no_physics = options->no_physics,
                                 .stack_expressions = true,
                                 .seed = (uint32_t)options->seed,
                                 // Without a motion there would be nothing to repeat.
                                 .idle = options->idle || (options->loop && !options->motion),
                                 .seamless = options->loop};
    if (options->motion &&
        !find_cue(model, PEG_CLIP_MOTION, options->motion, &cues[playback.cue_count++], error))
        return false;
    for (size_t i = 0; i < faces; i++) {
        if (!find_cue(model, PEG_CLIP_EXPRESSION, options->expressions[i],
                      &cues[playback.cue_count++], error))
            return false;
    }
    const peg_trace *trace = frames->trace = peg_model_play(model, &playback, error);
    if (!trace)
        return false;
    for (size_t i = 0; i < trace->warning_count; i++)
        print_warning(peg_trace_warning(trace, i));
    // An expression alone is a still, at its full effect.
    bool is_still = faces > 0 && !options->motion && !options->frames && !playback.idle;
    size_t first = is_still && trace->frame_count > 0 ? trace->frame_count - 1 : 0;
    return poses_copy(model, trace->poses + first * peg_model_get_info(model)->control_count,
                      trace->frame_count - first, &frames->poses, error);
}

// An option has no values in between, so the nearest one would be something else altogether.
static bool check_option_value(const peg_control *control, float value, const char *path,
                               peg_error *error) {
    bool is_listed = control->key_count == 0 || value == control->rest;
    g_autoptr(GString) listed = g_string_new(NULL);
    for (size_t i = 0; i < control->key_count; i++) {
        is_listed |= control->keys[i] == value;
        g_string_append_printf(listed, "%s%s", i > 0 ? ", " : "",
                               format_float(control->keys[i]).text);
    }
    if (value != roundf(value) || value < control->minimum || value > control->maximum)
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s takes a whole number from %.0f to %.0f, not %s",
                    control->id, (double)control->minimum, (double)control->maximum,
                    format_float(value).text);
    return is_listed || FAIL(error, PEG_ERROR_ARGUMENT, "%s: the model has no %s %s; it has %s",
                             path, control->id, format_float(value).text, listed->str);
}

static bool check_option_values(const case_spec *spec, const peg_model *model, peg_error *error) {
    for (guint i = 0; i < spec->assignments->len; i++) {
        const assignment *item = &g_array_index(spec->assignments, assignment, i);
        const peg_control *control =
            peg_model_control(model, peg_model_find_control(model, item->id));
        if (control->kind == PEG_CONTROL_OPTION &&
            !check_option_value(control, item->value, peg_model_get_info(model)->rig_path, error))
            return false;
    }
    return true;
}

bool posing_frames(const posing_options *options, const case_spec *spec, const peg_model *model,
                   bool every_part, case_frames *frames, peg_error *error) {
    skip_reason skip = case_find_skip_reason(spec, model);
    if (skip.kind) {
        g_autofree char *reason = skip_reason_text(&skip);
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: %s; `pegbar inspect` shows what it has",
                    peg_model_get_info(model)->rig_path, reason);
    }
    for (size_t i = 0; i < peg_model_get_info(model)->warning_count; i++)
        print_warning(peg_model_warning(model, i));
    g_auto(peg_poses) base = {0};
    if (!check_option_values(spec, model, error) ||
        !peg_model_create_poses(model, 1, NULL, &base, error))
        return false;
    bool plays = options->motion || options->expressions || options->loop || options->idle ||
                 ((options->frames || options->fps > 0) && spec->axes->len == 0 && !options->poses);
    for (size_t i = 0; every_part && !plays && i < base.width; i++)
        base.values[i] = peg_model_control(model, i)->rig_default;
    case_apply_assignments(spec, model, base.values);
    if (plays) {
        pose_notes_print_clamped(model, &base);
        return play(options, model, base.values, frames, error);
    }
    if (options->poses
            ? !peg_model_read_poses(model, options->poses, base.values, &frames->poses, error)
            : !case_grid_poses(spec, PEG_NONE, model, base.values, &frames->poses, error))
        return false;
    pose_notes_print_clamped(model, &frames->poses);
    if (options->settle && !poses_settle(model, &frames->poses, error))
        return false;
    return frames->poses.count > 0 ||
           FAIL(error, PEG_ERROR_ARGUMENT, "%s: holds no poses", options->poses);
}
