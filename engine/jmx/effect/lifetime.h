// For how long an effect shows. No file says, so it is played once to find out.
#ifndef JMX_EFFECT_LIFETIME_H
#define JMX_EFFECT_LIFETIME_H

#include "jmx/rig/rig.h"

// In frames of JMX_STEP_MS.
typedef struct effect_lifetime {
    uint32_t first, last; // in which a particle is drawn
    uint32_t fullest;     // the first with the most
    bool shows_when_asked, is_endless;
} effect_lifetime;

// One that never ends is followed until its longest line of particles has had its life.
effect_lifetime effect_measure(const jmx_effect *effect, uint32_t asked_frame);

#endif
