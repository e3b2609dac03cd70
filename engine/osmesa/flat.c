#include "osmesa/flat.h"

#define FROM_MIPMAPS "texture(image0, uv0)"
#define FROM_TOP_LEVEL "textureLod(image0, uv0, 0)"
#define FROM_LAYER "texelFetch(image0, PIXEL, 0)"

static void use_blending(const gl_library *gl, const draw_paint *paint) {
    (paint_reads_target(paint) ? gl->Disable : gl->Enable)(GL_BLEND);
    if (paint->colour == COLOUR_CLASSIC_ADD)
        gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    else if (paint->colour == COLOUR_CLASSIC_MULTIPLY)
        gl->BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else
        gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

// Without a list, positions are taken to be in clip space.
static void use_paint(device *dev, const draw_list *list, const draw_paint *paint,
                      const char *source) {
    float values[5][4] = {
        {1, 1, 1, 1},
        {0},
        {paint->multiply[0], paint->multiply[1], paint->multiply[2], paint->opacity},
        {paint->screen[0], paint->screen[1], paint->screen[2]},
        {paint->mask_inverted, (float)paint->alpha}};
    if (list)
        device_projection(list, values);
    values[0][2] = values[1][2] = 0;
    char defines[128];
    g_snprintf(defines, sizeof defines, "#define SOURCE %s\n#define MASKED %d\n#define MODE %d\n",
               source, paint->mask != PEG_NONE,
               paint_reads_target(paint) ? (int)paint->colour : -1);
    device_use_program(dev, defines, flat_shader, (const float *)values, G_N_ELEMENTS(values));
    use_blending(dev->gl, paint);
}

static void draw_triangles(device *dev, const draw_mesh *mesh) {
    if (mesh->image)
        device_bind_texture(dev, mesh->image, UNIT_STAGE);
    device_set_attribute(dev, ATTRIBUTE_POSITION, 2, mesh->positions);
    device_set_attribute(dev, ATTRIBUTE_UV, 2, mesh->uvs);
    device_draw_triangles(dev, mesh->indices, mesh->index_count, mesh->cull);
}

static void start_surface(device *dev, surface *target, box area) {
    device_draw_into(dev, target, area);
    dev->gl->ClearColor(0, 0, 0, 0);
    dev->gl->Clear(GL_COLOR_BUFFER_BIT);
}

// Drawing a mask's meshes over one another leaves its value in the alpha.
static void bind_mask(flat_pass *pass, size_t index) {
    static const draw_paint plain = {.opacity = 1, .multiply = {1, 1, 1}, .mask = PEG_NONE};
    const placed_item *item = &pass->placed->items[index];
    size_t mask = item->paint.mask;
    if (mask != pass->drawn_mask || !box_holds(pass->drawn_mask_area, item->bounds)) {
        pass->drawn_mask = mask;
        pass->drawn_mask_area = layout_mask_area(pass->placed, index, pass->placed->bounds);
        start_surface(pass->dev, &pass->dev->mask, pass->drawn_mask_area);
        use_paint(pass->dev, pass->list, &plain, FROM_TOP_LEVEL);
        for (size_t i = 0; i < pass->list->masks[mask].mesh_count; i++)
            draw_triangles(pass->dev, &pass->list->masks[mask].meshes[i]);
    }
    device_bind_surface(pass->dev, &pass->dev->mask, UNIT_MASK);
}

void flat_draw_item(flat_pass *pass, size_t index) {
    static const float cover[] = {-1, -1, 3, -1, -1, 3};
    static const uint16_t cover_indices[] = {0, 1, 2};
    device *dev = pass->dev;
    const placed_item *item = &pass->placed->items[index];
    box area = item->bounds;
    if (item->kind == DRAW_OPEN_LAYER) {
        start_surface(dev, &dev->layers[item->depth + 1], area);
        return;
    }
    if (item->paint.mask != PEG_NONE)
        bind_mask(pass, index);
    device_draw_into(dev, &dev->layers[item->depth], area);
    if (paint_reads_target(&item->paint)) {
        device_bind_surface(dev, &dev->backdrop, UNIT_BACKDROP);
        dev->gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, area.left, area.top, area.left, area.top,
                                   area.right - area.left, area.bottom - area.top);
    }
    if (item->kind == DRAW_MESH) {
        use_paint(dev, pass->list, &item->paint, FROM_MIPMAPS);
        draw_triangles(dev, &pass->list->items[index].mesh);
    } else {
        use_paint(dev, NULL, &item->paint, FROM_LAYER);
        device_bind_surface(dev, &dev->layers[item->depth + 1], UNIT_STAGE);
        draw_triangles(
            dev, &(draw_mesh){.positions = cover, .indices = cover_indices, .index_count = 3});
    }
}
