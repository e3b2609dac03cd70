// The puppet's JSON files. The official player wants a comma or a new line after every number, and
// correct counts in Meta.
#include "files/json.h"
#include "support/puppet/puppet.h"
#include "support/testing.h"

// Single quotes stand for double ones, which json-c accepts.
static G_GNUC_PRINTF(1, 2) json_object *parse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object *value = json_tokener_parse(text);
    g_assert(value);
    return value;
}

static void append(json_object *owner, const char *key, json_object *item) {
    json_object_array_add(json_object_object_get(owner, key), item);
}

// Frees `root`.
static void save(const char *folder, const char *name, json_object *root) {
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    g_autofree char *text = g_strconcat(json_object_to_json_string_ext(root, style), "\n", NULL);
    write_text(path_in(folder, "%s", name), text);
    json_object_put(root);
}

static json_object *model(void) {
    return parse(
        "{'Version': 3, 'FileReferences': {'Moc': 'puppet.moc3', 'Textures': ['puppet.png'],"
        "  'Physics': 'puppet.physics3.json', 'Pose': 'puppet.pose3.json',"
        "  'DisplayInfo': 'puppet.cdi3.json',"
        "  'Expressions': [{'Name': 'happy', 'File': 'expressions/happy.exp3.json'},"
        "                  {'Name': 'pout', 'File': 'expressions/pout.exp3.json'}],"
        "  'Motions': {'Idle': [{'File': 'motions/idle.motion3.json'}]}},"
        " 'Groups': ["
        "  {'Target': 'Parameter', 'Name': 'EyeBlink', 'Ids': ['ParamEyeLOpen', 'ParamEyeROpen']},"
        "  {'Target': 'Parameter', 'Name': 'LipSync', 'Ids': ['ParamMouthOpenY']}],"
        " 'HitAreas': [{'Id': 'Face', 'Name': 'Head'}, {'Id': 'Coat', 'Name': 'Body'}]}");
}

static json_object *display_names(void) {
    json_object *root =
        parse("{'Version': 3, 'Parameters': [], 'ParameterGroups': [], 'Parts': []}");
    for (const puppet_parameter *parameter = puppet_parameters; parameter->name; parameter++)
        append(root, "Parameters",
               parse("{'Id': '%s', 'GroupId': '', 'Name': '%s'}", parameter->range.id,
                     parameter->name));
    for (const puppet_part *part = puppet_parts; part->id; part++)
        append(root, "Parts", parse("{'Id': '%s', 'Name': '%s'}", part->id, part->name));
    return root;
}

static json_object *pose(void) {
    return parse("{'Type': 'Live2D Pose', 'FadeInTime': 0.2, 'Groups': [["
                 " {'Id': 'PartHandOpen', 'Link': []}, {'Id': 'PartHandPencil', 'Link': []}]]}");
}

typedef struct expression_value {
    const char *id;
    double value;
    const char *blend;
} expression_value;

static const expression_value happy[] = {{"ParamEyeLOpen", 0, "Multiply"},
                                         {"ParamEyeROpen", 0, "Multiply"},
                                         {"ParamEyeLSmile", 1, "Add"},
                                         {"ParamEyeRSmile", 1, "Add"},
                                         {"ParamMouthForm", 1, "Add"},
                                         {"ParamMouthOpenY", 1, "Add"},
                                         {"ParamCheek", 1, "Add"},
                                         {"ParamSparkle", 1, "Add"},
                                         {"ParamEars", 0.6, "Add"},
                                         {"ParamAngleZ", 14, "Add"},
                                         {.id = NULL}};

static const expression_value pout[] = {{"ParamEyeLOpen", 0.72, "Multiply"},
                                        {"ParamEyeROpen", 0.72, "Multiply"},
                                        {"ParamBrowLAngle", -1, "Add"},
                                        {"ParamBrowRAngle", -1, "Add"},
                                        {"ParamBrowLY", -1, "Add"},
                                        {"ParamBrowRY", -1, "Add"},
                                        {"ParamMouthForm", -1, "Overwrite"},
                                        {"ParamCheekPuff", 1, "Add"},
                                        {"ParamCheek", 0.7, "Add"},
                                        {"ParamEars", -1, "Add"},
                                        {"ParamAngleX", 16, "Add"},
                                        {"ParamEyeBallX", -0.9, "Add"},
                                        {.id = NULL}};

static json_object *expression(const expression_value *values) {
    json_object *root = parse(
        "{'Type': 'Live2D Expression', 'FadeInTime': 0.3, 'FadeOutTime': 0.3, 'Parameters': []}");
    for (; values->id; values++)
        append(root, "Parameters",
               parse("{'Id': '%s', 'Value': %g, 'Blend': '%s'}", values->id, values->value,
                     values->blend));
    return root;
}

static const struct pendulum {
    const char *name, *output;
    const char *sideways, *tilt; // the inputs
    double scale, length, mobility, delay, acceleration;
} pendulums[] = {
    {"Front hair", "ParamHairFront", "ParamAngleX", "ParamAngleZ", 4, 5, 0.93, 0.9, 1.4},
    {"Side hair", "ParamHairSide", "ParamAngleX", "ParamAngleZ", 3.6, 9, 0.95, 0.85, 1.2},
    {"Back hair", "ParamHairBack", "ParamAngleX", "ParamAngleZ", 3.6, 13, 0.94, 0.8, 1.2},
    {"Tail", "ParamTail", "ParamArmR", "ParamBodyAngleZ", 1.5, 14, 0.92, 0.8, 1},
};

static json_object *physics(void) {
    size_t count = G_N_ELEMENTS(pendulums);
    json_object *root =
        parse("{'Version': 3, 'Meta': {'PhysicsSettingCount': %zu, 'TotalInputCount': %zu,"
              "  'TotalOutputCount': %zu, 'VertexCount': %zu, 'Fps': 60, 'EffectiveForces':"
              "  {'Gravity': {'X': 0, 'Y': -1}, 'Wind': {'X': 0, 'Y': 0}},"
              "  'PhysicsDictionary': []}, 'PhysicsSettings': []}",
              count, 2 * count, count, 2 * count);
    for (size_t i = 0; i < count; i++) {
        const struct pendulum *p = &pendulums[i];
        append(json_object_object_get(root, "Meta"), "PhysicsDictionary",
               parse("{'Id': 'PhysicsSetting%zu', 'Name': '%s'}", i + 1, p->name));
        append(root, "PhysicsSettings",
               parse("{'Id': 'PhysicsSetting%zu', 'Input': ["
                     "  {'Source': {'Target': 'Parameter', 'Id': '%s'}, 'Weight': 50,"
                     "   'Type': 'X', 'Reflect': false},"
                     "  {'Source': {'Target': 'Parameter', 'Id': '%s'}, 'Weight': 70,"
                     "   'Type': 'Angle', 'Reflect': false}],"
                     " 'Output': [{'Destination': {'Target': 'Parameter', 'Id': '%s'},"
                     "   'VertexIndex': 1, 'Scale': %g, 'Weight': 100, 'Type': 'Angle',"
                     "   'Reflect': false}],"
                     " 'Vertices': [{'Position': {'X': 0, 'Y': 0}, 'Mobility': 1, 'Delay': 1,"
                     "   'Acceleration': 1, 'Radius': 0}, {'Position': {'X': 0, 'Y': %g},"
                     "   'Mobility': %g, 'Delay': %g, 'Acceleration': %g, 'Radius': %g}],"
                     " 'Normalization': {'Position': {'Minimum': -10, 'Default': 0, 'Maximum': 10},"
                     "   'Angle': {'Minimum': -10, 'Default': 0, 'Maximum': 10}}}",
                     i + 1, p->sideways, p->tilt, p->output, p->scale, p->length, p->mobility,
                     p->delay, p->acceleration, p->length));
    }
    return root;
}

enum { IDLE_SECONDS = 4 };

#define BLINKS MOC_FLOATS(0, 1, 0.9, 1, 1, 0, 1.15, 1, 1.9, 1, 2.05, 0, 2.9, 0, 3.1, 1, 4, 1)
#define SMILES MOC_FLOATS(0, 0, 1.6, 0, 1.95, 1, 3, 1, 3.4, 0, 4, 0)

// Pairs of a time and a value. She looks about, notices you and waves.
static const struct {
    const char *id;
    moc_floats keys;
} idle_curves[] = {
    {"ParamAngleX", MOC_FLOATS(0, 0, 0.6, 24, 0.95, 24, 1.6, -16, 3, -8, 3.7, 0, 4, 0)},
    {"ParamAngleY", MOC_FLOATS(0, 0, 0.6, 10, 1.15, -10, 1.9, 14, 3, 6, 3.7, 0, 4, 0)},
    {"ParamAngleZ", MOC_FLOATS(0, 0, 0.7, -10, 1.3, -4, 2.1, 22, 2.9, 14, 3.7, 0, 4, 0)},
    {"ParamEyeLOpen", BLINKS},
    {"ParamEyeLSmile", SMILES},
    {"ParamEyeROpen", BLINKS},
    {"ParamEyeRSmile", SMILES},
    {"ParamEyeBallX", MOC_FLOATS(0, 0, 0.3, 0.9, 0.95, 0.9, 1.2, 0, 4, 0)},
    {"ParamMouthForm", MOC_FLOATS(0, 0, 1.3, 0, 1.8, 1, 3.1, 1, 3.8, 0, 4, 0)},
    {"ParamMouthOpenY", MOC_FLOATS(0, 0, 1.4, 0, 1.8, 1, 2.9, 0.8, 3.4, 0, 4, 0)},
    {"ParamCheek", SMILES},
    {"ParamEars", MOC_FLOATS(0, 0, 1.1, -0.4, 1.35, 1, 1.55, 0.2, 1.75, 0.7, 3.6, 0, 4, 0)},
    {"ParamBodyAngleZ", MOC_FLOATS(0, 0, 0.8, -5, 2.2, 7, 3.7, 0, 4, 0)},
    {"ParamBreath", MOC_FLOATS(0, 0, 1, 1, 2, 0, 3, 1, 4, 0)},
    {"ParamArmR", MOC_FLOATS(0, 0, 0.8, -0.5, 1.4, -0.7, 1.75, 1, 2.05, -0.6, 2.35, 1, 2.65, -0.6,
                             2.95, 1, 3.6, 0, 4, 0)},
};

// Eases from key to key, and prints a segment to a line.
static json_object *segments(moc_floats keys) {
    const float *key = keys.values;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "[\n        %g, %g", key[0], key[1]);
    for (; key + 2 < keys.values + keys.count; key += 2) {
        double third = (key[2] - key[0]) / 3;
        g_string_append_printf(text, ",\n        1, %.3f, %g, %.3f, %g, %g, %g", key[0] + third,
                               key[1], key[2] - third, key[3], key[2], key[3]);
    }
    g_string_append(text, "\n      ]");
    json_object *array = json_object_new_array();
    json_object_set_serializer(array, json_object_userdata_to_json_string,
                               g_string_free(text, FALSE), json_object_free_userdata);
    return array;
}

static json_object *idle_motion(void) {
    size_t curve_count = G_N_ELEMENTS(idle_curves);
    size_t segment_count = 0;
    for (size_t i = 0; i < curve_count; i++)
        segment_count += idle_curves[i].keys.count / 2 - 1;
    const char *event = "hello";
    json_object *root =
        parse("{'Version': 3, 'Meta': {'Duration': %d, 'Fps': 30, 'Loop': true,"
              "  'AreBeziersRestricted': true, 'FadeInTime': 0, 'FadeOutTime': 0,"
              "  'CurveCount': %zu, 'TotalSegmentCount': %zu, 'TotalPointCount': %zu,"
              "  'UserDataCount': 1, 'TotalUserDataSize': %zu},"
              " 'Curves': [], 'UserData': [{'Time': 1.75, 'Value': '%s'}]}",
              IDLE_SECONDS, curve_count, segment_count, curve_count + 3 * segment_count,
              strlen(event), event);
    for (size_t i = 0; i < curve_count; i++) {
        json_object *curve = parse("{'Target': 'Parameter', 'Id': '%s'}", idle_curves[i].id);
        json_object_object_add(curve, "Segments", segments(idle_curves[i].keys));
        append(root, "Curves", curve);
    }
    return root;
}

void puppet_write_json(const char *folder) {
    save(folder, "puppet.model3.json", model());
    save(folder, "puppet.cdi3.json", display_names());
    save(folder, "puppet.pose3.json", pose());
    save(folder, "puppet.physics3.json", physics());
    save(folder, "expressions/happy.exp3.json", expression(happy));
    save(folder, "expressions/pout.exp3.json", expression(pout));
    save(folder, "motions/idle.motion3.json", idle_motion());
}
