// What lint can find. docs/lint.md explains every id, and ids never change.
#ifndef LINT_FINDING_H
#define LINT_FINDING_H

#include "manifest/lint_rules.h"

typedef enum finding_kind {
    FINDING_MODEL_UNREADABLE,
    FINDING_TEXTURE_UNREADABLE,
    FINDING_CLIP_UNREADABLE,
    FINDING_NOT_CHECKED,
    FINDING_NOT_FINITE,
    FINDING_NEVER_VISIBLE,
    FINDING_BLANK_FRAMES,
    FINDING_CROPPED,
    FINDING_LOOSE_GLUE,
    FINDING_IDLE_SWEEP,
    FINDING_SPARSE_ATLAS,
    FINDING_UNUSED_FILE,
    FINDING_BUDGET_VERTICES,
    FINDING_BUDGET_MASKS,
    FINDING_BUDGET_TEXTURE_MEMORY,
    FINDING_KINDS,
} finding_kind;

// Lint's own ids and the engine's, NULL-terminated. Free the array alone, with g_free.
const char **finding_ids(void);

// Each id stands once for a model.
typedef struct lint_finding {
    char *id, *fix;
    peg_severity severity;
    GPtrArray *messages; // one for each occurrence; never empty
    size_t unlisted;     // further occurrences, past the engine's limit on messages
} lint_finding;

static inline size_t finding_count(const lint_finding *finding) {
    return finding->messages->len + finding->unlisted;
}

// Of lint_finding.
GArray *findings_new(void);

void finding_add(GArray *findings, finding_kind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
lint_finding *finding_add_occurrence(GArray *findings, const peg_warning *kind,
                                     const char *message);

#endif
