// Building a texture. Each row is premultiplied and halved as it is decoded, while it is in cache.
#include "base/digest.h"
#include "image/codec.h"
#include "image/mipmap.h"
#include "image/texel_memory.h"
#include "simd/kernels.h"
#include "util/error.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct texture_builder {
    image_sink sink; // first, so that its callback can find the rest
    texture *image;
    const simd_kernels *kernels;
    int halved_levels; // how many follow from the top by plain halving
} texture_builder;

static size_t level_texels(const texture_level *level) {
    return (size_t)level->pitch * (size_t)(level->height + 2);
}

// Sets the size of each level, and returns the bytes that they take together.
static size_t plan_levels(texture *image, int width, int height, texture_style style) {
    size_t texels = 0;
    size_t map_bytes =
        style == TEXTURE_STRAIGHT ? 0 : clearance_plan(&image->clearance, width, height);
    for (;; width = MAX(width / 2, 1), height = MAX(height / 2, 1)) {
        texture_level *level = &image->levels[image->level_count++];
        *level = (texture_level){.width = width, .height = height, .pitch = width + 2};
        // A pitch near a power of two would put a column of texels in one cache set.
        if (width >= 256)
            level->pitch = (width + 2 + 15) / 16 * 16 | 16;
        texels += level_texels(level);
        if (style == TEXTURE_STRAIGHT || MAX(width, height) == 1)
            return texels * sizeof(uint32_t) + map_bytes;
    }
}

size_t texture_bytes(int width, int height, texture_style style) {
    return sizeof(texture) + plan_levels(&(texture){0}, width, height, style);
}

static void take_row(image_sink *sink, int row) {
    const texture_builder *builder = (const texture_builder *)sink;
    const texture_level *level = builder->image->levels;
    builder->kernels->premultiply(texture_row(level, row), level->width);
    digest_bytes(&builder->image->digest, texture_row(level, row),
                 (size_t)level->width * sizeof(uint32_t));
    clearance_add_row(&builder->image->clearance, texture_row(level, row), (size_t)level->pitch,
                      row);
    for (int i = 0; i < builder->halved_levels && row % 2 == 1; i++, level++, row /= 2)
        builder->kernels->halve(texture_row(level, row - 1), texture_row(level, row),
                                texture_row(level + 1, row / 2), level[1].width);
}

static bool begin_texture(texture_builder *builder, const char *name, int width, int height,
                          texture_style style, peg_simd simd, peg_error *error) {
    static atomic_uint_fast64_t last_serial;
    if (!simd_resolve(&simd, error))
        return false;
    texture plan = {.serial = ++last_serial};
    plan.bytes = plan_levels(&plan, width, height, style);
    uint32_t *texels = texel_memory_take(plan.bytes);
    if (!texels)
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory for its %dx%d texels", name,
                    width, height);
    for (int i = 0; i < plan.level_count; i++) {
        plan.levels[i].bordered = texels;
        texels += level_texels(&plan.levels[i]);
    }
    plan.clearance.cells = style == TEXTURE_STRAIGHT ? NULL : (uint8_t *)texels;

    *builder = (texture_builder){
        .sink = {.pixels = (uint8_t *)texture_row(plan.levels, 0),
                 .stride = (size_t)plan.levels[0].pitch * sizeof(uint32_t),
                 .take_row = style == TEXTURE_STRAIGHT ? NULL : take_row},
        .image = g_memdup2(&plan, sizeof plan),
        .kernels = simd_kernels_of(simd),
    };
    for (; width % 2 == 0 && height % 2 == 0; width /= 2, height /= 2)
        builder->halved_levels++;
    return true;
}

static void fill_border(const texture_level *level) {
    for (int y = 0; y < level->height; y++) {
        uint32_t *row = texture_row(level, y);
        row[-1] = row[level->width - 1];
        row[level->width] = row[0];
    }
    size_t bytes = (size_t)(level->width + 2) * sizeof(uint32_t);
    memcpy(texture_row(level, -1) - 1, texture_row(level, level->height - 1) - 1, bytes);
    memcpy(texture_row(level, level->height) - 1, texture_row(level, 0) - 1, bytes);
}

static texture *finish_texture(const texture_builder *builder) {
    texture *image = builder->image;
    for (int i = 0; i < image->level_count; i++) {
        if (i > builder->halved_levels)
            mipmap_resample(&image->levels[i - 1], &image->levels[i]);
        fill_border(&image->levels[i]);
    }
    if (image->clearance.cells)
        clearance_finish(&image->clearance);
    return image;
}

bool texture_measure(const file_span *file, int *width, int *height, peg_error *error) {
    g_auto(peg_bytes) head = {0};
    return file_read_head(file, IMAGE_HEAD_BYTES, &head, error) &&
           image_identify(&head, file->path, width, height, error);
}

texture *texture_load(const file_span *file, texture_style style, peg_simd simd, peg_error *error) {
    g_auto(peg_bytes) bytes = {0};
    if (!file_read(file, PEG_MAX_FILE_BYTES, &bytes, error))
        return NULL;
    int width = 0, height = 0;
    const image_codec *codec = image_identify(&bytes, file->path, &width, &height, error);
    texture_builder builder;
    if (!codec || !begin_texture(&builder, file->path, width, height, style, simd, error))
        return NULL;
    digest_bytes(&builder.image->file_digest, bytes.data, bytes.size);
    if (codec->decode(&bytes, file->path, &builder.sink, error))
        return finish_texture(&builder);
    texture_free(builder.image);
    return NULL;
}

texture *texture_from_image(const peg_image *image, texture_style style, peg_simd simd,
                            peg_error *error) {
    texture_builder builder;
    if (!image_check_size("image", image->width, image->height, error) ||
        !begin_texture(&builder, "image", image->width, image->height, style, simd, error))
        return NULL;
    size_t row_bytes = (size_t)image->width * sizeof(uint32_t);
    for (size_t row = 0; row < (size_t)image->height; row++)
        memcpy(builder.sink.pixels + row * builder.sink.stride, image->pixels + row * row_bytes,
               row_bytes);
    image_sink_take_rows(&builder.sink, image->height);
    return finish_texture(&builder);
}

void texture_free(texture *image) {
    if (image)
        texel_memory_give_back(image->levels[0].bordered, image->bytes);
    g_free(image);
}
