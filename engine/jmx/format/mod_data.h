// ModData: the twelve kinds of modifier that a resource's palette holds.
#ifndef JMX_FORMAT_MOD_DATA_H
#define JMX_FORMAT_MOD_DATA_H

#include "jmx/format/parser.h"

typedef enum mod_kind {
    MOD_MTRL,
    MOD_TEX_ANI,
    MOD_MULTI_TEX,
    MOD_MULTI_TEX_REV,
    MOD_PARTICLE,
    MOD_ENV_MAP,
    MOD_BUMP_ENV,
    MOD_SOUND,
    MOD_DY_VERTEX,
    MOD_DY_JOINT,
    MOD_DY_LATTICE,
    MOD_PROG_EQUIP_POW,
    MOD_KIND_COUNT,
} mod_kind;

enum { CHANNEL_AMBIENT = 1, CHANNEL_DIFFUSE = 2, CHANNEL_SPECULAR = 4 };
enum { PLAY_LOOP, PLAY_BACK_AND_FORTH, PLAY_ONCE };

typedef struct gradient_key {
    uint32_t ms;
    float colour[4];
} gradient_key;

typedef struct curve_key {
    uint32_t ms;
    float value;
} curve_key;

typedef struct mtrl_mod {
    uint32_t duration, channels, play_mode;
    gradient_key *gradient;
    curve_key *curve;
    size_t gradient_count, curve_count;
    uint32_t alpha_test, blend, no_depth_write, pulse;
    uint8_t src_blend, dst_blend;
    uint8_t colour_op, colour_arg1, colour_arg2, alpha_op, alpha_arg1, alpha_arg2;
    uint8_t alpha_ref, alpha_func, pulse_low, pulse_high;
    float pulse_rate;
    uint32_t two_sided;
} mtrl_mod;

enum { TEX_ANI_GRID, TEX_ANI_RATES };
// The meaning of a TexAni's header bytes, and the flags in the third.
enum { GRID_FIRST, GRID_LAST, GRID_PLAY };
enum { GRID_LOOPS = 1, GRID_RETURNS = 2 };

typedef struct tex_ani_mod {
    uint32_t stage, method, fps, rows, columns;
    float rates[16];
} tex_ani_mod;

typedef struct multi_tex_mod {
    uint32_t mode;
    const char *texture;
    uint32_t factor;
} multi_tex_mod;

enum { PARTICLE_NIGHT_ONLY = 1 };

typedef struct particle_entry {
    uint32_t placed;
    const char *effect, *bone;
    float offset[3];
    uint32_t start_ms;
    uint8_t glow_bias, night, unused, has_rotation;
    float rotation[3];
} particle_entry;

typedef struct particle_mod {
    particle_entry *entries;
    size_t entry_count;
} particle_mod;

// An EnvMap's header flags.
enum { ENV_METAL = 1, ENV_CUTS_OUT = 2 };

// EnvMap, and with the last three fields BumpEnv.
typedef struct env_mod {
    int32_t sphere;
    uint32_t unknown, combine, operand;
    float bump[6];
    const char **textures; // by material; NULL for an empty slot
    size_t texture_count;
} env_mod;

typedef struct sound_track {
    const char *path; // NULL for an empty slot
    uint32_t time_ms;
    const char *event;
} sound_track;

typedef struct sound_set {
    const char *name;
    sound_track *tracks;
    size_t track_count;
} sound_set;

typedef struct sound_mod {
    int32_t stored_set_count;
    uint32_t buffer_flags;
    int32_t unknown_before[2];
    float near_distance, far_distance;
    int32_t unknown_after[6];
    sound_set *sets;
    size_t set_count;
} sound_mod;

typedef struct mod_data {
    mod_kind kind;
    uint64_t digest;
    float lod_limit;
    uint32_t scope, phases;
    int32_t material;
    uint32_t exclusive, flags;
    uint8_t bytes[4];
    union {
        mtrl_mod mtrl;
        tex_ani_mod tex_ani;
        multi_tex_mod multi_tex;
        particle_mod particle;
        env_mod env;
        sound_mod sound;
    };
} mod_data;

enum { LEAST_MOD_BYTES = 32 };

// These describe a mod_data, but for the last two.
extern const jmx_field mod_header_fields[], mtrl_timing_fields[], mtrl_state_fields[],
    tex_ani_fields[], multi_tex_fields[], env_fields[], bump_fields[], sound_source_fields[],
    particle_entry_fields[], sound_track_fields[];

const char *mod_kind_name(mod_kind kind);

// False, with a warning, for an unknown tag: mods have no length, so nothing after it can be read.
bool mod_data_parse(jmx_parser *parser, mod_data *mod);

#endif
