// The manifest's JSON Schema says what the manifest reader does.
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
         "root, password"},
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

static void a_validator_takes_good_manifests_and_refuses_bad_ones(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    expect(0, project, "pegbar init lib && cp '%s' samples.yaml", source_path("cases/pegbar.yaml"));
    expect(0, project,
           "sed -E 's/^( *)# (exclude:|- |  )/\\1\\2/; s/^# expected/expected/' lib/pegbar.yaml "
           ">starter.yaml");
    write_text(path_in(project, "key.yaml"), "suites: [{models: lib, modles: lib}]");
    write_text(path_in(project, "size.yaml"), "suites: [{models: lib, size: 9000}]");
    write_text(path_in(project, "case.yaml"), "suites: [{models: lib, cases: [{random: many}]}]");
    write_text(path_in(project, "validate.py"),
               "import json, jsonschema, sys, yaml\n"
               "schema = json.load(open(sys.argv[1]))\n"
               "jsonschema.Draft7Validator.check_schema(schema)\n"
               "validator = jsonschema.Draft7Validator(schema)\n"
               "print(*(validator.is_valid(yaml.safe_load(open(name + '.yaml')))\n"
               "        for name in sys.argv[2:]))\n");
    assert_string_equal(expect(0, project,
                               "/usr/bin/python3 validate.py '%s' samples starter key size case",
                               source_path(SCHEMA))
                            .out,
                        "True True False False False\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_choices_are_the_readers),
        cmocka_unit_test(a_validator_takes_good_manifests_and_refuses_bad_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
