// JMX files that hold many of something, and as little else as they can. All lie in one game root.
#ifndef SUPPORT_JMX_OUTLINE_H
#define SUPPORT_JMX_OUTLINE_H

#include "support/jmx_writer.h"

typedef enum outline_mod {
    OUTLINE_CLOTH,
    OUTLINE_PARTICLE,
    OUTLINE_BUMP,
    OUTLINE_SOUND,
} outline_mod;

// Data/a.bsr. It names a.bms, a.ban, and a.bsk; and from 0.bmt and 0.efp on, a file for
// each skin and each effect.
typedef struct resource_outline {
    uint32_t meshes, skins, clips, groups;
    uint32_t actions; // in each group; all play the first clip
    bool has_skeleton;
    uint32_t states; // named sets; without any there is one ambient set
    uint32_t mods;   // in each set
    outline_mod mod;
    uint32_t entries; // effects, textures or sounds in each mod
} resource_outline;

// Particles/0.efp: `depth` nodes in a chain, the last of which has `leaves` children.
typedef struct effect_outline {
    uint32_t depth, leaves;
    uint32_t files;     // how many are written alike; at least one
    uint32_t particles; // that the first node emits at once, and keeps
    bool draws_mesh;    // Particles/a.bms for each
    float key_step;     // in frames, of a command that lasts as long as an effect can; 0 for none
} effect_outline;

void outline_resource(const char *root, resource_outline outline);
void outline_effect(const char *root, effect_outline outline);

// Data/a.cpd, which names a.bsr so many times.
void outline_compound(const char *root, uint32_t resources);

// With `links`, it is cloth.
void outline_mesh(const char *path, uint32_t vertices, uint32_t triangles, uint32_t links);

// Each material has a texture of its own, which is written too.
void outline_materials(const char *root, uint32_t skin, uint32_t materials);
void outline_skeleton(const char *root, uint32_t bones);

// It loops, and has a key at each end.
void outline_clip(const char *root, uint32_t duration_ms, uint32_t tracks);

#endif
