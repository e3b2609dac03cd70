#include "plan/skip_reason.h"

#include "common/text.h"

char *skip_reason_text(const skip_reason *reason) {
    static const char *const nouns[] = {
        [SKIP_NO_PARAMETER] = "parameter",   [SKIP_NO_MOTION] = "motion",
        [SKIP_NO_EXPRESSION] = "expression", [SKIP_NO_PHYSICS] = "physics",
        [SKIP_NO_CLIPS] = "clips",           [SKIP_NO_ALTERNATIVES] = "alternatives",
        [SKIP_NO_LIFETIME] = "lifetime"};
    g_assert(reason->kind != SKIP_NONE);
    switch (reason->kind) {
    case SKIP_NO_CHECKS:
        return g_strdup("none of its checks applies");
    case SKIP_NO_CONTROL:
        return reason->nearest ? g_strdup_printf("the model has no \"%s\" (it has \"%s\")",
                                                 reason->id, reason->nearest)
                               : g_strdup_printf("the model has no \"%s\"", reason->id);
    case SKIP_NO_VALUE:
        return g_strdup_printf("the model has no \"%s\" %s", reason->id,
                               format_float(reason->value).text);
    default:
        return reason->id
                   ? g_strdup_printf("the model has no %s \"%s\"", nouns[reason->kind], reason->id)
                   : g_strdup_printf("the model has no %s", nouns[reason->kind]);
    }
}
