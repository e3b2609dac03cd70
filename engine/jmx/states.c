#include "jmx/states.h"

enum {
    BLEND_ZERO = 1,
    BLEND_ONE = 2,
    BLEND_ALPHA = 5,
    BLEND_INVERSE_ALPHA = 6,
    BLEND_ALPHA_PAIR = 12,
    BLEND_INVERSE_ALPHA_PAIR = 13,
    BLEND_CONSTANT = 14,
    BLEND_INVERSE_CONSTANT = 15,
};
enum { OP_PREMULTIPLY = 17, OP_LAST = 21, LOOK_NO_CULLING = 1 };

static const warning_kind unknown_state = {"unknown-render-state", PEG_WARNING,
                                           "choose a value that Direct3D 9 defines"};

static uint8_t replace(state_check check, const char *what, uint32_t found, uint8_t instead) {
    warnings_add(check.warnings, &unknown_state, "%s: unknown %s %u is taken for %u",
                 check.reference, what, found, instead);
    return instead;
}

uint8_t states_operation(state_check check, uint32_t operation) {
    if (operation < 1 || operation > OP_LAST || operation == OP_PREMULTIPLY)
        return replace(check, "texture operation", operation, OP_MULTIPLY);
    return (uint8_t)operation;
}

static uint8_t valid_argument(state_check check, uint32_t argument) {
    if ((argument & ~(uint32_t)(ARG_INVERTED | ARG_ALPHA)) > ARG_FACTOR)
        return replace(check, "texture argument", argument, ARG_TEXTURE);
    return (uint8_t)argument;
}

static draw_operation valid_operation(state_check check, uint32_t operation, uint32_t first,
                                      uint32_t second) {
    draw_operation valid = {.operation = states_operation(check, operation)};
    valid.first = valid_argument(check, first);
    valid.second = valid_argument(check, second);
    return valid;
}

static uint8_t valid_factor(state_check check, uint32_t factor, uint8_t instead) {
    switch (factor) {
    case BLEND_ALPHA_PAIR:
        return BLEND_ALPHA;
    case BLEND_INVERSE_ALPHA_PAIR:
        return BLEND_INVERSE_ALPHA;
    case BLEND_CONSTANT: // which is white
        return BLEND_ONE;
    case BLEND_INVERSE_CONSTANT:
        return BLEND_ZERO;
    default:
        return factor >= BLEND_ZERO && factor < BLEND_ALPHA_PAIR
                   ? (uint8_t)factor
                   : replace(check, "blend factor", factor, instead);
    }
}

static void set_blending(state_check check, uint32_t source, uint32_t destination,
                         draw_solid *solid) {
    if (source == BLEND_ALPHA_PAIR || source == BLEND_INVERSE_ALPHA_PAIR)
        destination = source == BLEND_ALPHA_PAIR ? BLEND_INVERSE_ALPHA : BLEND_ALPHA;
    solid->blends = true;
    solid->source_factor = valid_factor(check, source, BLEND_ALPHA);
    solid->destination_factor = valid_factor(check, destination, BLEND_INVERSE_ALPHA);
}

draw_solid states_plain(void) {
    return (draw_solid){.cull = CULL_BACK,
                        .stages = {{.colour = {OP_MULTIPLY_TWICE, ARG_TEXTURE, ARG_LIT},
                                    .alpha = {OP_FIRST, ARG_TEXTURE, ARG_LIT}}},
                        .stage_count = 1,
                        .factor = {1, 1, 1, 1},
                        .alpha_comparison = COMPARE_ALWAYS,
                        .source_factor = BLEND_ONE,
                        .destination_factor = BLEND_ZERO,
                        .writes_depth = true};
}

draw_solid states_of_mtrl(state_check check, const mtrl_mod *mtrl) {
    draw_solid solid = states_plain();
    solid.cull = mtrl->two_sided ? CULL_NONE : CULL_BACK;
    solid.writes_depth = !mtrl->no_depth_write;
    if (mtrl->alpha_test) {
        bool valid = mtrl->alpha_func >= 1 && mtrl->alpha_func <= COMPARE_ALWAYS;
        solid.alpha_comparison =
            valid ? mtrl->alpha_func
                  : replace(check, "comparison", mtrl->alpha_func, COMPARE_ALWAYS);
        solid.alpha_reference = mtrl->alpha_ref;
    }
    if (mtrl->blend) {
        set_blending(check, mtrl->src_blend, mtrl->dst_blend, &solid);
        solid.stages[0].colour =
            valid_operation(check, mtrl->colour_op, mtrl->colour_arg1, mtrl->colour_arg2);
        solid.stages[0].alpha =
            valid_operation(check, mtrl->alpha_op, mtrl->alpha_arg1, mtrl->alpha_arg2);
    }
    return solid;
}

draw_solid states_of_look(state_check check, const efp_look *look) {
    draw_solid solid = states_plain();
    solid.cull = look->cull == LOOK_NO_CULLING ? CULL_NONE : CULL_BACK;
    solid.writes_depth = false;
    set_blending(check, look->src_blend, look->dst_blend, &solid);
    solid.stages[0].colour =
        valid_operation(check, look->colour_op, look->colour_arg1, look->colour_arg2);
    solid.stages[0].alpha =
        valid_operation(check, look->alpha_op, look->alpha_arg1, look->alpha_arg2);
    return solid;
}
