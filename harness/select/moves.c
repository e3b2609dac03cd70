#include "select/moves.h"

#include "check/subject.h"
#include "common/digest.h"
#include "store/store.h"
#include "store/table.h"

// Outfits and recolours share a file name and their ids, so the closest likenesses pair off first.
typedef enum likeness { SAME_TEXELS, SAME_RIG, SAME_IDS, LIKENESS_COUNT } likeness;

// The orphans and newcomers that have one file name and identity.
typedef struct kin {
    GPtrArray *folders, *models;
} kin;

// Equal digests stand for that likeness.
typedef struct portrait {
    uint64_t digests[LIKENESS_COUNT];
    bool is_paired;
} portrait;

uint64_t model_identity(const peg_model *model) {
    const peg_model_info *info = peg_model_get_info(model);
    uint64_t identity = 0;
    for (size_t i = 0; i < info->control_count; i++)
        identity += fold_text(0, peg_model_control(model, i)->id);
    for (size_t i = 0; i < info->drawable_count; i++)
        identity += fold_text(1, peg_model_drawable(model, i)->id);
    return identity;
}

static portrait portray(const json_object *rig, const json_object *texels) {
    uint64_t of_rig = fold_text(0, js_line(js_get(rig, "objects")));
    return (portrait){
        .digests = {[SAME_TEXELS] = fold_text(of_rig, js_line(js_get(texels, "drawables"))),
                    [SAME_RIG] = of_rig}};
}

static portrait portray_goldens(const char *goldens, const char *name) {
    g_autofree char *folder = g_build_filename(goldens, name, NULL);
    g_autoptr(json_object) index = golden_read(folder, NULL);
    g_autoptr(json_object) rig = table_read_heading(folder, js_text(index, "rig"), NULL);
    g_autoptr(json_object) texels = table_read_heading(folder, js_text(index, "texels"), NULL);
    return portray(rig, texels);
}

static portrait portray_model(const planned_model *planned) {
    g_auto(subject) candidate = {.planned = planned};
    if (!subject_load(&candidate, NULL))
        return (portrait){0};
    for (size_t i = 0; i < candidate.info->texture_count; i++) {
        if (peg_model_texture(candidate.model, i)->used)
            subject_prepare_texture(&candidate, i);
    }
    return portray(subject_snapshot(&candidate, SNAPSHOT_RIG),
                   subject_snapshot(&candidate, SNAPSHOT_TEXELS));
}

static void pair_off(const kin *group, const char *goldens, const strays *found) {
    guint folders = group->folders->len, models = group->models->len;
    g_autofree portrait *old = g_new0(portrait, folders);
    g_autofree portrait *new = g_new0(portrait, models);
    bool is_in_doubt = models > 0 && folders + models > 2;
    for (guint i = 0; is_in_doubt && i < folders; i++)
        old[i] = portray_goldens(goldens, group->folders->pdata[i]);
    for (guint i = 0; is_in_doubt && i < models; i++)
        new[i] = portray_model(group->models->pdata[i]);

    for (likeness level = 0; level < LIKENESS_COUNT; level++) {
        for (guint i = 0; i < models; i++) {
            for (guint k = 0; k < folders && !new[i].is_paired; k++) {
                if (old[k].is_paired || old[k].digests[level] != new[i].digests[level])
                    continue;
                old[k].is_paired = new[i].is_paired = true;
                const planned_model *planned = group->models->pdata[i];
                const char *folder = group->folders->pdata[k];
                g_hash_table_insert(found->moves, (char *)planned->key,
                                    g_strdup(g_hash_table_lookup(found->orphans, folder)));
                g_hash_table_remove(found->orphans, folder);
            }
        }
    }
}

static void free_kin(void *item) {
    kin *group = item;
    g_ptr_array_unref(group->folders);
    g_ptr_array_unref(group->models);
    g_free(group);
}

// From "file name/identity" to its kin. Also fills in the set of file names.
static GHashTable *group_orphans(const char *goldens, const strays *found, GHashTable *file_names) {
    GHashTable *groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_kin);
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(found->orphans), (GCompareFunc)strcmp);
    for (const GList *link = names; link; link = link->next) {
        const char *key = g_hash_table_lookup(found->orphans, link->data);
        if (!key || g_hash_table_contains(found->doubts, link->data))
            continue;
        g_autofree char *folder = g_build_filename(goldens, link->data, NULL);
        g_autoptr(json_object) index = golden_read(folder, NULL);
        char *file_name = g_path_get_basename(key);
        g_autofree char *signature = g_strjoin("/", file_name, js_text(index, "identity"), NULL);
        g_hash_table_add(file_names, file_name);
        kin *group = g_hash_table_lookup(groups, signature);
        if (!group) {
            group = g_new(kin, 1);
            *group = (kin){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new()};
            g_hash_table_insert(groups, g_steal_pointer(&signature), group);
        }
        g_ptr_array_add(group->folders, g_strdup(link->data));
    }
    return groups;
}

// `unreadable` has the key of a newcomer that does not load for each such file name.
static void doubt_namesakes(const strays *found, GHashTable *unreadable) {
    GHashTableIter orphans;
    g_hash_table_iter_init(&orphans, found->orphans);
    for (void *folder, *key; g_hash_table_iter_next(&orphans, &folder, &key);) {
        g_autofree char *file_name = key ? g_path_get_basename(key) : NULL;
        const char *newcomer = file_name ? g_hash_table_lookup(unreadable, file_name) : NULL;
        if (newcomer)
            g_hash_table_insert(
                found->doubts, g_strdup(folder),
                g_strdup_printf("the model is gone, but may have moved to %s, which does not load; "
                                "mend that, or delete these goldens",
                                newcomer));
    }
}

void moves_find(const GList *newcomers, const char *goldens, const strays *found) {
    g_autoptr(GHashTable) file_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) unreadable = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) groups = group_orphans(goldens, found, file_names);
    for (const GList *link = newcomers; link; link = link->next) {
        const planned_model *planned = link->data;
        g_autofree char *file_name = g_path_get_basename(planned->key);
        if (!g_hash_table_contains(file_names, file_name))
            continue;
        g_autoptr(peg_model) model = peg_model_load(planned->loader, planned->path, NULL);
        if (!model) {
            g_hash_table_insert(unreadable, g_steal_pointer(&file_name), (char *)planned->key);
            continue;
        }
        g_autofree char *signature =
            g_strjoin("/", file_name, digest_spelling(model_identity(model)).text, NULL);
        const kin *group = g_hash_table_lookup(groups, signature);
        if (group)
            g_ptr_array_add(group->models, link->data);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, groups);
    for (void *group; g_hash_table_iter_next(&each, NULL, &group);)
        pair_off(group, goldens, found);
    doubt_namesakes(found, unreadable);
}
