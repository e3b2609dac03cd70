// Sound mods as a trace's events: "EVENT PATH", or the path alone for a track without an event.
#include "jmx/play/play.h"
#include "util/error.h"

enum { MAX_SOUNDS = 100000 };

typedef struct firing {
    uint32_t time;
    const sound_track *track;
} firing;

static const sound_set *choose_set(const sound_mod *sound) {
    for (size_t i = 0; i < sound->set_count; i++) {
        if (g_str_equal(sound->sets[i].name, "default"))
            return &sound->sets[i];
    }
    return sound->set_count > 0 ? sound->sets : NULL;
}

static void add_firings(GArray *firings, const selection *chosen, const jmx_mod *mod,
                        uint64_t end_ms) {
    const sound_set *set = choose_set(&mod->data->sound);
    for (size_t i = 0; set && i < set->track_count; i++) {
        const sound_track *track = &set->tracks[i];
        for (size_t nth = 0; track->path && firings->len <= MAX_SOUNDS; nth++) {
            uint64_t time = selection_trigger(chosen, mod, track->time_ms, nth);
            if (time >= end_ms)
                break;
            firing fired = {(uint32_t)time, track};
            g_array_append_val(firings, fired);
        }
    }
}

static int compare_firings(const void *first, const void *second) {
    uint32_t a = ((const firing *)first)->time, b = ((const firing *)second)->time;
    return (a > b) - (a < b);
}

bool trace_add_sounds(trace_builder *trace, const selection *chosen, uint64_t end_ms,
                      peg_error *error) {
    const jmx_rig *rig = chosen->rig;
    g_autoptr(GArray) firings = g_array_new(FALSE, FALSE, sizeof(firing));
    for (size_t i = 0; i < rig->mod_count; i++) {
        if (chosen->active[i] && rig->mods[i].data->kind == MOD_SOUND)
            add_firings(firings, chosen, &rig->mods[i], end_ms);
    }
    if (firings->len > MAX_SOUNDS)
        return FAIL(error, PEG_ERROR_LIMIT, "%s: is over the limit of %d sounds in a trace",
                    rig->origin.path, MAX_SOUNDS);
    g_array_sort(firings, compare_firings); // stable, so the file's order breaks ties
    size_t frame = 0;
    for (guint i = 0; i < firings->len; i++) {
        const firing *fired = &g_array_index(firings, firing, i);
        if (fired->time < trace_time(trace, chosen, 0))
            continue;
        while (frame + 1 < trace->trace.frame_count &&
               trace_time(trace, chosen, frame + 1) <= fired->time)
            frame++;
        const char *event = fired->track->event;
        g_autofree char *value = g_strconcat(event, *event ? " " : "", fired->track->path, NULL);
        trace_add_event(trace, frame, (float)fired->time / 1000, value);
    }
    return true;
}
