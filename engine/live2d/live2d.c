#include "live2d/live2d.h"

#include "files/discover.h"
#include "files/names.h"
#include "live2d/audit/audit.h"
#include "live2d/json/syntax.h"
#include "live2d/values/values.h"
#include "util/error.h"

static bool is_settings_file(const char *path) {
    return name_ends_with(path, ".json");
}

// Other files that lie with a model, and get named in its place.
static bool check_may_be_rig(const char *path, peg_error *error) {
    static const struct {
        const char *suffix, *advice;
    } OTHERS[] = {
        {".cmo3", "is a Cubism Editor project; export it as a .moc3 with its .model3.json"},
        {".cmox", "is a Cubism 2 project; open it in Cubism Editor 3 or later and export a .moc3"},
        {".can3", "is a Cubism Editor animation; name the model's .model3.json"},
        {".moc",
         "is a Cubism 2 model; open its project in Cubism Editor 3 or later and export a .moc3"},
    };
    g_auto(peg_bytes) head = {0};
    if (!file_read_head(&(file_span){.path = path}, 64, &head, error))
        return false;
    if (name_ends_with(path, ".moc3") || g_str_has_prefix((const char *)head.data, "MOC3"))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++) {
        if (name_ends_with(path, OTHERS[i].suffix))
            return FAIL(error, PEG_ERROR_UNSUPPORTED, "%s: %s", path, OTHERS[i].advice);
    }
    if (discover_role(path) == ROLE_OTHER_ARCHIVE)
        return FAIL(error, PEG_ERROR_UNSUPPORTED, "%s: is an archive; unpack it first", path);
    return FAIL(error, PEG_ERROR_UNSUPPORTED,
                "%s: is not a model; name a .model3.json, .moc3, .bsr, .cpd, .efp or .bms file",
                path);
}

static const char *find_rig(peg_model *model, const char *path, model3 *settings,
                            peg_error *error) {
    if (!is_settings_file(path))
        return check_may_be_rig(path, error) ? arena_text(&model->memory, path) : NULL;
    if (!model3_read(path, &model->memory, &model->warnings, settings, error))
        return NULL;
    if (settings->moc.failure && error)
        *error = *settings->moc.failure;
    return settings->moc.failure ? NULL : settings->moc.path;
}

static bool is_present(const model3_file *file) {
    return file->path && !file->failure;
}

static bool apply_pose_file(peg_model *model, live2d_model *puppet, peg_error *error) {
    if (!pose3_read(model, puppet->settings.pose.path, &puppet->alternatives, error))
        return false;
    g_autofree float *rest = g_new(float, model->info.control_count);
    peg_model_rest_pose(model, rest);
    for (size_t i = 0; i < puppet->alternatives.group_count; i++)
        pose3_choose(&puppet->alternatives.groups[i], 0, rest);
    for (size_t i = 0; i < model->info.control_count; i++)
        model->controls[i].rest = rest[i];
    return true;
}

static bool out_of_memory(const char *path, peg_error *error) {
    return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to load it", path);
}

static const peg_topic default_suite[] = {
    PEG_TOPIC_INTERFACE, PEG_TOPIC_VALUES,  PEG_TOPIC_TEXTURES, PEG_TOPIC_REST,
    PEG_TOPIC_EXTREMES,  PEG_TOPIC_KEYS,    PEG_TOPIC_COVER,    PEG_TOPIC_EXPRESSIONS,
    PEG_TOPIC_MOTIONS,   PEG_TOPIC_PHYSICS, PEG_TOPIC_END};

static bool load(peg_model *model, const char *path, game_roots *roots, peg_error *error) {
    live2d_model *puppet = model->rig = ARENA_NEW(&model->memory, live2d_model, 1);
    if (!puppet)
        return out_of_memory(path, error);
    puppet->physics_file = document_cache_new();
    const model3 *settings = &puppet->settings;
    const live2d_rig *rig = &puppet->rig;
    const char *rig_path = find_rig(model, path, &puppet->settings, error);
    if (!rig_path || !rig_load(model, rig_path, &puppet->rig, error))
        return false;
    model->info = (peg_model_info){.family = PEG_LIVE2D,
                                   .rig_path = rig_path,
                                   .dimensions = 2,
                                   .pixels_per_unit = rig->canvas.pixels_per_unit,
                                   .has_pixels = settings->path != NULL,
                                   .control_count = rig_control_count(rig),
                                   .object_count = rig->object_count,
                                   .drawable_count = rig->drawable_count,
                                   .vertex_count = rig->vertex_count,
                                   .keyform_count = rig->keyform_count,
                                   .instance_bytes = live2d_instance_bytes(rig),
                                   .default_suite = default_suite};
    if (!live2d_list_controls(model) || !live2d_list_objects(model) ||
        !live2d_list_drawables(model))
        return out_of_memory(path, error);
    if (settings->path &&
        !(puppet->clip_listings = animation_list_clips(model, settings, roots->index)))
        return out_of_memory(path, error);
    if (is_present(&settings->display_info) &&
        !animation_read_display_names(model, &settings->display_info, error))
        return false;
    // Without its pose file a model shows all its alternatives at once, in every case.
    if (settings->pose.failure)
        return FAIL(error, settings->pose.failure->code, "%s", settings->pose.failure->message);
    if (is_present(&settings->pose) && !apply_pose_file(model, puppet, error))
        return false;
    if (is_present(&settings->motion_sync))
        json_object_put(syntax_read_file(settings->motion_sync.path, &model->warnings, NULL));
    live2d_assign_roles(model);
    live2d_list_files(model);
    return !is_present(&settings->user_data) ||
           live2d_read_user_data(model, settings->user_data.path, error);
}

static void unload(peg_model *model) {
    live2d_model *puppet = model->rig;
    if (puppet && puppet->file_ids)
        g_hash_table_unref(puppet->file_ids);
    if (puppet)
        document_cache_free(puppet->physics_file);
}

static void list_files(const char *path, game_roots *roots, GPtrArray *paths) {
    g_ptr_array_add(paths, g_strdup(path));
    if (!is_settings_file(path))
        return;
    arena memory = {0};
    model3 settings;
    model3_read(path, &memory, NULL, &settings, NULL);
    model3_list_files(&settings, paths);
    animation_list_unlisted_files(&settings, roots->index, paths);
    arena_clear(&memory);
    audit_list_vtube_files(path, paths);
}

static bool alternative_poses(const peg_model *model, peg_poses *poses, peg_error *error) {
    const pose3 *alternatives = &live2d_of(model)->alternatives;
    size_t count = 1;
    for (size_t i = 0; i < alternatives->group_count; i++)
        count += alternatives->groups[i].member_count - 1;
    if (!model_create_poses(model, count, poses, error))
        return false;
    float *pose = poses->values;
    for (size_t i = 0; i < alternatives->group_count; i++) {
        for (size_t k = 1; k < alternatives->groups[i].member_count; k++) {
            pose += model->info.control_count;
            pose3_choose(&alternatives->groups[i], k, pose);
        }
    }
    return true;
}

static bool list_poses(const peg_model *model, peg_pose_set set, peg_poses *poses,
                       peg_error *error) {
    return (set == PEG_POSES_KEYS ? live2d_key_poses : alternative_poses)(model, poses, error);
}

const model_family live2d_family = {
    .info = {.family = PEG_LIVE2D,
             .name = "Live2D",
             .title = "Live2D",
             .model_suffixes = (const char *const[]){".model3.json", NULL},
             .part_prefix = "part/",
             .bare_suffix = ".moc3",
             .legacy_name = "Cubism 2",
             .legacy_suffix = ".moc",
             .naming_suffixes = (const char *const[]){".model3.json", NULL},
             .companion_suffixes =
                 (const char *const[]){".motion3.json", ".exp3.json", ".physics3.json",
                                       ".pose3.json", ".vtube.json", NULL}},
    .load = load,
    .unload = unload,
    .list_files = list_files,
    .describe = live2d_describe,
    .read_values = live2d_read_values,
    .poses = list_poses,
    .audit = live2d_audit,
    .mark_keyforms = live2d_mark_keyforms,
    .mark_reach = live2d_mark_reach,
    .mark_vertices = live2d_mark_vertices,
    .play = animation_play,
    .create_instance = live2d_create_instance,
    .destroy_instance = live2d_destroy_instance,
    .evaluate = live2d_evaluate,
    .profile = live2d_profile,
    .fit_view = live2d_fit_view,
    .draw = live2d_draw,
};
