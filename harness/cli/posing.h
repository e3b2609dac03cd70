// The options with which `render` and `dump` pose one model.
#ifndef CLI_POSING_H
#define CLI_POSING_H

#include "cli/command.h"
#include "plan/cases.h"

enum { POSING_FPS = 30 };

// What the command line gave for one of the families' options.
typedef struct given_pose_option {
    const peg_pose_option *option;
    char *name, *help; // as the command line has them
    char *text, **texts;
    gboolean flag;
} given_pose_option;

typedef struct posing_options {
    char **set;
    char *poses, *expression, *motion;
    double fps;
    int frames;
    gboolean no_physics;
    GPtrArray *of_families; // given_pose_option
} posing_options;

// These options' entries after the command's own. Free the array with g_free.
GOptionEntry *posing_entries(posing_options *options, const GOptionEntry *own);
void posing_options_clear(posing_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(posing_options, posing_options_clear)

// What the options ask for, short of playing anything.
case_spec *posing_spec(const posing_options *options, peg_error *error);

// With `every_part`, a still pose starts from the rig's own part opacities, as Cubism Core's does,
// and not from pose3.json's.
bool posing_frames(const posing_options *options, const case_spec *spec, const peg_model *model,
                   bool every_part, case_frames *frames, peg_error *error);

#endif
