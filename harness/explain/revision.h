// A model's revision as it is worked out: the two sides, the edits between them, and the cases that
// each edit makes differ. The steps below run in this order.
#ifndef EXPLAIN_REVISION_H
#define EXPLAIN_REVISION_H

#include "check/checked_case.h"
#include "explain/edit.h"
#include "store/art.h"

typedef struct revised_case {
    checked_case *checked;
    GPtrArray *edits;    // those that make it differ
    GHashTable *known;   // the same, as a set
    bool is_measured;    // its vertices were gone through
    bool is_unexplained; // something differs in it that no edit reaches
    peg_poses replayed;  // the poses in which they were, if those are not its own
    peg_poses old_poses; // what its golden played, on today's controls
} revised_case;

// Where a vertex of a remeshed drawable lay in the old mesh.
typedef struct probe {
    size_t vertex;
    uint16_t corners[3];
    float weights[3];
} probe;

static inline void probe_locate(const probe *one, const float *old, size_t dimensions,
                                float *point) {
    for (size_t axis = 0; axis < dimensions; axis++) {
        point[axis] = 0;
        for (size_t i = 0; i < 3; i++)
            point[axis] += one->weights[i] * old[one->corners[i] * dimensions + axis];
    }
}

typedef struct revised_drawable {
    const char *old_id; // NULL if it is new
    GArray *probes;     // if it was remeshed, and its vertices cannot be compared by number
    bool is_art_known, is_blank;
} revised_drawable;

typedef struct revision {
    const model_under_test *model;
    worker *tools;
    revised_case *cases;
    size_t case_count;
    GHashTable *cases_by_name;
    tolerance tolerance;
    bool reads_textures;
    float pixel; // the size of one, in the unit of movements

    side before, after;
    bool is_complete;        // the sides hold values, and not only snapshots' digests
    const snapshot *old_rig; // for the old controls
    const snapshot *old_art; // without `art`, the digests of the texels; or NULL
    art_record *art;         // or NULL
    const peg_cells *cells;  // today's for each drawable, where a check has averaged them; or NULL
    revised_drawable *drawables;
    GHashTable *controls; // an old control's id to today's index, plus one

    GPtrArray *edits;
    GHashTable *edits_of;   // an item of either side to an array of its edits
    GHashTable *followers;  // the set of today's files that follow a rename
    GHashTable *file_names; // today's file to its name in causes; made on first use
    peg_poses showing;      // for each drawable a pose that shows it; made on first use
    bool *is_shown;
} revision;

// From the goldens' values. False if they have none.
bool revision_read_values(revision *self);

// From these snapshots, which every golden has. `texels` may be NULL.
bool revision_read_snapshots(revision *self, const char *rig, const char *texels);

void revision_follow_ids(revision *self);
void revision_list_edits(revision *self);
void revision_find_leaders(revision *self);
void revision_measure_art(revision *self);
bool revision_measure_rig(revision *self, peg_error *error);
bool revision_measure_clips(revision *self, peg_error *error);
void revision_measure_tracks(revision *self);
void revision_touch_cases(revision *self);
void revision_absorb(revision *self);
void revision_tell(revision *self);

// What the steps share.
void revision_init(revision *self, const model_under_test *model, checked_case *const *cases,
                   size_t count, worker *tools);
void revision_clear(revision *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(revision, revision_clear)

edit *revision_add_edit(revision *self, edit_kind kind, peg_concern concern, const item *before,
                        const item *after);

// The first such edit of an item, which may be NULL. A negative `concern` is any.
edit *revision_find_edit(const revision *self, const item *one, edit_kind kind, int concern);

// The edit that stands for all that changed in a file of today's, made on first use.
edit *revision_file_edit(revision *self, const item *file);

// From each old id that was renamed to the new one.
GHashTable *revision_list_renames(const revision *self);

// What the golden of a trace that is not its poses holds, in today's frames and channels; or NULL.
float *revision_read_old_values(const revision *self, const check *traced, GHashTable *renames);

// Whether an edit bears on what sets a control in playbacks. `id` is the control's own.
bool edit_drives(const revision *self, const edit *one, const char *id);

// Notes that an edit makes a case differ. The case may be NULL.
void revision_touch(revised_case *failed, edit *cause);
revised_case *revision_find_case(const revision *self, const char *name);

// Today's index of a control or a channel of the goldens, or PEG_NONE.
size_t revision_control(const revision *self, const char *old_id);

// How many keyforms an object of the old side had.
size_t revision_old_keyforms(const revision *self, const item *old);

// A simple pose in which a drawable is shown, or NULL.
const float *revision_showing_pose(revision *self, size_t drawable);

// A skinned strand leaves such a mesh behind.
static inline bool drawable_is_empty(const peg_drawable *drawable) {
    return drawable->vertex_count > 0 && drawable->index_count < 3;
}

// Whether all its texels are transparent, as a hit area's are. False if the suite reads no texture.
bool revision_is_blank(const revision *self, size_t drawable);

float *revision_copy_pose(const revision *self, const float *pose);

// Its check of that kind, if that differs from a golden with the same settings.
const check *revised_check(const revised_case *failed, finding_kind sees);

#endif
