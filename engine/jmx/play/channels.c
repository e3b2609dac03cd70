// A trace's channels. Each is named after the object that drives it: "ID/VALUE".
#include "jmx/evaluate/clocks.h"
#include "jmx/evaluate/skeleton.h"
#include "jmx/family.h"
#include "jmx/play/play.h"
#include "util/error.h"

// 256 MiB of floats, and a few seconds of looking at particles and mods.
enum { MAX_VALUES = 1 << 26, MAX_VISITS = 100000000 };

// The same walk first names the channels, and then writes each row.
typedef struct channel_walk {
    GPtrArray *ids;
    arena *memory;
    float *next; // NULL while it names them
} channel_walk;

typedef struct effect_summary {
    float count, spread;
    vec3s position, scale, facing;
    vec4s colour, uv_rectangle;
} effect_summary;

// `names` is separated by spaces, and has one for each of `count` values.
static void put(channel_walk *walk, const char *owner, const char *names, const float *values,
                size_t count) {
    if (walk->next) {
        memcpy(walk->next, values, count * sizeof *values);
        walk->next += count;
        return;
    }
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    g_assert(g_strv_length(each) == count);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(walk->ids, (char *)arena_printf(walk->memory, "%s/%s", owner, each[i]));
}

static void put_bone(channel_walk *walk, const char *id, transform local) {
    // A rotation and its negative are the same.
    if (local.rotation.w < 0)
        glm_vec4_negate(local.rotation.raw);
    put(walk, id, "x y z", local.translation.raw, 3);
    put(walk, id, "qx qy qz qw", local.rotation.raw, 4);
}

static void put_mtrl(channel_walk *walk, const char *id, const jmx_mod *mod, uint32_t time) {
    material_terms terms = clock_material(NULL, mod, time);
    const draw_solid *states = &mod->states;
    const float switches[] = {states->alpha_comparison, states->alpha_reference,
                              states->source_factor,    states->destination_factor,
                              states->writes_depth,     states->cull == CULL_NONE};
    put(walk, id, "ambient-r ambient-g ambient-b", terms.ambient.raw, 3);
    put(walk, id, "diffuse-r diffuse-g diffuse-b", terms.diffuse.raw, 3);
    put(walk, id, "factor", &terms.factor.w, 1);
    put(walk, id, "alpha-func alpha-ref src-blend dst-blend depth-write two-sided", switches,
        G_N_ELEMENTS(switches));
}

static void put_tex_ani(channel_walk *walk, const char *id, const jmx_mod *mod, uint32_t time) {
    uv_matrix uv = clock_tex_ani(mod->data, time);
    put(walk, id, "uv-a uv-b uv-c uv-d uv-e uv-f", (float[]){uv.a, uv.b, uv.c, uv.d, uv.e, uv.f},
        6);
}

static void sum_particle(void *context, const particle_visit *at) {
    effect_summary *sum = context;
    const particle *own = at->own;
    vec3s position = glms_vec3_scale(own->position, at->scale);
    sum->count++;
    sum->spread += glms_vec3_norm(position);
    sum->position = glms_vec3_add(sum->position, position);
    sum->scale = vec3_along(sum->scale, own->scale, at->scale);
    // A direction that no axis-aligned turn leaves alone.
    sum->facing = glms_vec3_add(
        sum->facing, vec3_turn(vec3_of(0.36F, 0.48F, 0.8F), mat3_then(own->shape, own->rotation)));
    sum->colour = glms_vec4_add(sum->colour, own->colour);
    sum->uv_rectangle = glms_vec4_add(sum->uv_rectangle, own->uv_rectangle);
}

// The number of an entry's particles, and their means.
static void put_effect(channel_walk *walk, const effect_player *player, size_t index) {
    const jmx_rig *rig = player->chosen->rig;
    const effect_source *source = &rig->sources[index];
    const jmx_mod *mod = &rig->mods[source->mod];
    g_autofree char *id =
        walk->ids ? g_strdup_printf("%s/%td", player->chosen->model->objects[mod->object].id,
                                    source->entry - mod->data->particle.entries)
                  : NULL;
    effect_summary sum = {0};
    effect_player_visit(player, index, sum_particle, &sum);
    float count = MAX(sum.count, 1);
    put(walk, id, "count distance", (float[]){sum.count, sum.spread / count}, 2);
    vec3s vectors[] = {glms_vec3_divs(sum.position, count), glms_vec3_divs(sum.scale, count),
                       glms_vec3_divs(sum.facing, count)};
    put(walk, id, "x y z", vectors[0].raw, 3);
    put(walk, id, "scale-x scale-y scale-z", vectors[1].raw, 3);
    put(walk, id, "facing-x facing-y facing-z", vectors[2].raw, 3);
    vec4s looks[] = {glms_vec4_divs(sum.colour, count), glms_vec4_divs(sum.uv_rectangle, count)};
    put(walk, id, "r g b a", looks[0].raw, 4);
    put(walk, id, "u v width height", looks[1].raw, 4);
}

static void walk_channels(channel_walk *walk, const effect_player *player) {
    const selection *chosen = player->chosen;
    const jmx_rig *rig = chosen->rig;
    const peg_object *objects = chosen->model->objects;
    for (size_t i = 0; i < rig->joint_count; i++) {
        if (rig->joints[i].bone)
            put_bone(walk, objects[rig->joints[i].object].id,
                     skeleton_local(chosen, i, player->time));
    }
    for (size_t i = 0; i < rig->mod_count; i++) {
        const jmx_mod *mod = &rig->mods[i];
        if (mod->data->kind == MOD_MTRL && trace_follows_mod(chosen, i))
            put_mtrl(walk, objects[mod->object].id, mod, player->time);
        if (mod->data->kind == MOD_TEX_ANI && trace_follows_mod(chosen, i))
            put_tex_ani(walk, objects[mod->object].id, mod, player->time);
    }
    for (size_t i = 0; i < rig->source_count; i++) {
        if (effect_source_plays(chosen, i))
            put_effect(walk, player, i);
    }
}

// The bones lead the row, as put_bone wrote them.
void jmx_replay(peg_instance *instance, const float *values) {
    jmx_instance *work = instance->work;
    const jmx_rig *rig = work->rig;
    for (size_t i = 0; i < rig->joint_count; i++) {
        transform local = transform_identity();
        if (rig->joints[i].bone) {
            memcpy(local.translation.raw, values, sizeof(vec3));
            memcpy(local.rotation.raw, values + 3, sizeof(versor));
            values += 7;
        }
        skeleton_pose_joint(&work->skeleton, &work->chosen, i, work->time, &local);
    }
    for (const jmx_mesh *mesh = rig->meshes; mesh < rig->meshes + rig->mesh_count; mesh++) {
        if (!work->chosen.cloth || !bms_is_cloth(mesh->file))
            skeleton_skin(&work->skeleton, mesh, work->kernel, false,
                          work->vertices + 3 * mesh->first_vertex);
    }
}

bool trace_add_channels(trace_builder *trace, const selection *chosen, peg_error *error) {
    const char *path = chosen->model->info.rig_path;
    g_auto(effect_player) player = {0};
    effect_player_init(&player, chosen);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    walk_channels(&(channel_walk){names, &trace->memory, NULL}, &player);
    size_t frames = trace->trace.frame_count;
    if (frames * names->len > MAX_VALUES)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "%s: %zu frames of %u channels is over the limit of %d values in a trace", path,
                    frames, names->len, MAX_VALUES);
    const char **ids = ARENA_NEW(&trace->memory, const char *, names->len);
    float *values = ARENA_NEW(&trace->memory, float, frames * names->len);
    if (!ids || !values)
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory for its trace", path);
    for (guint i = 0; i < names->len; i++)
        ids[i] = g_ptr_array_index(names, i);
    trace->trace.channel_count = names->len;
    trace->trace.channel_ids = ids;
    trace->trace.values = values;

    channel_walk walk = {.next = values};
    size_t visits = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        effect_player_seek(&player, trace_time(trace, chosen, frame));
        for (size_t source = 0; source < chosen->rig->source_count; source++) {
            if (!effect_player_advance(&player, source, error))
                return false;
        }
        visits += player.record_count + chosen->rig->mod_count + chosen->rig->source_count;
        if (visits > MAX_VISITS)
            return FAIL(error, PEG_ERROR_LIMIT,
                        "%s: its particles and mods in all frames are over the limit of %d in a "
                        "trace; ask for fewer frames",
                        path, MAX_VISITS);
        walk_channels(&walk, &player);
    }
    return true;
}
