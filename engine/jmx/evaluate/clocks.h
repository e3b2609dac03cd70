// The values that material mods and the glow animate, in closed form. Times are in ms.
#ifndef JMX_EVALUATE_CLOCKS_H
#define JMX_EVALUATE_CLOCKS_H

#include "jmx/rig/rig.h"

typedef struct material_terms {
    vec3s ambient, diffuse;
    vec4s factor;
} material_terms;

// u' = a·u + c·v + e and v' = b·u + d·v + f
typedef struct uv_matrix {
    float a, b, c, d, e, f;
} uv_matrix;

#define UV_IDENTITY ((uv_matrix){.a = 1, .d = 1})

// Either of `material` and `mtrl` may be NULL.
material_terms clock_material(const jmx_material *material, const jmx_mod *mtrl, uint32_t time);

uv_matrix clock_tex_ani(const mod_data *mod, uint32_t time);

// How long a frame of a TexAni's grid lasts; 0 if it does not move by frames.
uint32_t clock_grid_period(const tex_ani_mod *ani);

vec3s clock_glow_colour(const glow_row *row, uint32_t time);
uv_matrix clock_glow_scroll(const glow_row *row, uint32_t time);

#endif
