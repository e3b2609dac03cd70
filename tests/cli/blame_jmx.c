// One byte changed in the JMX samples. The walker's files also serve a compound and a cloaked twin.
#include "support/blame_project.h"

typedef struct edit {
    const char *file, *after;
    size_t offset; // from the start of `after`
    uint8_t byte;
    const char *kind, *object, *message;
    size_t models;
} edit;

static void check_edit(const edit *made) {
    const char *project = blame_project(source_path("cases/jmx"));
    const char *path = path_in(project, "lib/%s", made->file);
    g_auto(peg_bytes) file = {0};
    assert_true(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, NULL));
    uint8_t *place = memmem(file.data, file.size, made->after, strlen(made->after));
    assert_non_null(place);
    place[made->offset] = made->byte;
    write_bytes(path, file.data, file.size);
    json_object *group = js_at(blame_groups(project, 1), 0);
    const char *object = js_text(js_get(group, "cause"), "object");
    // Whichever model tells it best gives its own id for the object.
    assert_string_equal(strchr(object, ':') ? strchr(object, ':') + 1 : object, made->object);
    assert_group(group, made->kind, object, made->message);
    assert_int_equal(js_count(group, "models"), made->models);
    assert_int_equal(js_is(group, "visibility", "data"),
                     strstr(made->message, "no checked pose") != NULL);
}

static void one_edit_is_one_group_in_every_model_that_reads_it(G_GNUC_UNUSED void **state) {
    static const edit edits[] = {
        {"Data/prim/mesh/made/leg_l.bms", "left", 14, 0x10, "geometry", "leg_l",
         "*leg_l moves 1 drawable by up to * units at rest", 3},
        {"Data/prim/skel/made/walker.bsk", "R Hand\x09", 95, 0x10, "geometry", "R Hand",
         "*R Hand moves * by up to * units at rest", 3},
        {"Data/prim/mtrl/made/walker_champ.bmt", "left", 23, 0x3C, "appearance", "skin/1/left",
         "*skin/1/left changed its diffuse *, which changes the opacity or colour of 2 drawables "
         "by up to * at skin=1",
         2},
        {"Data/prim/ani/made/stand.ban", "Spine1", 40, 0x30, "animation", "Spine1",
         "*stand.ban: track *Spine1 changed its rotations, which moves * units at * s of *", 3},
        {"Data/prim/mtrl/made/steel.ddj", "DDS ", 200, 0x55, "texture", "prim/mtrl/made/steel.ddj",
         "prim/mtrl/made/steel.ddj was repainted under *", 3},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        check_edit(&edits[i]);
}

static void mods_and_effects_are_named(G_GNUC_UNUSED void **state) {
    static const edit edits[] = {
        {"Data/res/made/multitex.bsr", "lava.ddj", 11, 0x2B, "appearance", "ambient/MultiTex#2",
         "mod ambient/MultiTex#2 changed its factor *; * pixels changed at rest", 1},
        {"Particles/made/fire.efp", "JMXV", 14, 0x40, "geometry", "made/fire.efp",
         "effect made/fire.efp changed its scale from 0.5 to 0.75*", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        check_edit(&edits[i]);
}

// Every clip has a track for this bone, so only the bind pose shows where the skeleton puts it.
static void a_bone_that_every_clip_overrides_is_still_checked(G_GNUC_UNUSED void **state) {
    check_edit(&(edit){"Data/prim/skel/made/walker.bsk", "Head\x06", 17, 0x3D, "geometry", "Head",
                       "*Head moves * at bind=1", 3});
}

// It changes a trace's events, and none of its channels.
static void a_sound_at_another_time_is_its_mods_doing(G_GNUC_UNUSED void **state) {
    check_edit(&(edit){"Data/res/made/walker.bsr", "snd_walk1.wav", 13, 0xF0, "animation",
                       "default/1/Sound", "* timeMs from 250 to 240, where no checked pose*", 2});
}

// The left knee is straight in every frame whose vertices are checked.
static void a_skin_weight_that_no_frame_shows_is_still_checked(G_GNUC_UNUSED void **state) {
    check_edit(&(edit){"Data/prim/mesh/made/leg_l.bms", "L Calf", 68, 0x9F, "geometry", "leg_l",
                       "mesh *leg_l changed its weights, where no checked pose shows it", 3});
}

static void the_keys_that_a_trace_checks_count_as_exercised(G_GNUC_UNUSED void **state) {
    const char *project = blame_project(source_path("cases/jmx"));
    expect(0, project, "pegbar run");
    const json_object *totals = js_get(last_summary(project), "coverage_totals");
    assert_true(js_count(totals, "keyforms") > 0);
    assert_int_equal(js_count(totals, "keyforms_exercised"), js_count(totals, "keyforms"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_edit_is_one_group_in_every_model_that_reads_it),
        cmocka_unit_test(mods_and_effects_are_named),
        cmocka_unit_test(a_bone_that_every_clip_overrides_is_still_checked),
        cmocka_unit_test(a_skin_weight_that_no_frame_shows_is_still_checked),
        cmocka_unit_test(the_keys_that_a_trace_checks_count_as_exercised),
        cmocka_unit_test(a_sound_at_another_time_is_its_mods_doing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
