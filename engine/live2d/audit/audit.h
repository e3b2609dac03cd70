// The checks of how a model's files are wired to its rig.
#ifndef LIVE2D_AUDIT_AUDIT_H
#define LIVE2D_AUDIT_AUDIT_H

#include "live2d/animation/script.h"
#include "live2d/puppet.h"

typedef struct auditor {
    const peg_model *model;
    const live2d_model *puppet;
    warning_list *warnings;
    bool *has_effect; // by parameter: it moves something, switches a part or feeds the physics
    char *vtube_idle; // the name of the file that VTube Studio loops, folded; or NULL
} auditor;

// PEG_NONE unless the id is a parameter's.
size_t audit_find_parameter(const auditor *self, const char *id);

// Its id, with its display name if that says more.
char *audit_name_parameter(const auditor *self, size_t parameter);

// Whether `id` is that standard one, in either spelling: ParamAngleX or PARAM_ANGLE_X.
bool audit_is_standard_id(const char *id, const char *standard);

// The files of a playback, read but not played.
typedef struct audited_script {
    animation_stage on;
    script plan;
} audited_script;

bool audit_read_script(const auditor *self, const peg_play_options *options, audited_script *read);
void audited_script_clear(audited_script *read);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(audited_script, audited_script_clear)

// Sets moves[p] for each parameter that can change a mesh that is drawn, hit or glued.
void audit_mark_moving(const peg_model *model, bool *moves);

// Adds the paths of the .vtube.json files beside a model that has one of its own name.
void audit_list_vtube_files(const char *model_path, GPtrArray *paths);

// In this order. The first fills `has_effect`, and the third `vtube_idle`.
void audit_parameters(auditor *self);
void audit_ids(const auditor *self);
void audit_vtube(auditor *self);
void audit_loops(const auditor *self);

#endif
