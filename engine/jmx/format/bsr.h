// .bsr, a resource: the parts of one model. And .cpd, a compound: a list of resources.
#ifndef JMX_FORMAT_BSR_H
#define JMX_FORMAT_BSR_H

#include "jmx/format/mod_data.h"

enum { BSR_PICKABLE_MESHES = 1, BSR_TWO_PASSES = 2 };
enum { BSR_CHARACTER = 0, BSR_ITEM = 5 };
enum { BSR_REPLACES = 1 }; // an attachment's method
enum { SET_NAMED, SET_ANIMATION, SET_AMBIENT };

// A material set with its id, or a mesh with its pickable word.
typedef struct bsr_reference {
    const char *path;
    uint32_t number;
} bsr_reference;

typedef struct bsr_event {
    uint32_t time_ms, kind;
    int32_t a, b;
} bsr_event;

typedef struct bsr_timeline {
    bool present;
    bsr_event *events;
    size_t event_count;
    float distance;
    float *curve; // x, y
    size_t point_count;
} bsr_timeline;

typedef struct bsr_clip {
    const char *path;
    bsr_timeline timeline; // in version 0107
} bsr_clip;

typedef struct bsr_action {
    uint32_t action;
    int32_t clip;
    bsr_timeline timeline; // after version 0107
} bsr_action;

typedef struct bsr_group {
    const char *name;
    bsr_action *actions;
    size_t action_count;
} bsr_group;

typedef struct bsr_mesh_group {
    const char *name;
    uint32_t *meshes;
    size_t mesh_count;
} bsr_mesh_group;

typedef struct bsr_set {
    uint32_t type;
    int32_t action;
    const char *name;
    mod_data *mods;
    size_t mod_count;
} bsr_set;

typedef struct bsr_slot {
    uint32_t slot, mesh;
} bsr_slot;

typedef struct bsr_attachment {
    bool present;
    int32_t kind, point;
    uint32_t method;
    bsr_slot *slots;
    size_t slot_count;
} bsr_attachment;

typedef struct bsr_collision {
    const char *mesh;
    float boxes[12];
    size_t box_count;
    uint32_t has_matrix;
    float matrix[16];
} bsr_collision;

enum { SYSTEM_SETS, ANIMATION_SETS, SET_LIST_COUNT };

typedef struct bsr_file {
    int version;
    uint32_t flags;
    uint16_t type, category;
    const char *name;
    bsr_collision collision;
    bsr_reference *material_sets, *meshes;
    size_t material_set_count, mesh_count;
    bsr_clip *clips;
    size_t clip_count;
    const char *skeleton, *attach_bone; // NULL without a skeleton
    bsr_mesh_group *mesh_groups;
    size_t mesh_group_count;
    bsr_group *groups;
    size_t group_count;
    bsr_set *sets[SET_LIST_COUNT];
    size_t set_counts[SET_LIST_COUNT];
    bsr_attachment attachment;
} bsr_file;

enum { CPD_CHARACTER = 0 };

typedef struct cpd_file {
    uint16_t type, category;
    const char *name, *collision;
    const char **resources;
    size_t resource_count;
} cpd_file;

void bsr_parse(jmx_parser *parser, bsr_file *file);
void cpd_parse(jmx_parser *parser, cpd_file *file);

#endif
