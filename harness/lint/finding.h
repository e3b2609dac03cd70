// What lint can find. docs/lint.md explains every id, and ids never change.
#ifndef LINT_FINDING_H
#define LINT_FINDING_H

#include "common/js.h"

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

// A model's findings are a JSON object, {id: {id, severity, message, count, fix}}. Each id stands
// once, with the message of its first occurrence.
void finding_add(json_object *found, finding_kind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void finding_add_warning(json_object *found, const peg_warning *warning);

peg_severity finding_severity(const json_object *finding);

#endif
