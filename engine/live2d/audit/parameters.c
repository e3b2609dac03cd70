// Parameters that have no effect, and the physics that drives them.
#include "live2d/audit/audit.h"

static const warning_kind DEAD_STANDARD = {
    "dead-standard-parameter", PEG_WARNING,
    "key it, or give the application the id of the parameter that does its work"};
static const warning_kind DEAD = {"dead-parameter", PEG_NOTE,
                                  "key it, or delete it in Cubism Editor"};
static const warning_kind DRIVES_DEAD = {
    "physics-dead-parameter", PEG_NOTE,
    "key the parameter, or send the output to the one that it is meant for"};

// Those that the SDK's own blinking, breathing, looking and lip sync drive, as face trackers do.
static bool is_driven_by_applications(const char *id) {
    static const char *const IDS[] = {
        "ParamAngleX",   "ParamAngleY",   "ParamAngleZ",   "ParamBodyAngleX", "ParamEyeLOpen",
        "ParamEyeROpen", "ParamEyeBallX", "ParamEyeBallY", "ParamMouthOpenY", "ParamBreath"};
    for (size_t i = 0; i < G_N_ELEMENTS(IDS); i++) {
        if (audit_is_standard_id(id, IDS[i]))
            return true;
    }
    return false;
}

static void mark_switches(const auditor *self) {
    const pose3 *alternatives = &self->puppet->alternatives;
    for (size_t g = 0; g < alternatives->group_count; g++) {
        for (size_t i = 0; i < alternatives->groups[g].member_count; i++) {
            size_t parameter = alternatives->groups[g].members[i].part.parameter;
            if (parameter < self->puppet->rig.parameter_count)
                self->has_effect[parameter] = true;
        }
    }
}

static void audit_physics(const auditor *self, const physics *world, bool *is_told) {
    for (size_t c = 0; c < world->chain_count; c++) {
        for (size_t i = 0; i < world->chains[c].input_count; i++)
            self->has_effect[world->chains[c].inputs[i].slot] = true;
    }
    for (size_t c = 0; c < world->chain_count; c++) {
        for (size_t i = 0; i < world->chains[c].output_count; i++) {
            size_t slot = world->chains[c].outputs[i].link.slot;
            if (self->has_effect[slot])
                continue;
            g_autofree char *name = audit_name_parameter(self, slot);
            warnings_add(self->warnings, &DRIVES_DEAD, "%s drives %s, which moves nothing",
                         world->chains[c].id, name);
            is_told[slot] = true;
        }
    }
}

void audit_parameters(auditor *self) {
    size_t count = self->puppet->rig.parameter_count;
    audit_mark_moving(self->model, self->has_effect);
    mark_switches(self);
    g_autofree bool *is_told = g_new0(bool, count + 1);
    g_auto(audited_script) read = {0};
    // Physics that cannot be read may take any parameter as its input.
    bool is_read = audit_read_script(self, &(peg_play_options){.frame_count = 1}, &read);
    if (is_read && read.plan.physics)
        audit_physics(self, read.plan.physics, is_told);
    for (size_t i = 0; i < count; i++) {
        self->has_effect[i] |= !is_read;
        bool is_standard = is_driven_by_applications(self->model->controls[i].id);
        if (self->has_effect[i] || (is_told[i] && !is_standard))
            continue;
        g_autofree char *name = audit_name_parameter(self, i);
        warnings_add(self->warnings, is_standard ? &DEAD_STANDARD : &DEAD,
                     "%s moves nothing and feeds no physics", name);
    }
}
