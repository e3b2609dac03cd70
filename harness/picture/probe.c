#include "picture/probe.h"

#include <stdlib.h>

bool probe_draw(model_drawer *drawer, const peg_model *model, const float *pose,
                const window *frame, const bool *only, probe *drawn, peg_error *error) {
    float side = area_side(frame->seen);
    *drawn = (probe){.square = area_around(area_middle(frame->seen), side, side)};
    peg_shot shot = {
        .width = PROBE_SIDE, .height = PROBE_SIDE, .view = window_view(frame, model, pose)};
    return drawer_pose(drawer, model, pose, error) &&
           drawer_draw_with_light(drawer, &shot, only, &drawn->image, error);
}

void probe_clear(probe *drawn) {
    peg_image_free(&drawn->image);
}

area probe_pixel_area(const probe *drawn, int x, int y) {
    float size = area_width(drawn->square) / PROBE_SIDE;
    float left = drawn->square.left + (float)x * size;
    float top = drawn->square.top - (float)y * size;
    return (area){left, left + size, top - size, top};
}

// The pixel that lies so far from the picture's left or top, or the nearest one.
static int pixel_at(const probe *drawn, float distance) {
    return (int)fminf(fmaxf(distance / area_width(drawn->square) * PROBE_SIDE, 0), PROBE_SIDE - 1);
}

int probe_alpha_at(const probe *drawn, plane_point point) {
    if (!area_holds(drawn->square, point))
        return 0;
    return probe_pixel(drawn, pixel_at(drawn, point.x - drawn->square.left),
                       pixel_at(drawn, drawn->square.top - point.y))[3];
}

int pixel_change(const uint8_t *pixel, const uint8_t *other) {
    int most = abs(pixel[3] - other[3]);
    for (size_t c = 0; c < 3; c++)
        most = MAX(most, abs(pixel[c] * pixel[3] - other[c] * other[3]) / 255);
    return most;
}

pixel_census probe_count(const probe *drawn, pixel_choice choice) {
    pixel_census found = {NO_AREA, 0};
    area within = area_meet(choice.within, drawn->square);
    if (area_is_empty(within))
        return found;
    int first = pixel_at(drawn, within.left - drawn->square.left);
    int last = pixel_at(drawn, within.right - drawn->square.left);
    int lowest = pixel_at(drawn, drawn->square.top - within.bottom);
    for (int y = pixel_at(drawn, drawn->square.top - within.top); y <= lowest; y++) {
        int left = PROBE_SIDE;
        int right = 0;
        for (int x = first; x <= last; x++) {
            const uint8_t *pixel = probe_pixel(drawn, x, y);
            if (choice.base ? pixel_change(pixel, probe_pixel(choice.base, x, y)) < FAINTEST_CHANGE
                            : pixel[3] < choice.alpha)
                continue;
            left = MIN(left, x);
            right = x;
            found.count++;
        }
        if (left <= right)
            found.bounds = area_join(found.bounds, area_join(probe_pixel_area(drawn, left, y),
                                                             probe_pixel_area(drawn, right, y)));
    }
    return found;
}
