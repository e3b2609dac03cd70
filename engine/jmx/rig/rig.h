// A loaded JMX model: the files of its resources with every reference between them resolved.
// All of it lives in the model's memory. Indices are into the rig's lists; PEG_NONE names nothing.
#ifndef JMX_RIG_RIG_H
#define JMX_RIG_RIG_H

#include "jmx/evaluate/skin.h"
#include "jmx/format/formats.h"
#include "model/model.h"

// Where a file was found.
typedef struct jmx_origin {
    const char *reference; // folded, so the same for a loose and a packed file
    const char *path;
    const file_slot *slot;   // among the model's files; NULL while they are only being listed
    const peg_error *damage; // why it could not be parsed, or NULL
} jmx_origin;

// A bone or, without one, the frame in which a resource lies. That hangs from its attach bone.
typedef struct jmx_joint {
    const bsk_bone *bone;
    size_t parent, part, object;
} jmx_joint;

typedef struct jmx_material {
    const bmt_material *data;
    size_t texture, object;
} jmx_material;

typedef struct jmx_skin {
    uint32_t id;
    jmx_origin origin;
    jmx_material *materials;
    size_t material_count;
    size_t *mesh_materials; // for each mesh of the part, an index into `materials`
} jmx_skin;

typedef struct jmx_clip {
    const ban_file *file; // NULL if it is missing or damaged
    jmx_origin origin;
    size_t object;
    size_t *track_objects; // per track; NULL where an earlier clip of the part has the same file
} jmx_clip;

// Mesh i is drawable i.
typedef struct jmx_mesh {
    const bms_file *file;
    jmx_origin origin;
    const bsr_reference *entry;
    size_t part, object, first_vertex;
    skin_weight *weights; // `weight_count` per vertex; NULL if no joint moves the mesh
    size_t weight_count;
    bool is_replaced; // by an item, so it is not drawn
} jmx_mesh;

typedef struct jmx_mod {
    const mod_data *data;
    const bsr_set *set;
    size_t part, object;
    size_t control;        // the switch of a named set
    size_t texture;        // the second texture, or the sphere map
    size_t *bump_textures; // by material
    draw_solid states;     // of a Mtrl: its render states and first stage, made valid
    uint8_t env_operation; // of an EnvMap: its operand, made valid
} jmx_mod;

// How a node of an effect is drawn.
typedef struct effect_style {
    bool drawn;
    size_t texture;
    const bms_file *mesh;
    float radius; // of a particle of scale 1
    draw_solid states;
} effect_style;

// Effect i is the drawable after the meshes and the effects before it.
typedef struct jmx_effect {
    const efp_file *file;
    jmx_origin origin;
    effect_style *styles; // per node
    size_t object;
} jmx_effect;

// An entry of a Particle mod that can play.
typedef struct effect_source {
    const particle_entry *entry;
    size_t mod, effect, joint;
} effect_source;

// One resource. A compound or a dressed character has several, and every other model one.
typedef struct jmx_part {
    const bsr_file *file;
    jmx_origin origin;
    size_t object;
    bool is_worn;          // by the first part
    const char *id_prefix; // of the objects in it
    const bms_file *collision_mesh;
    const bsk_file *skeleton;
    jmx_origin skeleton_origin;
    size_t frame;         // its joint without a bone; its bones follow
    size_t *bone_joints;  // per bone of the skeleton
    size_t skeleton_part; // whose bones move it: its own, or for clothes the wearer's
    jmx_skin *skins;      // per material set of the file
    jmx_clip *clips;      // per clip of the file
    size_t first_mesh, mesh_count, first_mod, mod_count;
} jmx_part;

typedef struct glow_style {
    size_t texture;
    uint8_t operations[2];
} glow_style;

typedef struct jmx_glow {
    const glow_table *table;
    jmx_origin origin;
    glow_style *styles;  // per row
    const char *problem; // why there is no table
    peg_error_code problem_code;
} jmx_glow;

// What a peg_clip plays.
typedef struct jmx_action {
    size_t group_control; // PEG_NONE for the default group
    uint32_t action;
} jmx_action;

// A lone effect or mesh is held by a resource that pegbar makes up, which is no object.
typedef enum rig_kind { RIG_RESOURCE, RIG_COMPOUND, RIG_EFFECT, RIG_MESH } rig_kind;

typedef struct jmx_rig {
    rig_kind kind;
    const cpd_file *compound;
    jmx_origin origin;
    jmx_part compound_collision; // only its file and collision mesh
    jmx_part *parts;
    jmx_joint *joints; // parents come first
    jmx_mesh *meshes;
    jmx_mod *mods;
    jmx_effect *effects;
    effect_source *sources;
    size_t part_count, joint_count, mesh_count, mod_count, effect_count, source_count;
    jmx_glow glow;
    size_t group_count;   // of the first resource, each with a switch
    jmx_action *actions;  // per clip of the model
    uint32_t lifetime_ms; // of a lone effect
    bool dies_out;        // at the end of that
} jmx_rig;

static inline bool rig_is_lone_file(const jmx_rig *rig) {
    return rig->kind == RIG_EFFECT || rig->kind == RIG_MESH;
}

// Whether ids start with that of their resource.
static inline bool rig_has_many_parts(const jmx_rig *rig) {
    return rig->compound || rig->part_count > 1;
}

// The group switches follow these, and the state switches follow those.
enum {
    CONTROL_TIME,
    CONTROL_ACTION,
    CONTROL_SKIN,
    CONTROL_NIGHT,
    CONTROL_CLOTH,
    CONTROL_GLOW_TYPE,
    CONTROL_GLOW_LEVEL,
    CONTROL_YAW,
    CONTROL_PITCH,
    CONTROL_BIND,
    CONTROL_FIRST_GROUP,
};

#define DEFAULT_GROUP "default"

// `count` zeroed items for tables whose size the limits keep small. Like GLib, it ends the program
// if even that much memory is not to be had.
void *rig_table(peg_model *model, size_t count, size_t size) __attribute__((returns_nonnull));
#define RIG_TABLE(model, type, count) ((type *)rig_table(model, count, sizeof(type)))

// The joint of a part's bone, or PEG_NONE.
size_t rig_find_joint(const jmx_rig *rig, size_t part, const char *bone);

#endif
