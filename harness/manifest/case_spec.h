// A case as it is asked for, in a manifest or on the command line, before any model is known.
#ifndef MANIFEST_CASE_SPEC_H
#define MANIFEST_CASE_SPEC_H

#include "manifest/settings.h"

typedef enum case_kind {
    // These have a word of their own in a manifest.
    CASE_DEFAULT, // the model's default suite
    CASE_INTERFACE,
    CASE_VALUES,
    CASE_TEXTURES,
    CASE_REST,
    CASE_EXTREMES,
    CASE_KEYS,
    CASE_COVER,
    CASE_PHYSICS,
    CASE_ALTERNATIVES, // a case for each of PEG_POSES_ALTERNATIVES
    CASE_CLIPS,        // a case for each PEG_CLIP_ACTION
    CASE_LIFETIME,     // a frame at each key of the model's clock
    // These follow from a case's keys.
    CASE_GRID, // every combination of its axes, or one frame if it has none
    CASE_RANDOM,
    CASE_PLAY, // a motion, an expression or both
} case_kind;

typedef struct assignment {
    char *id;
    float value;
} assignment;

// Values of one control: `values`, or else `steps` from `from` to `to`, where NAN means its range.
typedef struct case_axis {
    char *id; // may be a glob, in a sweep
    GArray *values;
    size_t steps;
    double from, to;
    bool turns; // a whole turn, starting from the base pose
} case_axis;

typedef struct case_spec {
    case_kind kind;
    char *name;          // NULL for a generated one
    size_t line, number; // in its manifest, counting from 1; 0 for any other
    settings settings;
    GArray *assignments; // the base pose's departures from rest
    GArray *axes;
    char **wear; // paths or globs of the items that the model puts on, or NULL
    bool is_sweep;
    size_t count, seed;              // of random poses
    const char *motion, *expression; // globs
    double fps;                      // 0 unless given
    size_t frames;                   // 0 unless given
    int physics;                     // -1 unless given
    bool has_view;
    peg_view view;
} case_spec;

// By case_kind, as far as those have words.
extern const char *const case_words[];

case_spec *case_spec_new(case_kind kind);
void case_spec_free(case_spec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(case_spec, case_spec_free)

// An entry of a manifest's `cases`. Texts may stay the tree's.
case_spec *case_spec_read(const tree_node *node, peg_error *error);

// Sets the control whose id is `prefix` followed by `name`.
void case_spec_assign(case_spec *spec, const char *prefix, const char *name, double value);
case_axis *case_spec_add_axis(case_spec *spec, const char *id);

// Takes a number, a switch's name, a pair or a camera as users spell it. Errors have no place.
bool case_spec_parse_option(case_spec *spec, const peg_pose_option *option, const char *text,
                            peg_error *error);

// The name of its case, where that does not depend on the model.
char *case_spec_name(const case_spec *spec);

// All that it says about which frames to make, in words that are stored with goldens: changing
// them for the same spec would fail every golden.
char *case_spec_recipe(const case_spec *spec);

#endif
