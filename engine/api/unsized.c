// The functions behind the macros of the same names. Their callers pass no size, so they get the
// structs as version 1.0 laid them out.
#include <pegbar/pegbar.h>

#define SIZE_UP_TO(type, last) (offsetof(type, last) + sizeof(((type){0}).last))

#undef peg_loader_create
#undef peg_model_play
#undef peg_model_poses
#undef peg_model_read_poses

peg_loader *peg_loader_create(const peg_loader_options *options) {
    return peg_loader_create_sized(SIZE_UP_TO(peg_loader_options, simd), options);
}

peg_trace *peg_model_play(const peg_model *model, const peg_play_options *options,
                          peg_error *error) {
    return peg_model_play_sized(SIZE_UP_TO(peg_play_options, no_loop_fade_in), model, options,
                                error);
}

bool peg_model_poses(const peg_model *model, peg_pose_set set, peg_poses *poses, peg_error *error) {
    return peg_model_poses_sized(SIZE_UP_TO(peg_poses, count), model, set, poses, error);
}

bool peg_model_read_poses(const peg_model *model, const char *path, const float *base,
                          peg_poses *poses, peg_error *error) {
    return peg_model_read_poses_sized(SIZE_UP_TO(peg_poses, count), model, path, base, poses,
                                      error);
}
