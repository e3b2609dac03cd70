// The pendulums of the official player, quirks included: docs/formats/live2d-animation.md.
#include "live2d/animation/physics.h"

#include "base/maths.h"

#include <math.h>
#include <string.h>

#define AIR_RESISTANCE 5.0F
#define DELAY_RATE 30.0F
#define REST_THRESHOLD 0.001F
#define MAX_REMAINDER 5.0F

static vector2 difference(vector2 a, vector2 b) {
    return (vector2){a.x - b.x, a.y - b.y};
}

static vector2 add_scaled(vector2 a, vector2 b, float scale) {
    return (vector2){a.x + b.x * scale, a.y + b.y * scale};
}

static float turn(vector2 from, vector2 to) {
    float angle = maths_atan2(to.y, to.x) - maths_atan2(from.y, from.x);
    if (angle < -MATHS_PI)
        return angle + 2 * MATHS_PI;
    return angle > MATHS_PI ? angle - 2 * MATHS_PI : angle;
}

// Meant as a rotation, but y is formed from the new x.
static vector2 skew(vector2 v, float sine, float cosine) {
    float x = v.x * cosine - v.y * sine;
    return (vector2){x, x * sine + v.y * cosine};
}

static float normalise(const animation_stage *on, size_t slot, float value, physics_range range) {
    const peg_control *control = &on->model->controls[slot];
    float middle = control->minimum + (control->maximum - control->minimum) / 2;
    float offset = stage_clamp(on, slot, value) - middle;
    if (offset == 0)
        return range.middle;
    float reach = (offset > 0 ? control->maximum : control->minimum) - middle;
    float end =
        offset > 0 ? fmaxf(range.minimum, range.maximum) : fminf(range.minimum, range.maximum);
    return range.middle + offset * ((end - range.middle) / reach);
}

// Moves the chain's root and returns the direction of gravity.
static vector2 read_inputs(physics_chain *chain, const animation_stage *on,
                           const float *parameters) {
    float total[PHYSICS_QUANTITIES] = {0};
    for (size_t i = 0; i < chain->input_count; i++) {
        const physics_link *input = &chain->inputs[i];
        physics_range range =
            input->quantity == PHYSICS_ANGLE ? chain->angle_range : chain->position_range;
        float value = normalise(on, input->slot, parameters[input->slot], range);
        total[input->quantity] += (input->reflect ? value : -value) * input->weight;
    }
    float angle = total[PHYSICS_ANGLE] / 180 * MATHS_PI;
    vector2 gravity = {maths_sin(angle), maths_cos(angle)};
    chain->vertices[0].position =
        skew((vector2){total[PHYSICS_X], total[PHYSICS_Y]}, -gravity.x, gravity.y);
    return gravity;
}

// Where vertex `i` lies when its arm points along `arm`.
static vector2 hang(const physics_chain *chain, size_t i, vector2 arm) {
    const physics_vertex *vertex = &chain->vertices[i];
    float length = sqrtf(arm.x * arm.x + arm.y * arm.y);
    if (length == 0)
        return vertex->position;
    vector2 position =
        add_scaled(vertex[-1].position, (vector2){arm.x / length, arm.y / length}, vertex->radius);
    if (fabsf(position.x) < REST_THRESHOLD * chain->position_range.maximum)
        position.x = 0;
    return position;
}

static void swing(physics_chain *chain, vector2 gravity, float seconds) {
    float drag = turn(chain->gravity, gravity) / AIR_RESISTANCE;
    float sine = maths_sin(drag);
    float cosine = maths_cos(drag);
    for (size_t i = 1; i < chain->vertex_count; i++) {
        physics_vertex *vertex = &chain->vertices[i];
        float delay = vertex->delay * seconds * DELAY_RATE;
        vector2 arm = skew(difference(vertex->position, vertex[-1].position), sine, cosine);
        arm = add_scaled(arm, vertex->velocity, delay);
        arm = add_scaled(arm, gravity, vertex->acceleration * delay * delay);
        vector2 position = hang(chain, i, arm);
        vector2 moved = difference(position, vertex->position);
        if (delay != 0)
            vertex->velocity =
                (vector2){moved.x / delay * vertex->mobility, moved.y / delay * vertex->mobility};
        vertex->position = position;
    }
    chain->gravity = gravity;
}

static void settle(physics_chain *chain, vector2 gravity) {
    for (size_t i = 1; i < chain->vertex_count; i++) {
        physics_vertex *vertex = &chain->vertices[i];
        vertex->position = hang(chain, i, add_scaled((vector2){0}, gravity, vertex->acceleration));
        vertex->velocity = (vector2){0};
    }
    chain->gravity = gravity;
}

static void emit(const physics_output *output, const animation_stage *on, float angle,
                 float *parameters) {
    const physics_link *link = &output->link;
    float value = stage_clamp(on, link->slot, angle * output->scale);
    parameters[link->slot] =
        link->weight >= 1 ? value : weigh(parameters[link->slot], value, link->weight);
}

static void write_outputs(physics_chain *chain, const animation_stage *on, float *parameters) {
    for (size_t i = 0; i < chain->output_count; i++) {
        physics_output *output = &chain->outputs[i];
        output->previous = output->current;
        if (output->vertex == 0)
            continue;
        const physics_vertex *vertex = &chain->vertices[output->vertex];
        vector2 above = output->vertex == 1 ? (vector2){0, 1}
                                            : difference(vertex[-1].position, vertex[-2].position);
        float angle = turn(above, difference(vertex->position, vertex[-1].position));
        output->current = output->link.reflect ? -angle : angle;
        emit(output, on, output->current, parameters);
    }
}

void physics_stabilise(physics *world, animation_stage *on) {
    memcpy(world->history, on->values, on->parameter_count * sizeof(float));
    world->has_history = world->has_stepped = true;
    for (size_t c = 0; c < world->chain_count; c++) {
        physics_chain *chain = &world->chains[c];
        settle(chain, read_inputs(chain, on, on->values));
        write_outputs(chain, on, on->values);
        for (size_t i = 0; i < chain->output_count; i++)
            chain->outputs[i].previous = chain->outputs[i].current;
    }
}

static void take_step(physics *world, const animation_stage *on, float seconds) {
    float share = seconds / world->remainder;
    for (size_t i = 0; i < on->parameter_count; i++)
        world->scratch[i] = world->history[i] = weigh(world->history[i], on->values[i], share);
    for (size_t c = 0; c < world->chain_count; c++) {
        physics_chain *chain = &world->chains[c];
        swing(chain, read_inputs(chain, on, world->scratch), seconds);
        write_outputs(chain, on, world->scratch);
    }
    world->remainder -= seconds;
    world->has_stepped = true;
}

void physics_advance(physics *world, animation_stage *on, float seconds) {
    if (!world->has_history)
        memcpy(world->history, on->values, on->parameter_count * sizeof(float));
    world->has_history = true;
    world->remainder += seconds;
    if (world->remainder > MAX_REMAINDER)
        world->remainder = 0;
    float step = world->fps > 0 ? 1 / world->fps : seconds;
    while (world->remainder >= step)
        take_step(world, on, step);

    float share = world->remainder / step;
    for (size_t c = 0; world->has_stepped && c < world->chain_count; c++) {
        const physics_chain *chain = &world->chains[c];
        for (size_t i = 0; i < chain->output_count; i++) {
            const physics_output *output = &chain->outputs[i];
            emit(output, on, weigh(output->previous, output->current, share), on->values);
        }
    }
}
