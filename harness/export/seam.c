#include "export/seam.h"

#include <math.h>

#define DISSOLVE_SECONDS 0.3

seam_frame seam_frame_at(const peg_model *model, const peg_poses *poses, double seconds_per_frame,
                         size_t frame) {
    size_t clock = peg_model_find_role(model, PEG_ROLE_TIME);
    size_t count = poses->count;
    size_t steps = MIN((size_t)lround(DISSOLVE_SECONDS / seconds_per_frame), count / 2);
    if (clock == PEG_NONE || frame + steps < count)
        return (seam_frame){0};
    double played = pose_at(poses, count - 1)[clock] - poses->values[clock];
    double length = round(played * (double)count / (double)(count - 1));
    float *pose = g_memdup2(pose_at(poses, frame), poses->width * sizeof(float));
    pose[clock] = (float)fmax(pose[clock] - length, 0);
    return (seam_frame){pose, (float)(frame + steps + 1 - count) / (float)(steps + 1)};
}

void seam_frame_clear(seam_frame *seam) {
    g_clear_pointer(&seam->pose, g_free);
}

void seam_dissolve(peg_image *image, const peg_image *other, float share) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint8_t *pixel = image->pixels + 4 * i;
        const uint8_t *added = other->pixels + 4 * i;
        float own = (float)pixel[3] * (1 - share);
        float theirs = (float)added[3] * share;
        for (size_t c = 0; c < 3 && own + theirs > 0; c++)
            pixel[c] = (uint8_t)lroundf(((float)pixel[c] * own + (float)added[c] * theirs) /
                                        (own + theirs));
        pixel[3] = (uint8_t)lroundf(own + theirs);
    }
}
