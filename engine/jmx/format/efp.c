#include "jmx/format/efp.h"

#include "base/digest.h"

enum { MAX_NODES = 1024, MAX_DEPTH = 64, MAX_KEYS = 1000000, LEAST_NODE_BYTES = 90 };
enum { GRAPH_RANGE_BYTES = 8 };

typedef struct efp_reading {
    jmx_parser *parser;
    efp_file *file;
    GArray *nodes;
    size_t keys_left;
} efp_reading;

static void parse_variable(jmx_parser *parser, efp_node *node) {
    size_t start = parser->in.offset;
    const char *type = parse_text_field(parser, "variable", FIELD_BYTES);
    parse_rename_field(parser, type);
    size_t count = 0;
    if (g_str_equal(type, "BlendScaleGraph")) {
        reader_take(&parser->in, GRAPH_RANGE_BYTES);
        scale_key *keys = PARSE_PLAIN_LIST(parser, scale_key, &count);
        if (!node->scale_graph) {
            node->scale_graph = keys;
            node->scale_key_count = count;
        }
    } else if (g_str_equal(type, "BlendDiffuseGraph")) {
        reader_take(&parser->in, GRAPH_RANGE_BYTES);
        parse_skip_list(parser, sizeof(float) + sizeof(uint32_t));
    } else if (g_str_equal(type, "BSAnimation")) {
        parse_texts(parser, &count);
    } else {
        reader_fail(&parser->in, PEG_ERROR_FORMAT, start,
                    "\"%s\" is not a known type of variable; export the effect again", type);
    }
}

// Reads a list of commands for the sake of its first emitter, which is zeroed if there is none.
static efp_emitter parse_emitter_list(jmx_parser *parser) {
    const efp_emitter *first = NULL;
    for (size_t left = reader_count(&parser->in, 1); left > 0; left--) {
        efp_command command;
        efp_command_parse(parser, &command);
        if (!first && command.action == EFP_EMIT && command.values)
            first = &command.values->emitter;
    }
    return first ? *first : (efp_emitter){0};
}

static void skip_commands(jmx_parser *parser) {
    parse_unused_field(parser, "unused commands", FIELD_BYTES);
    parse_emitter_list(parser);
}

// The action of a command that should lie between two others, or else EFP_NOTHING.
static efp_action parse_setting(jmx_parser *parser, const char *name, efp_action first,
                                efp_action last) {
    parse_field(parser, name, FIELD_BYTES);
    efp_command command;
    efp_command_parse(parser, &command);
    return command.action >= first && command.action <= last ? command.action : EFP_NOTHING;
}

static void parse_behaviour(jmx_parser *parser, efp_node *node) {
    reader *in = &parser->in;
    parser->concern = PEG_CONCERN_ANIMATION;
    node->life = parse_u32(parser, "life");
    parse_field(parser, "", FIELD_STRUCTURE);
    for (size_t left = reader_count(in, LEAST_TEXT_BYTES); left > 0; left--)
        parse_variable(parser, node);
    skip_commands(parser);
    parse_field(parser, "emitter", FIELD_BYTES);
    node->emitter = parse_emitter_list(parser);
    skip_commands(parser);
    node->ageing = parse_setting(parser, "ageing", EFP_DIES, EFP_NEVER_DIES);
    skip_commands(parser);
    parse_unused_field(parser, "keeps", FIELD_U8);
    reader_take(in, 2); // whether it keeps its previous rotation and position: all particles do
    node->orbit_level = parse_i32(parser, "orbitLevel");
    node->turn_level = parse_i32(parser, "turnLevel");
    node->velocity_level = parse_i32(parser, "velocityLevel");
    parse_field(parser, "spins", FIELD_U8);
    node->spins = reader_u8(in) != 0;
    node->move_level = parse_i32(parser, "moveLevel");
    parse_field(parser, "shapeSpins", FIELD_U8);
    node->shape_spins = reader_u8(in) != 0;
}

static void parse_look(jmx_parser *parser, efp_node *node) {
    parser->concern = PEG_CONCERN_APPEARANCE;
    node->view = parse_setting(parser, "view", EFP_VIEW_NONE, EFP_VIEW_V_BILLBOARD);
    parse_field(parser, "look", FIELD_U32);
    reader_copy(&parser->in, &node->look, sizeof node->look);
    node->mesh = node->texture = "";
    parse_field(parser, "meshes", FIELD_PARTICLES_PATH);
    size_t mesh_count = reader_count(&parser->in, 8);
    for (size_t i = 0; i < mesh_count; i++) {
        const char *mesh = parse_text_field(parser, "meshes", FIELD_PARTICLES_PATH);
        parse_field(parser, "textures", FIELD_PARTICLES_PATH);
        size_t texture_count = 0;
        const char **textures = parse_texts(parser, &texture_count);
        if (i == 0) {
            node->mesh = mesh;
            node->texture = texture_count > 0 ? textures[0] : "";
        }
    }
    node->render = parse_setting(parser, "render", EFP_RENDER_PLATE, EFP_RENDER_LINK_OBJ);
}

static void parse_program(efp_reading *reading, efp_node *node) {
    jmx_parser *parser = reading->parser;
    skip_commands(parser);
    parse_field(parser, "", FIELD_STRUCTURE);
    node->program = PARSE_LIST(parser, efp_command, &node->command_count, 1);
    for (size_t i = 0; i < node->command_count; i++) {
        parser->concern = PEG_CONCERN_ANIMATION;
        parse_field(parser, "command", FIELD_BYTES);
        efp_command_parse(parser, &node->program[i]);
        parse_rename_field(parser, *node->program[i].name ? node->program[i].name : "no command");
        efp_command_schedule(parser, &node->program[i], node->life, &reading->keys_left);
    }
}

static void parse_node(efp_reading *reading, size_t parent, int depth) {
    jmx_parser *parser = reading->parser;
    reader *in = &parser->in;
    if (depth > MAX_DEPTH || reading->nodes->len == MAX_NODES)
        reader_fail(in, PEG_ERROR_LIMIT, in->offset, "over the limit of %d nodes, %d deep",
                    MAX_NODES, MAX_DEPTH);
    if (in->failed)
        return;
    // The length covers the name and the editor's controllers, which a player does not need.
    parse_field(parser, "", FIELD_LAYOUT);
    size_t editor_bytes = reader_count(in, 1);
    size_t start = in->offset + editor_bytes;
    parse_field(parser, "", FIELD_STRUCTURE);
    efp_node node = {.name = parse_text(parser), .parent = parent};
    parse_scope(parser, "node \"%s\"", node.name);
    parse_unused_field(parser, "editor's data", FIELD_BYTES);
    reader_take(in, start - MIN(start, in->offset));
    parse_seek(parser, start);
    parse_behaviour(parser, &node);
    reader_digest(in, start, &reading->file->motion_digest);
    start = in->offset;
    parse_look(parser, &node);
    reader_digest(in, start, &reading->file->look_digest);
    start = in->offset;
    parse_program(reading, &node);
    parse_field(parser, "children", FIELD_U32);
    size_t child_count = reader_count(in, LEAST_NODE_BYTES);
    reader_digest(in, start, &reading->file->motion_digest);

    size_t index = reading->nodes->len;
    g_array_append_val(reading->nodes, node);
    for (size_t i = 0; i < child_count; i++)
        parse_node(reading, index, depth + 1);
    g_array_index(reading->nodes, efp_node, index).end = reading->nodes->len;
}

void efp_parse(jmx_parser *parser, efp_file *file) {
    reader *in = &parser->in;
    if (g_str_has_prefix((const char *)in->data, "F8FILE"))
        reader_fail(in, PEG_ERROR_UNSUPPORTED, 0,
                    "is an F8FILE, which pegbar does not read; save it as JMXVEFF 0013");
    file->version = parse_signature(parser, "EFF", 10, 13);
    size_t start = in->offset;
    parser->concern = PEG_CONCERN_GEOMETRY;
    parse_field(parser, "scale", FIELD_F32);
    file->scale = file->version >= 12 ? reader_f32(in) : 1;
    if (!isnormal(file->scale))
        reader_fail(in, PEG_ERROR_FORMAT, start, "the scale is %g; export the effect again",
                    (double)file->scale);
    digest_float(&file->motion_digest, file->scale);
    parse_unused_field(parser, "header", FIELD_U32);
    if (file->version == 13)
        reader_take(in, sizeof(uint32_t[3]));

    in->section = "nodes";
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(efp_node));
    parse_node(&(efp_reading){parser, file, nodes, MAX_KEYS}, PEG_NONE, 1);
    file->node_count = nodes->len;
    file->nodes = parse_allocate(parser, &file->node_count, sizeof(efp_node));
    for (size_t i = 0; i < file->node_count; i++)
        file->nodes[i] = g_array_index(nodes, efp_node, i);
}
