#include "sheet/sheet.h"

sheet_options sheet_with_cell_size(const sheet_options *options, int usual_side) {
    sheet_options sized = *options;
    if (sized.width == 0)
        sized.width = sized.height = usual_side;
    return sized;
}

peg_shot sheet_shot(const sheet_options *options, peg_view view) {
    peg_shot shot = settings_shot(&(settings){
        .width = options->width, .height = options->height, .background = options->backdrop});
    shot.view = view;
    return shot;
}

bool sheet_draw_cell(const sheet_options *options, model_drawer *drawer, const peg_model *model,
                     const float *pose, peg_view view, peg_image *picture, peg_error *error) {
    peg_shot shot = sheet_shot(options, view);
    return drawer_pose(drawer, model, pose, error) &&
           drawer_draw_smoothly(drawer, &shot, SMOOTH_STILL_SIDE, picture, error);
}
