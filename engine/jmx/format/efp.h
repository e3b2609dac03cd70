// .efp, an effect: a tree of nodes, each a kind of particle.
#ifndef JMX_FORMAT_EFP_H
#define JMX_FORMAT_EFP_H

#include "jmx/format/efp_command.h"

typedef struct scale_key {
    float time;
    vec3s scale;
} scale_key;

typedef struct efp_look {
    uint32_t cull, src_blend, dst_blend;
    uint32_t colour_arg1, colour_arg2, colour_op, alpha_arg1, alpha_arg2, alpha_op;
} efp_look;

typedef struct efp_node {
    const char *name;
    size_t parent; // PEG_NONE for the root
    size_t end;    // the first node that is not below this one
    uint32_t life;
    scale_key *scale_graph; // the first, if any
    size_t scale_key_count;
    efp_emitter emitter; // zeroed if it has none
    efp_action ageing, view, render;
    int32_t orbit_level, turn_level, velocity_level, move_level;
    bool spins, shape_spins;
    efp_look look;
    const char *mesh, *texture; // the first of each; may be empty
    efp_command *program;
    size_t command_count;
} efp_node;

typedef struct efp_file {
    int version;
    float scale;
    efp_node *nodes; // depth first
    size_t node_count;
    uint64_t look_digest, motion_digest;
} efp_file;

void efp_parse(jmx_parser *parser, efp_file *file);

#endif
