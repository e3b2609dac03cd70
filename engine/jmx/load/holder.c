#include "jmx/load/holder.h"

static const bsr_file mesh_holder = {
    .name = "", .meshes = &(bsr_reference){.path = ""}, .mesh_count = 1};

static mod_data effect_mod = {
    .kind = MOD_PARTICLE,
    .material = -1,
    .particle = {&(particle_entry){.placed = 1, .effect = "", .bone = ""}, 1}};

static const bsr_file effect_holder = {.name = "",
                                       .sets[SYSTEM_SETS] =
                                           &(bsr_set){SET_AMBIENT, -1, "ambient", &effect_mod, 1},
                                       .set_counts[SYSTEM_SETS] = 1};

const bsr_file *holder_of_lone_file(rig_kind kind) {
    return kind == RIG_MESH ? &mesh_holder : &effect_holder;
}
