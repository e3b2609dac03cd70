#include "jmx/jmx.h"

#include "jmx/describe/describe.h"
#include "jmx/family.h"
#include "jmx/load/assemble.h"
#include "jmx/values/values.h"

static const peg_pose_option pose_options[] = {
    {"time",
     {"time"},
     PEG_OPTION_TIMES,
     .help = "a frame at each time",
     .value_name = "MS[,MS...]",
     .example = "0,270,600"},
    {"turntable", {"yaw"}, PEG_OPTION_TURNTABLE, .help = NULL},
    {"group", {"group/"}, PEG_OPTION_SWITCH, .help = "the animation group", .value_name = "NAME"},
    {"action", {"action"}, PEG_OPTION_NUMBER, .help = "the action", .value_name = "N"},
    {"skin", {"skin"}, PEG_OPTION_NUMBER, .help = "the material set", .value_name = "N"},
    {"state",
     {"state/"},
     PEG_OPTION_SWITCH,
     .repeats = true,
     .help = "turn a named state on; may be repeated",
     .value_name = "NAME"},
    {"night", {"night"}, PEG_OPTION_FLAG, .help = "show night effects"},
    {"glow",
     {"glow/type", "glow/level"},
     PEG_OPTION_PAIR,
     .help = "the weapon glow",
     .value_name = "TYPE:LEVEL",
     .example = "0:7"},
    {"cloth", {"cloth"}, PEG_OPTION_FLAG, .starts_on = true, .help = "do not simulate cloth"},
    {"camera",
     {"yaw", "pitch"},
     PEG_OPTION_CAMERA,
     .help = "degrees, and what to hold",
     .value_name = "YAW,PITCH[,X,Y,Z,HALF_HEIGHT]"},
};

static const peg_topic default_suite[] = {
    PEG_TOPIC_INTERFACE,    PEG_TOPIC_VALUES,  PEG_TOPIC_TEXTURES, PEG_TOPIC_REST,
    PEG_TOPIC_ALTERNATIVES, PEG_TOPIC_ACTIONS, PEG_TOPIC_END};

static const peg_topic effect_suite[] = {PEG_TOPIC_INTERFACE, PEG_TOPIC_TEXTURES,
                                         PEG_TOPIC_LIFETIME, PEG_TOPIC_ACTIONS, PEG_TOPIC_END};

// Of an effect that the game does not play, there is only the file to watch.
static const peg_topic unplayed_suite[] = {PEG_TOPIC_INTERFACE, PEG_TOPIC_END};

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
    model->info.default_suite = rig->kind != RIG_EFFECT ? default_suite
                                : rig->effect_count > 0 ? effect_suite
                                                        : unplayed_suite;
    return true;
}

// The whole rig lies in the model's memory.
static void unload(peg_model *model) {
    model->rig = NULL;
}

// Follows the model's references without keeping anything.
static void walk_files(jmx_assets *assets, game_roots *roots) {
    peg_model scratch = {0};
    assets->model = &scratch;
    assemble_rig(assets, roots, &(jmx_rig){0});
    assets_close(assets);
    assets->model = NULL;
    arena_clear(&scratch.memory);
}

static void list_files(const char *path, game_roots *roots, GPtrArray *paths) {
    walk_files(&(jmx_assets){.model_path = path, .listed = paths}, roots);
}

bool jmx_is_patched(const char *path, game_roots *roots) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    jmx_assets assets = {.model_path = path, .listed = paths, .seeks_patches = true};
    walk_files(&assets, roots);
    return assets.is_patched;
}

static json_object *describe(const peg_model *model, peg_description what) {
    return what == PEG_DESCRIBE_INTERFACE ? describe_interface(model) : describe_contents(model);
}

const model_family jmx_family = {
    .info = {.family = PEG_JMX,
             .name = "JMX",
             .model_suffixes = (const char *const[]){".bsr", ".cpd", ".efp", NULL},
             .naming_suffixes = (const char *const[]){".bsr", ".cpd", ".bmt", ".efp", ".txt", NULL},
             .archive_suffix = ".pk2",
             .ignores_case = true,
             .wearer_suffixes = (const char *const[]){".bsr", ".cpd", NULL},
             .picture_suffix = ".ddj",
             .title = "Silkroad Online",
             .root_contents = "Data, Particles and Media"},
    .pose_options = pose_options,
    .pose_option_count = G_N_ELEMENTS(pose_options),
    .load = load,
    .unload = unload,
    .list_files = list_files,
    .describe = describe,
    .read_values = jmx_read_values,
    .poses = jmx_poses,
    .mark_keyforms = jmx_mark_keyforms,
    .mark_reach = jmx_mark_reach,
    .mark_vertices = jmx_mark_vertices,
    .play = jmx_play,
    .create_instance = jmx_create_instance,
    .destroy_instance = jmx_destroy_instance,
    .evaluate = jmx_evaluate,
    .replay = jmx_replay,
    .profile = jmx_profile,
    .view_axes = jmx_view_axes,
    .fit_view = jmx_fit_view,
    .draw = jmx_draw,
};
