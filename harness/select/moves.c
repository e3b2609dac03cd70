#include "select/moves.h"

#include "common/digest.h"
#include "store/index.h"
#include "store/snapshot.h"
#include "store/table.h"

typedef enum likeness { SAME_TEXELS, SAME_RIG, SAME_IDS, LIKENESS_COUNT } likeness;
typedef enum move_rule { BY_FILE_NAME, BY_FOLDER, AS_ONLY_MODEL, RULE_COUNT } move_rule;

// A former model or a newcomer. What is costly to learn about it is learnt when it is needed.
typedef struct candidate {
    const char *key, *golden_folder;
    const planned_model *planned;
    former_model *former; // NULL for a newcomer
    bool is_paired;
    bool is_identified, is_readable;
    uint64_t identity;
    uint64_t signature[LIKENESS_COUNT]; // equal digests stand for that likeness
} candidate;

typedef struct candidate_group {
    GPtrArray *formers, *newcomers;
} candidate_group;

static void identify(candidate *self) {
    if (self->is_identified)
        return;
    self->is_identified = true;
    if (self->planned) {
        g_autoptr(peg_model) model =
            peg_model_load(self->planned->loader, self->planned->path, NULL);
        self->is_readable = model != NULL;
        self->identity = model ? model_identity(model) : 0;
    } else {
        g_autoptr(golden_index) index = golden_index_read(self->golden_folder, NULL);
        self->is_readable = index != NULL;
        self->identity = index ? index->identity : 0;
    }
}

static void sign_snapshots(candidate *self, const snapshot *rig, const snapshot *texels) {
    uint64_t digest = 0;
    const snapshot_object *object = NULL;
    for (size_t i = 0; rig && (object = id_table_at(&rig->objects, i)); i++)
        digest = hash_bytes(hash_text(digest, object->key), object->digests->data,
                            object->digests->len * sizeof(object_digests));
    self->signature[SAME_RIG] = digest;
    const snapshot_art *art = NULL;
    for (size_t i = 0; texels && (art = id_table_at(&texels->art, i)); i++)
        digest = hash_number(hash_number(hash_text(digest, art->id), art->texels), art->mapping);
    self->signature[SAME_TEXELS] = digest;
}

static void sign_goldens(candidate *self) {
    g_autoptr(golden_index) index = golden_index_read(self->golden_folder, NULL);
    if (!index)
        return;
    g_autoptr(snapshot) rig = table_read_snapshot(self->golden_folder, index->rig, NULL);
    g_autoptr(snapshot) texels = table_read_snapshot(self->golden_folder, index->texels, NULL);
    sign_snapshots(self, rig, texels);
}

static void sign_model(candidate *self) {
    g_autoptr(peg_model) model = peg_model_load(self->planned->loader, self->planned->path, NULL);
    if (!model)
        return;
    g_autoptr(snapshot) rig = snapshot_rig(model);
    g_autoptr(snapshot) texels = NULL;
    snapshot_texels(model, &texels, NULL); // the rest of it is still worth comparing
    sign_snapshots(self, rig, texels);
}

static void sign_all(const GPtrArray *candidates) {
    for (guint i = 0; i < candidates->len; i++) {
        candidate *one = candidates->pdata[i];
        (one->planned ? sign_model : sign_goldens)(one);
    }
}

static void pair(candidate *former, candidate *newcomer) {
    former->is_paired = newcomer->is_paired = true;
    former->former->moved_to = newcomer->planned;
}

static void pair_by_likeness(const candidate_group *group) {
    if (group->formers->len == 0 || group->newcomers->len == 0)
        return;
    bool is_ambiguous = group->formers->len + group->newcomers->len > 2;
    if (is_ambiguous) {
        sign_all(group->formers);
        sign_all(group->newcomers);
    }
    for (likeness level = is_ambiguous ? 0 : SAME_IDS; level < LIKENESS_COUNT; level++) {
        for (guint i = 0; i < group->newcomers->len; i++) {
            candidate *newcomer = group->newcomers->pdata[i];
            for (guint k = 0; k < group->formers->len && !newcomer->is_paired; k++) {
                candidate *former = group->formers->pdata[k];
                if (!former->is_paired && former->signature[level] == newcomer->signature[level])
                    pair(former, newcomer);
            }
        }
    }
}

static void free_group(void *item) {
    candidate_group *group = item;
    g_ptr_array_unref(group->formers);
    g_ptr_array_unref(group->newcomers);
    g_free(group);
}

static GHashTable *new_groups(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_group);
}

// Takes `name`.
static void join_group(GHashTable *groups, char *name, candidate *member) {
    candidate_group *group = g_hash_table_lookup(groups, name);
    if (group) {
        g_free(name);
    } else {
        group = g_memdup2(&(candidate_group){g_ptr_array_new(), g_ptr_array_new()}, sizeof *group);
        g_hash_table_insert(groups, name, group);
    }
    g_ptr_array_add(member->former ? group->formers : group->newcomers, member);
}

static void pair_by_identity(const candidate_group *group) {
    g_autoptr(GHashTable) by_identity = new_groups();
    const GPtrArray *sides[] = {group->formers, group->newcomers};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        for (guint i = 0; i < sides[side]->len; i++) {
            candidate *one = sides[side]->pdata[i];
            identify(one);
            if (one->is_readable)
                join_group(by_identity, g_strdup(digest_spelling(one->identity).text), one);
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_identity);
    for (void *same_ids; g_hash_table_iter_next(&each, NULL, &same_ids);)
        pair_by_likeness(same_ids);
}

// A folder with the extension of a file in it, such as "a/b/*.json".
static char *place_of(const char *key) {
    g_autofree char *folder = g_path_get_dirname(key);
    g_autofree char *name = g_path_get_basename(key);
    return g_strconcat(folder, "/*", strrchr(name, '.'), NULL);
}

// A model that is only outside this run's targets, or excluded, has not been renamed.
static bool is_still_there(const candidate *former, const planned_model *neighbour) {
    g_autofree char *path = g_canonicalize_filename(former->key, neighbour->base);
    g_auto(GStrv) found = peg_loader_find_models(neighbour->loader, path, NULL);
    return found && found[0] && g_file_test(path, G_FILE_TEST_EXISTS);
}

static void drop_those_still_there(const candidate_group *group) {
    const planned_model *neighbour = ((candidate *)group->newcomers->pdata[0])->planned;
    for (guint i = group->formers->len; i-- > 0;) {
        if (is_still_there(group->formers->pdata[i], neighbour))
            g_ptr_array_remove_index(group->formers, i);
    }
}

static void note_unreadable_namesakes(const candidate_group *group) {
    for (guint i = 0; i < group->newcomers->len; i++) {
        const candidate *newcomer = group->newcomers->pdata[i];
        for (guint k = 0; !newcomer->is_readable && k < group->formers->len; k++)
            ((candidate *)group->formers->pdata[k])->former->may_be_at = newcomer->planned;
    }
}

static void pair_only_models(const candidate_group *group, guint models_in_place) {
    if (group->formers->len != 1 || models_in_place != 1)
        return;
    candidate *former = group->formers->pdata[0];
    candidate *newcomer = group->newcomers->pdata[0];
    if (former->is_readable && newcomer->is_readable)
        pair(former, newcomer);
    else
        note_unreadable_namesakes(group);
}

static GHashTable *count_models_by_place(const run_plan *plan) {
    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, plan->library);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        char *place = place_of(key);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, place));
        g_hash_table_insert(counts, place, GUINT_TO_POINTER(count + 1));
    }
    return counts;
}

static void apply_rule(move_rule rule, const run_plan *plan, candidate *candidates, size_t count) {
    g_autoptr(GHashTable) groups = new_groups();
    for (candidate *one = candidates; one < candidates + count; one++) {
        if (!one->is_paired)
            join_group(groups,
                       rule == BY_FILE_NAME ? g_path_get_basename(one->key) : place_of(one->key),
                       one);
    }
    g_autoptr(GHashTable) occupancy = rule == AS_ONLY_MODEL ? count_models_by_place(plan) : NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, groups);
    for (void *name, *value; g_hash_table_iter_next(&each, &name, &value);) {
        const candidate_group *group = value;
        if (rule != BY_FILE_NAME && group->newcomers->len > 0)
            drop_those_still_there(group);
        if (group->formers->len == 0 || group->newcomers->len == 0)
            continue;
        if (rule == AS_ONLY_MODEL)
            pair_only_models(group, GPOINTER_TO_UINT(g_hash_table_lookup(occupancy, name)));
        else
            pair_by_identity(group);
        if (rule == BY_FILE_NAME)
            note_unreadable_namesakes(group);
    }
}

void moves_find(const run_plan *plan, former_model *formers, size_t count,
                const GPtrArray *newcomers) {
    if (count == 0 || newcomers->len == 0)
        return;
    g_autofree candidate *candidates = g_new(candidate, count + newcomers->len);
    for (size_t i = 0; i < count; i++)
        candidates[i] = (candidate){.key = formers[i].key,
                                    .golden_folder = formers[i].golden_folder,
                                    .planned = formers[i].planned,
                                    .former = &formers[i]};
    for (guint i = 0; i < newcomers->len; i++) {
        const planned_model *planned = newcomers->pdata[i];
        candidates[count + i] = (candidate){.key = planned->key, .planned = planned};
    }
    for (move_rule rule = 0; rule < RULE_COUNT; rule++)
        apply_rule(rule, plan, candidates, count + newcomers->len);
}
