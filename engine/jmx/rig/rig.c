#include "jmx/rig/rig.h"

void *rig_table(peg_model *model, size_t count, size_t size) {
    void *items = arena_alloc(&model->memory, count, size);
    if (!items)
        g_abort();
    return items;
}

size_t rig_find_joint(const jmx_rig *rig, size_t part, const char *bone) {
    const jmx_part *owner = &rig->parts[rig->parts[part].skeleton_part];
    size_t index = owner->skeleton ? bsk_find_bone(owner->skeleton, bone) : PEG_NONE;
    return index == PEG_NONE ? PEG_NONE : owner->bone_joints[index];
}
