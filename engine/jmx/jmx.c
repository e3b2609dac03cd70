#include "jmx/jmx.h"

#include "jmx/describe/describe.h"
#include "jmx/family.h"
#include "jmx/load/assemble.h"

static bool load(peg_model *model, const char *path, game_roots *roots, peg_error *error) {
    jmx_rig *rig = model->rig = RIG_TABLE(model, jmx_rig, 1);
    jmx_assets assets = {.model = model,
                         .model_path = path,
                         .warnings = &model->warnings,
                         .textures_used = true,
                         .error = error};
    bool ok = assemble_rig(&assets, roots, rig);
    assets_close(&assets);
    if (!ok || !publish_controls(model, rig, error))
        return false;
    publish_clips(model, rig);
    publish_objects(model, rig);
    publish_drawables(model, rig);
    model->info.family = PEG_JMX;
    model->info.rig_path = rig->origin.path;
    model->info.dimensions = 3;
    model->info.pixels_per_unit = 1;
    model->info.has_pixels = true;
    model->info.instance_bytes = jmx_instance_bytes(model);
    return true;
}

// The whole rig lies in the model's memory.
static void unload(peg_model *model) {
    model->rig = NULL;
}

static void list_files(const char *path, game_roots *roots, GPtrArray *paths) {
    peg_model scratch = {0};
    jmx_assets assets = {.model = &scratch, .model_path = path, .listed = paths};
    assemble_rig(&assets, roots, &(jmx_rig){0});
    assets_close(&assets);
    arena_clear(&scratch.memory);
}

static json_object *describe(const peg_model *model, peg_description what) {
    return what == PEG_DESCRIBE_INTERFACE ? describe_interface(model) : describe_contents(model);
}

const model_family jmx_family = {
    .load = load,
    .unload = unload,
    .list_files = list_files,
    .describe = describe,
    .poses = jmx_poses,
    .mark_keyforms = jmx_mark_keyforms,
    .mark_reach = jmx_mark_reach,
    .play = jmx_play,
    .create_instance = jmx_create_instance,
    .destroy_instance = jmx_destroy_instance,
    .evaluate = jmx_evaluate,
    .profile = jmx_profile,
    .view_axes = jmx_view_axes,
    .fit_view = jmx_fit_view,
    .draw = jmx_draw,
};
