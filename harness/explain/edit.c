#include "explain/edit.h"

#include <float.h>
#include <math.h>

edit *edit_new(edit_kind kind, peg_concern concern, const item *before, const item *after) {
    edit *self = g_new(edit, 1);
    *self = (edit){.kind = kind,
                   .concern = concern,
                   .before = before,
                   .after = after,
                   .fields = g_array_new(FALSE, FALSE, sizeof(field_change)),
                   .object = after ? after->record->object : PEG_NONE};
    return self;
}

void edit_free(void *freed) {
    edit *self = freed;
    g_array_unref(self->fields);
    g_free(self->reach);
    g_free(self->estimates);
    g_clear_pointer(&self->measured.drawables, g_hash_table_unref);
    g_clear_pointer(&self->measured.art, g_array_unref);
    g_free(self->measured.pose);
    g_free(self->measured.old_pose);
    g_free(self->measured.old_values);
    g_free(self);
}

edit *edit_root(edit *self) {
    while (self->leader)
        self = self->leader;
    return self;
}

// The signed sums give the length of the whole difference, and the plain sum how many points share
// it. That is exact when one point moved, and about right when all moved together.
static float estimate_points(const peg_sketch *sketch, const float *old, const float *now) {
    size_t dimensions = sketch->width / PEG_SKETCH_SUMS;
    double together = 0;
    double length = 0;
    for (size_t i = 0; i < sketch->width; i++) {
        double difference = ((double)now[i] - old[i]) * sketch->scales[i];
        if (i < dimensions)
            together += difference * difference;
        else
            length += difference * difference / (PEG_SKETCH_SUMS - 1);
    }
    double count = (double)sketch->point_count;
    double sharers = length > 0 ? CLAMP(together / length, 1, count) : count;
    return (float)fmax(sqrt(length / sharers), sqrt(together) / count);
}

static float estimate_row(const peg_sketch *before, const peg_sketch *after, size_t row) {
    const float *old = before->rows + row * before->width;
    const float *now = after->rows + row * after->width;
    if (after->point_count > 0)
        return estimate_points(after, old, now);
    float largest = 0;
    for (size_t i = 0; i < after->width; i++)
        largest = fmaxf(largest, fabsf(now[i] - old[i]) * after->scales[i]);
    return largest;
}

static bool has_sketches(const field_change *change, size_t rows) {
    return change->before && change->after && rows > 0 &&
           change->before->sketch.row_count == rows && change->after->sketch.row_count == rows &&
           change->before->sketch.width == change->after->sketch.width &&
           change->before->sketch.point_count == change->after->sketch.point_count;
}

void edit_estimate(edit *self) {
    const field_change *change = edit_field(self, 0);
    size_t rows = change ? field_of(change)->sketch.row_count : 0;
    for (size_t i = 0; (change = edit_field(self, i)); i++) {
        if (!has_sketches(change, rows))
            return;
    }
    self->estimates = g_new0(float, rows);
    self->estimate_count = rows;
    for (size_t i = 0; (change = edit_field(self, i)); i++) {
        for (size_t row = 0; row < rows; row++)
            self->estimates[row] +=
                estimate_row(&change->before->sketch, &change->after->sketch, row);
    }
    // A difference too small for the sums may lie in any keyform.
    bool is_lost = edit_largest_estimate(self) == 0;
    for (size_t row = 0; is_lost && row < rows; row++)
        self->estimates[row] = 1e-9F;
}

float edit_largest_estimate(const edit *self) {
    float largest = 0;
    for (size_t i = 0; i < self->estimate_count; i++)
        largest = fmaxf(largest, self->estimates[i]);
    return largest;
}

sighting effect_sighting(const effect *self, change_type type) {
    const sighting *levels = self->seen[type];
    float largest = 0;
    for (size_t i = 0; i < COMPLEXITY_LEVELS; i++)
        largest = fmaxf(largest, levels[i].amount);
    size_t level = 0;
    while (levels[level].amount < largest * NEARLY_AS_MUCH)
        level++;
    return (sighting){largest, levels[level].case_index, levels[level].frame};
}

void effect_add_sighting(effect *self, change_type type, sighting seen, size_t complexity) {
    sighting *kept = &self->seen[type][MIN(complexity, COMPLEXITY_LEVELS - 1)];
    if (seen.amount > kept->amount)
        *kept = seen;
}

float effect_on_drawable(const effect *self, size_t drawable) {
    const float *amount =
        self->drawables ? g_hash_table_lookup(self->drawables, GSIZE_TO_POINTER(drawable)) : NULL;
    return amount ? *amount : 0;
}

void effect_add_drawable(effect *self, size_t drawable, size_t drawable_count, float amount) {
    g_assert(drawable < drawable_count);
    if (!self->drawables)
        self->drawables = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    float *kept = g_hash_table_lookup(self->drawables, GSIZE_TO_POINTER(drawable));
    if (!kept)
        g_hash_table_insert(self->drawables, GSIZE_TO_POINTER(drawable), kept = g_new0(float, 1));
    *kept = MAX(*kept, fmaxf(amount, FLT_MIN));
}

static int compare_amounts(const void *first, const void *second, void *measured) {
    float a = effect_on_drawable(measured, *(const size_t *)first);
    float b = effect_on_drawable(measured, *(const size_t *)second);
    return (a < b) - (a > b);
}

GArray *effect_list_drawables(const effect *self, size_t drawable_count) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; self->drawables && i < drawable_count; i++) {
        if (effect_on_drawable(self, i) > 0)
            g_array_append_val(list, i);
    }
    g_array_sort_with_data(list, compare_amounts, (effect *)self);
    return list;
}

float effect_strength_of(const effect *self, change_type type, float pixel) {
    // A mesh that fades out whole counts like one that moves by 16 pixels, a restacking like 2.
    enum { RESTACKING = 2, FADE = 16 };
    float amount = effect_sighting(self, type).amount;
    if (type != CHANGE_LOOK)
        return type == CHANGE_PLACE ? amount / (pixel * NOTICEABLE_PIXELS) : amount * RESTACKING;
    float noticed = amount * 255 / NOTICEABLE_STEPS;
    return fminf(noticed, 1 + amount * (FADE - 1));
}

change_type effect_strongest_type(const effect *self, float pixel) {
    change_type strongest = CHANGE_PLACE;
    for (change_type type = 0; type < CHANGE_TYPES; type++) {
        if (effect_strength_of(self, type, pixel) > effect_strength_of(self, strongest, pixel))
            strongest = type;
    }
    return strongest;
}

float effect_strength(const effect *self, float pixel) {
    float strength = effect_strength_of(self, effect_strongest_type(self, pixel), pixel);
    // What came or went is seldom a slip, so its size counts for less than a movement.
    strength = fmaxf(strength, self->size > 1 ? 1 + log2f(self->size) / 4 : self->size);
    strength = fmaxf(strength, fminf(self->steps / NOTICEABLE_STEPS, 1 + self->steps / 16));
    // Nothing shows that such a change is slight, unless it would be even for a colour.
    if (self->is_only_traced)
        strength = fmaxf(strength, fminf(self->channel_amount * 255 / NOTICEABLE_STEPS, 1));
    return self->in_picture ? fmaxf(strength, 1 + log2f(1 + (float)self->pixels) / 8) : strength;
}
