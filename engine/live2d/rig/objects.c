// The objects of a rig, their hierarchy and their draw-order groups.
#include "live2d/rig/build.h"

static uint32_t object_in(rig_range range, int32_t row) {
    return row < 0 ? RIG_NONE : range.first + (uint32_t)row;
}

static rig_range next_range(live2d_rig *rig, int32_t count) {
    rig_range range = {rig->object_count, rig->object_count + (uint32_t)count};
    rig->object_count = range.end;
    return range;
}

static GHashTable *new_id_set(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static void number_branches(live2d_rig *rig) {
    rig_object *parts = rig->objects;
    for (uint32_t i = rig->parts.end; i-- > 0;) {
        if (parts[i].part != RIG_NONE)
            parts[parts[i].part].folder.branch_size += parts[i].folder.branch_size;
    }
    // The next free number in each branch; the last entry is for the top level.
    g_autofree uint32_t *next = g_new0(uint32_t, rig->parts.end + 1);
    for (uint32_t i = 0; i < rig->parts.end; i++) {
        uint32_t *free_number = &next[MIN(parts[i].part, rig->parts.end)];
        parts[i].folder.walk_number = *free_number;
        next[i] = *free_number + 1;
        *free_number += parts[i].folder.branch_size;
    }
}

static void build_parts(peg_model *model, const moc3_file *file, live2d_rig *rig) {
    g_autoptr(GHashTable) taken = new_id_set();
    for (uint32_t i = 0; i < rig->parts.end; i++) {
        int32_t offscreen = file->part.offscreen ? file->part.offscreen[i] : -1;
        rig->objects[i] = (rig_object){
            .kind = RIG_PART,
            .id = model_unique_id(model, taken, file->part.id[i].text),
            .enabled = file->part.enabled[i],
            .part = object_in(rig->parts, file->part.parent[i]),
            .deformer = RIG_NONE,
            .binding = (uint32_t)file->part.binding[i],
            .folder = {.starts_visible = file->part.visible[i],
                       .offscreen = object_in(rig->offscreens, offscreen),
                       .group = RIG_NONE,
                       .branch_size = 1},
        };
    }
    number_branches(rig);
}

static void build_deformers(peg_model *model, const moc3_file *file, live2d_rig *rig) {
    g_autoptr(GHashTable) taken = new_id_set();
    for (uint32_t i = 0; i < rig_range_size(rig->deformers); i++) {
        rig_object *object = &rig->objects[rig->deformers.first + i];
        *object = (rig_object){.kind = file->deformer.kind[i] ? RIG_ROTATION : RIG_WARP,
                               .id = model_unique_id(model, taken, file->deformer.id[i].text),
                               .enabled = file->deformer.enabled[i],
                               .part = object_in(rig->parts, file->deformer.part[i]),
                               .deformer = object_in(rig->deformers, file->deformer.parent[i]),
                               .binding = (uint32_t)file->deformer.binding[i]};
        int32_t sub = file->deformer.sub[i];
        if (object->kind == RIG_ROTATION) {
            object->base_angle = file->rot.base_angle[sub];
            continue;
        }
        object->grid = (rig_grid){(uint32_t)file->warp.cols[sub], (uint32_t)file->warp.rows[sub],
                                  file->warp.bilinear && file->warp.bilinear[sub]};
        object->point_count = (uint32_t)file->warp.points[sub];
        object->first_point = rig->grid_point_count;
        rig->grid_point_count += object->point_count;
    }
}

static void build_meshes(peg_model *model, const moc3_file *file, live2d_rig *rig) {
    g_autoptr(GHashTable) taken = new_id_set();
    for (uint32_t i = 0; i < rig_range_size(rig->meshes); i++) {
        rig->objects[rig->meshes.first + i] =
            (rig_object){.kind = RIG_MESH,
                         .id = model_unique_id(model, taken, file->mesh.id[i].text),
                         .enabled = file->mesh.enabled[i],
                         .part = object_in(rig->parts, file->mesh.part[i]),
                         .deformer = object_in(rig->deformers, file->mesh.parent[i]),
                         .binding = (uint32_t)file->mesh.binding[i],
                         .point_count = (uint32_t)file->mesh.vertices[i],
                         .first_point = rig->vertex_count,
                         .drawable = i};
        rig->vertex_count += (uint32_t)file->mesh.vertices[i];
    }
}

static void build_glues(peg_model *model, const moc3_file *file, live2d_rig *rig) {
    g_autoptr(GHashTable) taken = new_id_set();
    for (uint32_t i = 0; i < rig_range_size(rig->glues); i++) {
        size_t first = run_start(&file->glue.points, i);
        rig->objects[rig->glues.first + i] = (rig_object){
            .kind = RIG_GLUE,
            .id = model_unique_id(model, taken, file->glue.id[i].text),
            .enabled = true,
            .part = RIG_NONE,
            .deformer = RIG_NONE,
            .binding = (uint32_t)file->glue.binding[i],
            .glue = {.meshes = {object_in(rig->meshes, file->glue.mesh_a[i]),
                                object_in(rig->meshes, file->glue.mesh_b[i])},
                     .pair_count = (uint32_t)file->glue.points.count[i] / 2,
                     .vertices = file->glue_pt.vertex + first,
                     .weights = file->glue_pt.weight + first},
        };
    }
}

static void build_offscreens(const moc3_file *file, live2d_rig *rig) {
    for (uint32_t i = 0; i < rig_range_size(rig->offscreens); i++) {
        uint32_t owner = (uint32_t)file->off.owner[i];
        rig->objects[rig->offscreens.first + i] =
            (rig_object){.kind = RIG_OFFSCREEN,
                         .id = rig->objects[owner].id,
                         .enabled = true,
                         .part = owner,
                         .deformer = RIG_NONE,
                         .binding = rig->objects[owner].binding,
                         .drawable = rig_range_size(rig->meshes) + i};
    }
}

static void build_groups(const moc3_file *file, live2d_rig *rig) {
    for (uint32_t i = 0; i < rig->group_count; i++) {
        rig->groups[i] = (rig_group){.first_item = rig->item_count,
                                     .item_count = (uint32_t)file->group.items.count[i],
                                     .span = (uint32_t)file->group.total[i],
                                     .lowest = file->group.min_order[i],
                                     .highest = file->group.max_order[i]};
        for (int32_t k = 0; k < file->group.items.count[i]; k++) {
            int32_t item = file->group.items.begin[i] + k;
            bool is_part = file->item.kind[item];
            uint32_t object =
                object_in(is_part ? rig->parts : rig->meshes, file->item.object[item]);
            rig->items[rig->item_count++] = object;
            if (is_part)
                rig->objects[object].folder.group = (uint32_t)file->item.group[item];
        }
    }
}

bool rig_build_objects(peg_model *model, const moc3_file *file, live2d_rig *rig) {
    rig->parts = next_range(rig, file->counts[MOC3_PART]);
    rig->deformers = next_range(rig, file->counts[MOC3_DEFORMER]);
    rig->meshes = next_range(rig, file->counts[MOC3_MESH]);
    rig->glues = next_range(rig, file->counts[MOC3_GLUE]);
    rig->offscreens = next_range(rig, file->counts[MOC3_OFF]);
    rig->group_count = (uint32_t)file->counts[MOC3_GROUP];
    rig->objects = ARENA_NEW(&model->memory, rig_object, rig->object_count);
    rig->groups = ARENA_NEW(&model->memory, rig_group, rig->group_count);
    rig->items = ARENA_NEW(&model->memory, uint32_t, rig->parts.end + rig_range_size(rig->meshes));
    if (!rig->objects || !rig->groups || !rig->items)
        return false;
    build_parts(model, file, rig);
    build_deformers(model, file, rig);
    build_meshes(model, file, rig);
    build_glues(model, file, rig);
    build_offscreens(file, rig);
    build_groups(file, rig);
    return true;
}
