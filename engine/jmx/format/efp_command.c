#include "jmx/format/efp_command.h"

typedef enum value_type {
    NONE,
    NUMBER,
    VECTOR,
    CONE,
    COLOUR,
    RECTANGLE,
    MATRIX,
    EMITTER
} value_type;

typedef struct command_kind {
    const char *name;
    efp_action action;
    value_type type;
    uint8_t unused_bytes; // before the value: the editor's own form of it
    bool is_list;
} command_kind;

static const command_kind kinds[] = {
    {"SetPosition", EFP_SET_POSITION, VECTOR, 0, false},
    {"SetConePos", EFP_SET_POSITION, CONE, 12, false},
    {"SetBANPos", EFP_SET_POSITION, VECTOR, 4, true},
    {"SetSpherePos", EFP_SET_SPHERE_POSITION, VECTOR, 0, false},
    {"SetVelocity", EFP_SET_VELOCITY, VECTOR, 0, false},
    {"SetConeVel", EFP_SET_VELOCITY, CONE, 12, false},
    {"Force", EFP_FORCE, VECTOR, 0, false},
    {"ConeForce", EFP_FORCE, CONE, 12, false},
    {"Attraction", EFP_ATTRACT, NUMBER, 0, false},
    {"SetRotation", EFP_SET_ROTATION, MATRIX, 12, false},
    {"SetRotationAxis", EFP_SET_ROTATION, MATRIX, 16, false},
    {"SetRotationMat", EFP_SET_ROTATION, MATRIX, 0, false},
    {"SetBANRot", EFP_SET_ROTATION, MATRIX, 4, true},
    {"SetRVelocity", EFP_SET_SPIN, MATRIX, 12, false},
    {"SetRVelocityAxis", EFP_SET_SPIN, MATRIX, 16, false},
    {"SetRVelocityMat", EFP_SET_SPIN, MATRIX, 0, false},
    {"SetShapeRot", EFP_SET_SHAPE, MATRIX, 16, false},
    {"SetShapeRotVel", EFP_SET_SHAPE_SPIN, MATRIX, 16, false},
    {"SetGraphScale", EFP_SET_SCALE, VECTOR, 0, true},
    {"SetGraphRandomScale", EFP_SET_RANDOM_SCALE, NUMBER, 0, false},
    {"SetGraphDiffuse", EFP_SET_COLOUR, COLOUR, 0, true},
    {"TextureSlide", EFP_SET_UV_RECTANGLE, RECTANGLE, 12, true},
    {"StaticEmit", EFP_EMIT, EMITTER, 0, false},
    {"NormalTimeExtinct", EFP_DIES, NONE, 0, false},
    {"NormalTimeLoop", EFP_LOOPS, NONE, 0, false},
    {"NeverExtinct", EFP_NEVER_DIES, NONE, 0, false},
    {"ProgramUpdate", EFP_NOTHING, NONE, 0, false},
    {"ViewNone", EFP_VIEW_NONE, NONE, 0, false},
    {"ViewBillboard", EFP_VIEW_BILLBOARD, NONE, 0, false},
    {"ViewYBillboard", EFP_VIEW_Y_BILLBOARD, NONE, 0, false},
    {"ViewVBillboard", EFP_VIEW_V_BILLBOARD, NONE, 0, false},
    {"RenderNone", EFP_NOTHING, NONE, 0, false},
    {"RenderPlate", EFP_RENDER_PLATE, NONE, 0, false},
    {"RenderMesh", EFP_RENDER_MESH, NONE, 0, false},
    {"RenderLinkPipe", EFP_RENDER_LINK_PIPE, NONE, 0, false},
    {"RenderLinkDPipe", EFP_RENDER_LINK_D_PIPE, NONE, 0, false},
    {"RenderLinkObj", EFP_RENDER_LINK_OBJ, NONE, 0, false},
};

static const size_t value_bytes[] = {
    [NONE] = 0,   [NUMBER] = 4,     [VECTOR] = 12, [CONE] = 12,
    [COLOUR] = 4, [RECTANGLE] = 16, [MATRIX] = 64, [EMITTER] = 20,
};

static void parse_value(reader *in, value_type type, efp_value *value) {
    if (type == COLOUR) {
        value->four = colour_from_argb(reader_u32(in));
    } else if (type == MATRIX) {
        mat4s stored;
        reader_copy(in, stored.raw, sizeof stored.raw);
        value->matrix = glms_mat4_pick3(stored);
    } else {
        reader_copy(in, value, value_bytes[type]);
    }
}

void efp_command_parse(jmx_parser *parser, efp_command *command) {
    reader *in = &parser->in;
    *command = (efp_command){.name = ""};
    if (reader_u8(in) == 0)
        return;
    size_t start = in->offset;
    command->name = parse_text(parser);
    const command_kind *kind = kinds;
    while (!g_str_equal(kind->name, command->name)) {
        if (++kind == kinds + G_N_ELEMENTS(kinds)) {
            reader_fail(in, PEG_ERROR_FORMAT, start,
                        "\"%s\" is not a known command; export the effect again", command->name);
            return;
        }
    }
    command->action = kind->action;
    command->is_cone = kind->type == CONE;
    command->space = reader_u8(in);
    command->timing = reader_u8(in);
    command->start = reader_f32(in);
    command->step = reader_f32(in);
    command->end = reader_f32(in);
    if (kind->type == NONE)
        return;
    reader_take(in, kind->unused_bytes);
    command->value_count = kind->is_list ? reader_count(in, value_bytes[kind->type]) : 1;
    command->values = parse_allocate(parser, &command->value_count, sizeof(efp_value));
    for (size_t i = 0; i < command->value_count; i++)
        parse_value(in, kind->type, &command->values[i]);
}

// The client truncates a percentage before it multiplies.
static float whole_frames(float value, bool is_percentage, float life) {
    return is_percentage ? truncf(value / 100) * life : truncf(value);
}

static float last_key(const efp_command *command, float first, float stride, float life) {
    int rule = (command->timing >> 2) % 5;
    if (rule == 4)
        return command->end < 1 ? -INFINITY : first + truncf(command->end * stride);
    return (rule >= 2 ? first : 0) + whole_frames(command->end, rule % 2 == 1, life);
}

void efp_command_schedule(jmx_parser *parser, efp_command *command, uint32_t life,
                          size_t *keys_left) {
    const int oldest_age = JMX_MAX_TIME_MS / JMX_STEP_MS;
    float frames = (float)life;
    float first = whole_frames(command->start, command->timing & 1, frames);
    float stride = command->timing & 2 ? frames * command->step / 100 : command->step;
    float last = last_key(command, first, stride, frames);
    if (command->value_count == 0 || stride < 1e-6F || !isfinite(first + stride + last))
        return;
    last = MIN(last, MIN(frames - 1, (float)oldest_age + 1));

    float at = first;
    for (; at <= last && *keys_left > 0; --*keys_left) {
        command->key_count++;
        at += stride;
    }
    if (at <= last)
        reader_fail(&parser->in, PEG_ERROR_LIMIT, parser->in.offset,
                    "%s takes the effect over the limit of a million keys; raise its step",
                    command->name);
    command->ages = parse_allocate(parser, &command->key_count, sizeof(int32_t));
    at = first;
    for (size_t i = 0; i < command->key_count; i++) {
        command->ages[i] = at <= -1 ? -1 : (int32_t)at;
        at += stride;
    }
}
