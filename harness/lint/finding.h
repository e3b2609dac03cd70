// What lint can find. docs/lint.md explains every id, and ids never change.
#ifndef LINT_FINDING_H
#define LINT_FINDING_H

#include "common/failure.h"

typedef enum finding_kind {
    FINDING_MODEL_UNREADABLE,
    FINDING_TEXTURE_UNREADABLE,
    FINDING_CLIP_UNREADABLE,
    FINDING_NOT_CHECKED,
    FINDING_NOT_FINITE,
    FINDING_NEVER_VISIBLE,
    FINDING_BLANK_FRAMES,
    FINDING_UNUSED_FILE,
    FINDING_BUDGET_VERTICES,
    FINDING_BUDGET_MASKS,
    FINDING_BUDGET_TEXTURE_MEMORY,
    FINDING_KINDS,
} finding_kind;

// By peg_severity.
extern const char *const severity_names[];

// Lint's own ids and the engine's, NULL-terminated. Free the array alone, with g_free.
const char **finding_ids(void);

// Each id stands once for a model, with the message of its first occurrence.
typedef struct lint_finding {
    char *id, *message, *fix;
    peg_severity severity;
    size_t count;
} lint_finding;

// Of lint_finding.
GArray *findings_new(void);

void finding_add(GArray *findings, finding_kind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
void finding_add_warning(GArray *findings, const peg_warning *warning);

#endif
