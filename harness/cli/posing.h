// The options with which `render` and `dump` pose one model.
#ifndef CLI_POSING_H
#define CLI_POSING_H

#include "cli/option.h"
#include "plan/cases.h"

enum { POSING_FPS = 30, MAX_FAMILY_OPTIONS = 32 };

// What the command line gave for one of the families' options.
typedef struct given_pose_option {
    const char *text;
    char **texts;
    bool flag;
} given_pose_option;

typedef struct posing_options {
    char **set, **expressions;
    const char *poses, *motion;
    double fps;
    int frames, seed;
    bool loop, idle;
    bool no_physics, settle;
    given_pose_option of_families[MAX_FAMILY_OPTIONS]; // as families_pose_option counts them
} posing_options;

const option *posing_table(void);

// What the options ask for, short of playing anything.
case_spec *posing_spec(const posing_options *options, peg_error *error);

// Refuses an --fps that sets neither how a model is played nor how fast a movie runs.
bool posing_check_fps(const posing_options *options, const case_spec *spec, bool is_movie,
                      peg_error *error);

// With `every_part`, a still pose starts from the rig's own part opacities, as Cubism Core's does,
// and not from pose3.json's.
bool posing_frames(const posing_options *options, const case_spec *spec, const peg_model *model,
                   bool every_part, case_frames *frames, peg_error *error);

#endif
