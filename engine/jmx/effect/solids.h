// Drawing effects: a solid for each plate, mesh or strip.
#ifndef JMX_EFFECT_SOLIDS_H
#define JMX_EFFECT_SOLIDS_H

#include "jmx/draw/scene.h"
#include "jmx/effect/player.h"

// Draws the effects that are visible. `states` has one for each.
void effect_draw_all(const effect_player *player, const peg_state *states, jmx_scene *scene);

// Adds the strip through an emitter's particles. `style` has all but the geometry.
void effect_draw_strip(jmx_scene *scene, const emitter *source, efp_action render, float scale,
                       const draw_solid *style);

#endif
