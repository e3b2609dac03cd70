#include "jmx/evaluate/cloth.h"

#include "jmx/rig/random.h"
#include "util/error.h"

enum { MAX_ROUNDS = 7, JOINT_WORK = 16, MAX_WORK = 1000000000 };

#define GRAVITY_SCALE 5.0F
#define STANDING_WIND 100.0F
#define STEP_SQUARED 0.0004F
#define SLACK 0.01F

bool cloth_init(cloth_state *cloth, const jmx_mesh *mesh, arena *memory) {
    size_t floats = 3 * mesh->file->vertex_count;
    float *room = ARENA_NEW(memory, float, 3 * floats);
    if (room)
        *cloth = (cloth_state){room, room + floats, room + 2 * floats, .started = false};
    return room != NULL;
}

bool cloth_check_time(const jmx_rig *rig, uint32_t time, peg_error *error) {
    uint64_t work = 0;
    for (size_t i = 0; i < rig->mesh_count; i++) {
        const bms_file *file = rig->meshes[i].file;
        if (bms_is_cloth(file))
            work += JOINT_WORK * rig->joint_count + file->vertex_count +
                    MAX_ROUNDS * file->cloth.link_count;
    }
    if (work * (time / JMX_STEP_MS) <= MAX_WORK)
        return true;
    return FAIL(error, PEG_ERROR_LIMIT,
                "%s: its cloth at %u ms is over the limit of a billion updates; choose an earlier "
                "time, or turn cloth off",
                rig->origin.path, time);
}

static void skin_at(cloth_state *cloth, const jmx_mesh *mesh, const cloth_host *host,
                    uint32_t time) {
    for (size_t joint = 0; mesh->weights && joint < host->chosen->rig->joint_count; joint++)
        skeleton_pose_joint(host->scratch, host->chosen, joint, time, NULL);
    skeleton_skin(host->scratch, mesh, host->kernel, false, cloth->skinned);
}

static void move_vertices(cloth_state *cloth, const bms_file *file) {
    const bms_cloth *settings = &file->cloth;
    vec3s wind = settings->own_wind ? vec3_at(settings->wind) : vec3_of(0, 0, 1);
    uint32_t gust_period = (uint32_t)MAX(settings->gust_period, 1);
    for (size_t i = 0; i < file->vertex_count; i++) {
        if (settings->vertices[i].pinned) {
            vec3_store(vec3_at(cloth->skinned + 3 * i), cloth->positions + 3 * i);
            continue;
        }
        float mobility = settings->vertices[i].mobility;
        float fall = GRAVITY_SCALE * settings->gravity * (1 + settings->gravity_gain * mobility);
        vec3s acceleration = vec3_of(0, -fall, 0);
        if (random_whole(&cloth->random) % gust_period == 0)
            acceleration = vec3_along(acceleration, wind,
                                      STANDING_WIND * (1 + settings->wind_gain * mobility));
        vec3s position = vec3_at(cloth->positions + 3 * i);
        vec3s velocity = glms_vec3_sub(position, vec3_at(cloth->previous + 3 * i));
        vec3s coasted = vec3_along(position, velocity, settings->damping);
        vec3_store(position, cloth->previous + 3 * i);
        vec3_store(vec3_along(coasted, acceleration, STEP_SQUARED), cloth->positions + 3 * i);
    }
}

// Returns whether it moved anything.
static bool shorten_link(float *positions, const bms_cloth *settings, const cloth_link *link) {
    float *first = positions + 3 * (size_t)link->ends[0];
    float *second = positions + 3 * (size_t)link->ends[1];
    float first_mobility = settings->vertices[link->ends[0]].mobility;
    float second_mobility = settings->vertices[link->ends[1]].mobility;
    vec3s span = glms_vec3_sub(vec3_at(second), vec3_at(first));
    float length = glms_vec3_norm(span);
    float excess = length - link->rest_length;
    if (!(excess >= SLACK) || length == 0 || first_mobility + second_mobility == 0)
        return false;
    float share = excess / length / (first_mobility + second_mobility);
    vec3_store(vec3_along(vec3_at(first), span, share * first_mobility), first);
    vec3_store(vec3_along(vec3_at(second), span, -share * second_mobility), second);
    return true;
}

static void solve_links(float *positions, const bms_cloth *settings) {
    bool moved = true;
    for (int round = 0; moved && round < MAX_ROUNDS; round++) {
        moved = false;
        for (size_t i = 0; i < settings->link_count; i++)
            moved |= shorten_link(positions, settings, &settings->links[settings->order[i]]);
    }
}

void cloth_apply(cloth_state *cloth, const jmx_mesh *mesh, const cloth_host *host, uint32_t time,
                 float *vertices) {
    const bms_file *file = mesh->file;
    uint32_t steps = time / JMX_STEP_MS;
    if (!cloth->started || steps < cloth->steps) {
        skin_at(cloth, mesh, host, 0);
        memcpy(cloth->positions, cloth->skinned, file->vertex_count * sizeof(vec3));
        memcpy(cloth->previous, cloth->skinned, file->vertex_count * sizeof(vec3));
        cloth->started = true;
        cloth->steps = 0;
        cloth->random = RANDOM_START;
    }
    while (cloth->steps < steps) {
        skin_at(cloth, mesh, host, ++cloth->steps * JMX_STEP_MS);
        move_vertices(cloth, file);
        solve_links(cloth->positions, &file->cloth);
    }
    for (size_t i = 0; i < file->vertex_count; i++) {
        if (!file->cloth.vertices[i].pinned)
            vec3_store(vec3_at(cloth->positions + 3 * i), vertices + 3 * i);
    }
}
