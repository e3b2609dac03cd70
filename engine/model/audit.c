#include "model/model.h"

struct peg_audit {
    warning_list warnings;
};

peg_audit *peg_model_audit(const peg_model *model) {
    peg_audit *audit = g_new0(peg_audit, 1);
    if (model->family->audit)
        model->family->audit(model, &audit->warnings);
    return audit;
}

void peg_audit_free(peg_audit *audit) {
    if (audit)
        warnings_clear(&audit->warnings);
    g_free(audit);
}

const peg_warning *peg_audit_warning(const peg_audit *audit, size_t index) {
    return warnings_at(&audit->warnings, index);
}

const peg_occurrence *peg_audit_occurrence(const peg_audit *audit, size_t index) {
    return warnings_occurrence(&audit->warnings, index);
}
