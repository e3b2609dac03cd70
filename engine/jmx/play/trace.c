// What each piece of a playback asks about its trace.
#include "jmx/play/play.h"

uint32_t trace_time(const trace_builder *trace, const selection *chosen, size_t frame) {
    return (uint32_t)trace->poses.values[frame * chosen->model->info.control_count + CONTROL_TIME];
}

bool trace_follows_mod(const selection *chosen, size_t mod) {
    const clip_choice *first = &chosen->clips[0];
    return chosen->active[mod] || (chosen->rig->mods[mod].control != PEG_NONE &&
                                   first->action == 0 && g_str_equal(first->group, DEFAULT_GROUP));
}
