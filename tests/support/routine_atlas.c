// The routine edits to a model's textures.
#include "common/files.h"
#include "common/output.h"
#include "support/routine.h"

#include <math.h>
#include <webp/decode.h>
#include <webp/encode.h>

enum { MARGIN = 3 };

// A box of the atlas with the meshes in it, and where it goes.
typedef struct island {
    int left, top, right, bottom;
    bool turns; // by a quarter
    double to[2];
} island;

peg_image atlas_load(const char *path) {
    peg_error error;
    g_auto(peg_bytes) file = {0};
    peg_image image = {0};
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error) &&
                  peg_image_decode(&file, path, &image, &error),
              error);
    return image;
}

void atlas_save(const peg_image *image, const char *path) {
    peg_error error;
    assert_ok(output_write_png(path, image, &error), error);
}

static uint8_t *texel_at(const peg_image *image, int x, int y) {
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

// The premultiplied mean of the four texels around a point.
static void sample(const peg_image *image, double x, double y, uint8_t *texel) {
    double sums[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        double column = floor(x - 0.5) + corner % 2;
        double row = floor(y - 0.5) + (corner > 1);
        if (column < 0 || row < 0 || column >= image->width || row >= image->height)
            continue;
        const uint8_t *from = texel_at(image, (int)column, (int)row);
        double weight = (1 - fabs(x - 0.5 - column)) * (1 - fabs(y - 0.5 - row)) * from[3];
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += weight * (channel < 3 ? from[channel] : 1);
    }
    for (int channel = 0; channel < 4; channel++)
        texel[channel] = (uint8_t)lround(channel == 3  ? sums[3]
                                         : sums[3] > 0 ? sums[channel] / sums[3]
                                                       : 0);
}

static void save_and_free(peg_image *image, const char *path) {
    atlas_save(image, path);
    peg_image_free(image);
}

void routine_resize(const reexport *job) {
    const char *path = NULL;
    for (size_t i = 0; (path = texture_path(job->folder, i)); i++) {
        peg_image old = atlas_load(path);
        peg_image half;
        assert_true(peg_image_create(old.width / 2, old.height / 2, &half, NULL));
        for (int y = 0; y < half.height; y++) {
            for (int x = 0; x < half.width; x++)
                sample(&old, 2 * x + 1, 2 * y + 1, texel_at(&half, x, y));
        }
        peg_image_free(&old);
        save_and_free(&half, path);
    }
}

void routine_recompress(const reexport *job) {
    float quality = (float)g_rand_int_range(job->random, 80, 96);
    const char *path = NULL;
    for (size_t i = 0; (path = texture_path(job->folder, i)); i++) {
        peg_image image = atlas_load(path);
        WebPConfig config;
        WebPPicture picture;
        WebPMemoryWriter file;
        assert_true(WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, quality) &&
                    WebPPictureInit(&picture));
        WebPMemoryWriterInit(&file);
        config.method = 0;
        config.alpha_compression = 0;
        picture.width = image.width;
        picture.height = image.height;
        picture.writer = WebPMemoryWrite;
        picture.custom_ptr = &file;
        size_t bytes = 4 * (size_t)image.width * (size_t)image.height;
        assert_true(WebPPictureImportRGBA(&picture, image.pixels, 4 * image.width) &&
                    WebPEncode(&config, &picture) &&
                    WebPDecodeRGBAInto(file.mem, file.size, image.pixels, bytes, 4 * image.width));
        WebPPictureFree(&picture);
        WebPMemoryWriterClear(&file);
        save_and_free(&image, path);
    }
}

static double *texel_of(const moc_tables *tables, const peg_image *atlas, int row, double *point) {
    double v = moc_tables_get(tables, MOC_SLOT_UV_VALUE, row + 1);
    point[0] = moc_tables_get(tables, MOC_SLOT_UV_VALUE, row) * atlas->width;
    point[1] = (tables->canvas.y_up ? 1 - v : v) * atlas->height;
    return point;
}

static bool touch(const island *a, const island *b) {
    return a->left < b->right && b->left < a->right && a->top < b->bottom && b->top < a->bottom;
}

static island box_of(const moc_tables *tables, const peg_image *atlas, int mesh) {
    island box = {.left = INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    int first = (int)moc_tables_get(tables, MOC_SLOT_MESH_UV_BEGIN, mesh);
    for (int i = 0; i < (int)moc_tables_get(tables, MOC_SLOT_MESH_VERTICES, mesh); i++) {
        const double *p = texel_of(tables, atlas, first + 2 * i, (double[2]){0});
        box = (island){.left = MIN(box.left, (int)p[0] - MARGIN),
                       MIN(box.top, (int)p[1] - MARGIN),
                       MAX(box.right, (int)p[0] + MARGIN),
                       MAX(box.bottom, (int)p[1] + MARGIN)};
    }
    return box;
}

static GArray *find_islands(const moc_tables *tables, const peg_image *atlas, size_t texture) {
    GArray *islands = g_array_new(FALSE, FALSE, sizeof(island));
    for (int mesh = 0; mesh < moc_tables_rows(tables, MOC_TABLE_MESH); mesh++) {
        island box = box_of(tables, atlas, mesh);
        if ((size_t)moc_tables_get(tables, MOC_SLOT_MESH_TEXTURE, mesh) != texture ||
            box.left > box.right)
            continue;
        for (guint i = 0; i < islands->len;) {
            island other = g_array_index(islands, island, i++);
            if (!touch(&box, &other))
                continue;
            box = (island){.left = MIN(box.left, other.left),
                           MIN(box.top, other.top),
                           MAX(box.right, other.right),
                           MAX(box.bottom, other.bottom)};
            g_array_remove_index(islands, i - 1);
            i = 0;
        }
        g_array_append_val(islands, box);
    }
    return islands;
}

static int side_of(const island *one, int axis) {
    return (axis == 0) != one->turns ? one->right - one->left : one->bottom - one->top;
}

static int tallest_first(const void *first, const void *second) {
    return side_of(second, 1) - side_of(first, 1);
}

// On shelves. If they do not fit, the atlas is turned as a whole.
static void place_islands(const reexport *job, GArray *islands, const peg_image *atlas) {
    double shift = g_rand_boolean(job->random) ? g_rand_double(job->random) : 0;
    for (guint i = 0; i < islands->len; i++)
        g_array_index(islands, island, i).turns = g_rand_boolean(job->random);
    g_array_sort(islands, tallest_first);
    int x = 0;
    int y = 0;
    int shelf = 0;
    bool fits = true;
    for (guint i = 0; i < islands->len; i++) {
        island *one = &g_array_index(islands, island, i);
        if (x + side_of(one, 0) > atlas->width) {
            y += shelf;
            x = shelf = 0;
        }
        memcpy(one->to, (double[]){x + shift, y + shift}, sizeof one->to);
        x += side_of(one, 0);
        shelf = MAX(shelf, side_of(one, 1));
        fits &= x <= atlas->width && y + shelf <= atlas->height;
    }
    if (fits)
        return;
    g_array_set_size(islands, 1);
    g_array_index(islands, island, 0) =
        (island){0, 0, atlas->width, atlas->height, atlas->width == atlas->height, {shift, shift}};
}

static void copy_island(const island *one, const peg_image *from, const peg_image *to) {
    for (int y = (int)one->to[1]; y < MIN((int)one->to[1] + side_of(one, 1), to->height); y++) {
        for (int x = (int)one->to[0]; x < MIN((int)one->to[0] + side_of(one, 0), to->width); x++) {
            double across = x + 0.5 - one->to[0];
            double down = y + 0.5 - one->to[1];
            sample(from, one->left + (one->turns ? down : across),
                   one->turns ? one->bottom - across : one->top + down, texel_at(to, x, y));
        }
    }
}

static void move_uvs(moc_tables *tables, const peg_image *atlas, int mesh, const GArray *islands) {
    island box = box_of(tables, atlas, mesh);
    const island *one = (const island *)(void *)islands->data;
    for (guint i = 1; i < islands->len && !touch(&box, one); i++)
        one++;
    int first = (int)moc_tables_get(tables, MOC_SLOT_MESH_UV_BEGIN, mesh);
    for (int i = 0; i < (int)moc_tables_get(tables, MOC_SLOT_MESH_VERTICES, mesh); i++) {
        const double *p = texel_of(tables, atlas, first + 2 * i, (double[2]){0});
        double u =
            (one->to[0] + (one->turns ? one->bottom - p[1] : p[0] - one->left)) / atlas->width;
        double v = (one->to[1] + (one->turns ? p[0] - one->left : p[1] - one->top)) / atlas->height;
        moc_tables_set(tables, MOC_SLOT_UV_VALUE, first + 2 * i, u);
        moc_tables_set(tables, MOC_SLOT_UV_VALUE, first + 2 * i + 1,
                       tables->canvas.y_up ? 1 - v : v);
    }
}

void routine_repack(const reexport *job) {
    const char *rig = first_file_ending(job->folder, ".moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(rig);
    const char *path = NULL;
    for (size_t texture = 0; (path = texture_path(job->folder, texture)); texture++) {
        peg_image old = atlas_load(path);
        peg_image packed;
        assert_true(peg_image_create(old.width, old.height, &packed, NULL));
        g_autoptr(GArray) islands = find_islands(tables, &old, texture);
        place_islands(job, islands, &old);
        for (guint i = 0; i < islands->len; i++)
            copy_island(&g_array_index(islands, island, i), &old, &packed);
        for (int mesh = 0; mesh < moc_tables_rows(tables, MOC_TABLE_MESH); mesh++) {
            if ((size_t)moc_tables_get(tables, MOC_SLOT_MESH_TEXTURE, mesh) == texture)
                move_uvs(tables, &old, mesh, islands);
        }
        peg_image_free(&old);
        save_and_free(&packed, path);
    }
    moc_tables_save(tables, rig);
}
