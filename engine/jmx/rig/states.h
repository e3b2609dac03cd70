// Turning the Direct3D 9 render states of a file into valid ones.
#ifndef JMX_RIG_STATES_H
#define JMX_RIG_STATES_H

#include "base/warnings.h"
#include "draw/direct3d.h"
#include "jmx/format/efp.h"
#include "jmx/format/mod_data.h"

enum { COMPARE_GREATER = 5, COMPARE_AT_LEAST = 7, COMPARE_ALWAYS = 8 };

// Front faces are clockwise.
#define CULL_BACK CULL_COUNTERCLOCKWISE
#define CULL_FRONT CULL_CLOCKWISE

// Who hears of a number that is not valid, and which file is to blame.
typedef struct state_check {
    warning_list *warnings;
    const char *reference;
} state_check;

uint8_t states_operation(state_check check, uint32_t operation);

// These give solids with states and a first stage, but no geometry or texture.
draw_solid states_plain(void);
draw_solid states_of_mtrl(state_check check, const mtrl_mod *mtrl);
draw_solid states_of_look(state_check check, const efp_look *look);

#endif
