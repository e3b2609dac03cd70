// Settings, which pass from a manifest's defaults to a suite to a case to the command line.
#ifndef MANIFEST_SETTINGS_H
#define MANIFEST_SETTINGS_H

#include "common/text.h"
#include "manifest/yaml_tree.h"

typedef enum check_flag {
    CHECK_VERTICES = 1,
    CHECK_PIXELS = 2,
    CHECK_TRACE = 4,
    CHECK_INTERFACE = 8,
    CHECK_TEXELS = 16,
    CHECK_VALUES = 32,
    CHECK_TEXTURE_VALUES = 64,
} check_flag;

// What a frame holds.
typedef enum frame_fit {
    FIT_CANVAS,
    FIT_CONTENT,
    FIT_CHANGES, // the pixels in which the poses differ
    FIT_FACE,
    FIT_BUST,
    FIT_FOCUS, // the objects that are named
} frame_fit;

#define FIT_WORDS "canvas|content|changes|face|bust"

typedef struct tolerance {
    double vertex;  // canvas pixels, or model units where there is no canvas
    double channel; // 1/255 of a premultiplied channel, an opacity or a colour
    double pixels;  // how many may exceed `channel`
    double percent; // the same, as a share of those that are drawn; one of the two is 0
    double trace;   // in each animated value's own unit
} tolerance;

// A negative or NULL field is not set here.
typedef struct settings {
    int width, height;
    int64_t background; // 0xRRGGBBAA
    int fit;            // a frame_fit
    const char *focus;  // with FIT_FOCUS: globs, one on each line. It is interned
    int checks;         // check_flags
    tolerance tolerance, osmesa_tolerance;
    int fail_on; // the least visibility that fails a case
    const char *root, *password;
    const tree_node *patch; // a manifest's list of them
    // Only the command line sets these, which end in NULL.
    char *const *patches, *const *wear;
} settings;

#define BACKGROUND_TRANSPARENT 0
#define BACKGROUND_GREY 0x808080FF

extern const settings settings_unset, settings_default;
extern const char *const settings_keys[];

// Replaces each field that `inner` sets.
void settings_override(settings *outer, const settings *inner);

// Sets the fields that a manifest's map names. Texts stay the tree's.
bool settings_read(const tree_node *map, settings *result, peg_error *error);

// These word their errors without a place.
bool settings_parse_size(const char *text, settings *result, peg_error *error);
bool settings_parse_background(const char *text, settings *result, peg_error *error);
bool settings_parse_fit(const char *text, settings *result, peg_error *error);

// `globs` ends in NULL.
void settings_set_focus(settings *result, char *const *globs);

// Such as "fit=face" or "focus=Eye*,Mouth".
char *settings_spell_fit(const settings *chosen);

number_text background_spelling(int64_t background);

// The rest take settings in which everything is set.
tolerance settings_tolerance(const settings *chosen, peg_renderer_kind renderer);

// All of a shot but its view.
peg_shot settings_shot(const settings *chosen);

// Covers all that can change a result.
uint64_t settings_digest(const settings *chosen);

#endif
