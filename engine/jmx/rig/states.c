#include "jmx/rig/states.h"

// Numbers that files may hold, but a solid may not.
enum {
    FACTOR_ALPHA_PAIR = 12,
    FACTOR_INVERSE_ALPHA_PAIR = 13,
    FACTOR_CONSTANT = 14,
    FACTOR_INVERSE_CONSTANT = 15,
};
enum { OPERATE_PREMULTIPLY = 17, OPERATE_LAST = 21, LOOK_NO_CULLING = 1 };

static const warning_kind unknown_state = {"unknown-render-state", PEG_WARNING,
                                           "choose a value that Direct3D 9 defines"};

static uint8_t replace(state_check check, const char *what, uint32_t found, uint8_t instead) {
    warnings_add(check.warnings, &unknown_state, "%s: unknown %s %u is taken for %u",
                 check.reference, what, found, instead);
    return instead;
}

uint8_t states_operation(state_check check, uint32_t operation) {
    if (operation < 1 || operation > OPERATE_LAST || operation == OPERATE_PREMULTIPLY)
        return replace(check, "texture operation", operation, OPERATE_MODULATE);
    return (uint8_t)operation;
}

static uint8_t valid_argument(state_check check, uint32_t argument) {
    if ((argument & ~(uint32_t)(STAGE_COMPLEMENT | STAGE_ALPHA_ONLY)) > STAGE_FACTOR)
        return replace(check, "texture argument", argument, STAGE_TEXTURE);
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
    case FACTOR_ALPHA_PAIR:
        return FACTOR_SOURCE_ALPHA;
    case FACTOR_INVERSE_ALPHA_PAIR:
        return FACTOR_INVERSE_SOURCE_ALPHA;
    case FACTOR_CONSTANT: // which is white
        return FACTOR_ONE;
    case FACTOR_INVERSE_CONSTANT:
        return FACTOR_ZERO;
    default:
        return factor >= FACTOR_ZERO && factor < FACTOR_ALPHA_PAIR
                   ? (uint8_t)factor
                   : replace(check, "blend factor", factor, instead);
    }
}

static void set_blending(state_check check, uint32_t source, uint32_t destination,
                         draw_solid *solid) {
    if (source == FACTOR_ALPHA_PAIR || source == FACTOR_INVERSE_ALPHA_PAIR)
        destination =
            source == FACTOR_ALPHA_PAIR ? FACTOR_INVERSE_SOURCE_ALPHA : FACTOR_SOURCE_ALPHA;
    solid->blends = true;
    solid->source_factor = valid_factor(check, source, FACTOR_SOURCE_ALPHA);
    solid->destination_factor = valid_factor(check, destination, FACTOR_INVERSE_SOURCE_ALPHA);
}

draw_solid states_plain(void) {
    return (draw_solid){.cull = CULL_BACK,
                        .stages = {{.colour = {OPERATE_MODULATE_2X, STAGE_TEXTURE, STAGE_VERTEX},
                                    .alpha = {OPERATE_FIRST, STAGE_TEXTURE, STAGE_VERTEX}}},
                        .stage_count = 1,
                        .factor = {1, 1, 1, 1},
                        .alpha_comparison = COMPARE_ALWAYS,
                        .source_factor = FACTOR_ONE,
                        .destination_factor = FACTOR_ZERO,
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
