// One difference between the old records and today's, and what it was measured to do.
#ifndef EXPLAIN_EDIT_H
#define EXPLAIN_EDIT_H

#include "check/findings.h"
#include "explain/match.h"
#include "store/art.h"

// From these on a change is plain to see: a movement in pixels, the same while a Live2D clip plays,
// and a colour's in steps of 1/255.
#define NOTICEABLE_PIXELS 1.0F
#define NOTICEABLE_IN_PLAY 2.0F
#define NOTICEABLE_STEPS 4.0F

// Poses that set none, one, two, three, or more controls.
enum { COMPLEXITY_LEVELS = 5 };

typedef enum edit_kind {
    EDIT_CHANGED,
    EDIT_RENAMED,
    EDIT_ADDED,
    EDIT_REMOVED,
    EDIT_REORDERED, // the records of its kind in its file
    EDIT_REMAINDER, // fields that count only if nothing else in their file changed
    EDIT_WARNING,
    // These are about a texture's file.
    EDIT_REPAINTED,
    EDIT_REPACKED,
    EDIT_RESIZED,
    EDIT_RECOMPRESSED,
} edit_kind;

// Either may be NULL.
typedef struct field_change {
    const peg_field *before, *after;
} field_change;

// A change that was seen in a frame of one of the cases that differ.
typedef struct sighting {
    float amount; // 0 for none
    size_t case_index, frame;
} sighting;

// One mesh's art, and where it lies today.
typedef struct art_change {
    const art_patch *old;
    size_t drawable, texture; // the first is PEG_NONE for a whole texture
    const float *uvs;
    float steps;
} art_change;

typedef struct effect {
    // The largest change to a drawable that is shown, at each complexity of pose.
    sighting seen[CHANGE_TYPES][COMPLEXITY_LEVELS];
    float hidden;          // the largest to one that is not
    float steps;           // the change in the art's colours
    GArray *art;           // art_change, the largest first; or NULL
    float size;            // of a drawable that came or went, in pixels
    bool in_picture;       // nothing measures it, and pixels differ where it lies
    size_t pixels;         // how many, if no other edit can have done that
    GHashTable *drawables; // the index of each that it changes to how much; NULL for none
    // Where it shows best, and for a clip or a default the pose that it was compared with.
    float *pose, *old_pose;
    float *old_values; // of the trace there, if they are no pose

    const char *channel; // of a trace: the one that it changes most, when, and by how much
    float seconds, channel_amount;
    size_t played_case, played_frame;
    bool is_only_traced; // no vertex or state shows what the channel does, as with a particle's
} effect;

typedef struct edit {
    edit_kind kind;
    peg_concern concern;
    const item *before, *after; // either may be NULL
    GArray *fields;             // field_change
    const inventory_warning *warning;
    const char *section; // of the interface, if that check saw it
    bool is_rekeyed;     // it has another number of keyforms
    bool moves_rest;     // a control rests elsewhere for it
    bool is_played;      // a playback of its own has measured it
    bool is_absorbed;    // another edit tells all of it, or a tolerance covers it

    // The edit that it is a part of: its file's, or that of what was added with it.
    struct edit *leader;

    size_t object;    // today's, or PEG_NONE
    bool *reach;      // the drawables that it can change; NULL for none
    float *estimates; // of its own size, for each keyform or for all; NULL if that is unknown
    size_t estimate_count;
    bool needs_picture; // it can change pixels and leave every vertex and state as it was
    bool likely_shows;  // and does, as far as anything but a picture can tell
    bool fails_texels;  // it changes what the check of the texels holds
    effect measured;
    const struct revised_case *last_touched; // it is touched again for every drawable and frame
} edit;

edit *edit_new(edit_kind kind, peg_concern concern, const item *before, const item *after);
void edit_free(void *freed);

// Today's, or else the old one.
static inline const item *edit_item(const edit *self) {
    return self->after ? self->after : self->before;
}

// Today's item of the file that it lies in; NULL if that file is gone.
static inline const item *edit_file(const edit *self) {
    return self->after ? self->after->owner : self->before->owner->partner;
}

static inline const peg_field *field_of(const field_change *change) {
    return change->after ? change->after : change->before;
}

static inline const field_change *edit_field(const edit *self, size_t index) {
    return index < self->fields->len ? &g_array_index(self->fields, field_change, index) : NULL;
}

edit *edit_root(edit *self);

// Compares the sketches of its fields, if all of them have one.
void edit_estimate(edit *self);
float edit_largest_estimate(const edit *self);

// The largest change of that type, in the simplest frame that shows nearly as much.
sighting effect_sighting(const effect *self, change_type type);
void effect_add_sighting(effect *self, change_type type, sighting seen, size_t complexity);
void effect_add_drawable(effect *self, size_t drawable, size_t drawable_count, float amount);

// 0 for one that it does not change.
float effect_on_drawable(const effect *self, size_t drawable);

// The indices of those that it changes, the most changed first.
GArray *effect_list_drawables(const effect *self, size_t drawable_count);

// On one scale for every type of change, where 1 is just noticeable. `pixel` is the size of one.
float effect_strength(const effect *self, float pixel);
float effect_strength_of(const effect *self, change_type type, float pixel);
change_type effect_strongest_type(const effect *self, float pixel);

#endif
