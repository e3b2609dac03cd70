#include "support/scene.h"

#include "base/maths.h"
#include "draw/direct3d.h"

#include <math.h>
#include <string.h>

enum { ITEMS = 24, SHAPES = ITEMS, MASKS = 3, MASK_MESHES = 3, TEXTURES = 4 };
enum { VERTICES = 10, MAX_INDICES = 3 * 12 };

typedef struct shape {
    float flat_positions[2 * VERTICES], positions[3 * VERTICES], colours[4 * VERTICES];
    float uvs[DRAW_MAX_STAGES + 1][2 * VERTICES];
    uint16_t indices[MAX_INDICES];
    draw_mesh mesh;
    draw_solid solid;
} shape;

struct scene {
    GRand *random;
    scene_options options;
    texture *mipmapped[TEXTURES], *straight[TEXTURES];
    shape shapes[SHAPES];
    draw_item items[2 * ITEMS], shown[2 * ITEMS];
    bool hidden[SHAPES];
    size_t item_count;
    draw_mesh mask_meshes[MASKS][MASK_MESHES];
    draw_mask masks[MASKS];
    draw_list list;
};

static int below(scene *self, int end) {
    return g_rand_int_range(self->random, 0, end);
}

static bool one_in(scene *self, int chances) {
    return below(self, chances) == 0;
}

static float tame(scene *self, float low, float high) {
    return (float)g_rand_double_range(self->random, low, high);
}

static float between(scene *self, float low, float high) {
    static const float wild[] = {NAN,  INFINITY, -INFINITY, 3e38F, -3e38F,
                                 1e9F, -2e7F,    4e4F,      1e-40F};
    if (self->options.wild && one_in(self, 40))
        return wild[below(self, G_N_ELEMENTS(wild))];
    return tame(self, low, high);
}

// Waves, so that a small error of position is a small error of colour. Alpha rests at 0 and 255.
static texture *random_texture(scene *self, texture_style style) {
    static const int sides[] = {1, 5, 16, 37, 64, 96, 151};
    int width = sides[below(self, G_N_ELEMENTS(sides))];
    int height = sides[below(self, G_N_ELEMENTS(sides))];
    g_autofree uint8_t *pixels = g_malloc((size_t)width * height * 4);
    for (int c = 0; c < 4; c++) {
        double across = below(self, 3) * 2 * G_PI / width,
               down = below(self, 3) * 2 * G_PI / height;
        double phase = tame(self, 0, 6), swing = c == 3 ? 200 : 127;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                pixels[4 * (y * width + x) + c] = (uint8_t)CLAMP(
                    128 + swing * maths_sin((float)(phase + across * x + down * y)), 0, 255);
    }
    return texture_of(width, height, pixels, style);
}

static draw_operation random_operation(scene *self) {
    uint8_t arguments[2];
    for (int i = 0; i < 2; i++) {
        arguments[i] = below(self, STAGE_SOURCE_COUNT);
        arguments[i] |= one_in(self, 4) ? STAGE_COMPLEMENT : 0;
        arguments[i] |= one_in(self, 4) ? STAGE_ALPHA_ONLY : 0;
    }
    int operation = 1 + below(self, 20);
    return (draw_operation){operation + (operation >= 17), arguments[0], arguments[1]};
}

static void make_solid(scene *self, shape *out) {
    draw_solid *solid = &out->solid;
    *solid = (draw_solid){.positions = out->positions,
                          .colours = out->colours,
                          .vertex_count = VERTICES,
                          .indices = out->indices,
                          .index_count = out->mesh.index_count,
                          .cull = out->mesh.cull};
    solid->stage_count = 1 + below(self, DRAW_MAX_STAGES);
    for (size_t s = 0; s < solid->stage_count; s++) {
        draw_stage *stage = &solid->stages[s];
        stage->image = one_in(self, 5) ? NULL : self->straight[below(self, TEXTURES)];
        stage->uvs = stage->image ? out->uvs[s] : NULL;
        stage->colour = random_operation(self);
        stage->alpha = random_operation(self);
    }
    if (one_in(self, 4))
        solid->bump = (draw_bump){.heights = self->straight[0], .uvs = out->uvs[DRAW_MAX_STAGES]};
    for (int i = 0; i < 4; i++) {
        solid->factor[i] = tame(self, 0, 1);
        solid->bump.matrix[i] = between(self, -0.2F, 0.2F);
    }
    solid->alpha_comparison = one_in(self, 2) ? 8 : 1 + below(self, 8);
    solid->alpha_reference = below(self, 256);
    solid->blends = one_in(self, 2);
    solid->source_factor = 1 + below(self, 11);
    solid->destination_factor = 1 + below(self, 11);
    solid->writes_depth = !one_in(self, 3);
}

static void make_shape(scene *self, uint32_t id) {
    shape *out = &self->shapes[id];
    float reach = one_in(self, 4) ? tame(self, 0.4F, 1) : tame(self, 0.02F, 0.3F);
    float centre[3], uv_reach = tame(self, 0.05F, 1.5F);
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = tame(self, -1, 1);
    for (int i = 0; i < 3 * VERTICES; i++)
        out->positions[i] = centre[i % 3] + between(self, -reach, reach);
    for (int i = 0; i < 4 * VERTICES; i++)
        out->colours[i] = tame(self, 0, 1);
    for (int i = 0; i < 2 * VERTICES; i++) {
        out->flat_positions[i] = out->positions[i / 2 * 3 + i % 2];
        for (int set = 0; set <= DRAW_MAX_STAGES; set++)
            out->uvs[set][i] = 0.5F + between(self, -uv_reach, uv_reach);
    }
    for (int i = 0; i < MAX_INDICES; i++)
        out->indices[i] = below(self, VERTICES);
    out->mesh =
        (draw_mesh){id, out->flat_positions, out->uvs[0], VERTICES, out->indices, 0, NULL, 0};
    out->mesh.index_count = 3 * (size_t)below(self, MAX_INDICES / 3 + 1);
    out->mesh.image = self->mipmapped[below(self, TEXTURES)];
    out->mesh.cull = below(self, 3);
    make_solid(self, out);
}

static draw_paint random_paint(scene *self) {
    draw_paint paint = {.opacity = 1, .multiply = {1, 1, 1}, .mask = PEG_NONE};
    if (one_in(self, 2))
        paint.opacity = one_in(self, 6) ? 0 : between(self, 0, 1.1F);
    for (int c = one_in(self, 3) ? 0 : 3; c < 3; c++) {
        paint.multiply[c] = between(self, 0, 1);
        paint.screen[c] = between(self, 0, 1);
    }
    if (one_in(self, 2)) {
        paint.colour = below(self, one_in(self, 2) ? 3 : COLOUR_MODE_COUNT);
        paint.alpha = one_in(self, 2) ? ALPHA_OVER : below(self, ALPHA_MODE_COUNT);
    }
    if (one_in(self, 3)) {
        paint.mask = below(self, MASKS);
        paint.mask_inverted = one_in(self, 2);
    }
    return paint;
}

static void make_items(scene *self) {
    draw_item open[ITEMS];
    size_t depth = 0;
    for (uint32_t id = 0; id < ITEMS; id++) {
        draw_item item = {DRAW_MESH, random_paint(self), self->shapes[id].mesh, NULL};
        if (!self->options.flat || (self->options.solid && depth == 0 && one_in(self, 2))) {
            item = (draw_item){.kind = DRAW_SOLID, .mesh.id = id, .solid = &self->shapes[id].solid};
        } else if (one_in(self, 5)) {
            item = (draw_item){DRAW_OPEN_LAYER, item.paint, {.id = id}, NULL};
            open[depth++] = item;
        }
        self->items[self->item_count++] = item;
        while (depth > 0 && (id == ITEMS - 1 || one_in(self, 4))) {
            open[--depth].kind = DRAW_CLOSE_LAYER;
            self->items[self->item_count++] = open[depth];
        }
    }
}

static void make_mask(scene *self, int index) {
    for (int i = 0; i < MASK_MESHES; i++)
        self->mask_meshes[index][i] = self->shapes[below(self, SHAPES)].mesh;
    self->masks[index] = (draw_mask){self->mask_meshes[index], below(self, MASK_MESHES + 1)};
}

scene *scene_create(uint32_t seed, int width, int height, scene_options options) {
    static uint64_t last_source;
    scene *self = g_new0(scene, 1);
    self->random = g_rand_new_with_seed(seed);
    self->options = options;
    for (int i = 0; i < TEXTURES; i++) {
        self->mipmapped[i] = random_texture(self, TEXTURE_PREMULTIPLIED_MIPMAPS);
        self->straight[i] = random_texture(self, TEXTURE_STRAIGHT);
    }
    for (uint32_t id = 0; id < SHAPES; id++)
        make_shape(self, id);
    for (int i = 0; i < MASKS; i++)
        make_mask(self, i);
    make_items(self);
    self->list = (draw_list){.source = ++last_source,
                             .width = width,
                             .height = height,
                             .scale = (float)MAX(width, height) / 2,
                             .offset_x = (float)width / 2,
                             .offset_y = (float)height / 2,
                             .depth_near = -2,
                             .depth_far = 2,
                             .items = self->shown,
                             .masks = self->masks,
                             .mask_count = MASKS};
    if (one_in(self, 2))
        memcpy(self->list.background, (uint8_t[]){40, 128, 200, 255}, 4);
    return self;
}

void scene_free(scene *self) {
    for (int i = 0; i < TEXTURES; i++) {
        texture_free(self->mipmapped[i]);
        texture_free(self->straight[i]);
    }
    g_rand_free(self->random);
    g_free(self);
}

// Hiding a layer leaves its contents in the layer around it.
const draw_list *scene_list(scene *self) {
    self->list.item_count = 0;
    for (size_t i = 0; i < self->item_count; i++)
        if (!self->hidden[self->items[i].mesh.id])
            self->shown[self->list.item_count++] = self->items[i];
    return &self->list;
}

static void repaint(scene *self, uint32_t id) {
    draw_paint paint = random_paint(self);
    for (size_t i = 0; i < self->item_count; i++)
        if (self->items[i].mesh.id == id)
            self->items[i].paint = paint;
    self->shapes[id].colours[0] = tame(self, 0, 1);
}

// A mesh may step over anything, and so into a layer or out of it.
static void reorder(scene *self) {
    int from = below(self, (int)self->item_count), to = below(self, (int)self->item_count);
    draw_item moved = self->items[from];
    if (moved.kind != DRAW_MESH)
        return;
    for (int step = to > from ? 1 : -1; from != to; from += step)
        self->items[from] = self->items[from + step];
    self->items[to] = moved;
}

void scene_change(scene *self) {
    uint32_t id = below(self, SHAPES);
    int kind = below(self, 16);
    if (kind < 4) {
        int coordinate = below(self, 2 * VERTICES);
        self->shapes[id].flat_positions[coordinate] += between(self, -0.1F, 0.1F);
        self->shapes[id].positions[coordinate] += between(self, -0.1F, 0.1F);
    } else if (kind < 7) {
        repaint(self, id);
    } else if (kind < 10) {
        self->hidden[id] = !self->hidden[id];
    } else if (kind < 13) {
        reorder(self);
    } else if (kind == 13) {
        make_mask(self, below(self, MASKS));
    } else if (kind == 14) {
        self->list.offset_x += tame(self, -2, 2);
    } else {
        memset(self->list.background, self->list.background[3] ? 0 : 255, 4);
    }
}
