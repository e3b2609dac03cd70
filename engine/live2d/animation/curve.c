#include "live2d/animation/curve.h"

#include "base/digest.h"
#include "live2d/animation/stage.h"

#include <math.h>

enum { BISECTION_STEPS = 26 };

static bool read_number(document *file, json_object *numbers, size_t index, float *number) {
    if (index >= json_object_array_length(numbers))
        return document_fail(file, PEG_ERROR_FORMAT, "Segments: ends in the middle of a segment");
    json_object *value = json_object_array_get_idx(numbers, index);
    bool is_number =
        json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
    *number = (float)json_object_get_double(value) + 0.0F;
    return (is_number && isfinite(*number)) ||
           document_fail(file, PEG_ERROR_FORMAT,
                         "Segments[%zu]: expected a finite number, found %.40s", index,
                         json_object_to_json_string(value));
}

static bool read_points(curve *line, document *file, json_object *numbers, size_t *next,
                        size_t count) {
    for (size_t i = 0; i < count; i++, *next += 2) {
        curve_point point = {0};
        if (!read_number(file, numbers, *next, &point.time) ||
            !read_number(file, numbers, *next + 1, &point.value))
            return false;
        line->points[line->point_count++] = point;
    }
    return true;
}

bool curve_read(curve *line, document *file, json_object *entry, bool restricted, arena *memory) {
    *line = (curve){.restricted = restricted};
    size_t length = 0;
    json_object *numbers = document_array(file, entry, "Segments", &length);
    if (length == 0)
        return !file->fields.failed;
    line->points = document_alloc(file, memory, length / 2, sizeof(curve_point));
    line->segments = document_alloc(file, memory, length / 3, sizeof(curve_segment));
    size_t next = 0;
    if (file->fields.failed || !read_points(line, file, numbers, &next, 1))
        return false;

    float latest_end = -INFINITY;
    while (next < length) {
        float kind = 0;
        if (!read_number(file, numbers, next, &kind))
            return false;
        if (kind < SEGMENT_LINEAR || kind > SEGMENT_INVERSE_STEPPED || kind != floorf(kind))
            return document_fail(file, PEG_ERROR_FORMAT,
                                 "Segments[%zu]: expected a segment kind from 0 to 3, found %g",
                                 next, (double)kind);
        next++;
        uint32_t first_point = (uint32_t)line->point_count - 1;
        if (!read_points(line, file, numbers, &next, kind == SEGMENT_BEZIER ? 3 : 1))
            return false;
        latest_end = fmaxf(latest_end, line->points[line->point_count - 1].time);
        line->segments[line->segment_count++] =
            (curve_segment){(segment_kind)kind, first_point, latest_end};
    }
    return true;
}

static double cubic(double a, double b, double c, double d, double u) {
    double v = 1 - u;
    return v * v * v * a + 3 * v * v * u * b + 3 * v * u * u * c + u * u * u * d;
}

static float share_of_span(float time, float from, float to) {
    return time > from ? (time - from) / (to - from) : 0;
}

// Where along a Bézier with free handles its time is `time`.
static double solve_bezier(const curve_point *p, float time) {
    if (time <= p[0].time)
        return 0;
    double low = 0;
    double high = 1;
    for (int step = 0; step < BISECTION_STEPS; step++) {
        double middle = (low + high) / 2;
        if (cubic(p[0].time, p[1].time, p[2].time, p[3].time, middle) < time)
            low = middle;
        else
            high = middle;
    }
    return (low + high) / 2;
}

static float segment_value(segment_kind kind, const curve_point *p, float time, bool restricted) {
    switch (kind) {
    case SEGMENT_LINEAR:
        return mix(p[0].value, p[1].value, share_of_span(time, p[0].time, p[1].time));
    case SEGMENT_BEZIER: {
        double u = restricted ? share_of_span(time, p[0].time, p[3].time) : solve_bezier(p, time);
        return (float)cubic(p[0].value, p[1].value, p[2].value, p[3].value, u);
    }
    case SEGMENT_STEPPED:
        return p[0].value;
    default:
        return p[1].value;
    }
}

float curve_value(const curve *line, float time, float period) {
    size_t low = 0;
    size_t high = line->segment_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (line->segments[middle].latest_end > time)
            high = middle;
        else
            low = middle + 1;
    }
    if (low < line->segment_count) {
        const curve_segment *segment = &line->segments[low];
        return segment_value(segment->kind, &line->points[segment->first_point], time,
                             line->restricted);
    }

    curve_point last = line->points[line->point_count - 1];
    if (line->segment_count == 0 || time >= period)
        return last.value;
    segment_kind kind = line->segments[line->segment_count - 1].kind;
    const curve_point bridge[] = {last, {period, line->points[0].value}};
    return segment_value(kind == SEGMENT_BEZIER ? SEGMENT_LINEAR : kind, bridge, time, true);
}

uint64_t curve_digest(const curve *line) {
    uint64_t digest = 0;
    digest_bytes(&digest, line->points, line->point_count * sizeof(curve_point));
    for (size_t i = 0; i < line->segment_count; i++)
        digest_int(&digest, line->segments[i].kind);
    return digest;
}
