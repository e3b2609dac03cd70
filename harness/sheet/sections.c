#include "sheet/sections.h"

#include "plan/settle.h"
#include "sheet/naming.h"
#include "sheet/topics.h"

#include <math.h>

enum { STRIP_FPS = 30 };

static void add_frame(section_builder *sheet, sheet_section *section, const test_case *test,
                      const float *pose, char *label) {
    size_t width = peg_model_get_info(sheet->model)->control_count;
    section_add_cell(section, (sheet_cell){.model = sheet->planned,
                                           .label = label,
                                           .pose = sheet->poses->len / MAX(width, 1),
                                           .view = test->spec->view});
    g_array_append_vals(sheet->poses, pose, (guint)width);
}

static const char *display_name(const peg_control *control) {
    return control->name && *control->name ? control->name : control->id;
}

static char *spell_value(const peg_control *control, float value) {
    // Steps of a range are seldom round, and their last digits mean nothing.
    double shown = fabsf(value) < 1e-4F * MIN(control->maximum - control->minimum, 1) ? 0 : value;
    const char *sign = shown < 0 ? "−" : "";
    const char *unit = control->kind == PEG_CONTROL_CAMERA ? "°" : "";
    return fabs(shown) >= 100 ? g_strdup_printf("%s%.0f%s", sign, fabs(shown), unit)
                              : g_strdup_printf("%s%.3g%s", sign, fabs(shown), unit);
}

static sheet_section *find_gallery(const board *content, const char *heading) {
    for (guint i = 0; i < content->sections->len; i++) {
        sheet_section *section = content->sections->pdata[i];
        if (section->kind == SECTION_GALLERY && g_str_equal(section->heading, heading))
            return section;
    }
    return NULL;
}

// Single pictures of one kind share a section.
static sheet_section *gallery_for(const section_builder *sheet, const test_case *test) {
    const char *heading = test->expression != PEG_NONE ? "Expressions" : "Poses";
    sheet_section *found = find_gallery(sheet->content, heading);
    if (found)
        return found;
    // The rest pose alone needs no section: it leads the expressions, for comparison.
    sheet_section *poses = find_gallery(sheet->content, "Poses");
    if (!poses || poses->cells->len > 1 || !g_str_equal(section_cell(poses, 0)->label, REST_LABEL))
        return board_add_section(sheet->content, SECTION_GALLERY, g_strdup(heading), NULL);
    g_free(poses->heading);
    poses->heading = g_strdup(heading);
    return poses;
}

static char *case_title(const section_builder *sheet, const test_case *test) {
    const peg_model *model = sheet->model;
    const peg_clip *clip = peg_model_clip(model, test->clip);
    const peg_clip *face = peg_model_clip(model, test->expression);
    if (test->spec->name || (clip && face))
        return g_strdup(test->name);
    if (clip || face)
        return g_strdup(clip_title(clip ? clip : face));
    const peg_control *raised = peg_model_control(model, peg_model_find_control(model, test->name));
    return g_strdup(raised && test->spec->kind == CASE_ALTERNATIVES ? display_name(raised)
                                                                    : test->name);
}

static size_t frame_near(const peg_trace *trace, size_t step, size_t steps) {
    size_t last = trace->frame_count - 1;
    return steps > 1 ? (step * last + (steps - 1) / 2) / (steps - 1) : last / 2;
}

// What else the clip is called, if that says more than its id.
static char *other_name(const peg_clip *clip) {
    if (!clip || clip->alias || !clip->path)
        return clip ? g_strdup(clip->alias) : NULL;
    return g_path_get_basename(clip->path);
}

// A case that chose its own frames keeps them all.
static void add_film(section_builder *sheet, const test_case *test, const peg_trace *trace,
                     bool whole) {
    const peg_clip *clip = peg_model_clip(sheet->model, test->clip);
    sheet_section *strip =
        board_add_section(sheet->content, SECTION_STRIP, case_title(sheet, test), other_name(clip));
    size_t width = peg_model_get_info(sheet->model)->control_count;
    size_t steps = whole ? trace->frame_count : MIN(sheet->strip_frames, trace->frame_count);
    for (size_t i = 0; i < steps; i++) {
        size_t frame = frame_near(trace, i, steps);
        add_frame(sheet, strip, test, trace->poses + frame * width,
                  g_strdup_printf("%.2f s", (double)trace->seconds[frame]));
    }
}

static const case_axis *axis_at(const test_case *test, size_t axis) {
    return &g_array_index(test->spec->axes, case_axis, axis);
}

static size_t axis_control(const section_builder *sheet, const test_case *test, size_t axis) {
    return test->spec->is_sweep && axis == 0
               ? test->choice
               : peg_model_find_control(sheet->model, axis_at(test, axis)->id);
}

// The values of the case's axes in this pose, or else the frame's number.
static char *frame_label(const section_builder *sheet, const test_case *test, const float *pose,
                         size_t frame) {
    guint axes = test->spec->axes->len;
    if (axes == 0)
        return g_strdup_printf("%zu", frame + 1);
    GString *label = g_string_new(NULL);
    for (guint i = 0; i < axes; i++) {
        size_t control = axis_control(sheet, test, i);
        g_autofree char *value =
            spell_value(peg_model_control(sheet->model, control), pose[control]);
        g_string_append_printf(label, "%s%s", i > 0 ? ", " : "", value);
    }
    return g_string_free(label, FALSE);
}

// Headed by the case's own name or its axes' display names, with the other or the ids beside it.
static sheet_section *add_axes_section(section_builder *sheet, const test_case *test,
                                       section_kind kind) {
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < test->spec->axes->len; i++) {
        const peg_control *control = peg_model_control(sheet->model, axis_control(sheet, test, i));
        g_string_append_printf(names, "%s%s", i > 0 ? " × " : "",
                               axis_at(test, i)->turns ? "Turntable" : display_name(control));
        g_string_append_printf(ids, "%s%s", i > 0 ? ", " : "", control->id);
        if (case_axis_effect(test, i, sheet->model) != AXIS_MOVES)
            g_string_append(names, " (moves nothing)");
    }
    if (test->spec->physics > 0 && names->len > 0)
        g_string_append(names, " (physics settled)");
    bool is_named = test->spec->name || names->len == 0;
    const char *heading = is_named ? test->name : names->str;
    const char *detail = is_named ? names->str : ids->str;
    return board_add_section(sheet->content, kind, g_strdup(heading),
                             g_str_equal(heading, detail) ? NULL : g_strdup(detail));
}

static void add_sequence(section_builder *sheet, const test_case *test, const peg_poses *poses) {
    sheet_section *strip = add_axes_section(sheet, test, SECTION_STRIP);
    for (size_t i = 0; i < poses->count; i++)
        add_frame(sheet, strip, test, pose_at(poses, i),
                  frame_label(sheet, test, pose_at(poses, i), i));
}

// As on a graph, the first axis runs to the right and the second upwards.
static void add_grid(section_builder *sheet, const test_case *test, const peg_poses *poses) {
    sheet_section *grid = add_axes_section(sheet, test, SECTION_GRID);
    const case_axis *second = axis_at(test, 1);
    size_t rows = second->values->len > 0 ? second->values->len : second->steps;
    size_t x = axis_control(sheet, test, 0);
    size_t y = axis_control(sheet, test, 1);
    const peg_control *across = peg_model_control(sheet->model, x);
    const peg_control *down = peg_model_control(sheet->model, y);
    grid->across.title = g_strdup(display_name(across));
    grid->down.title = g_strdup(display_name(down));
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = rows - 1 - row; i < poses->count; i += rows) {
            const float *pose = pose_at(poses, i);
            if (row == 0)
                g_ptr_array_add(grid->across.values, spell_value(across, pose[x]));
            if (i < rows)
                g_ptr_array_add(grid->down.values, spell_value(down, pose[y]));
            add_frame(sheet, grid, test, pose, frame_label(sheet, test, pose, i));
        }
    }
}

void sections_add_case(section_builder *sheet, const test_case *test) {
    case_spec spec = *test->spec;
    test_case even = *test;
    bool chose_frames = spec.fps > 0 || spec.frames > 0;
    bool moves = test->clip != PEG_NONE;
    // A clip may otherwise be played at its keys, which are uneven in time.
    spec.fps = moves && !chose_frames ? STRIP_FPS : spec.fps;
    even.spec = &spec;
    // A manifest's case is shown as it is checked.
    for (guint i = 0; spec.line == 0 && i < spec.axes->len; i++) {
        if (case_axis_effect(&even, i, sheet->model) == AXIS_NEEDS_PHYSICS)
            spec.physics = true;
    }
    peg_error error;
    g_auto(case_frames) frames = {0};
    if (!case_frames_make(&even, sheet->model, &frames, &error))
        section_add_cell(
            board_add_section(sheet->content, SECTION_STRIP, case_title(sheet, test), NULL),
            (sheet_cell){.model = sheet->planned,
                         .problem = plan_relative_message(sheet->planned, error.message)});
    else if (frames.poses.count == 0)
        return;
    else if (frames.trace && (moves || chose_frames))
        add_film(sheet, test, frames.trace, chose_frames);
    else if (spec.axes->len == 2)
        add_grid(sheet, &even, &frames.poses);
    else if (frames.poses.count > 1 || spec.axes->len > 0)
        add_sequence(sheet, &even, &frames.poses);
    else
        add_frame(sheet, gallery_for(sheet, test), test, frames.poses.values,
                  case_title(sheet, test));
}
