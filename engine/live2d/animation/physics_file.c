#include "base/digest.h"
#include "live2d/animation/physics.h"

#include <math.h>
#include <string.h>

enum { MAX_FPS = 1000 };

static const warning_kind UNKNOWN_PARAMETER = {
    "physics-unknown-parameter", PEG_WARNING,
    "remove the input or output: the official player goes out of bounds on it"};
static const warning_kind DEAD_OUTPUT = {
    "physics-dead-output", PEG_NOTE,
    "give the output the Type Angle and a VertexIndex from 1 to the last vertex, or remove it"};

typedef struct chain_reader {
    animation_stage *on;
    document *file;
    json_object *setting;
    size_t index;
    const char *id;
    physics_chain *chain;
    uint64_t digest; // of what has an effect
    size_t inputs_listed, outputs_listed;
} chain_reader;

static float read_number(chain_reader *reader, json_object *owner, const char *key) {
    float number = document_number(reader->file, owner, key, 0);
    digest_float(&reader->digest, number);
    return number;
}

static json_object *read_list(chain_reader *reader, const char *key, size_t *count) {
    document_enter(reader->file, "PhysicsSettings[%zu]", reader->index);
    return document_array(reader->file, reader->setting, key, count);
}

static json_object *read_entry(chain_reader *reader, json_object *list, const char *key, size_t i) {
    document_enter(reader->file, "PhysicsSettings[%zu].%s[%zu]", reader->index, key, i);
    return document_entry(reader->file, list, i);
}

// False if the link is to be left out.
static bool read_link(chain_reader *reader, json_object *entry, const char *end_key,
                      physics_link *link) {
    static const char *const quantities[] = {"X", "Y", "Angle"};
    document *file = reader->file;
    const char *id = document_text(file, document_object(file, entry, end_key), "Id");
    const char *type = document_text(file, entry, "Type");
    link->quantity = PHYSICS_X;
    while (link->quantity < PHYSICS_QUANTITIES && strcmp(type, quantities[link->quantity]) != 0)
        link->quantity++;
    if (link->quantity == PHYSICS_QUANTITIES)
        return document_fail(file, PEG_ERROR_FORMAT,
                             "Type: expected X, Y or Angle, found \"%.40s\"", type);
    link->slot = stage_find_parameter(reader->on, id);
    link->weight = read_number(reader, entry, "Weight") / 100;
    link->reflect = document_flag(file, entry, "Reflect");
    digest_text(&reader->digest, id);
    digest_int(&reader->digest, link->quantity);
    digest_int(&reader->digest, link->reflect);
    if (link->slot == PEG_NONE)
        warnings_add(file->warnings, &UNKNOWN_PARAMETER, "%s: %s uses %s, which the model lacks",
                     file->name, reader->id, id);
    return link->slot != PEG_NONE;
}

static void read_inputs(chain_reader *reader) {
    physics_chain *chain = reader->chain;
    json_object *list = read_list(reader, "Input", &reader->inputs_listed);
    chain->inputs = document_alloc(reader->file, &reader->on->memory, reader->inputs_listed,
                                   sizeof(physics_link));
    for (size_t i = 0; i < reader->inputs_listed && !reader->file->fields.failed; i++) {
        if (read_link(reader, read_entry(reader, list, "Input", i), "Source",
                      &chain->inputs[chain->input_count]))
            chain->input_count++;
    }
}

static void read_outputs(chain_reader *reader) {
    physics_chain *chain = reader->chain;
    document *file = reader->file;
    json_object *list = read_list(reader, "Output", &reader->outputs_listed);
    chain->outputs =
        document_alloc(file, &reader->on->memory, reader->outputs_listed, sizeof(physics_output));
    for (size_t i = 0; i < reader->outputs_listed && !file->fields.failed; i++) {
        json_object *entry = read_entry(reader, list, "Output", i);
        physics_output output = {0};
        if (!read_link(reader, entry, "Destination", &output.link))
            continue;
        float vertex = read_number(reader, entry, "VertexIndex");
        output.vertex = vertex >= 1 && vertex < (float)chain->vertex_count ? (size_t)vertex : 0;
        output.scale = read_number(reader, entry, "Scale");
        // The official player scales X and Y outputs by 0.
        if (output.link.quantity != PHYSICS_ANGLE)
            output.scale = 0;
        if (output.vertex == 0 || output.link.quantity != PHYSICS_ANGLE)
            warnings_add(file->warnings, &DEAD_OUTPUT, "%s: output %zu of %s always gives 0",
                         file->name, i, reader->id);
        chain->outputs[chain->output_count++] = output;
    }
}

static void read_vertices(chain_reader *reader) {
    physics_chain *chain = reader->chain;
    json_object *list = read_list(reader, "Vertices", &chain->vertex_count);
    chain->vertices = document_alloc(reader->file, &reader->on->memory, MAX(chain->vertex_count, 1),
                                     sizeof(physics_vertex));
    for (size_t i = 1; i < chain->vertex_count && !reader->file->fields.failed; i++) {
        json_object *entry = read_entry(reader, list, "Vertices", i);
        physics_vertex *vertex = &chain->vertices[i];
        vertex->mobility = read_number(reader, entry, "Mobility");
        vertex->delay = read_number(reader, entry, "Delay");
        vertex->acceleration = read_number(reader, entry, "Acceleration");
        vertex->radius = read_number(reader, entry, "Radius");
        vertex->position.y = vertex[-1].position.y + vertex->radius;
    }
}

static physics_range read_range(chain_reader *reader, const char *key) {
    document *file = reader->file;
    document_enter(file, "PhysicsSettings[%zu].Normalization.%s", reader->index, key);
    json_object *entry =
        document_object(file, document_object(file, reader->setting, "Normalization"), key);
    physics_range range;
    range.minimum = read_number(reader, entry, "Minimum");
    range.middle = read_number(reader, entry, "Default");
    range.maximum = read_number(reader, entry, "Maximum");
    return range;
}

static void read_chain(chain_reader *reader) {
    reader->id = document_text(reader->file, reader->setting, "Id");
    if (!*reader->id)
        reader->id = arena_printf(&reader->on->memory, "PhysicsSettings[%zu]", reader->index);
    reader->chain->id = arena_text(&reader->on->memory, reader->id);
    read_vertices(reader);
    read_inputs(reader);
    read_outputs(reader);
    reader->chain->position_range = read_range(reader, "Position");
    reader->chain->angle_range = read_range(reader, "Angle");
    reader->chain->gravity = (vector2){0, 1};
}

// Ids to names. The dictionary is only for editors, so nothing in it is an error.
static GHashTable *read_names(json_object *meta) {
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    json_object *list = json_object_object_get(meta, "PhysicsDictionary");
    bool listed = json_object_is_type(list, json_type_array);
    for (size_t i = 0; listed && i < json_object_array_length(list); i++) {
        json_object *entry = json_object_array_get_idx(list, i);
        const char *id = json_object_get_string(json_object_object_get(entry, "Id"));
        const char *name = json_object_get_string(json_object_object_get(entry, "Name"));
        if (id && name && *name)
            g_hash_table_insert(names, (void *)id, (void *)name);
    }
    return names;
}

static void read_chains(animation_stage *on, document *file, json_object *meta, physics *world) {
    g_autoptr(GHashTable) names = read_names(meta);
    document_enter(file, "top level");
    json_object *settings =
        document_array(file, file->root, "PhysicsSettings", &world->chain_count);
    world->chains = document_alloc(file, &on->memory, world->chain_count, sizeof(physics_chain));
    size_t inputs = 0;
    size_t outputs = 0;
    size_t vertices = 0;
    for (size_t i = 0; i < world->chain_count && !file->fields.failed; i++) {
        document_enter(file, "PhysicsSettings[%zu]", i);
        chain_reader reader = {.on = on,
                               .file = file,
                               .setting = document_entry(file, settings, i),
                               .index = i,
                               .chain = &world->chains[i]};
        read_chain(&reader);
        stage_add_source(on, "physics", reader.id, g_hash_table_lookup(names, reader.id),
                         file->fields.path, reader.digest);
        inputs += reader.inputs_listed;
        outputs += reader.outputs_listed;
        vertices += reader.chain->vertex_count;
    }
    document_check_count(file, "PhysicsSettingCount", world->chain_count);
    document_check_count(file, "TotalInputCount", inputs);
    document_check_count(file, "TotalOutputCount", outputs);
    document_check_count(file, "VertexCount", vertices);
    world->step_work = on->parameter_count + inputs +
                       STAGE_ITEM_WORK * (2 * world->chain_count + outputs + vertices);
}

physics *physics_read(animation_stage *on, document *file) {
    physics *world = document_alloc(file, &on->memory, 1, sizeof(physics));
    if (!world)
        return NULL;
    world->history = document_alloc(file, &on->memory, on->parameter_count, sizeof(float));
    world->scratch = document_alloc(file, &on->memory, on->parameter_count, sizeof(float));
    json_object *meta = document_object(file, file->root, "Meta");
    document_enter(file, "Meta");
    world->fps = fmaxf(document_number(file, meta, "Fps", 0), 0);
    if (world->fps > MAX_FPS)
        document_fail(file, PEG_ERROR_LIMIT, "Fps: %g is over the limit of %d", (double)world->fps,
                      MAX_FPS);
    uint64_t digest = 0;
    digest_float(&digest, world->fps);
    stage_add_source(on, "physics", "Meta.Fps", NULL, file->fields.path, digest);
    read_chains(on, file, meta, world);
    return file->fields.failed ? NULL : world;
}
