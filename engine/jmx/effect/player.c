#include "jmx/effect/player.h"

#include "base/maths.h"
#include "jmx/evaluate/skeleton.h"
#include "util/error.h"

enum { MAX_RECORDS = 100000 };

static void free_run(void *run) {
    effect_run_free(run);
}

void effect_player_init(effect_player *player, const selection *chosen) {
    *player = (effect_player){.chosen = chosen,
                              .sources = g_new0(source_runs, chosen->rig->source_count)};
    for (size_t i = 0; i < chosen->rig->source_count; i++)
        player->sources[i].runs = g_ptr_array_new_with_free_func(free_run);
}

void effect_player_clear(effect_player *player) {
    for (size_t i = 0; player->sources && i < player->chosen->rig->source_count; i++)
        g_ptr_array_unref(player->sources[i].runs);
    g_clear_pointer(&player->sources, g_free);
    effect_pool_clear(&player->pool);
}

void effect_player_rewind(effect_player *player) {
    for (size_t i = 0; i < player->chosen->rig->source_count; i++) {
        g_ptr_array_set_size(player->sources[i].runs, 0);
        player->sources[i].started = 0;
    }
    player->pool.work = 0;
    player->time = 0;
}

void effect_player_seek(effect_player *player, uint32_t time) {
    if (time < player->time)
        effect_player_rewind(player);
    player->time = time;
    player->record_count = 0;
}

bool effect_source_plays(const selection *chosen, size_t source) {
    const effect_source *own = &chosen->rig->sources[source];
    return chosen->active[own->mod] &&
           (chosen->night || !(own->entry->night & PARTICLE_NIGHT_ONLY));
}

static mat3s entry_rotation(const particle_entry *entry) {
    const float *angles = entry->rotation;
    float sx = maths_sin(angles[0]), sy = maths_sin(angles[1]), sz = maths_sin(angles[2]);
    float cx = maths_cos(angles[0]), cy = maths_cos(angles[1]), cz = maths_cos(angles[2]);
    return mat3_of_rows(vec3_of(cy * cz, -cy * sz, -sy),
                        vec3_of(cx * sz - sx * sy * cz, cx * cz + sx * sy * sz, -sx * cy),
                        vec3_of(sx * sz + cx * sy * cz, sx * cz - cx * sy * sz, cx * cy));
}

static bool run_frame(effect_player *player, const effect_source *source, effect_run *run) {
    uint32_t time = run->start_ms + run->frame_count * JMX_STEP_MS;
    transform host = skeleton_world(player->chosen, source->joint, time, &player->pool.work);
    const particle_entry *entry = source->entry;
    vec3s position =
        entry->placed ? transform_point(host, vec3_at(entry->offset)) : host.translation;
    mat3s rotation = glms_quat_mat3(host.rotation);
    if (entry->has_rotation)
        rotation = mat3_then(entry_rotation(entry), rotation);
    return effect_run_frame(run, position, rotation);
}

// Every limit here depends on the time alone, never on the steps by which it was reached.
static bool advance_run(effect_player *player, const effect_source *source, effect_run *run,
                        peg_error *error) {
    const jmx_rig *rig = player->chosen->rig;
    uint32_t frames = (player->time - run->start_ms) / JMX_STEP_MS + 1;
    bool ok = true;
    while (ok && run->frame_count < frames && !effect_run_is_over(run))
        ok = run_frame(player, source, run);
    if (!effect_run_is_over(run))
        player->record_count += run->record_count + run->file->node_count;
    if (player->pool.work > MAX_EFFECT_WORK)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "%s: its effects at %u ms are over the limit of %d updates; choose an earlier "
                    "time",
                    rig->origin.path, player->time, MAX_EFFECT_WORK);
    if (!ok || player->record_count > MAX_RECORDS)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "%s: by %u ms, %s is over the limit of %d particles and emitters in an effect, "
                    "or %d in a model; emit fewer",
                    rig->origin.path, player->time, rig->effects[source->effect].origin.reference,
                    MAX_RUN_RECORDS, MAX_RECORDS);
    return true;
}

// Starts the source's next effect, if that is due.
static bool start_next(effect_player *player, const effect_source *source, source_runs *state) {
    const jmx_rig *rig = player->chosen->rig;
    const jmx_mod *mod = &rig->mods[source->mod];
    bool kept = mod->set->type != SET_ANIMATION;
    uint64_t start =
        selection_trigger(player->chosen, mod, kept ? 0 : source->entry->start_ms, state->started);
    if (start > player->time)
        return false;
    const efp_file *file = rig->effects[source->effect].file;
    state->started++;
    player->pool.work += file->node_count;
    g_ptr_array_add(state->runs, effect_run_start(&player->pool, file, (uint32_t)start, kept));
    return true;
}

bool effect_player_advance(effect_player *player, size_t source, peg_error *error) {
    if (!effect_source_plays(player->chosen, source))
        return true;
    const effect_source *own = &player->chosen->rig->sources[source];
    source_runs *state = &player->sources[source];
    for (guint i = 0; i < state->runs->len || start_next(player, own, state);) {
        effect_run *run = g_ptr_array_index(state->runs, i);
        if (!advance_run(player, own, run, error))
            return false;
        if (effect_run_is_over(run))
            g_ptr_array_remove_index(state->runs, i);
        else
            i++;
    }
    return true;
}

void effect_player_visit(const effect_player *player, size_t source,
                         void (*visit)(void *context, const particle_visit *at), void *context) {
    const jmx_rig *rig = player->chosen->rig;
    const jmx_effect *effect = &rig->effects[rig->sources[source].effect];
    const GPtrArray *runs = player->sources[source].runs;
    for (guint i = 0; i < runs->len; i++) {
        const effect_run *run = g_ptr_array_index(runs, i);
        for (size_t node = 0; node < effect->file->node_count; node++) {
            for (const particle *own = run->nodes[node].particles; own; own = own->next)
                visit(context, &(particle_visit){own, &effect->styles[node], effect->file->scale});
        }
    }
}
