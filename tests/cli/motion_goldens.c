// What the default suite keeps of a motion, and what `cover` takes from motions.
#include "support/animated_model.h"
#include "support/moc_writer.h"
#include "support/program.h"

#include <string.h>

#define MANIFEST "suites: [{models: lib, size: 64, cases: [default%s]}]"

static void write_manifest(const char *project, const char *more_cases) {
    g_autofree char *text = g_strdup_printf(MANIFEST, more_cases);
    write_text(path_in(project, "pegbar.yaml"), text);
}

static const char *checks_of(const char *project, const char *case_name) {
    json_object *index = parse_json(expect(0, project, "cat goldens/lib/*/*/index.json").out);
    g_autoptr(GString) names = g_string_new(NULL);
    JS_EACH (member, js_get(js_get(index, "cases"), case_name))
        g_string_append_printf(names, "%s ", js_key(member));
    return kept_text(names->str);
}

static void a_motion_keeps_only_its_trace_unless_it_is_asked_for(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    write_manifest(project, "");
    expect(0, project, "pegbar run --update");
    assert_string_equal(checks_of(project, "motion/idle"), "trace values ");
    write_manifest(project, ", {motion: idle}");
    expect(0, project, "pegbar run --update");
    assert_string_equal(checks_of(project, "motion/idle"), "pixels/native trace values vertices ");
}

static void a_stored_picture_of_a_motion_is_still_compared(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    write_manifest(project, ", {motion: idle}");
    expect(0, project, "pegbar run --update");
    write_manifest(project, "");
    assert_null(strstr(expect(0, project, "pegbar run").out, "unused-goldens"));
    expect(0, project,
           "pegbar accept --prune; cd goldens/lib/*/* && cp rest.0.*.png motion_idle.0.*.png");
    expect(1, project, "pegbar run");
    assert_string_equal(cases_with(last_rows(project), "changed"), "motion/idle");
}

// "Spark" fades out as its deformer fades in, so it shows only between the keys.
static void cover_shows_what_only_a_motion_does(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    moc_add_parameter(rig, &(moc_parameter){"Slide", 0, 1, .rest = 0});
    moc_add_mesh(rig, &(moc_mesh){"Body", .box = {-0.9F, -0.9F, 0, 0}, .flags = MOC_DOUBLE_SIDED});
    moc_add_rotation(rig, &(moc_rotation){"Fade", .axes = {{"Slide", MOC_FLOATS(0, 1)}}})
        ->forms[0]
        .opacity = 0;
    moc_add_mesh(rig, &(moc_mesh){"Spark", .parent = "Fade", .axes = {{"Slide", MOC_FLOATS(0, 1)}},
                                  .flags = MOC_DOUBLE_SIDED})
        ->forms[1]
        .opacity = 0;
    moc_rig_save(rig, path_in(project, "lib/m0/rig.moc3"));
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: lib, size: 32, cases: [cover]}]");
    expect(0, project, "pegbar run --update");
    assert_int_equal(js_count(find_row(last_rows(project), "m0", "cover"), "frames"), 1);

    write_json(project, "lib/m0/flash.motion3.json",
               "{'Meta': {'Duration': 1, 'FadeInTime': 0, 'FadeOutTime': 0}, 'Curves': "
               "[{'Target': 'Parameter', 'Id': 'Slide', 'Segments': [0, 0, 0, 1, 1]}]}");
    expect(0, project, "pegbar run");
    expect(0, project, "rm -r goldens && pegbar run --update");
    expect(0, project, "set -- goldens/lib/*/*/cover.*.png && [ $# = 2 ] && ! cmp -s $1 $2");
    // An edit of the motion is the motion's, and moves no stored pose.
    edit_text(path_in(project, "lib/m0/flash.motion3.json"), "\"Duration\": 1",
              "\"Duration\": 0.3");
    expect(0, project, "pegbar run");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_motion_keeps_only_its_trace_unless_it_is_asked_for),
        cmocka_unit_test(a_stored_picture_of_a_motion_is_still_compared),
        cmocka_unit_test(cover_shows_what_only_a_motion_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
