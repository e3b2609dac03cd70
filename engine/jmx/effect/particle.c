#include "jmx/effect/particle.h"

#include "base/maths.h"
#include "jmx/rig/random.h"

enum { FRAME_MODEL, FRAME_OWN, FRAME_PARENT, FRAME_LINK };
enum { ORIGIN_OWN, ORIGIN_PARENT, ORIGIN_LINK, ORIGIN_COUNT };

// `level` generations up, from 1, and at most the effect itself.
static const particle *ancestor(const particle *own, int32_t level) {
    const particle *found = own->source->owner;
    for (; level > 1 && found->source; level--)
        found = found->source->owner;
    return found;
}

void particle_inherit(particle *own, const efp_node *node) {
    const particle *parent = own->source->owner;
    own->position = parent->position;
    own->rotation = node->turn_level < 0 ? glms_mat3_identity() : parent->rotation;
    own->velocity = parent->velocity;
    if (node->move_level > 0)
        own->velocity = glms_vec3_sub(own->velocity, ancestor(own, node->move_level)->velocity);
    own->scale = glms_vec3_one();
    own->colour = glms_vec4_one();
    own->uv_rectangle = (vec4s){.raw = {0, 0, 1, 1}};
    own->spin = own->shape = own->shape_spin = glms_mat3_identity();
    own->newborn = true;
}

void particle_begin_frame(particle *own) {
    own->old_position = own->position;
    own->old_rotation = own->rotation;
}

static bool is_same_rotation(const mat3s *first, const mat3s *second) {
    return glms_vec3_eqv(first->col[0], second->col[0]) &&
           glms_vec3_eqv(first->col[1], second->col[1]) &&
           glms_vec3_eqv(first->col[2], second->col[2]);
}

void particle_end_frame(particle *own) {
    if (own->newborn)
        particle_begin_frame(own);
    own->newborn = false;
    own->shift = glms_vec3_sub(own->position, own->old_position);
    own->turn = glms_mat3_identity();
    if (!is_same_rotation(&own->old_rotation, &own->rotation) &&
        isnormal(glms_mat3_det(own->old_rotation)))
        own->turn = mat3_then(glms_mat3_inv(own->old_rotation), own->rotation);
}

void particle_move(particle *own, const efp_node *node) {
    if (node->orbit_level > 0) {
        const particle *followed = ancestor(own, node->orbit_level);
        vec3s arm = glms_vec3_sub(own->position, followed->old_position);
        own->position = glms_vec3_add(followed->old_position, vec3_turn(arm, followed->turn));
    }
    if (node->turn_level > 0)
        own->rotation = mat3_then(own->rotation, ancestor(own, node->turn_level)->turn);
    if (node->velocity_level > 0)
        own->velocity = vec3_turn(own->velocity, ancestor(own, node->velocity_level)->turn);
    if (node->spins)
        own->rotation = mat3_then(own->rotation, own->spin);
    if (node->move_level > 0)
        own->position = glms_vec3_add(own->position, ancestor(own, node->move_level)->shift);
    own->position = glms_vec3_add(own->position, own->velocity);
    if (node->shape_spins)
        own->shape = mat3_then(own->shape, own->shape_spin);
}

// These two give NULL for a link that is not there, and for an unknown number.
static const particle *find_origin(const particle *own, int origin) {
    if (origin == ORIGIN_OWN)
        return own;
    if (origin == ORIGIN_PARENT)
        return own->source->owner;
    return origin == ORIGIN_LINK ? own->older : NULL;
}

static const mat3s *find_frame(const particle *own, int frame) {
    static const mat3s model_axes = {.raw = GLM_MAT3_IDENTITY_INIT};
    if (frame == FRAME_MODEL)
        return &model_axes;
    const particle *holder = find_origin(own, frame - FRAME_OWN);
    return holder ? &holder->rotation : NULL;
}

static vec3s vector_in(const efp_command *command, const efp_value *value, const mat3s *frame,
                       uint32_t *random) {
    vec3s vector = value->vector;
    if (command->is_cone) {
        float length = vector.x + (vector.y - vector.x) * random_fraction(random);
        float tilt = vector.z * random_fraction(random);
        float around = 2 * MATHS_PI * random_fraction(random);
        float outwards = maths_sin(tilt);
        vector = glms_vec3_scale(
            vec3_of(-outwards * maths_cos(around), maths_cos(tilt), outwards * maths_sin(around)),
            length);
    }
    return vec3_turn(vector, *frame);
}

static vec3s random_in_ball(uint32_t *random) {
    vec3s point;
    do {
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = 2 * random_fraction(random) - 1;
    } while (glms_vec3_norm2(point) > 1);
    return point;
}

static vec3s scale_at(const efp_node *node, float time) {
    const scale_key *keys = node->scale_graph;
    size_t low = 0, high = node->scale_key_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (keys[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0 || low == node->scale_key_count)
        return keys[low - (low > 0)].scale;
    const scale_key *before = &keys[low - 1], *after = &keys[low];
    return vec3_mix(before->scale, after->scale,
                    (time - before->time) / (after->time - before->time));
}

static void set_position(particle *own, const efp_command *command, const efp_value *value,
                         uint32_t *random) {
    bool in_ball = command->action == EFP_SET_SPHERE_POSITION;
    const particle *origin =
        find_origin(own, in_ball ? command->space : command->space % ORIGIN_COUNT);
    const mat3s *frame = find_frame(own, in_ball ? FRAME_MODEL : command->space / ORIGIN_COUNT);
    if (!origin || !frame)
        return;
    vec3s offset = in_ball ? glms_vec3_mul(random_in_ball(random), value->vector)
                           : vector_in(command, value, frame, random);
    own->position = glms_vec3_add(origin->position, offset);
}

static void push(particle *own, const efp_command *command, const efp_value *value,
                 uint32_t *random) {
    const mat3s *frame = find_frame(own, command->space);
    if (!frame)
        return;
    vec3s vector = vector_in(command, value, frame, random);
    own->velocity = command->action == EFP_FORCE ? glms_vec3_add(own->velocity, vector) : vector;
    // A quirk of the game.
    if (command->action == EFP_FORCE && command->is_cone && command->space == FRAME_MODEL)
        own->velocity =
            glms_vec3_add(own->velocity, vector_in(command, value, &own->rotation, random));
}

static void attract(particle *own, const efp_command *command, const efp_value *value) {
    const particle *from = find_origin(own, ORIGIN_PARENT + command->space);
    if (!from)
        return;
    vec3s outwards = vec3_unit(glms_vec3_sub(own->position, from->position));
    own->velocity = vec3_along(own->velocity, outwards, value->number);
}

static void run_command(particle *own, const efp_node *node, const efp_command *command,
                        const efp_value *value, uint32_t *random) {
    switch (command->action) {
    case EFP_SET_POSITION:
    case EFP_SET_SPHERE_POSITION:
        set_position(own, command, value, random);
        break;
    case EFP_SET_VELOCITY:
    case EFP_FORCE:
        push(own, command, value, random);
        break;
    case EFP_ATTRACT:
        attract(own, command, value);
        break;
    case EFP_SET_ROTATION: {
        const mat3s *frame = find_frame(own, command->space);
        if (frame)
            own->rotation = mat3_then(value->matrix, *frame);
        break;
    }
    case EFP_SET_SPIN:
        own->spin = value->matrix;
        break;
    case EFP_SET_SHAPE:
        own->shape = value->matrix;
        break;
    case EFP_SET_SHAPE_SPIN:
        own->shape_spin = value->matrix;
        break;
    case EFP_SET_SCALE:
        own->scale = value->vector;
        break;
    case EFP_SET_RANDOM_SCALE:
        if (node->scale_key_count > 0)
            own->scale = scale_at(node, random_fraction(random));
        break;
    case EFP_SET_COLOUR:
        own->colour = value->four;
        break;
    case EFP_SET_UV_RECTANGLE:
        own->uv_rectangle = value->four;
        break;
    default:
        break;
    }
}

static size_t first_key_from(const efp_command *command, int32_t age) {
    size_t low = 0, high = command->key_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (command->ages[middle] < age)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t particle_run_program(particle *own, const efp_node *node, uint32_t *random) {
    uint64_t work = node->command_count;
    int32_t age = (int32_t)own->age;
    for (size_t i = 0; i < node->command_count; i++) {
        const efp_command *command = &node->program[i];
        size_t key = first_key_from(command, age);
        for (; key < command->key_count && command->ages[key] == age; key++, work++)
            run_command(own, node, command, &command->values[MIN(key, command->value_count - 1)],
                        random);
    }
    return work;
}
