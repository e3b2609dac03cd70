// A sheet for each model, with one camera for all its cells.
#include "common/terminal.h"
#include "sheet/naming.h"
#include "sheet/sections.h"
#include "sheet/shoot.h"
#include "sheet/topics.h"
#include "sheet/writer.h"

#include <math.h>

// A cell's width over its height, when it follows the model's shape.
#define NARROWEST_CELL 0.6
#define WIDEST_CELL 1.5

typedef struct posed_model {
    const peg_model *model;
    peg_poses poses;
    window frame;
    const sheet_options *options;
} posed_model;

static bool draw_pose(const void *context, model_drawer *drawer, const sheet_cell *cell,
                      peg_image *picture, peg_error *error) {
    const posed_model *posed = context;
    const float *pose = pose_at(&posed->poses, cell->pose);
    peg_view view =
        cell->view.half_height > 0 ? cell->view : window_view(&posed->frame, posed->model, pose);
    return sheet_draw_cell(posed->options, drawer, posed->model, pose, view, picture, error);
}

static void shape_cells(area seen, sheet_options *options) {
    double shape = area_height(seen) > 0 ? area_width(seen) / area_height(seen) : 1;
    double stretch = sqrt(CLAMP(shape, NARROWEST_CELL, WIDEST_CELL));
    options->width = (int)lround(SHEET_CELL_SIDE * stretch);
    options->height = (int)lround(SHEET_CELL_SIDE / stretch);
}

static bool shows_only_expressions(const sheet_topics *topics) {
    sheet_topics others = *topics;
    others.expressions = false;
    return topics->expressions && !sheet_topics_given(&others);
}

static bool frame_poses(posed_model *posed, const planned_model *planned, peg_error *error) {
    const sheet_options *options = posed->options;
    drawer_decode_textures(posed->model, options->jobs);
    g_auto(model_drawer) drawer = sheet_drawer(options);
    frame_request request = {.fit = options->fit,
                             .focus = options->focus,
                             .prefers_face =
                                 !options->has_fit && shows_only_expressions(&options->topics)};
    framing found;
    if (!framing_find(&(survey){&drawer, options->jobs, posed->model, &posed->poses, NULL},
                      &request, &found, error))
        return false;
    posed->frame = found.frame;
    remarks said = {0};
    sheet_apply_assignments(options, posed->model, NULL, &said);
    if (found.fell_back)
        remarks_add_notice(&said, framing_notice(options->fit));
    remarks_print(&said, planned, &(sheet_tally){0});
    return true;
}

// Fills the board and the poses. Fails if the model is broken.
static bool fill_sections(const run_plan *plan, const sheet_options *options,
                          section_builder *sheet, posed_model *posed, peg_error *error) {
    g_auto(chosen_cases) chosen = {0};
    if (!topics_choose(&options->topics, plan, sheet->planned, sheet->model, &chosen, error))
        return false;
    sheet->strip_frames = chosen.strip_frames;
    for (guint i = 0; i < chosen.cases->len; i++) {
        const test_case *test = chosen.cases->pdata[i];
        if (!test->skip.kind) {
            sections_add_case(sheet, test);
        } else if (sheet_topics_given(&options->topics)) {
            g_autofree char *reason = skip_reason_text(&test->skip);
            say_line(stderr, STYLE_WARNING, "%s: %s is left out: %s", sheet->planned->key,
                     test->name, reason);
        }
    }
    size_t width = peg_model_get_info(sheet->model)->control_count;
    posed->poses = (peg_poses){&g_array_index(sheet->poses, float, 0),
                               sheet->poses->len / MAX(width, 1), width};
    return posed->poses.count == 0 || frame_poses(posed, sheet->planned, error);
}

static bool write_model(const run_plan *plan, const planned_model *planned, sheet_options options,
                        sheet_tally *tally, peg_error *error) {
    g_autoptr(board) content = board_new(
        options.title ? g_strdup(options.title) : model_title(planned), g_strdup(planned->key));
    peg_error failure;
    g_autoptr(peg_model) model = plan_load_model(planned, &failure);
    g_autoptr(GArray) poses = g_array_sized_new(FALSE, FALSE, sizeof(float), 1);
    section_builder sheet = {
        .planned = planned, .model = model, .content = content, .poses = poses};
    posed_model posed = {.model = model, .options = &options};
    if (!model || !fill_sections(plan, &options, &sheet, &posed, &failure)) {
        g_ptr_array_set_size(content->sections, 0);
        section_add_cell(board_add_section(content, SECTION_GALLERY, NULL, NULL),
                         (sheet_cell){.model = planned,
                                      .problem = plan_relative_message(planned, failure.message)});
    }
    if (content->sections->len == 0)
        return true;
    if (options.width == 0)
        shape_cells(posed.frame.seen, &options);
    return sheet_write_pages(&(writer_job){content, &options, draw_pose, &posed, "cell"}, tally,
                             error);
}

bool sheet_write_models(const run_plan *plan, const sheet_options *options, sheet_tally *tally,
                        peg_error *error) {
    for (guint i = 0; i < plan->models->len; i++) {
        const planned_model *planned = plan->models->pdata[i];
        g_autofree char *name = model_file_name(planned);
        g_autofree char *path = path_with_suffix(options->output, name);
        sheet_options own = *options;
        own.output = plan->models->len > 1 ? path : options->output;
        if (!write_model(plan, planned, own, tally, error))
            return false;
    }
    return tally->files > 0 ||
           FAIL(error, PEG_ERROR_ARGUMENT,
                "nothing to draw: no model has what was asked for; `pegbar inspect` shows a "
                "model's parameters and clips, and `pegbar list` its cases");
}
