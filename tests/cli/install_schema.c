// The manifest's JSON Schema says what the manifest reader does.
#include "manifest/manifest.h"
#include "support/program.h"

#define SCHEMA "packaging/pegbar.schema.json"
#define STRANGE "qqqqqqqqqqqqqqqqqqqqqqqq"

static int compare_words(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static char *sorted(const char *list) {
    g_auto(GStrv) words = g_strsplit(list, ", ", -1);
    qsort(words, g_strv_length(words), sizeof *words, compare_words);
    return g_strjoinv(", ", words);
}

// The keys of the object at a JSON pointer, or the items of the array there.
static char *schema_words(const char *pointer, const char *more) {
    json_object *place = NULL;
    assert_int_equal(json_pointer_get(parse_json(read_text(source_path(SCHEMA))), pointer, &place),
                     0);
    g_autoptr(GString) list = g_string_new(more);
    JS_EACH (member, place)
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", js_key(member));
    for (size_t i = 0; i < js_length(place); i++)
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", js_string(js_at(place, i)));
    return sorted(list->str);
}

// The reader lists what it knows when a word is nothing like any of them.
static char *reader_words(const char *manifest) {
    const char *project = scratch_folder();
    write_text(path_in(project, "pegbar.yaml"), manifest);
    const char *message = expect(2, project, "pegbar list").err;
    assert_contains(message, "use one of: ");
    g_auto(GStrv) halves = g_strsplit(message, "use one of: ", 2);
    return sorted(g_strchomp(halves[1]));
}

static void keys_and_choices_are_the_readers(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *pointer, *manifest;
        const char *refused; // known to the reader only so that it can say where they belong
    } places[] = {
        {"/properties", STRANGE ": 1", ""},
        {"/properties/defaults/properties", "defaults: {" STRANGE ": 1}", ""},
        {"/definitions/tolerance/properties", "defaults: {tolerance: {" STRANGE ": 1}}", ""},
        {"/definitions/budget/properties", "defaults: {budget: {" STRANGE ": 1}}", ""},
        {"/definitions/check_word/enum", "defaults: {check: " STRANGE "}", ""},
        {"/definitions/suite/properties", "suites: {" STRANGE ": 1}", ""},
        {"/definitions/case_word/enum", "suites: {cases: " STRANGE "}", ""},
        {"/definitions/case_table/properties", "suites: {cases: {" STRANGE ": 1}}",
         "root, password, patch"},
        {"/definitions/expectation/properties", "expected: {" STRANGE ": 1}", ""},
        {"/definitions/expectation/properties/outcome/enum", "expected: {outcome: " STRANGE "}",
         ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *in_schema = schema_words(places[i].pointer, places[i].refused);
        g_autofree char *in_reader = reader_words(places[i].manifest);
        if (!g_str_equal(in_schema, in_reader))
            fail_msg(SCHEMA " has, at %s:\n  %s\nbut the reader takes:\n  %s", places[i].pointer,
                     in_schema, in_reader);
    }
}

// A letter for each manifest that the glob names: y if the schema takes it, else n. Dates stay
// text, as they do in editors.
static const char *schema_verdicts(const char *project, const char *glob) {
    write_text(path_in(project, "validate.py"),
               "import json, jsonschema, sys, yaml\n"
               "yaml.SafeLoader.add_constructor('tag:yaml.org,2002:timestamp',\n"
               "                                yaml.SafeLoader.construct_yaml_str)\n"
               "schema = json.load(open(sys.argv[1]))\n"
               "jsonschema.Draft7Validator.check_schema(schema)\n"
               "validator = jsonschema.Draft7Validator(schema)\n"
               "for name in sys.argv[2:]:\n"
               "    print('ny'[validator.is_valid(yaml.safe_load(open(name)))], end='')\n");
    return expect(0, project, "/usr/bin/python3 validate.py '%s' %s", source_path(SCHEMA), glob)
        .out;
}

static void the_samples_and_the_starter_are_valid(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    expect(0, project, "pegbar init lib && cp '%s' samples.yaml", source_path("cases/pegbar.yaml"));
    expect(0, project,
           "sed -E 's/^( *)# (exclude:|- |  )/\\1\\2/; s/^# expected/expected/' lib/pegbar.yaml "
           ">starter.yaml");
    assert_string_equal(schema_verdicts(project, "samples.yaml starter.yaml"), "yy");
}

#define TOP(text) "{suites: {models: lib}, " text "}"
#define SUITE(text) "suites: {models: lib, " text "}"
#define CASE(text) SUITE("cases: {" text "}")

static void the_schema_and_the_reader_take_the_same_values(G_GNUC_UNUSED void **state) {
    static const char *const manifests[] = {"suites: []",
                                            "suites:",
                                            "suites: {models: []}",
                                            "suites: {models: 2024}",
                                            "suites: {models: }",
                                            TOP("defaults: "),
                                            TOP("expected: "),
                                            TOP("expected: []"),
                                            TOP("goldens: 2"),
                                            TOP("expected: {outcome: new}"),
                                            TOP("expected: {match: a, until: 2027-03-01}"),
                                            TOP("expected: {match: a, until: soon}"),
                                            TOP("expected: {match: a, reason: 12}"),
                                            SUITE("modles: lib"),
                                            SUITE("cases: []"),
                                            SUITE("cases: "),
                                            SUITE("check: []"),
                                            SUITE("check: pixels"),
                                            SUITE("exclude: []"),
                                            SUITE("exclude: "),
                                            SUITE("silence: []"),
                                            SUITE("tolerance: "),
                                            SUITE("tolerance: {vertex: -1}"),
                                            SUITE("size: 0"),
                                            SUITE("size: 8192"),
                                            SUITE("size: 8193"),
                                            SUITE("size: 8192x1"),
                                            SUITE("size: 8193x1"),
                                            SUITE("size: 1x9000"),
                                            SUITE("size: 64x0"),
                                            SUITE("size: '0'"),
                                            SUITE("size: 64 X 32"),
                                            SUITE("size: 1.5"),
                                            SUITE("background: Transparent"),
                                            SUITE("background: grey"),
                                            SUITE("budget: "),
                                            SUITE("budget: {texture_memory: 64M}"),
                                            SUITE("budget: {texture_memory: 2GiB}"),
                                            SUITE("budget: {texture_memory: lots}"),
                                            SUITE("budget: {texture_memory: -1}"),
                                            SUITE("budget: {vertices: 9999999999}"),
                                            CASE("random: many"),
                                            CASE("random: 2, seed: 3"),
                                            CASE("seed: 3"),
                                            CASE("steps: 3"),
                                            CASE("time: []"),
                                            CASE("time: 5"),
                                            CASE("grid: {a: []}"),
                                            CASE("state: []"),
                                            CASE("glow: '0:7'"),
                                            CASE("glow: bright"),
                                            CASE("glow: [0]"),
                                            CASE("camera: [1, 2]"),
                                            CASE("camera: [1, 2, 3]"),
                                            CASE("camera: [1, 2, 3, 4, 5, 6]"),
                                            CASE("camera: '1,2'"),
                                            CASE("camera: front"),
                                            CASE("motion: a, fps: 0")};
    const char *project = puppet_project();
    for (size_t i = 0; i < G_N_ELEMENTS(manifests); i++) {
        g_autofree char *name = g_strdup_printf("%03zu.yaml", i);
        write_text(path_in(project, "%s", name), manifests[i]);
    }
    const char *verdicts = schema_verdicts(project, "0*.yaml");
    assert_int_equal(strlen(verdicts), G_N_ELEMENTS(manifests));
    size_t disagreements = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(manifests); i++) {
        peg_bytes text = {(uint8_t *)manifests[i], strlen(manifests[i])};
        peg_error error = {.message = "it is fine"};
        g_autoptr(manifest) read = manifest_parse(&text, "pegbar.yaml", &error);
        if ((read != NULL) != (verdicts[i] == 'y')) {
            print_error("%s: the schema says %c, the reader: %s\n", manifests[i], verdicts[i],
                        error.message);
            disagreements++;
        }
    }
    assert_int_equal(disagreements, 0);
}

// A default in the schema is a promise that leaving the key out means the same.
static void an_expectation_has_no_default_outcome(G_GNUC_UNUSED void **state) {
    g_autofree char *words = schema_words("/definitions/expectation/properties/outcome", "");
    assert_string_equal(words, "description, enum");
    const char *project = puppet_project();
    write_text(path_in(project, "pegbar.yaml"), TOP("expected: {match: '*'}"));
    expect(0, project, "pegbar run");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_choices_are_the_readers),
        cmocka_unit_test(the_samples_and_the_starter_are_valid),
        cmocka_unit_test(the_schema_and_the_reader_take_the_same_values),
        cmocka_unit_test(an_expectation_has_no_default_outcome),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
