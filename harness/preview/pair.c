#include "preview/pair.h"

#include "check/pixel_difference.h"

static size_t count_of(int width, int height) {
    return (size_t)width * (size_t)height;
}

void picture_pair_clear(picture_pair *self) {
    peg_image_free(&self->before);
    peg_image_free(&self->after);
    *self = (picture_pair){0};
}

bool picture_copy(const peg_image *from, peg_image *to) {
    if (!from || !peg_image_create(from->width, from->height, to, NULL))
        return false;
    memcpy(to->pixels, from->pixels, 4 * count_of(from->width, from->height));
    return true;
}

static bool enlarge(const peg_image *from, pixel_box part, int factor, peg_image *to) {
    if (!peg_image_create((part.right - part.left) * factor, (part.bottom - part.top) * factor, to,
                          NULL))
        return false;
    uint8_t *out = to->pixels;
    for (int y = 0; y < to->height; y++) {
        const uint8_t *row = from->pixels + 4 * count_of(from->width, part.top + y / factor);
        for (int x = 0; x < to->width; x++, out += 4)
            memcpy(out, row + 4 * (size_t)(part.left + x / factor), 4);
    }
    return true;
}

bool pair_enlarge(const picture_pair *from, pixel_box part, int factor, picture_pair *to) {
    return enlarge(&from->before, part, factor, &to->before) &&
           enlarge(&from->after, part, factor, &to->after);
}

static int over_grey(const uint8_t *pixel, size_t channel) {
    return (pixel[channel] * pixel[3] + 128 * (255 - pixel[3]) + 127) / 255;
}

// Grey that fades over grey shows nothing, so then its opacity stands for every channel.
static void exaggerate_pixel(uint8_t *before, uint8_t *after, int gain) {
    int was[3], is[3], largest = 0, faded = after[3] - before[3];
    for (size_t i = 0; i < 3; i++) {
        was[i] = over_grey(before, i);
        is[i] = over_grey(after, i);
        largest = MAX(largest, abs(is[i] - was[i]));
    }
    for (size_t i = 0; i < 3; i++) {
        int middle = 64 + (was[i] + is[i]) / 4;
        int apart = (abs(faded) > 2 * largest ? faded : is[i] - was[i]) * gain / 2;
        before[i] = (uint8_t)CLAMP(middle - apart, 0, 255);
        after[i] = (uint8_t)CLAMP(middle + apart, 0, 255);
    }
    before[3] = after[3] = 255;
}

bool pair_exaggerate(const picture_pair *from, int gain, picture_pair *to) {
    if (!picture_copy(&from->before, &to->before) || !picture_copy(&from->after, &to->after))
        return false;
    for (size_t at = 0; at < 4 * count_of(to->after.width, to->after.height); at += 4)
        exaggerate_pixel(to->before.pixels + at, to->after.pixels + at, gain);
    return true;
}

change_map change_map_of(const picture_pair *pair) {
    return (change_map){pair->after.width, pair->after.height,
                        pixels_find_errors(&pair->before, &pair->after)};
}

void change_map_clear(change_map *self) {
    g_clear_pointer(&self->steps, g_free);
}

void change_map_clip(change_map *self, pixel_box kept) {
    int left = CLAMP(kept.left, 0, self->width), right = CLAMP(kept.right, left, self->width);
    for (int y = 0; y < self->height; y++) {
        uint8_t *row = self->steps + count_of(self->width, y);
        memset(row, 0, (size_t)(y < kept.top || y >= kept.bottom ? self->width : left));
        memset(row + right, 0, (size_t)(self->width - right));
    }
}

void change_map_meet(change_map *self, const change_map *other) {
    uint8_t *own = self->steps;
    const uint8_t *others = other->steps;
    for (size_t i = 0, count = count_of(self->width, self->height); i < count; i++)
        own[i] &= others[i] > 0 ? 255 : 0;
}

int change_map_level(const change_map *self, size_t count) {
    size_t pixels[256] = {0};
    for (size_t i = 0; i < count_of(self->width, self->height); i++) {
        if (self->steps[i] > 0)
            pixels[self->steps[i]]++;
    }
    int level = 255;
    for (size_t reached = pixels[level]; level > 0 && reached < count;)
        reached += pixels[--level];
    return level;
}

size_t change_map_total(const change_map *self) {
    size_t total = 0;
    for (size_t i = 0; i < count_of(self->width, self->height); i++)
        total += self->steps[i];
    return total;
}

static uint8_t largest_of(const uint8_t *steps, size_t count) {
    uint8_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, steps[i]);
    return largest;
}

pixel_box change_map_bounds(const change_map *self) {
    int faint = largest_of(self->steps, count_of(self->width, self->height)) / 4;
    pixel_box box = {self->width, self->height, 0, 0};
    for (int y = 0; y < self->height; y++) {
        const uint8_t *row = self->steps + count_of(self->width, y);
        if (largest_of(row, (size_t)self->width) <= faint)
            continue;
        int left = 0, right = self->width;
        while (left < box.left && row[left] <= faint)
            left++;
        while (right > box.right && row[right - 1] <= faint)
            right--;
        box = (pixel_box){left, MIN(box.top, y), right, y + 1};
    }
    return box.right > 0 ? box : (pixel_box){0};
}

// Sums of squared differences over all that lies above and left of each corner.
typedef struct area_sums {
    int width, height;
    uint64_t *at;
} area_sums;

static uint64_t sum_around(const area_sums *sums, int x, int y, int side) {
    size_t stride = (size_t)sums->width + 1;
    size_t left = (size_t)MAX(x - side / 2, 0), top = (size_t)MAX(y - side / 2, 0);
    size_t right = (size_t)MIN(x + side / 2 + 1, sums->width);
    size_t bottom = (size_t)MIN(y + side / 2 + 1, sums->height);
    return sums->at[bottom * stride + right] + sums->at[top * stride + left] -
           sums->at[top * stride + right] - sums->at[bottom * stride + left];
}

pixel_box change_map_densest(const change_map *self, int side) {
    size_t stride = (size_t)self->width + 1;
    g_autofree uint64_t *at = g_new0(uint64_t, stride * ((size_t)self->height + 1));
    const uint8_t *step = self->steps;
    for (size_t y = 1; y <= (size_t)self->height; y++) {
        uint64_t row = 0;
        for (size_t x = 1; x < stride; x++, step++) {
            row += (uint64_t)*step * *step;
            at[y * stride + x] = at[(y - 1) * stride + x] + row;
        }
    }
    area_sums sums = {self->width, self->height, at};
    pixel_box all = change_map_bounds(self);
    int x = (all.left + all.right) / 2, y = (all.top + all.bottom) / 2;
    int pace = MAX(side / 16, 1);
    uint64_t best = 0;
    for (int row = all.top; pixel_box_side(all) > side && row < all.bottom; row += pace) {
        for (int column = all.left; column < all.right; column += pace) {
            uint64_t sum = sum_around(&sums, column, row, side) +
                           sum_around(&sums, column, row, side / 2) +
                           sum_around(&sums, column, row, side / 4);
            x = sum > best ? column : x;
            y = sum > best ? row : y;
            best = MAX(best, sum);
        }
    }
    int width = MIN(side, self->width), height = MIN(side, self->height);
    int left = CLAMP(x - width / 2, 0, self->width - width);
    int top = CLAMP(y - height / 2, 0, self->height - height);
    return (pixel_box){left, top, left + width, top + height};
}
