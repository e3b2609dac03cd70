// Questions about every model family at once, answered from what each says of itself.
#ifndef COMMON_FAMILIES_H
#define COMMON_FAMILIES_H

#include "common/failure.h"

// By its name alone, in any letter case.
bool path_is_archive(const char *path);

// An archive and the loose files that override its own go by one folder name. NULL if `path` is no
// archive.
char *path_without_archive_suffix(const char *path);

// Whether a model would take up this file just for lying in its folder or below.
bool path_is_companion(const char *path);

// Whether it takes reading this file to learn which others a model uses.
bool path_names_others(const char *path);

// Whether `path` names a model of a family in whose file names the case of letters means nothing.
bool model_path_ignores_case(const char *path);

// These go by the name alone too.
bool model_path_can_wear(const char *path);
bool model_path_has_game(const char *path); // whose files archives and patches may hold
bool model_path_is_bare(const char *path);  // a rig without its textures and clips
bool path_is_picture(const char *path);

// What a search for models finds, such as ".a and .b files, in folders and .c archives".
char *families_search_words(void);

// Such as "A and B".
char *families_titles(void);

// The family whose models lie in a game's root.
const peg_family_info *families_with_games(void);

// The id that a control or a channel has in the model's files. It points into `id`.
const char *control_own_id(const char *id);

// Counts through the options of all families, and is NULL past the last. `family` may be NULL.
const peg_pose_option *families_pose_option(size_t index, const peg_family_info **family);

// The first option of that kind, or NULL.
const peg_pose_option *families_find_pose_option(peg_pose_option_kind kind);

const char *model_family_name(const peg_model *model);

#endif
