#include "support/jmx_reference.h"

#include <unistd.h>

json_object *fact_at(json_object *facts, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *pointer = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object *found = NULL;
    return json_pointer_get(facts, pointer, &found) == 0 ? found : NULL;
}

size_t fact_length(json_object *list) {
    return list ? json_object_array_length(list) : 0;
}

static void turn_on(jmx_test_model *subject, const char *prefix, json_object *name) {
    g_autofree char *id = g_strconcat(prefix, json_object_get_string(name), NULL);
    jmx_set(subject, id, 1);
}

static void apply_options(jmx_test_model *subject, json_object *facts) {
    static const char *const numbers[][2] = {{"action", "options/action"},
                                             {"skin", "options/skin"},
                                             {"night", "options/night"},
                                             {"glow/type", "options/glow/type"},
                                             {"glow/level", "options/glow/level"},
                                             {"yaw", "camera/yaw"},
                                             {"pitch", "camera/pitch"}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (fact_at(facts, "/%s", numbers[i][1]))
            jmx_set(subject, numbers[i][0], FACT_NUMBER(facts, "/%s", numbers[i][1]));
    }
    if (fact_at(facts, "/options/group"))
        turn_on(subject, "group/", fact_at(facts, "/options/group"));
    for (size_t i = 0; i < fact_length(fact_at(facts, "/options/states")); i++)
        turn_on(subject, "state/", fact_at(facts, "/options/states/%zu", i));
}

// The corpus has no archive of Media, so its folder stands beside the other two.
static const char *make_packed_root(void) {
    const char *root = scratch_folder();
    const char *links[][2] = {
        {"packed", "Data.pk2"}, {"packed", "Particles.pk2"}, {"made", "Media"}};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        assert_int_equal(symlink(shared_path("corpus/jmx/%s/%s", links[i][0], links[i][1]),
                                 path_in(root, "%s", links[i][1])),
                         0);
    return root;
}

void jmx_each_case(bool packed, void (*check)(jmx_case *each)) {
    const char *references = shared_path("reference/jmx/made");
    const char *data =
        packed ? path_in(make_packed_root(), "Data.pk2") : shared_path("corpus/jmx/made/Data");
    size_t count = 0;
    g_autoptr(GDir) models = g_dir_open(references, 0, NULL);
    for (const char *name; (name = g_dir_read_name(models));) {
        g_autoptr(json_object) facts =
            json_object_from_file(path_in(references, "%s/facts.json", name));
        if (!facts)
            continue;
        json_object_iter member;
        json_object_object_foreachC (fact_at(facts, "/cases"), member) {
            jmx_case each = {.subject = jmx_open(path_in(
                                 data, "%s", json_object_get_string(fact_at(facts, "/path")))),
                             .label = path_in(name, "%s", member.key),
                             .files = path_in(references, "%s/%s", name, member.key),
                             .model_facts = facts,
                             .facts = member.val};
            for (size_t i = 0; i < JMX_TIME_COUNT; i++)
                each.times[i] = FACT_NUMBER(each.facts, "/timesMs/%zu", i);
            apply_options(&each.subject, each.facts);
            check(&each);
            jmx_close(&each.subject);
            count++;
        }
    }
    assert_int_equal(count, JMX_CASE_COUNT);
}
