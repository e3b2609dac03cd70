// The commands of an .efp file, and when each is due.
#ifndef JMX_FORMAT_EFP_COMMAND_H
#define JMX_FORMAT_EFP_COMMAND_H

#include "jmx/format/parser.h"

// Effects and cloth advance in steps, and are followed for ten minutes at most.
enum { JMX_STEP_MS = 50, JMX_MAX_TIME_MS = 600000 };

// Commands that do the same with their value share an action.
typedef enum efp_action {
    EFP_NOTHING,
    EFP_SET_POSITION,
    EFP_SET_SPHERE_POSITION,
    EFP_SET_VELOCITY,
    EFP_FORCE,
    EFP_ATTRACT,
    EFP_SET_ROTATION,
    EFP_SET_SPIN,
    EFP_SET_SHAPE,
    EFP_SET_SHAPE_SPIN,
    EFP_SET_SCALE,
    EFP_SET_RANDOM_SCALE,
    EFP_SET_COLOUR,
    EFP_SET_UV_RECTANGLE,
    // The rest are a node's settings.
    EFP_EMIT,
    EFP_DIES,
    EFP_LOOPS,
    EFP_NEVER_DIES,
    EFP_VIEW_NONE,
    EFP_VIEW_BILLBOARD,
    EFP_VIEW_Y_BILLBOARD,
    EFP_VIEW_V_BILLBOARD,
    EFP_RENDER_PLATE,
    EFP_RENDER_MESH,
    EFP_RENDER_LINK_PIPE,
    EFP_RENDER_LINK_D_PIPE,
    EFP_RENDER_LINK_OBJ,
} efp_action;

typedef struct efp_emitter {
    uint32_t delay, duration, interval, max_live;
    float amount;
} efp_emitter;

typedef union efp_value {
    float number;
    vec3s vector; // of a cone: the least and greatest length, and the angle in radians
    vec4s four;   // a colour or a uv rectangle
    mat3s matrix;
    efp_emitter emitter;
} efp_value;

typedef struct efp_command {
    const char *name;
    efp_action action;
    bool is_cone;
    uint8_t space, timing;
    float start, step, end;
    efp_value *values; // one per key; the last serves for the rest
    size_t value_count;
    int32_t *ages; // at which each key is due, ascending
    size_t key_count;
} efp_command;

void efp_command_parse(jmx_parser *parser, efp_command *command);

// Lists the command's keys for particles that live `life` frames, taking them from `*keys_left`.
void efp_command_schedule(jmx_parser *parser, efp_command *command, uint32_t life,
                          size_t *keys_left);

static inline vec4s colour_from_argb(uint32_t argb) {
    return (vec4s){.raw = {(float)(argb >> 16 & 255) / 255, (float)(argb >> 8 & 255) / 255,
                           (float)(argb & 255) / 255, (float)(argb >> 24) / 255}};
}

#endif
