// What profiling found. A figure that was not measured, or does not apply, is NaN.
#ifndef PROFILE_RESULTS_H
#define PROFILE_RESULTS_H

#include "common/text.h"
#include "profile/host.h"
#include "profile/trial.h"
#include "profile/workload.h"

// One engine on one workload at one thread count. Times are for one pose.
typedef struct timing {
    workload work;
    trial_engine engine;
    int threads;
    size_t poses;
    int width, height; // of a frame; otherwise 0
    double median_ns, min_ns, max_ns, cpu_ns, spread;
    double p99_ns;       // of single poses, on one thread
    double speedup;      // of ours, against one thread
    double times_slower; // of a peer, against ours
    double baseline_ns;
    bool noisy, slower;
} timing;

// CPU time on one thread with one instruction set.
typedef struct simd_timing {
    peg_simd simd;
    double random_ns, frame_ns;
} simd_timing;

// A place in a model's `texts`. 0 is no text.
typedef size_t text_place;

// Of a stage or an object, in a mean random pose.
typedef struct cost {
    text_place name, kind, id; // a stage has only the first
    double ns, points, keyforms;
    size_t index, parent, depth; // of an object; `parent` may be PEG_NONE
    double total_ns;             // with all that is below it
} cost;

// Counts for a mean frame.
typedef struct drawing_counts {
    double triangles, covered_pixels, fragments, mask_fragments, mask_sets, layers;
    double overdraw, mask_share;
} drawing_counts;

typedef struct model_figures {
    text_place key, error; // the first thing that failed
    bool is_loaded, is_drawn;
    bool skipped[WORKLOAD_COUNT];
    size_t vertices, drawables, rig_bytes, instance_bytes, texture_bytes;
    double load_ns, texture_ns;
    double curves_ns, physics_ns; // for a frame of playback
    drawing_counts drawing;
} model_figures;

// Its arrays hold no pointers, so that a child process can hand them over as bytes.
typedef struct model_profile {
    model_figures figures;
    GArray *timings;      // by workload: ours from one thread up, then the peer
    GArray *simd_timings; // slowest set first
    GArray *stages;       // of cost, in the order they run
    GArray *objects;      // of cost, costliest first
    GArray *texts;        // of char
} model_profile;

typedef struct library_profile {
    host_info machine;
    size_t repeats, peak_memory_bytes;
    GPtrArray *models;   // of model_profile
    GPtrArray *warnings; // of char *
} library_profile;

model_profile *model_profile_create(const char *key);
void model_profile_free(model_profile *profile);

// Both take NULL for no text. A text that has been read lasts until the next is added.
text_place model_profile_add_text(model_profile *profile, const char *text);
const char *model_profile_text(const model_profile *profile, text_place place);

GVariant *model_profile_pack(const model_profile *profile); // floating
model_profile *model_profile_unpack(GVariant *packed);

// Ours, on one thread or on the most that were timed; NULL if the workload was not.
const timing *model_profile_timing(const model_profile *profile, workload work, bool most_threads);

// How many copies of the model this machine can play in a sixtieth of a second, on `threads`.
typedef struct frame_budget {
    int threads;
    double deformed, drawn; // whole numbers
} frame_budget;
frame_budget model_profile_budget(const model_profile *profile);

// A measurement as the JSON and the CSV give it, under the same names.
typedef enum field_type {
    FIELD_ABSENT,
    FIELD_TEXT,
    FIELD_COUNT,
    FIELD_NUMBER,
    FIELD_FLAG
} field_type;

typedef struct timing_field {
    const char *name;
    field_type type;
    double number; // for all but a text; it need not be finite
    const char *text;
} timing_field;

typedef struct timing_fields {
    timing_field all[21];
    number_text size; // which a field points to
} timing_fields;
void timing_list_fields(const model_profile *profile, const timing *row, timing_fields *fields);

// Such as "512x512"; empty unless it drew.
number_text timing_size(const timing *row);

#endif
