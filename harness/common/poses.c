#include "common/poses.h"

#include "common/digest.h"

bool poses_copy(const peg_model *model, const float *values, size_t count, peg_poses *poses,
                peg_error *error) {
    if (!peg_model_create_poses(model, count, NULL, poses, error))
        return false;
    if (count > 0)
        memcpy(poses->values, values, count * poses->width * sizeof(float));
    return true;
}

void poses_randomise(const peg_model *model, uint64_t seed, peg_poses *poses) {
    for (size_t i = 0; i < poses->width; i++) {
        const peg_control *control = peg_model_control(model, i);
        if (control->kind != PEG_CONTROL_PARAMETER)
            continue;
        uint64_t stream = hash_text(seed, control->id);
        double range = (double)control->maximum - control->minimum;
        for (size_t row = 0; row < poses->count; row++) {
            double fraction = (double)(hash_number(stream, row) >> 11) * 0x1p-53;
            pose_at(poses, row)[i] = (float)(control->minimum + fraction * range);
        }
    }
}

uint64_t poses_digest(const peg_model *model, const peg_poses *poses) {
    uint64_t digest = hash_bytes(0, poses->values, poses->count * poses->width * sizeof(float));
    for (size_t i = 0; i < poses->width; i++)
        digest = hash_text(digest, peg_model_control(model, i)->id);
    return digest;
}

// Key poses show every part at once, which is no part of what they are about.
static bool hides_a_part(const peg_model *model, const float *pose) {
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++) {
        if (control->kind == PEG_CONTROL_PART && pose[i] < control->rig_default)
            return true;
    }
    return false;
}

size_t pose_complexity(const peg_model *model, const float *pose) {
    bool with_parts = hides_a_part(model, pose);
    size_t count = 0;
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++) {
        count += pose[i] != control->rest && (control->kind != PEG_CONTROL_PART || with_parts);
    }
    return count;
}
