#include "check/findings.h"

#include <math.h>

void findings_init(findings *found, size_t drawable_count) {
    *found = (findings){.drawable_count = drawable_count, .causes = cause_list_new()};
    g_mutex_init(&found->lock);
}

void findings_clear(findings *found) {
    g_mutex_clear(&found->lock);
    g_free(found->frame_amounts);
    g_free(found->drawables);
    id_table_clear(&found->divergences);
    g_ptr_array_unref(found->causes);
}

static GMutexLocker *begin_failure(findings *found) {
    GMutexLocker *held = g_mutex_locker_new(&found->lock);
    if (!found->differs) {
        found->differs = true;
        found->frame_amounts = g_new0(float, found->frame_count + 1);
        found->drawables = g_new0(drawable_findings, found->drawable_count + 1);
    }
    return held;
}

void findings_fail(findings *found) {
    g_mutex_locker_free(begin_failure(found));
}

void findings_fail_frame(findings *found, size_t frame, float amount) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = begin_failure(found);
    g_assert(frame < found->frame_count);
    found->frame_amounts[frame] = MAX(found->frame_amounts[frame], amount);
}

void findings_touch(findings *found, size_t drawable) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = begin_failure(found);
    found->drawables[drawable].touched = true;
}

void evidence_keep_larger(evidence *kept, evidence seen) {
    if (seen.amount > kept->amount || (seen.amount == kept->amount && seen.frame < kept->frame))
        *kept = seen;
}

void findings_add_change(findings *found, size_t drawable, change_type type, evidence seen,
                         bool visible) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = begin_failure(found);
    drawable_findings *own = &found->drawables[drawable];
    own->touched = true;
    if (visible)
        own->visible_amount[type] = MAX(own->visible_amount[type], seen.amount);
    found->frame_amounts[seen.frame] = MAX(found->frame_amounts[seen.frame], seen.amount);
}

divergence *findings_diverge(findings *found, const char *channel, float seconds, float amount) {
    findings_fail(found);
    divergence *own = id_table_find(&found->divergences, channel);
    if (!own) {
        own = id_table_obtain(&found->divergences, channel, sizeof *own);
        own->seconds = seconds;
    }
    if (isfinite(amount))
        own->amount = MAX(own->amount, amount);
    return own;
}
