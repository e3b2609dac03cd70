// Which keys lie within the targets.
#include "common/families.h"
#include "common/files.h"
#include "plan/plan.h"

// A character stands for its outfits too.
bool key_lies_in(const char *key, const char *scope) {
    return path_within(key, scope) || (g_str_has_prefix(key, scope) && key[strlen(scope)] == '+' &&
                                       model_path_can_wear(scope));
}

bool plan_covers(const run_plan *plan, const char *key) {
    for (guint i = 0; i < plan->scopes->len; i++) {
        if (key_lies_in(key, plan->scopes->pdata[i]))
            return true;
    }
    return false;
}
