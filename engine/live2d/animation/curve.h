// One curve of a motion: a value for any time.
#ifndef LIVE2D_ANIMATION_CURVE_H
#define LIVE2D_ANIMATION_CURVE_H

#include "live2d/animation/document.h"

typedef struct curve_point {
    float time, value;
} curve_point;

typedef enum segment_kind {
    SEGMENT_LINEAR,
    SEGMENT_BEZIER,
    SEGMENT_STEPPED,
    SEGMENT_INVERSE_STEPPED,
} segment_kind;

typedef struct curve_segment {
    segment_kind kind;
    uint32_t first_point;
    float latest_end; // of this segment and those before, so that any file can be bisected
} curve_segment;

typedef struct curve {
    curve_point *points;
    curve_segment *segments;
    size_t point_count, segment_count;
    bool restricted; // Bézier handles stand at thirds, whatever their times say
} curve;

// Reads the `Segments` of `entry`. A curve without any has no points, and cannot be evaluated.
bool curve_read(curve *line, document *file, json_object *entry, bool restricted, arena *memory);

// With a `period` above 0, the curve's end leads back to its first value at that time.
float curve_value(const curve *line, float time, float period);

uint64_t curve_digest(const curve *line);

#endif
