// Each kind of ModData does its job, and each edit is blamed on its own object.
#include "base/digest.h"
#include "files/file.h"
#include "jmx/format/mod_data.h"
#include "support/jmx_test_model.h"
#include "support/samples.h"

enum { TAG_MTRL = 0, TAG_TEX_ANI = 0x10000, TAG_PARTICLE = 0x30000, TAG_DY_JOINT = 0x60001 };
enum { SIDE = 96, BODY = 32 };

static peg_renderer *renderer;

static uint64_t hash_picture(jmx_test_model *subject) {
    peg_shot shot = {SIDE, SIDE, {48, 48, 48, 255}, {{0, 7, 0}, 14, 14}};
    uint64_t hash = 0;
    digest_bytes(&hash, jmx_draw_pose(subject, renderer, &shot)->pixels, SIDE * SIDE * 4);
    return hash;
}

static uint64_t hash_rest(const char *path) {
    g_auto(jmx_test_model) subject = jmx_open(path);
    return hash_picture(&subject);
}

// Puts a DyJoint, which does nothing, in place of the first mod with this tag.
static void remove_mod(const char *path, uint32_t tag) {
    size_t start = jmx_find_mod(path, tag, 0);
    g_auto(peg_bytes) file = {0};
    assert_true(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, NULL));
    arena memory = {0};
    jmx_parser parser = {.in = {.data = file.data, .size = file.size, .offset = start},
                         .memory = &memory};
    assert_true(mod_data_parse(&parser, &(mod_data){0}) && !parser.in.failed);
    arena_clear(&memory);
    size_t rest = file.size - parser.in.offset;
    memmove(file.data + start + BODY, file.data + parser.in.offset, rest);
    write_bytes(path, file.data, start + BODY + rest);
    jmx_patch_u32(path, start, TAG_DY_JOINT);
}

static void removing_a_mod_changes_the_picture_if_it_draws(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *model;
        uint32_t tag;
        bool draws;
    } kinds[] = {
        {"mtrl_states", TAG_MTRL, true},
        {"texani_rates", TAG_TEX_ANI, true},
        {"multitex", 0x10001, true},
        {"multitexrev", 0x10002, true},
        {"particle_torch", TAG_PARTICLE, true},
        {"envmap", 0x40000, true},
        {"bumpenv", 0x40001, true},
        {"cloth_cape", 0x60000, false},
        {"markers", 0x60002, false},
        {"markers", 0x70000, false},
    };
    const char *root = jmx_copy_root();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const char *path = jmx_path(root, kinds[i].model);
        uint64_t before = hash_rest(path);
        remove_mod(path, kinds[i].tag);
        if ((hash_rest(path) != before) != kinds[i].draws)
            fail_msg("%s without its mod 0x%X", kinds[i].model, kinds[i].tag);
    }
}

static size_t count_footsteps(const char *path) {
    g_auto(jmx_test_model) walker = jmx_open(path);
    jmx_set(&walker, "action", 1);
    g_autoptr(peg_trace) trace = jmx_play_pose(&walker, 0, 0);
    return trace->event_count;
}

static void removing_a_sound_silences_it(G_GNUC_UNUSED void **state) {
    const char *path = jmx_path(jmx_copy_root(), "walker");
    assert_int_equal(count_footsteps(path), 2);
    remove_mod(path, 0x50000);
    assert_int_equal(count_footsteps(path), 0);
}

static void the_cloth_and_glow_options_show(G_GNUC_UNUSED void **state) {
    g_auto(jmx_test_model) flag = jmx_open(jmx_path(jmx_loose_root(), "cloth_flag"));
    uint64_t waving = hash_picture(&flag);
    jmx_set(&flag, "cloth", 0);
    assert_int_not_equal(hash_picture(&flag), waving);

    g_auto(jmx_test_model) sword = jmx_open(jmx_path(jmx_loose_root(), "sword"));
    uint64_t plain = hash_picture(&sword);
    jmx_set(&sword, "glow/type", 1);
    jmx_set(&sword, "glow/level", 2); // below the table's lowest
    assert_int_equal(hash_picture(&sword), plain);
    jmx_set(&sword, "glow/level", 3);
    assert_int_not_equal(hash_picture(&sword), plain);
}

static void unknown_render_states_warn(G_GNUC_UNUSED void **state) {
    const char *path = jmx_path(jmx_copy_root(), "mtrl_states");
    jmx_patch(path, jmx_find(path, "\x05\x06", 2), "\x63\x00\x11\x47", 4);
    g_auto(jmx_test_model) subject = jmx_open(path);
    assert_int_equal(jmx_warning(&subject, "unknown-render-state")->count, 4);
    assert_int_not_equal(hash_picture(&subject),
                         hash_rest(jmx_path(jmx_loose_root(), "mtrl_states")));
}

typedef struct edit {
    const char *model, *file;
    const char *after; // the byte to change lies `offset` after the first of this text
    size_t offset;
    const char *kind, *id;
    peg_aspect aspect;
    const char *reached, *spared; // drawables; the second may be NULL
} edit;

static bool reaches(const jmx_test_model *subject, size_t object, const char *id) {
    size_t count = peg_model_get_info(subject->model)->drawable_count;
    g_autofree bool *reached = g_new0(bool, count);
    peg_model_mark_reach(subject->model, object, reached);
    for (size_t i = 0; i < count; i++) {
        if (g_str_equal(peg_model_drawable(subject->model, i)->id, id))
            return reached[i];
    }
    fail_msg("no drawable %s", id);
    return false;
}

static void check_edit(const char *root, const edit *fault) {
    const char *path = path_in(root, "%s", fault->file);
    g_auto(jmx_test_model) before = jmx_open(jmx_path(root, fault->model));
    jmx_patch(path, jmx_find(path, fault->after, strlen(fault->after)) + fault->offset, "\x2B", 1);
    g_auto(jmx_test_model) after = jmx_open(jmx_path(root, fault->model));
    size_t culprit = jmx_object(&after, fault->kind, fault->id);
    for (size_t i = 0; i < peg_model_get_info(after.model)->object_count; i++) {
        const peg_object *old = peg_model_object(before.model, i),
                         *now = peg_model_object(after.model, i);
        assert_true(now->parent == PEG_NONE || now->parent < i);
        for (peg_aspect aspect = 0; aspect < PEG_ASPECT_COUNT; aspect++) {
            bool changed = old->digests[aspect] != now->digests[aspect];
            if (changed != (i == culprit && aspect == fault->aspect))
                fail_msg("editing %s: aspect %d of %s %s", fault->id, aspect, now->kind, now->id);
        }
    }
    assert_true(reaches(&after, culprit, fault->reached));
    assert_true(!fault->spared || !reaches(&after, culprit, fault->spared));
}

static void an_edit_changes_one_digest_of_its_own_object(G_GNUC_UNUSED void **state) {
    static const edit edits[] = {
        {"knight.cpd", "Data/prim/skel/made/walker.bsk", "R Hand\x09", 37, "bone", "walker:R Hand",
         PEG_ASPECT_GEOMETRY, "sword:sword", "walker:leg_r"},
        {"walker", "Data/prim/mesh/made/leg_l.bms", "left", 13, "mesh", "leg_l",
         PEG_ASPECT_GEOMETRY, "leg_l", "leg_r"},
        {"walker", "Data/prim/mesh/made/leg_l.bms", "left", 37, "mesh", "leg_l", PEG_ASPECT_TEXTURE,
         "leg_l", "leg_r"},
        {"walker", "Data/prim/mtrl/made/walker_champ.bmt", "left", 21, "material", "skin/1/left",
         PEG_ASPECT_APPEARANCE, "arm_l", "arm_r"},
        {"walker", "Data/prim/ani/made/walk.ban", "L Calf", 12, "track", "walk/L Calf",
         PEG_ASPECT_ANIMATION, "leg_l", "leg_r"},
        {"multitex", "Data/res/made/multitex.bsr", "lava.ddj", 11, "mod", "ambient/MultiTex#2",
         PEG_ASPECT_APPEARANCE, "card1", NULL},
        {"particle_torch", "Particles/made/fire.efp", "JMXV", 13, "effect", "made/fire.efp",
         PEG_ASPECT_ANIMATION, "made/fire.efp", "post"},
    };
    const char *root = jmx_copy_root();
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        check_edit(root, &edits[i]);
}

static uint64_t hash_trace(const char *path) {
    g_auto(jmx_test_model) subject = jmx_open(path);
    assert_string_equal(peg_model_clip(subject.model, 0)->id, "default/0");
    g_autoptr(peg_trace) trace = jmx_play_pose(&subject, 0, 0);
    uint64_t hash = 0;
    digest_bytes(&hash, trace->values, trace->frame_count * trace->channel_count * sizeof(float));
    return hash;
}

static void a_trace_shows_what_the_rest_time_does_not(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *model;
        uint32_t tag, offset;
        uint8_t value;
    } edits[] = {
        {"mtrl_gradient", TAG_MTRL, BODY + 8, PLAY_ONCE}, // the play mode
        {"mtrl_gradient", TAG_MTRL, BODY + 16 + 6, 0x11}, // the first key's red
        {"texani_grid", TAG_TEX_ANI, 28 + GRID_LAST, 6},  // the last frame
        {"texani_grid", TAG_TEX_ANI, 28 + GRID_PLAY, 0},  // whether it loops
    };
    const char *root = jmx_copy_root();
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        const char *path = jmx_path(root, edits[i].model);
        uint64_t picture = hash_rest(path), trace = hash_trace(path);
        jmx_patch(path, jmx_find_mod(path, edits[i].tag, 0) + edits[i].offset, &edits[i].value, 1);
        assert_int_equal(hash_rest(path), picture);
        assert_int_not_equal(hash_trace(path), trace);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removing_a_mod_changes_the_picture_if_it_draws),
        cmocka_unit_test(removing_a_sound_silences_it),
        cmocka_unit_test(the_cloth_and_glow_options_show),
        cmocka_unit_test(unknown_render_states_warn),
        cmocka_unit_test(an_edit_changes_one_digest_of_its_own_object),
        cmocka_unit_test(a_trace_shows_what_the_rest_time_does_not),
    };
    renderer = renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    peg_renderer_free(renderer);
    return failures;
}
