// Choosing a trace's frames. Mods have keys of their own, and their clocks run past the clip's
// end, so each adds the times at which its fields tell.
#include "jmx/evaluate/clocks.h"
#include "jmx/evaluate/skeleton.h"
#include "jmx/play/play.h"

// Mods add no frame after this, since effects have to be simulated up to the last.
enum { LATEST_MOD_KEY_MS = 60000, SCROLL_MS = 1000 };

static void add_time(GArray *times, uint32_t time) {
    g_array_append_val(times, time);
}

static void add_mod_time(GArray *times, double time) {
    if (time >= 0)
        add_time(times, (uint32_t)MIN(time, LATEST_MOD_KEY_MS));
}

static void add_mtrl_times(GArray *times, const mtrl_mod *mtrl) {
    double duration = mtrl->duration;
    if (mtrl->gradient_count > 1 && duration > 0) {
        for (size_t i = 0; i < mtrl->gradient_count; i++) {
            // A key, and the way to it, which tells when it is reached.
            double key = MIN(mtrl->gradient[i].ms, duration - 1);
            add_mod_time(times, key);
            add_mod_time(times, (key + MIN(mtrl->gradient[i - (i > 0)].ms, key)) / 2);
        }
        add_mod_time(times, duration * 1.25); // each play mode is somewhere else by then
    }
    if (mtrl->blend && mtrl->pulse) {
        double one_way = fabs((mtrl->pulse_high - mtrl->pulse_low) * 100.0 / mtrl->pulse_rate);
        add_mod_time(times, one_way * 0.5);
        add_mod_time(times, one_way * 1.75);
    }
}

static void add_tex_ani_times(GArray *times, const mod_data *mod) {
    if (mod->tex_ani.method == TEX_ANI_RATES)
        add_mod_time(times, SCROLL_MS);
    double period = clock_grid_period(&mod->tex_ani);
    double span = fabs((double)mod->bytes[GRID_LAST] - mod->bytes[GRID_FIRST]);
    // Just before and at the first step, then the last frame and each place where it may turn.
    const double ticks[] = {1, span, span + 1, 2 * span + 1};
    add_mod_time(times, period - 1);
    for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++)
        add_mod_time(times, ticks[i] * period);
}

static void add_effect_times(GArray *times, const selection *chosen, const effect_source *source) {
    static const uint32_t ages_ms[] = {0, 150, 400, 1000};
    const jmx_mod *mod = &chosen->rig->mods[source->mod];
    uint32_t at = mod->set->type == SET_ANIMATION ? source->entry->start_ms : 0;
    uint64_t start = selection_trigger(chosen, mod, at, 0);
    for (size_t i = 0; start != NEVER && i < G_N_ELEMENTS(ages_ms); i++)
        add_mod_time(times, (double)start + ages_ms[i]);
}

static void add_clip_times(GArray *times, const ban_file *clip) {
    add_time(times, clip_key_time(clip, (uint32_t)clip->duration));
    for (size_t i = 0; i < clip->track_count; i++) {
        const ban_track *track = &clip->tracks[i];
        bool repeats = i > 0 && track->times == clip->tracks[i - 1].times;
        for (size_t key = 0; !repeats && key < track->key_count; key++)
            add_time(times, clip_key_time(clip, track->times[key]));
    }
}

static int compare_times(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

GArray *trace_key_times(const selection *chosen) {
    const jmx_rig *rig = chosen->rig;
    GArray *times = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    add_time(times, 0);
    for (size_t i = 0; i < rig->part_count; i++) {
        if (chosen->clips[i].clip)
            add_clip_times(times, chosen->clips[i].clip->file);
    }
    for (size_t i = 0; i < rig->mod_count; i++) {
        const mod_data *mod = rig->mods[i].data;
        if (mod->kind == MOD_MTRL && trace_follows_mod(chosen, i))
            add_mtrl_times(times, &mod->mtrl);
        if (mod->kind == MOD_TEX_ANI && trace_follows_mod(chosen, i))
            add_tex_ani_times(times, mod);
    }
    for (uint32_t time = 0; time <= rig->lifetime_ms; time += JMX_STEP_MS)
        add_time(times, time);
    for (size_t i = 0; rig->kind != RIG_EFFECT && i < rig->source_count; i++) {
        if (effect_source_plays(chosen, i))
            add_effect_times(times, chosen, &rig->sources[i]);
    }
    g_array_sort(times, compare_times);
    uint32_t *values = (uint32_t *)times->data;
    guint count = 1;
    for (guint i = 1; i < times->len; i++) {
        if (values[i] != values[count - 1])
            values[count++] = values[i];
    }
    return g_array_set_size(times, count);
}
