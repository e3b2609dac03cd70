#include "files/names.h"
#include "live2d/animation/animation.h"
#include "live2d/animation/neighbours.h"

#include <string.h>

static const warning_kind UNLISTED_MOTION = {
    "unlisted-motion", PEG_NOTE, "list it in the model3.json, if applications are to find it"};
static const warning_kind UNLISTED_EXPRESSION = {
    "unlisted-expression", PEG_NOTE, "list it in the model3.json, if applications are to find it"};
static const warning_kind UNLISTED_PHYSICS = {
    "unlisted-physics", PEG_WARNING, "name it as Physics in the model3.json, or remove it"};
static const warning_kind UNLISTED_POSE = {"unlisted-pose", PEG_WARNING,
                                           "name it as Pose in the model3.json, or remove it"};

typedef struct candidate {
    peg_clip clip;
    clip_listing listing;
} candidate;

typedef struct catalogue {
    peg_model *model;
    const char *folder;
    GArray *candidates;
} catalogue;

// As UTF-8 in NFC, so that ids are the same wherever the files were unpacked.
static const char *place_of(catalogue *list, const char *path, const char *written) {
    size_t length = strlen(list->folder);
    bool is_below = g_str_has_prefix(path, list->folder) && path[length] == '/';
    g_autofree char *text = peg_text_from_bytes(is_below ? path + length + 1 : written);
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    return arena_text(&list->model->memory, composed);
}

static void add_listed(catalogue *list, peg_clip_kind kind, const model3_file *file,
                       const char *alias, clip_listing listing) {
    g_autofree char *written = g_strdelimit(g_strdup(file->written), "\\", '/');
    listing.file = place_of(list, file->path, written);
    listing.failure = file->failure;
    candidate entry = {{.kind = kind, .alias = alias, .path = file->path}, listing};
    g_array_append_val(list->candidates, entry);
}

static void add_unlisted(catalogue *list, const char *path) {
    const char *place = place_of(list, path, path);
    bool is_motion = name_ends_with(path, MOTION_SUFFIX);
    if (!is_motion && !name_ends_with(path, EXPRESSION_SUFFIX)) {
        warnings_add(&list->model->warnings,
                     name_ends_with(path, POSE_SUFFIX) ? &UNLISTED_POSE : &UNLISTED_PHYSICS,
                     "\"%s\" lies with the model but is not listed, so it is not used", place);
        return;
    }
    warnings_add(&list->model->warnings, is_motion ? &UNLISTED_MOTION : &UNLISTED_EXPRESSION,
                 "\"%s\" lies with the model but is not listed", place);
    candidate entry = {.clip = {.kind = is_motion ? PEG_CLIP_MOTION : PEG_CLIP_EXPRESSION,
                                .path = arena_text(&list->model->memory, path)},
                       .listing = {.file = place, .fade_in = -1, .fade_out = -1}};
    g_array_append_val(list->candidates, entry);
}

static int compare_floats(float a, float b) {
    return (a > b) - (a < b);
}

// The order in which clips get to choose their ids. It owes nothing to the order of listing.
static int compare_claims(const void *a, const void *b) {
    const candidate *first = a;
    const candidate *second = b;
    const int orders[] = {(int)first->clip.kind - (int)second->clip.kind,
                          !first->clip.alias - !second->clip.alias,
                          strcmp(first->listing.file, second->listing.file),
                          compare_floats(first->listing.fade_in, second->listing.fade_in),
                          compare_floats(first->listing.fade_out, second->listing.fade_out),
                          g_strcmp0(first->clip.alias, second->clip.alias)};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (orders[i] != 0)
            return orders[i];
    }
    return 0;
}

static int compare_ids(const void *a, const void *b) {
    const peg_clip *first = &((const candidate *)a)->clip;
    const peg_clip *second = &((const candidate *)b)->clip;
    return first->kind != second->kind ? (int)first->kind - (int)second->kind
                                       : strcmp(first->id, second->id);
}

char *animation_strip_suffix(const char *path) {
    static const char *const SUFFIXES[] = {MOTION_SUFFIX, EXPRESSION_SUFFIX, ".json"};
    size_t length = strlen(path);
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++) {
        size_t kept = length - strlen(SUFFIXES[i]);
        if (name_ends_with(path, SUFFIXES[i]) && kept > 0 && path[kept - 1] != '/')
            return g_strndup(path, kept);
    }
    return g_strdup(path);
}

// A file whose stem is taken goes by its path; one that is listed again gets a number.
static void choose_ids(catalogue *list) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *name = NULL;
    for (guint i = 0; i < list->candidates->len; i++) {
        candidate *entry = &g_array_index(list->candidates, candidate, i);
        bool same_kind = i > 0 && entry[-1].clip.kind == entry->clip.kind;
        if (!same_kind)
            g_hash_table_remove_all(taken);
        if (!same_kind || strcmp(entry[-1].listing.file, entry->listing.file) != 0) {
            g_autofree char *path = animation_strip_suffix(entry->listing.file);
            g_autofree char *stem = g_path_get_basename(path);
            g_free(name);
            name = g_strdup(g_hash_table_contains(taken, stem) ? path : stem);
        }
        entry->clip.id = model_unique_id(list->model, taken, name);
    }
}

static void gather(catalogue *list, const model3 *settings, catalogue *index) {
    for (size_t i = 0; i < settings->motion_count; i++) {
        const model3_motion *entry = &settings->motions[i];
        add_listed(list, PEG_CLIP_MOTION, &entry->file,
                   arena_printf(&list->model->memory, "%s/%zu", entry->group, entry->index),
                   (clip_listing){.sound = entry->sound.written,
                                  .fade_in = entry->fade_in,
                                  .fade_out = entry->fade_out});
    }
    for (size_t i = 0; i < settings->expression_count; i++) {
        const model3_expression *entry = &settings->expressions[i];
        add_listed(list, PEG_CLIP_EXPRESSION, &entry->file, entry->name ? entry->name : "",
                   (clip_listing){0});
    }
    g_autoptr(GPtrArray) unlisted = neighbours_find(settings, index, &list->model->warnings);
    for (guint i = 0; i < unlisted->len; i++)
        add_unlisted(list, unlisted->pdata[i]);
}

const clip_listing *animation_list_clips(peg_model *model, const model3 *settings,
                                         catalogue *index) {
    g_autofree char *folder = g_path_get_dirname(settings->path);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(candidate));
    catalogue list = {model, folder, candidates};
    gather(&list, settings, index);
    g_array_sort(candidates, compare_claims);
    choose_ids(&list);
    g_array_sort(candidates, compare_ids);
    if (settings->physics.path) {
        candidate entry = {
            .clip = {.kind = PEG_CLIP_PHYSICS, .id = "physics", .path = settings->physics.path}};
        g_array_append_val(candidates, entry);
    }

    clip_listing *listings = ARENA_NEW(&model->memory, clip_listing, candidates->len);
    model->clips = ARENA_NEW(&model->memory, peg_clip, candidates->len);
    if (!listings || !model->clips)
        return NULL;
    for (guint i = 0; i < candidates->len; i++) {
        model->clips[i] = g_array_index(candidates, candidate, i).clip;
        listings[i] = g_array_index(candidates, candidate, i).listing;
    }
    model->info.clip_count = candidates->len;
    return listings;
}

void animation_list_unlisted_files(const model3 *settings, catalogue *index, GPtrArray *paths) {
    g_ptr_array_extend_and_steal(paths, neighbours_find(settings, index, NULL));
}
