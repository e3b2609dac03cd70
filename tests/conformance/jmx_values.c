// Fields, vertices, materials, particles and sounds against the references.
#include "jmx/evaluate/clocks.h"
#include "jmx/evaluate/instance.h"
#include "support/jmx_reference.h"
#include "support/npy.h"

typedef struct measure {
    const char *name;
    double tolerance, worst;
    size_t count;
} measure;

static measure skinned = {"skinned positions", 1e-4, 0, 0}, cloth = {"cloth", 0.05, 0, 0},
               materials = {"material values", 1e-5, 0, 0}, particles = {"particles", 1e-3, 0, 0};
static size_t field_count, sound_count;

static void require_near(measure *kind, const char *label, double found, double expected) {
    if (!(fabs(found - expected) <= kind->tolerance))
        fail_msg("%s: %s: %g should be %g", label, kind->name, found, expected);
    kind->worst = MAX(kind->worst, fabs(found - expected));
    kind->count++;
}

static void require_list(measure *kind, const char *label, const float *found, json_object *list) {
    for (size_t i = 0; i < fact_length(list); i++)
        require_near(kind, label, found[i], FACT_NUMBER(list, "/%zu", i));
}

// Every value that the reference has must be there. Floats were printed to 7 digits.
static void require_fields(const char *place, json_object *found, json_object *expected) {
    if (json_object_is_type(expected, json_type_object)) {
        json_object_iter member;
        json_object_object_foreachC (expected, member) {
            json_object *own = NULL;
            if (!json_object_object_get_ex(found, member.key, &own))
                fail_msg("%s has no %s", place, member.key);
            g_autofree char *inner = g_strjoin("/", place, member.key, NULL);
            require_fields(inner, own, member.val);
        }
    } else if (json_object_is_type(expected, json_type_array)) {
        assert_int_equal(fact_length(found), fact_length(expected));
        for (size_t i = 0; i < fact_length(expected); i++)
            require_fields(place, json_object_array_get_idx(found, i),
                           json_object_array_get_idx(expected, i));
    } else {
        double number = json_object_get_double(expected);
        bool same =
            json_object_is_type(expected, json_type_double)
                ? found && fabs(json_object_get_double(found) - number) <= 6e-7 * fabs(number)
                : json_object_equal(found, expected);
        if (!same)
            fail_msg("%s: %s should be %s", place, json_object_to_json_string(found),
                     json_object_to_json_string(expected));
        field_count++;
    }
}

// The reference gives a Sound's source settings as one list.
static void name_sound_settings(json_object *mod) {
    json_object *settings = fact_at(mod, "/settings");
    const jmx_field *field = settings ? sound_source_fields : &(jmx_field){0};
    for (size_t next = 0; field->name; field++) {
        g_autoptr(json_object) values = json_object_new_array();
        for (size_t i = 0; i < field->count; i++)
            json_object_array_add(values, json_object_get(fact_at(settings, "/%zu", next++)));
        json_object_object_add(mod, field->name,
                               json_object_get(field->count > 1 ? values : fact_at(values, "/0")));
    }
    json_object_object_del(mod, "settings");
}

// Takes the sets out of a resource's fields, and lists their mods as pegbar does.
static json_object *take_mods(json_object *file) {
    static const char *const lists[] = {"systemSets", "animationSets"};
    static const char *const inherited[][2] = {
        {"set", "name"}, {"setType", "type"}, {"action", "action"}};
    json_object *mods = json_object_new_array();
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        json_object *set = NULL, *mod = NULL;
        for (size_t i = 0; (set = fact_at(file, "/%s/%zu", lists[list], i)); i++) {
            for (size_t k = 0; (mod = fact_at(set, "/mods/%zu", k)); k++) {
                for (size_t key = 0; key < G_N_ELEMENTS(inherited); key++)
                    json_object_object_add(mod, inherited[key][0],
                                           json_object_get(fact_at(set, "/%s", inherited[key][1])));
                name_sound_settings(mod);
                json_object_array_add(mods, json_object_get(mod));
            }
        }
        json_object_object_del(file, lists[list]);
    }
    return mods;
}

static void check_parts(const jmx_case *each, json_object *contents) {
    size_t bones = 0, meshes = 0, next_material = 0;
    json_object *part = NULL, *item = NULL;
    for (size_t i = 0; (part = fact_at(each->model_facts, "/parts/%zu", i)); i++) {
        require_fields(each->label, fact_at(contents, "/resources/%zu/name", i),
                       fact_at(part, "/name"));
        for (size_t k = 0; (item = fact_at(part, "/bones/%zu", k)); k++)
            require_fields(each->label, fact_at(contents, "/bones/%zu/name", bones++), item);
        for (size_t k = 0; (item = fact_at(part, "/meshes/%zu", k)); k++)
            require_fields(each->label, fact_at(contents, "/meshes/%zu", meshes++), item);
        for (size_t k = 0; (item = fact_at(part, "/materials/%zu", k)); k++)
            require_fields(each->label, fact_at(contents, "/materials/%zu", next_material++), item);
        // The reference lists only the first skin.
        while (FACT_NUMBER(contents, "/materials/%zu/skin", next_material) > 0)
            next_material++;
    }
    assert_int_equal(fact_length(fact_at(contents, "/bones")), bones);
    assert_int_equal(fact_length(fact_at(contents, "/meshes")), meshes);
}

static void check_fields(const jmx_case *each) {
    g_autoptr(json_object) contents = jmx_describe(&each->subject, PEG_DESCRIBE_CONTENTS);
    g_autoptr(json_object) file = NULL;
    json_object_deep_copy(fact_at(each->model_facts, "/file"), &file, NULL);
    if (fact_at(file, "/resources")) {
        assert_int_equal(fact_length(fact_at(file, "/resources")),
                         fact_length(fact_at(contents, "/resources")));
        json_object_object_del(file, "resources");
        require_fields(each->label, contents, file);
    } else {
        g_autoptr(json_object) mods = take_mods(file);
        require_fields(each->label, fact_at(contents, "/resources/0"), file);
        require_fields(each->label, fact_at(contents, "/mods"), mods);
    }
    check_parts(each, contents);
}

static void check_vertices(jmx_case *each, bool with_cloth) {
    g_autofree char *cloth_path = g_strconcat(each->files, ".cloth.npy", NULL);
    g_autofree char *skinned_path = g_strconcat(each->files, ".skinned.npy", NULL);
    bool drapes = with_cloth && g_file_test(cloth_path, G_FILE_TEST_EXISTS);
    g_auto(npy_array) expected = npy_read(drapes ? cloth_path : skinned_path);
    size_t floats = 3 * peg_model_get_info(each->subject.model)->vertex_count;
    assert_int_equal(expected.count, JMX_TIME_COUNT * floats);
    jmx_set(&each->subject, "cloth", with_cloth);
    for (size_t time = 0; time < JMX_TIME_COUNT; time++) {
        jmx_set(&each->subject, "time", each->times[time]);
        const peg_frame *frame = jmx_pose(&each->subject);
        for (size_t i = 0; i < floats; i++)
            require_near(drapes ? &cloth : &skinned, each->label, frame->vertices[i],
                         expected.values[time * floats + i]);
    }
}

static void check_materials(const jmx_case *each, size_t time, const peg_frame *frame) {
    const jmx_instance *work = each->subject.instance->work;
    for (size_t i = 0; i < work->rig->parts[0].mesh_count; i++) {
        const surface *own = &work->chosen.surfaces[i];
        json_object *expected =
            fact_at(each->facts, "/materials/%s/%zu", own->material->data->name, time);
        bool glows = work->chosen.glow_row != PEG_NONE;
        assert_int_equal(expected != NULL, own->mtrl || own->tex_ani || glows);
        if (!expected)
            continue;
        material_terms terms = clock_material(own->material, own->mtrl, work->time);
        uv_matrix uv = own->tex_ani ? clock_tex_ani(own->tex_ani->data, work->time) : UV_IDENTITY;
        require_list(&materials, each->label, frame->states[i].screen, fact_at(expected, "/K"));
        require_list(&materials, each->label, frame->states[i].multiply,
                     fact_at(expected, "/diffuse"));
        require_list(
            &materials, each->label,
            (float[]){terms.factor.x, terms.factor.y, terms.factor.z, frame->states[i].opacity},
            fact_at(expected, "/factor"));
        require_list(&materials, each->label, (float[]){uv.a, uv.b, uv.c, uv.d, uv.e, uv.f},
                     fact_at(expected, "/uv"));
        if (!glows)
            continue;
        const glow_row *row = &work->rig->glow.table->rows[work->chosen.glow_row];
        vec3s colour = clock_glow_colour(row, work->time);
        uv = clock_glow_scroll(row, work->time);
        require_list(&materials, each->label, colour.raw, fact_at(expected, "/glowColour"));
        require_list(&materials, each->label, (float[]){uv.e, uv.f},
                     fact_at(expected, "/glowOffset"));
    }
}

static void collect_position(void *context, const particle_visit *at) {
    vec3s position = glms_vec3_scale(at->own->position, at->scale);
    g_array_append_val((GArray *)context, position);
}

static void check_particles(const jmx_case *each, size_t time) {
    const jmx_instance *work = each->subject.instance->work;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (size_t source = 0; source < work->rig->source_count; source++)
        effect_player_visit(&work->effects, source, collect_position, found);
    guint next = 0;
    json_object *effect = NULL, *node = NULL, *position = NULL;
    for (size_t i = 0; (effect = fact_at(each->facts, "/effects/%zu/%zu", time, i)); i++) {
        for (size_t k = 0; (node = fact_at(effect, "/nodes/%zu", k)); k++) {
            for (size_t p = 0; (position = fact_at(node, "/positions/%zu", p)); p++) {
                assert_true(next < found->len);
                require_list(&particles, each->label, g_array_index(found, vec3s, next++).raw,
                             position);
            }
        }
    }
    assert_int_equal(found->len, next);
}

static void check_sounds(jmx_case *each) {
    size_t frames = (size_t)each->times[JMX_TIME_COUNT - 1] + 1;
    g_autoptr(peg_trace) trace = jmx_play_pose(&each->subject, 1000, frames);
    json_object *sounds = fact_at(each->facts, "/sounds");
    assert_int_equal(trace->event_count, fact_length(sounds));
    for (size_t i = 0; i < trace->event_count; i++, sound_count++) {
        g_autofree char *value =
            g_strjoin(" ", json_object_get_string(fact_at(sounds, "/%zu/event", i)),
                      json_object_get_string(fact_at(sounds, "/%zu/path", i)), NULL);
        assert_string_equal(peg_trace_event(trace, i)->value, value);
        assert_int_equal(peg_trace_event(trace, i)->frame, FACT_NUMBER(sounds, "/%zu/t", i));
    }
}

static void check_case(jmx_case *each) {
    check_fields(each);
    check_vertices(each, false);
    check_vertices(each, true);
    for (size_t time = 0; time < JMX_TIME_COUNT; time++) {
        jmx_set(&each->subject, "time", each->times[time]);
        check_materials(each, time, jmx_pose(&each->subject));
        check_particles(each, time);
    }
    check_sounds(each);
}

static void check_all_cases(bool packed) {
    field_count = sound_count = 0;
    jmx_each_case(packed, check_case);
    measure *kinds[] = {&skinned, &cloth, &materials, &particles};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        print_message("%s: %zu values within %.2g\n", kinds[i]->name, kinds[i]->count,
                      kinds[i]->worst);
        assert_true(kinds[i]->count > 0);
        kinds[i]->count = 0;
    }
    print_message("%zu fields, %zu sounds\n", field_count, sound_count);
    assert_true(field_count > 0 && sound_count > 0);
}

static void loose_files_match(G_GNUC_UNUSED void **state) {
    check_all_cases(false);
}

static void archives_match(G_GNUC_UNUSED void **state) {
    check_all_cases(true);
}

static void check_textures(const char *kind, size_t least) {
    g_autoptr(json_object) listed =
        json_object_from_file(shared_path("reference/jmx/%s/textures.json", kind));
    assert_true((size_t)json_object_object_length(listed) >= least);
    json_object_iter member;
    json_object_object_foreachC (listed, member) {
        const char *path = shared_path("corpus/jmx/%s/%s", kind, member.key);
        peg_error error;
        g_auto(peg_bytes) file = {0};
        peg_image image = {0};
        assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error), error);
        assert_ok(peg_image_decode(&file, path, &image, &error), error);
        assert_int_equal(image.width, FACT_NUMBER(member.val, "/width"));
        g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, image.pixels,
                                                            (size_t)image.width * image.height * 4);
        peg_image_free(&image);
        if (!g_str_equal(hash, json_object_get_string(fact_at(member.val, "/rgbaSha256"))))
            fail_msg("%s has other pixels", member.key);
    }
    print_message("%d %s textures\n", json_object_object_length(listed), kind);
}

static void textures_match_their_hashes(G_GNUC_UNUSED void **state) {
    check_textures("real", 31);
    check_textures("made", 31);
}

static void the_real_glow_table_is_read(G_GNUC_UNUSED void **state) {
    const char *root = scratch_folder();
    copy_tree(shared_path("corpus/jmx/real/Media/resinfo"), path_in(root, "Media/resinfo"));
    copy_tree(jmx_packed_root(), root);
    g_auto(jmx_test_model) sword = jmx_open(jmx_path(root, "sword"));
    const jmx_rig *rig = sword.model->rig;
    assert_non_null(rig->glow.table);
    assert_int_equal(rig->glow.table->row_count, 48);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loose_files_match),
        cmocka_unit_test(archives_match),
        cmocka_unit_test(textures_match_their_hashes),
        cmocka_unit_test(the_real_glow_table_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
