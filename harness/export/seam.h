// Hiding the seam of a loop whose poses cannot repeat. With a clock, cloth and particles run on, so
// the last frames dissolve into those that lead up to the first.
#ifndef EXPORT_SEAM_H
#define EXPORT_SEAM_H

#include "common/poses.h"

typedef struct seam_frame {
    float *pose; // to dissolve into, or NULL
    float share; // of that in the picture
} seam_frame;

seam_frame seam_frame_at(const peg_model *model, const peg_poses *poses, double seconds_per_frame,
                         size_t frame);
void seam_frame_clear(seam_frame *seam);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(seam_frame, seam_frame_clear)

void seam_dissolve(peg_image *image, const peg_image *other, float share);

#endif
