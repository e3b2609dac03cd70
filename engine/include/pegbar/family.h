// What sets the model families apart, as data, so that a program need not know any by name.
// All of it is constant.
#ifndef PEGBAR_FAMILY_H
#define PEGBAR_FAMILY_H

#include <pegbar/base.h>

typedef enum peg_family { PEG_LIVE2D, PEG_JMX } peg_family;

typedef enum peg_pose_option_kind {
    PEG_OPTION_NUMBER,    // the value of its control
    PEG_OPTION_FLAG,      // turns its control on or off
    PEG_OPTION_SWITCH,    // a name: turns on the control whose id is `controls[0]` and that name
    PEG_OPTION_PAIR,      // "A:B", the values of its two controls
    PEG_OPTION_CAMERA,    // the values of its two controls, then maybe a centre and a half height
    PEG_OPTION_TIMES,     // values of its control, with a frame at each
    PEG_OPTION_TURNTABLE, // the number of frames in which its control makes a whole turn
} peg_pose_option_kind;

// A word with which users set controls, in a manifest or on a command line.
typedef struct peg_pose_option {
    const char *name;
    const char *controls[2];
    peg_pose_option_kind kind;
    bool repeats;   // a command line may give it several times
    bool starts_on; // of a flag, which a command line then offers to turn off
    const char *help, *value_name, *example; // NULL where there is none
} peg_pose_option;

typedef struct peg_family_info {
    peg_family family;
    const char *name;
    const char *const *model_suffixes; // of the files that a search looks for; NULL-terminated
    const char *archive_suffix;        // of the archives that may hold its files, or NULL
    bool ignores_case;                 // in the names of its files
    const char *part_prefix; // what the id of a PEG_CONTROL_PART has before the part's, or NULL
    // Of the files that a model uses without naming them, if they lie with it; or NULL.
    const char *const *companion_suffixes;
    const char *const *wearer_suffixes; // of the models that can wear items, or NULL
    const char *picture_suffix;         // of textures in a format of its own, or NULL
    const char *title;                  // what people who do not know its formats call it
    const char *root_contents;          // in words, what a game's root holds; or NULL
    const char *const *naming_suffixes; // of the files that name further ones
    const char *bare_suffix; // of a rig that loads without its textures and clips, or NULL
    // An older format that is found but not read, and the suffix of its rigs; or NULL.
    const char *legacy_name, *legacy_suffix;
} peg_family_info;

// What is worth checking in a model when nobody says otherwise.
typedef enum peg_topic {
    PEG_TOPIC_END,
    PEG_TOPIC_INTERFACE,
    PEG_TOPIC_VALUES, // of its files
    PEG_TOPIC_TEXTURES,
    PEG_TOPIC_REST,
    PEG_TOPIC_EXTREMES,     // every parameter at each end of its range
    PEG_TOPIC_KEYS,         // PEG_POSES_KEYS
    PEG_TOPIC_COVER,        // poses that between them show every drawable
    PEG_TOPIC_ALTERNATIVES, // PEG_POSES_ALTERNATIVES
    PEG_TOPIC_EXPRESSIONS,  // this and the next three: each clip of that kind
    PEG_TOPIC_MOTIONS,
    PEG_TOPIC_PHYSICS,
    PEG_TOPIC_ACTIONS,
    PEG_TOPIC_LIFETIME, // each key of the control whose role is PEG_ROLE_TIME
} peg_topic;

// `family` is a peg_family, or counts through them.
PEG_API const peg_family_info *peg_family_get_info(size_t family);
PEG_API const peg_pose_option *peg_family_pose_option(size_t family, size_t index);

#endif
