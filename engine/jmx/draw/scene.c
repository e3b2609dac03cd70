#include "jmx/draw/scene.h"

#include "util/error.h"

enum { BLOCK_BYTES = 256 << 10, ALIGNMENT = 16, MAX_TRIANGLES = 16000000 };

typedef struct scene_block {
    char *data;
    size_t size;
} scene_block;

void scene_begin(jmx_scene *scene, const peg_model *model, mat3s axes, peg_error *error) {
    *scene = (jmx_scene){
        .items = scene->items ? scene->items : g_array_new(FALSE, FALSE, sizeof(draw_item)),
        .blocks = scene->blocks ? scene->blocks : g_array_new(FALSE, TRUE, sizeof(scene_block)),
        .model = model,
        .axes = axes,
        .to_view = glms_mat3_transpose(axes),
        .depth_near = INFINITY,
        .depth_far = -INFINITY,
        .error = error};
    g_array_set_size(scene->items, 0);
}

bool scene_finish(jmx_scene *scene, draw_list *list) {
    bool has_depth = scene->depth_near <= scene->depth_far;
    list->depth_near = (has_depth ? scene->depth_near : 0) - 1;
    list->depth_far = (has_depth ? scene->depth_far : 0) + 1;
    list->items = (const draw_item *)scene->items->data;
    list->item_count = scene->items->len;
    return !scene->failed;
}

void scene_clear(jmx_scene *scene) {
    for (guint i = 0; scene->blocks && i < scene->blocks->len; i++)
        g_free(g_array_index(scene->blocks, scene_block, i).data);
    g_clear_pointer(&scene->blocks, g_array_unref);
    g_clear_pointer(&scene->items, g_array_unref);
}

static void *fail(jmx_scene *scene, peg_error_code code, const char *cause) {
    if (!scene->failed)
        error_set(scene->error, code, "%s: %s", scene->model->info.rig_path, cause);
    scene->failed = true;
    return NULL;
}

void *scene_take(jmx_scene *scene, size_t bytes) {
    bytes = (bytes / ALIGNMENT + 1) * ALIGNMENT;
    scene->bytes += bytes;
    if (scene->failed || scene->bytes > PEG_MAX_FILE_BYTES)
        return fail(scene, PEG_ERROR_LIMIT,
                    "a frame's geometry is over the limit of 512 MiB; emit fewer mesh particles");
    if (scene->used > 0 &&
        scene->used + bytes > g_array_index(scene->blocks, scene_block, scene->block).size) {
        scene->block++;
        scene->used = 0;
    }
    if (scene->block == scene->blocks->len)
        g_array_set_size(scene->blocks, scene->blocks->len + 1);
    scene_block *block = &g_array_index(scene->blocks, scene_block, scene->block);
    if (block->size < bytes) {
        g_free(block->data);
        block->data = g_try_malloc(MAX(bytes, BLOCK_BYTES));
        block->size = block->data ? MAX(bytes, BLOCK_BYTES) : 0;
    }
    if (!block->data)
        return fail(scene, PEG_ERROR_MEMORY, "not enough memory to draw it");
    scene->used += bytes;
    return block->data + scene->used - bytes;
}

const texture *scene_texture(jmx_scene *scene, size_t index) {
    if (index == PEG_NONE || scene->failed)
        return NULL;
    const texture *image = model_get_texture(scene->model, index, scene->error);
    scene->failed = !image;
    return image;
}

void scene_add(jmx_scene *scene, const draw_solid *solid) {
    scene->triangles += solid->index_count / 3;
    if (scene->triangles > MAX_TRIANGLES)
        fail(scene, PEG_ERROR_LIMIT,
             "a frame is over the limit of 16 million triangles; emit fewer mesh particles");
    draw_solid *copy = solid->index_count > 0 ? scene_take(scene, sizeof *copy) : NULL;
    if (!copy)
        return;
    *copy = *solid;
    draw_item item = {.kind = DRAW_SOLID, .paint = {.opacity = 1, .mask = PEG_NONE}, .solid = copy};
    g_array_append_val(scene->items, item);
}
