// Why a case does not apply to a model.
#ifndef PLAN_SKIP_REASON_H
#define PLAN_SKIP_REASON_H

typedef enum skip_kind {
    SKIP_NONE,
    SKIP_NO_CHECKS, // none of the case's checks applies
    // The model lacks what `id` names.
    SKIP_NO_CONTROL,
    SKIP_NO_VALUE, // it has the control, but not `value` among its choices
    SKIP_NO_PARAMETER,
    SKIP_NO_MOTION,
    SKIP_NO_EXPRESSION,
    // The model has none of the kind.
    SKIP_NO_PHYSICS,
    SKIP_NO_CLIPS,
    SKIP_NO_ALTERNATIVES,
    SKIP_NO_LIFETIME,
} skip_kind;

// Its texts belong to the case's spec and to the model.
typedef struct skip_reason {
    skip_kind kind;
    const char *id;      // or glob; NULL if the reason names nothing
    const char *nearest; // a control that `id` may be a misspelling of, or NULL
    float value;
} skip_reason;

// For any kind but SKIP_NONE.
char *skip_reason_text(const skip_reason *reason);

#endif
