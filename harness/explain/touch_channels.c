// Which edits make a trace of bones, materials and particles differ. Its channels are named "ID" or
// "ID/VALUE".
#include "explain/attribution.h"
#include "explain/touch.h"

#include <math.h>

typedef struct departure {
    const divergence *found; // or NULL
    bool may_show;           // no picture has shown that it changes no pixel
} departure;

static bool outweighs(departure one, departure other) {
    if (!one.found || !other.found)
        return one.found != NULL;
    return one.may_show != other.may_show ? one.may_show : one.found->amount > other.found->amount;
}

// A flat particle's depth changes no pixel, for one. The proof is a picture of the playback that
// is as it was, although the channel departs there by half as much as it ever does.
static void find_unshown(const revision *self, const revised_case *owner, const check *failed,
                         GHashTable *unshown) {
    const check *pixels = checked_case_find(owner->checked, SEES_PIXELS);
    if (!pixels || !pixels->golden || pixels->found.differs || pixels->found.tolerated)
        return;
    const peg_trace *trace = failed->frames->trace;
    size_t width = self->model->info->control_count;
    g_autoptr(GHashTable) renames = revision_list_renames(self);
    g_autofree float *old = revision_read_old_values(self, failed, renames);
    for (size_t frame = 0; old && frame < trace->frame_count; frame++) {
        bool is_drawn = false;
        for (size_t i = 0; i < pixels->compared_count; i++)
            is_drawn |= memcmp(pose_at(pixels->poses, i), trace->poses + frame * width,
                               width * sizeof(float)) == 0;
        for (size_t i = 0; is_drawn && i < trace->channel_count; i++) {
            divergence *found = id_table_find(&failed->found.divergences, trace->channel_ids[i]);
            size_t at = frame * trace->channel_count + i;
            if (found && 2 * fabsf(trace->values[at] - old[at]) >= found->amount)
                g_hash_table_add(unshown, found);
        }
    }
}

typedef struct departures {
    GHashTable *by_id; // each id that a channel starts with, to its weightiest departure
    // An effect's channels bear the name of what plays it, so they are those that name no edit.
    // Bones are told from them by their tracks' edits, or their own.
    departure of_particles;
    bool has_events, has_others;
} departures;

static departures list_departures(const revision *self, const revised_case *owner,
                                  const check *failed, const edit_lists *lists) {
    departures all = {.by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_autoptr(GHashTable) unshown = g_hash_table_new(NULL, NULL);
    find_unshown(self, owner, failed, unshown);
    const divergence *found = NULL;
    for (size_t i = 0; (found = id_table_at(&failed->found.divergences, i)); i++) {
        *(found->is_event ? &all.has_events : &all.has_others) = true;
        departure one = {found, !g_hash_table_contains(unshown, found)};
        const char *channel = found->channel;
        for (const char *end = channel; end && !found->is_event; end = strchr(end + 1, '/')) {
            g_autofree char *id =
                *end == '/' ? g_strndup(channel, (size_t)(end - channel)) : g_strdup(channel);
            if (end == strrchr(channel, '/') && !g_hash_table_contains(lists->by_id, id) &&
                outweighs(one, all.of_particles))
                all.of_particles = one;
            const departure *known = g_hash_table_lookup(all.by_id, id);
            if (!known || outweighs(one, *known))
                g_hash_table_insert(all.by_id, g_steal_pointer(&id), g_memdup2(&one, sizeof one));
        }
    }
    return all;
}

static bool has_only_particles(const revision *self, const edit *one) {
    for (size_t i = 0; i < self->model->info->drawable_count; i++) {
        if (one->reach[i] && peg_model_drawable(self->model->model, i)->vertex_count > 0)
            return false;
    }
    return true;
}

static void note_departure(edit *one, departure departs) {
    effect *measured = &one->measured;
    bool is_only_traced =
        departs.may_show && !one->estimates && effect_sighting(measured, CHANGE_PLACE).amount == 0;
    if (is_only_traced == measured->is_only_traced
            ? departs.found->amount < measured->channel_amount
            : measured->is_only_traced)
        return;
    measured->channel_amount = departs.found->amount;
    if (measured->old_values)
        return;
    measured->is_only_traced = is_only_traced;
    measured->channel = departs.found->channel;
    measured->seconds = departs.found->seconds;
}

// An event, such as a sound, names no object. So it touches whatever changed in its timing.
static void touch_by_events(revised_case *owner, const edit_lists *lists) {
    for (guint i = 0; i < lists->rig->len; i++) {
        edit *one = lists->rig->pdata[i];
        if (one->kind <= EDIT_REMOVED && !item_is_file(edit_item(one)) && !one->estimates &&
            (one->kind != EDIT_CHANGED || one->concern == PEG_CONCERN_ANIMATION))
            revision_touch(owner, one);
    }
}

void touch_by_channels(revision *self, revised_case *owner, const check *failed,
                       const edit_lists *lists) {
    g_autofree bool *used = g_new0(bool, self->model->info->keyform_count + 1);
    const peg_trace *trace = failed->frames->trace;
    for (size_t i = 0; i < trace->frame_count; i++)
        peg_model_mark_keyforms(self->model->model,
                                trace->poses + i * self->model->info->control_count, used);
    departures all = list_departures(self, owner, failed, lists);
    const char *path = check_clip(failed)->path;
    bool is_claimed = false;
    for (guint i = 0; i < lists->rig->len; i++) {
        edit *one = lists->rig->pdata[i];
        const peg_record *record = edit_item(one)->record;
        const departure *departs =
            g_hash_table_lookup(all.by_id, record->subject.kind ? record->subject.id : record->id);
        if (!departs && all.of_particles.found && one->needs_picture &&
            has_only_particles(self, one))
            departs = &all.of_particles;
        bool is_in_clip = one->after && g_strcmp0(one->after->file->source->path, path) == 0;
        if (!is_in_clip && (!departs || edit_estimate_at(self, one, used) == 0))
            continue;
        revision_touch(owner, one);
        is_claimed = true;
        if (departs)
            note_departure(one, *departs);
    }
    if (all.has_events && (is_claimed || !all.has_others))
        touch_by_events(owner, lists);
    g_hash_table_unref(all.by_id);
}
