#include "live2d/audit/audit.h"

void live2d_audit(const peg_model *model, warning_list *warnings) {
    const live2d_model *puppet = live2d_of(model);
    // Whether a bare rig's parameters feed physics cannot be known.
    if (!puppet->settings.path)
        return;
    g_autofree bool *has_effect = g_new0(bool, puppet->rig.parameter_count + 1);
    auditor self = {model, puppet, warnings, has_effect, NULL};
    audit_parameters(&self);
    audit_ids(&self);
    audit_vtube(&self);
    audit_loops(&self);
    g_free(self.vtube_idle);
}
