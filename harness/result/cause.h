// A cause: one edit, and what it does to the model. docs/formats/results.md lists the fields.
#ifndef RESULT_CAUSE_H
#define RESULT_CAUSE_H

#include "result/pose.h"

typedef enum cause_kind {
    CAUSE_GEOMETRY,
    CAUSE_TOPOLOGY,
    CAUSE_TEXTURE,
    CAUSE_APPEARANCE,
    CAUSE_ORDER,
    CAUSE_ANIMATION,
    CAUSE_INTERFACE,
    CAUSE_ADDED,
    CAUSE_REMOVED,
    CAUSE_SETTINGS,
    CAUSE_ENGINE,
    CAUSE_MOVED,
    CAUSE_DATA,
    CAUSE_UNKNOWN, // read from the results of a newer pegbar; it stays last
} cause_kind;

// How plainly a change shows, from the least.
typedef enum visibility { VISIBILITY_DATA, VISIBILITY_SUBPIXEL, VISIBILITY_VISIBLE } visibility;

// As results and options spell them. NULL-terminated; CAUSE_UNKNOWN has none.
extern const char *const cause_kind_names[];
extern const char *const visibility_names[];

// The share of a change that a simpler pose must show to stand for it.
#define NEARLY_AS_MUCH 0.75F

// Counted by reference. It owns its texts; what does not apply is 0 or NULL.
typedef struct result_cause {
    cause_kind kind;
    visibility seen;
    bool measured; // `seen` comes from vertices and states, not from pixels
    char *message;
    char *id; // tells it from other causes, where its kind, object and file do not

    // What was edited.
    char *object, *object_kind;
    char *name, *part; // its display name, and that of the part that it belongs to
    char *file;        // spelled like a key
    char *section;     // of the interface
    char *renamed_to;

    // Its effect.
    float effect;     // orders the causes of one rank, the largest first
    float max_px;     // the largest move of a vertex
    float max_change; // the largest change in opacity or a colour's channel, from 0 to 1
    size_t pixels;
    GPtrArray *drawables; // the first few ids; never NULL
    size_t drawable_count;

    // Where that shows.
    named_pose *pose;
    size_t frame; // with `pose`
    char *parameter;
    bool has_time;
    float time; // seconds into a clip

    GPtrArray *members;  // the causes that this one sums up; never NULL
    size_t member_count; // a row may list only some
} result_cause;

// `object` may be NULL.
result_cause *cause_new(cause_kind kind, const char *object, visibility seen);
result_cause *cause_ref(const result_cause *cause); // these two take NULL too
void cause_unref(result_cause *cause);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(result_cause, cause_unref)

// An array that holds a reference to each of its causes.
GPtrArray *cause_list_new(void);

// The same for a table from texts, which it owns, to causes.
GHashTable *cause_table_new(void);

// Appends a new cause, which the list owns.
result_cause *cause_list_add(GPtrArray *causes, cause_kind kind, const char *object,
                             visibility seen);

// NULL past the end.
static inline result_cause *cause_list_at(const GPtrArray *causes, size_t index) {
    return index < causes->len ? causes->pdata[index] : NULL;
}

// Equal for causes that are one and the same edit, in any case of any model.
char *cause_key(const result_cause *cause);

// Keeps the plainer of two ranks. The least movement changes some pixel, and a changed pixel may be
// another edit's doing, so what was measured goes before what was not.
void visibility_combine(visibility *seen, bool *measured, const result_cause *other);

#endif
