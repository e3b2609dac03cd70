// From a posed instance to a draw list.
#include "live2d/puppet.h"

typedef struct list_writer {
    const peg_model *model;
    const live2d_rig *rig;
    const peg_frame *frame;
    live2d_instance *work;
    size_t item_count, mask_mesh_count, open_count;
    peg_error *error;
} list_writer;

static bool describe_mesh(const list_writer *out, size_t index, draw_mesh *mesh) {
    const peg_drawable *drawable = &out->model->drawables[index];
    *mesh =
        (draw_mesh){.id = (uint32_t)index,
                    .positions = out->frame->vertices + 2 * drawable->first_vertex,
                    .uvs = drawable->uvs,
                    .vertex_count = drawable->vertex_count,
                    .indices = drawable->indices,
                    .index_count = drawable->index_count,
                    .image = model_get_texture(out->model, drawable->textures[0], out->error),
                    .cull = out->rig->drawables[index].double_sided ? CULL_NONE : CULL_CLOCKWISE};
    return mesh->image != NULL;
}

// Sets keep their numbers from frame to frame; one that clips nothing visible stays empty.
static bool fill_mask(list_writer *out, uint32_t set) {
    if (set == RIG_NONE || out->work->masks[set].meshes)
        return true;
    const rig_mask_set *members = &out->rig->mask_sets[set];
    draw_mesh *meshes = out->work->mask_meshes + out->mask_mesh_count;
    size_t count = 0;
    for (size_t i = 0; i < members->count; i++) {
        size_t mesh = members->meshes[i];
        if (out->frame->states[mesh].enabled && out->rig->drawables[mesh].index_count > 0 &&
            !describe_mesh(out, mesh, &meshes[count++]))
            return false;
    }
    out->work->masks[set] = (draw_mask){meshes, count};
    out->mask_mesh_count += count;
    return true;
}

static draw_item *add_item(list_writer *out, draw_kind kind, uint32_t index) {
    const rig_drawable *drawable = &out->rig->drawables[index];
    const peg_state *state = &out->frame->states[index];
    draw_item *item = &out->work->items[out->item_count++];
    *item = (draw_item){
        .kind = kind,
        .paint = {.opacity = state->opacity,
                  .multiply = {state->multiply[0], state->multiply[1], state->multiply[2]},
                  .screen = {state->screen[0], state->screen[1], state->screen[2]},
                  .colour = drawable->colour,
                  .alpha = drawable->alpha,
                  .mask = drawable->mask_set == RIG_NONE ? PEG_NONE : drawable->mask_set,
                  .mask_inverted = drawable->mask_set != RIG_NONE && drawable->mask_inverted},
        .mesh.id = index};
    return item;
}

static void add_model_layer(list_writer *out, draw_kind kind) {
    out->work->items[out->item_count++] =
        (draw_item){.kind = kind,
                    .paint = {.opacity = 1, .multiply = {1, 1, 1}, .mask = PEG_NONE},
                    .mesh.id = out->rig->drawable_count};
}

static void close_layers_outside(list_writer *out, uint32_t part) {
    const live2d_rig *rig = out->rig;
    for (; out->open_count > 0; out->open_count--) {
        uint32_t layer = out->work->open_layers[out->open_count - 1];
        if (rig_part_is_within(rig, part, rig->objects[rig->drawables[layer].object].part))
            return;
        add_item(out, DRAW_CLOSE_LAYER, layer);
    }
}

static bool add_drawable(list_writer *out, uint32_t index) {
    const rig_drawable *drawable = &out->rig->drawables[index];
    const rig_object *object = &out->rig->objects[drawable->object];
    if (object->kind == RIG_OFFSCREEN) {
        close_layers_outside(out, out->rig->objects[object->part].part);
        out->work->open_layers[out->open_count++] = index;
        add_item(out, DRAW_OPEN_LAYER, index);
        return fill_mask(out, drawable->mask_set);
    }
    if (!out->frame->states[index].visible)
        return true;
    close_layers_outside(out, object->part);
    return drawable->index_count == 0 ||
           (describe_mesh(out, index, &add_item(out, DRAW_MESH, index)->mesh) &&
            fill_mask(out, drawable->mask_set));
}

// Anything that Cubism 5.3 added keeps the whole model from seeing the background.
static bool needs_own_layer(const live2d_rig *rig) {
    bool needed = rig_range_size(rig->offscreens) > 0;
    for (uint32_t i = 0; i < rig->drawable_count; i++)
        needed |= rig->drawables[i].colour > COLOUR_CLASSIC_MULTIPLY ||
                  rig->drawables[i].alpha != ALPHA_OVER;
    return needed;
}

bool live2d_draw(peg_instance *instance, draw_list *list, peg_error *error) {
    const live2d_rig *rig = &live2d_of(instance->model)->rig;
    live2d_instance *work = instance->work;
    list_writer out = {.model = instance->model,
                       .rig = rig,
                       .frame = &instance->frame,
                       .work = work,
                       .error = error};
    for (uint32_t i = 0; i < rig->drawable_count; i++)
        work->by_render_order[instance->frame.states[i].render_order] = i;
    for (uint32_t i = 0; i < rig->mask_set_count; i++)
        work->masks[i] = (draw_mask){0};

    bool has_own_layer = needs_own_layer(rig);
    if (has_own_layer)
        add_model_layer(&out, DRAW_OPEN_LAYER);
    for (uint32_t i = 0; i < rig->drawable_count; i++) {
        if (!add_drawable(&out, work->by_render_order[i]))
            return false;
    }
    close_layers_outside(&out, RIG_NONE);
    if (has_own_layer)
        add_model_layer(&out, DRAW_CLOSE_LAYER);
    list->items = work->items;
    list->item_count = out.item_count;
    list->masks = work->masks;
    list->mask_count = rig->mask_set_count;
    return true;
}
