// `pegbar profile`: its rows, counted figures and reports. Nothing here depends on a speed.
#include "profile/workload.h"
#include "support/heavy_rig.h"
#include "support/live2d_corpus.h"
#include "support/moc_writer.h"
#include "support/program.h"

#define PROFILE "pegbar profile --seconds 0 --repeats 3 --size 48 -j 1"

static const char *heavy_project(void) {
    const char *folder = scratch_folder();
    heavy_rig_write(path_in(folder, "heavy.moc3"));
    return folder;
}

static const json_object *first_model(const json_object *profile) {
    return js_at(js_get(profile, "models"), 0);
}

// "workload/engine/threads" for each, after checking what every measurement has.
static const char *list_measurements(const json_object *profile) {
    g_autoptr(GString) list = g_string_new(NULL);
    const json_object *rows = js_get(profile, "measurements");
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *row = js_at(rows, i);
        double median = js_number(row, "median_ns");
        assert_true(*js_text(row, "model"));
        assert_true(js_number(row, "min_ns") > 0 && js_number(row, "min_ns") <= median);
        assert_true(median <= js_number(row, "max_ns"));
        assert_float_equal(js_number(row, "per_second") * median / 1e9, 1, 1e-4);
        g_string_append_printf(list, "%s%s/%s/%zu", i ? " " : "", js_text(row, "workload"),
                               js_text(row, "engine"), js_count(row, "threads"));
    }
    return kept_text(list->str);
}

static void every_workload_is_measured_beside_its_peer(G_GNUC_UNUSED void **state) {
    const json_object *profile = parse_json(
        expect(0, puppet_project(), PROFILE " lib --json --renderer osmesa --core " STAND_IN_CORE)
            .out);
    assert_string_equal(list_measurements(profile),
                        "random/pegbar/1 random/core/1 sweep/pegbar/1 sweep/core/1 "
                        "motion/pegbar/1 motion/core/1 frame/native/1 frame/osmesa/1");
    assert_string_equal(js_text(js_get(profile, "machine"), "core"), "6.1.2");
    assert_contains(js_text(js_get(profile, "machine"), "osmesa"), "Mesa");
    const json_object *drawing = js_get(first_model(profile), "drawing");
    assert_true(js_number(drawing, "overdraw") > 1 && js_number(drawing, "mask_fragments") > 0);
    assert_true(js_number(drawing, "covered_pixels") < 48 * 48);
}

static void a_server_learns_its_tail_its_playback_and_its_budget(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    const json_object *profile = parse_json(expect(0, folder, PROFILE " lib --json").out);
    const json_object *rows = js_get(profile, "measurements"), *entry = first_model(profile);
    for (size_t i = 0; i < js_length(rows); i++)
        assert_true(js_number(js_at(rows, i), "p99_ns") > 0);
    assert_true(js_get(entry, "curves_ns") && js_get(entry, "physics_ns"));
    double playback_ns = js_number(entry, "curves_ns") + js_number(entry, "physics_ns");
    const char *const uses[] = {"deformed", "drawn"}; // by the last two workloads
    for (size_t i = 0; i < 2; i++) {
        double fits = 1e9 / 60 / (js_number(js_at(rows, 2 + i), "median_ns") + playback_ns);
        assert_float_equal(js_number(js_get(entry, "at_60_hz"), uses[i]), (fits - 0.5), 0.51);
    }

    const json_object *sets = js_get(entry, "instruction_sets");
    for (size_t i = 0; peg_simd_available(i); i++) {
        assert_string_equal(js_text(js_at(sets, i), "simd"), peg_simd_name(peg_simd_available(i)));
        assert_true(js_number(js_at(sets, i), "random_ns") > 0 &&
                    js_number(js_at(sets, i), "frame_ns") > 0);
    }
    const char *text = expect(0, folder, PROFILE " lib --simd scalar").out;
    assert_contains(text, "a 60 Hz frame on 1 thread has time for");
    assert_null(strstr(text, "instruction set"));
}

static void jmx_has_the_same_workloads_and_no_core(G_GNUC_UNUSED void **state) {
    const json_object *profile =
        parse_json(expect(0, source_path("cases/jmx/Data/res/made"),
                          PROFILE " walker.bsr --json --core " STAND_IN_CORE)
                       .out);
    assert_string_equal(list_measurements(profile),
                        "random/pegbar/1 sweep/pegbar/1 motion/pegbar/1 frame/native/1");
    assert_contains(js_line(js_get(first_model(profile), "objects")), "\"bone\"");
}

static void threads_double_up_to_those_allowed(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    const char *command = "pegbar profile lib --seconds 0 --repeats 1 --workload random --json";
    // LLVM's OpenMP leaks when a team grows twice. The runs below still look for leaks of ours.
    const json_object *profile =
        parse_json(expect(0, folder, "LSAN_OPTIONS=detect_leaks=0 %s -j5", command).out);
    assert_string_equal(list_measurements(profile),
                        "random/pegbar/1 random/pegbar/2 random/pegbar/4 random/pegbar/5");
    const json_object *rows = js_get(profile, "measurements");
    double speedup =
        js_number(js_at(rows, 0), "median_ns") / js_number(js_at(rows, 3), "median_ns");
    assert_float_equal(js_number(js_at(rows, 3), "efficiency") * 5 / speedup, 1, 1e-4);
    assert_string_equal(
        list_measurements(parse_json(expect(0, folder, "OMP_NUM_THREADS=1 %s", command).out)),
        "random/pegbar/1");
    assert_string_equal(
        list_measurements(parse_json(expect(0, folder, "OMP_THREAD_LIMIT=2 %s -j 8", command).out)),
        "random/pegbar/1 random/pegbar/2");
}

// pegbar skips what a pose leaves alone, so a pose that changed less would flatter it.
static void poses_change_as_much_as_their_workload_says(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_model) model = live2d_load(source_path("cases/puppet/puppet.model3.json"));
    size_t parameters = 0;
    while (peg_model_control(model, parameters)->kind == PEG_CONTROL_PARAMETER)
        parameters++;
    for (workload kind = WORKLOAD_RANDOM; kind <= WORKLOAD_SWEEP; kind++) {
        g_auto(peg_poses) poses = {0};
        assert_true(workload_poses(model, kind, &poses, NULL));
        assert_true(kind == WORKLOAD_RANDOM || poses.count == parameters * SWEEP_POSES);
        for (size_t row = 0; row < poses.count; row++) {
            size_t changed = 0;
            for (size_t i = 0; i < poses.width; i++)
                changed += pose_at(&poses, row)[i] != pose_at(&poses, (row + 1) % poses.count)[i];
            assert_int_equal(changed, kind == WORKLOAD_RANDOM ? parameters : 1);
        }
    }
}

static void the_heavy_deformer_has_the_counts_that_explain_it(G_GNUC_UNUSED void **state) {
    const json_object *entry = first_model(parse_json(
        expect(0, heavy_project(), PROFILE " heavy.moc3 --workload random,frame --json").out));
    assert_string_equal(js_line(js_get(entry, "skipped")), "[\"frame\"]");
    const json_object *objects = js_get(entry, "objects");
    const json_object *heavy = NULL;
    double own_ns = 0;
    double root_ns = 0;
    for (size_t i = 0; i < js_length(objects); i++) {
        const json_object *object = js_at(objects, i);
        assert_true(js_number(object, "ns") >= js_number(js_at(objects, i + 1), "ns"));
        own_ns += js_number(object, "ns");
        root_ns += js_get(object, "parent") ? 0 : js_number(object, "total_ns");
        heavy = js_is(object, "id", HEAVY_RIG_WARP) ? object : heavy;
    }
    assert_float_equal(root_ns / own_ns, 1, 1e-4);
    assert_string_equal(js_text(heavy, "kind"), "warp");
    assert_float_equal(js_number(heavy, "points"), HEAVY_RIG_POINTS, 0);
    assert_float_equal(js_number(heavy, "keyforms"), HEAVY_RIG_KEYFORMS, 0.2);
    assert_int_equal(js_count(heavy, "depth"), HEAVY_RIG_DEPTH);
}

static void a_broken_model_or_file_costs_only_itself(G_GNUC_UNUSED void **state) {
    const char *folder = puppet_project();
    write_text(path_in(folder, "lib/broken.model3.json"), "{");
    write_text(path_in(folder, "lib/puppet/puppet.png"), "not a picture");
    const json_object *profile =
        parse_json(expect(1, folder, PROFILE " lib --workload random --workload frame --json").out);
    assert_contains(js_text(first_model(profile), "error"), "broken.model3.json");
    assert_contains(js_text(js_at(js_get(profile, "models"), 1), "error"), "puppet.png");
    assert_string_equal(list_measurements(profile), "random/pegbar/1");

    const char *text =
        expect(1, folder,
               "STAND_IN_NEWEST_MOC=1 " PROFILE " lib --workload random --core " STAND_IN_CORE)
            .out;
    assert_contains(text, "error: broken.model3.json");
    assert_contains(text, "reads only up to version 1");
    assert_contains(text, "keyforms (counted)");
    assert_contains(text, "on one thread");
}

static void write_baseline(const char *folder, const char *model, const char *median_ns) {
    g_autofree char *text = g_strdup_printf(
        "\xEF\xBB\xBF{\"machine\": {\"cpu\": \"Abacus\"},\r\n\"measurements\": [{\"model\": "
        "\"%s\", "
        "\"workload\": \"sweep\", \"engine\": \"pegbar\", \"threads\": 1, \"median_ns\": %s}]}",
        model, median_ns);
    write_text(path_in(folder, "old.json"), text);
}

// No machine takes a hundredth of a nanosecond over a pose, or a quarter of an hour.
static void a_baseline_fails_only_a_slowdown_beyond_the_threshold(G_GNUC_UNUSED void **state) {
    const char *folder = heavy_project();
    const char *command = PROFILE " heavy.moc3 --workload sweep --baseline old.json";
    expect(0, folder, PROFILE " heavy.moc3 --workload sweep --json > old.json");
    assert_contains(expect(0, folder, "%s --threshold 1e12", command).err, "0 of 1 measurements");
    write_baseline(folder, "heavy.moc3", "1e12");
    assert_contains(expect(0, folder, "%s", command).err, "another machine: Abacus");
    write_baseline(folder, "heavy.moc3", "0.01");
    assert_contains(expect(1, folder, "%s", command).out, "SLOWER");
    expect(0, folder, "%s --threshold 1e16", command);
    write_baseline(folder, "other.moc3", "1");
    assert_contains(expect(2, folder, "%s", command).err, "no measurement in common");
    write_baseline(folder, "heavy.moc3", "\"fast\"");
    assert_contains(expect(2, folder, "%s", command).err, "old.json: measurements[0]: median_ns");
    write_text(path_in(folder, "old.json"), "{}");
    assert_contains(expect(2, folder, "%s", command).err, "holds no measurements");
}

static void names_stay_text_in_every_report(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    moc_add_mesh(rig, &(moc_mesh){.id = "</script><b>\033[31m"});
    moc_rig_save(rig, path_in(folder, "=1+\"a,b\".moc3"));
    const char *text = expect(0, folder, PROFILE " ./=* --csv p.csv --html p.html").out;
    assert_contains(text, "</script><b>");
    assert_null(strchr(text, '\033'));
    assert_contains(read_text(path_in(folder, "p.csv")),
                    "\r\n\"'=1+\"\"a,b\"\".moc3\",\"random\",\"pegbar\",1,");
    const char *page = read_text(path_in(folder, "p.html"));
    assert_null(strstr(page, "<b>"));
    const char *data = strchr(strstr(page, "<script id=\"data\""), '>') + 1;
    g_autofree char *json = g_strndup(data, (size_t)(strstr(data, "</script>") - data));
    assert_contains(js_text(js_at(js_get(first_model(parse_json(json)), "objects"), 0), "id"),
                    "</script><b>");
}

static void bad_options_are_named(G_GNUC_UNUSED void **state) {
    const char *folder = heavy_project();
    const char *const cases[][2] = {{"--workload swep", "not \"swep\""},
                                    {"--workload ''", "--workload takes"},
                                    {"--repeats 0", "--repeats takes"},
                                    {"--seconds nan", "--seconds takes"},
                                    {"--threshold -1", "--threshold takes"},
                                    {"--core absent.so", "absent.so: no such file"},
                                    {"--seconds 0 --baseline absent.json", "absent.json"},
                                    {"--seconds 0 --csv heavy.moc3/x.csv", "heavy.moc3"},
                                    {"--seconds 0 --html heavy.moc3/x.html", "heavy.moc3"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(
            expect(2, folder, "pegbar profile heavy.moc3 --workload sweep %s", cases[i][0]).err,
            cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_workload_is_measured_beside_its_peer),
        cmocka_unit_test(a_server_learns_its_tail_its_playback_and_its_budget),
        cmocka_unit_test(jmx_has_the_same_workloads_and_no_core),
        cmocka_unit_test(threads_double_up_to_those_allowed),
        cmocka_unit_test(poses_change_as_much_as_their_workload_says),
        cmocka_unit_test(the_heavy_deformer_has_the_counts_that_explain_it),
        cmocka_unit_test(a_broken_model_or_file_costs_only_itself),
        cmocka_unit_test(a_baseline_fails_only_a_slowdown_beyond_the_threshold),
        cmocka_unit_test(names_stay_text_in_every_report),
        cmocka_unit_test(bad_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
