#include "live2d/animation/stage.h"

void stage_init(animation_stage *on, const peg_model *model, trace_builder *trace) {
    *on = (animation_stage){.model = model,
                            .trace = trace,
                            .slot_count = model->info.control_count,
                            .virtual_slots = g_hash_table_new(g_str_hash, g_str_equal)};
    while (on->parameter_count < model->info.control_count &&
           model->controls[on->parameter_count].kind == PEG_CONTROL_PARAMETER)
        on->parameter_count++;
}

void stage_clear(animation_stage *on) {
    g_clear_pointer(&on->virtual_slots, g_hash_table_unref);
    arena_clear(&on->memory);
}

size_t stage_find_parameter(const animation_stage *on, const char *id) {
    size_t control = peg_model_find_control(on->model, id);
    return control < on->parameter_count ? control : PEG_NONE;
}

static size_t virtual_slot(animation_stage *on, const char *key) {
    void *slot = NULL;
    if (g_hash_table_lookup_extended(on->virtual_slots, key, NULL, &slot))
        return GPOINTER_TO_SIZE(slot);
    g_hash_table_insert(on->virtual_slots, (void *)arena_text(&on->memory, key),
                        GSIZE_TO_POINTER(on->slot_count));
    return on->slot_count++;
}

size_t stage_parameter_slot(animation_stage *on, const char *id) {
    size_t slot = stage_find_parameter(on, id);
    if (slot != PEG_NONE)
        return slot;
    g_autofree char *key = g_strconcat("parameter/", id, NULL);
    return virtual_slot(on, key);
}

size_t stage_part_slot(animation_stage *on, const char *id) {
    g_autofree char *key = g_strconcat("part/", id, NULL);
    size_t slot = peg_model_find_control(on->model, key);
    return slot != PEG_NONE && slot >= on->parameter_count ? slot : virtual_slot(on, key);
}

void stage_add_source(animation_stage *on, const char *kind, const char *id, const char *name,
                      const char *file, uint64_t digest) {
    GArray *sources = on->trace->sources;
    g_autofree char *text = peg_text_from_bytes(id);
    trace_add_source(on->trace, kind, text, file, digest);
    g_autofree char *name_text = name ? peg_text_from_bytes(name) : NULL;
    g_array_index(sources, peg_object, sources->len - 1).name =
        arena_text(&on->trace->memory, name_text);
}

const char *stage_slot_name(const animation_stage *on, size_t slot) {
    return stage_is_virtual(on, slot) ? NULL : on->model->controls[slot].name;
}
