// Looking for what is wired wrong in a model that loads: parameters that move nothing, and files
// that name what is not there. Any number of threads may audit one model at once.
#ifndef PEGBAR_AUDIT_H
#define PEGBAR_AUDIT_H

#include <pegbar/model.h>

typedef struct peg_audit peg_audit;

// It repeats none of the model's or a trace's warnings, and passes over clips that cannot be
// played.
PEG_API peg_audit *peg_model_audit(const peg_model *model);
PEG_API void peg_audit_free(peg_audit *audit);

PEG_API const peg_warning *peg_audit_warning(const peg_audit *audit, size_t index);
PEG_API const peg_occurrence *peg_audit_occurrence(const peg_audit *audit, size_t index);

#endif
