// WebP files, loops, and thumbnails in bulk.
#include "support/movies.h"
#include "support/pictures.h"
#include "support/program.h"

#define PUPPET "lib/puppet/puppet.model3.json"
#define MADE "lib/jmx/Data/res/made/"

static const char *mixed_project(void) {
    const char *project = puppet_project();
    copy_tree(source_path("cases/jmx"), path_in(project, "lib/jmx"));
    return project;
}

static movie filmed(const char *project, const char *arguments) {
    expect(0, project, "pegbar render %s -o film.webp", arguments);
    return movie_load(path_in(project, "film.webp"));
}

static void hiyoris_idle_is_small_and_has_no_seam(G_GNUC_UNUSED void **state) {
    g_autofree char *arguments =
        g_strdup_printf("'%s' --motion Idle/0 --loop", shared_path("corpus/live2d/Hiyori"));
    g_auto(movie) loop = filmed(scratch_folder(), arguments);
    double seam = movie_seam(&loop);
    print_message("%u frames, %zu bytes, a seam of %.2f\n", loop.frames->len, loop.bytes, seam);
    assert_int_equal(g_array_index(loop.frames, peg_image, 0).width, 512);
    assert_true(seam <= 1.5);
    assert_true(loop.bytes <= 2500000);
}

static void loops_have_no_seam_where_plain_playbacks_do(G_GNUC_UNUSED void **state) {
    const char *project = mixed_project();
    const char *const subjects[] = {PUPPET " --motion idle --frames 40",
                                    PUPPET " --idle --frames 50", MADE "waterfall.bsr --frames 38",
                                    MADE "walker.bsr --motion default/0 --frames 20"};
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        g_autofree char *plain = g_strconcat(subjects[i], " --size 64 --quality lossless", NULL);
        g_autofree char *looping = g_strconcat(plain, " --loop", NULL);
        g_auto(movie) once = filmed(project, plain);
        g_auto(movie) loop = filmed(project, looping);
        if (movie_seam(&once) <= 1.5 || movie_seam(&loop) > 1.5)
            fail_msg("%s: seams of %.2f and %.2f", subjects[i], movie_seam(&once),
                     movie_seam(&loop));
    }
}

static const char *times_of(const movie *loaded) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < loaded->milliseconds->len; i++)
        g_string_append_printf(text, "%d ", g_array_index(loaded->milliseconds, int, i));
    return kept_text(text->str);
}

static void frames_keep_their_times_and_none_is_too_short(G_GNUC_UNUSED void **state) {
    const char *project = mixed_project();
    const char *const timings[][2] = {{"--time 0,270,600", "270 330 330 "},
                                      {"--time 0,270,600 --fps 10", "100 100 100 "},
                                      {"--time 600,270,0", "33 34 33 "},
                                      {"--frames 6 --fps 100", "20 20 20 "},
                                      {"--frames 12 --fps 240", "13 12 13 12 "}};
    for (size_t i = 0; i < G_N_ELEMENTS(timings); i++) {
        g_autofree char *arguments =
            g_strconcat(MADE "walker.bsr --action 1 --size 96 ", timings[i][0], NULL);
        g_auto(movie) walk = filmed(project, arguments);
        assert_string_equal(times_of(&walk), timings[i][1]);
    }
}

static void quality_trades_bytes_for_pixels(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    expect(0, project, "pegbar render " PUPPET " --size 96 --motion idle --frames 1 -o exact.png");
    g_auto(peg_image) exact = picture_load(path_in(project, "exact.png"));
    const char *const qualities[] = {"--quality 10", "", "--quality lossless"};
    for (int frames = 1; frames <= 8; frames += 7) {
        size_t bytes = 0;
        double gap = 255;
        for (size_t i = 0; i < G_N_ELEMENTS(qualities); i++) {
            g_autofree char *arguments = g_strdup_printf(
                PUPPET " --size 96 --motion idle --frames %d %s", frames, qualities[i]);
            g_auto(movie) one = filmed(project, arguments);
            double own = picture_compare(&exact, &g_array_index(one.frames, peg_image, 0)).mean;
            assert_true(one.bytes > bytes && own < gap);
            bytes = one.bytes;
            gap = own;
        }
        assert_true(gap == 0);
    }
}

// The files of a folder, without the hash of their model's key.
static const char *names_in(const char *project, const char *folder) {
    return expect(0, project, "ls %s | sed -E 's/-[0-9a-f]{10}//' | LC_ALL=C sort | xargs", folder)
        .out;
}

static void thumbnails_show_expressions_and_motions(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const char *command = "pegbar sheet lib --thumbnails --size 48";
    expect(0, project, "%s --expressions --motions -o png", command);
    assert_string_equal(names_in(project, "png"),
                        "puppet-expression-happy.png puppet-expression-pout.png "
                        "puppet-motion-idle.png puppet.png\n");
    assert_string_equal(expect(0, project, "md5sum png/* | cut -c1-32 | sort -u | wc -l").out,
                        "4\n");

    expect(0, project, "%s --motions --loop --fps 5 --fit face -o webp", command);
    expect(0, project, "mv webp/*-motion-idle.webp idle.webp && mv webp/*.webp still.webp");
    g_auto(movie) idle = movie_load(path_in(project, "idle.webp"));
    g_auto(movie) still = movie_load(path_in(project, "still.webp"));
    assert_int_equal(idle.frames->len, 20);
    assert_int_equal(still.frames->len, 1);
}

static void every_kind_of_model_gets_a_preview(G_GNUC_UNUSED void **state) {
    const char *project = mixed_project();
    remove_tree(path_in(project, "lib/puppet/motions"));
    edit_text(path_in(project, PUPPET), "\"Motions\"", "\"None\"");
    const char *const models[] = {PUPPET, MADE "walker.bsr", MADE "belt.bsr"};
    const guint frames[] = {32, 8, 16};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        expect(0, project,
               "pegbar sheet %s --thumbnails --idle --fps 4 --size 48 -o out && mv out/* a.webp",
               models[i]);
        g_auto(movie) preview = movie_load(path_in(project, "a.webp"));
        assert_int_equal(preview.frames->len, frames[i]);
    }
}

static void what_is_set_applies_to_the_models_that_have_it(G_GNUC_UNUSED void **state) {
    const char *project = mixed_project();
    const char *both = "pegbar sheet " PUPPET " " MADE "belt.bsr --size 48 --thumbnails";
    expect(0, project, "%s -o plain", both);
    assert_contains(expect(0, project, "%s --set ParamAngleX=30 -o set", both).err,
                    "belt.bsr: has no \"ParamAngleX\"");
    expect(0, project, "cmp plain/belt* set/belt* && ! cmp plain/puppet* set/puppet*");
    const char *sheet = "pegbar sheet " PUPPET " --size 32 --expressions";
    expect(0, project, "%s -o a.png && %s --set ParamAngleX=30 -o b.png && ! cmp a.png b.png",
           sheet, sheet);
}

static void clips_get_files_of_their_own_and_a_broken_one_costs_one(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const char *const names[] = {"Happy", "あ", "い", "a b", "a_b"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        write_text(path_in(project, "lib/puppet/expressions/%s.exp3.json", names[i]),
                   "{\"Parameters\": []}");
    write_text(path_in(project, "lib/puppet/expressions/pout.exp3.json"), "{");
    assert_contains(
        expect(1, project, "pegbar sheet lib --thumbnails --expressions --size 8 -o out").err,
        "pout.exp3.json");
    assert_string_equal(expect(0, project, "ls out | tr A-Z a-z | sort -u | wc -l").out, "7\n");
}

static void options_without_effect_are_refused(G_GNUC_UNUSED void **state) {
    const char *const mistakes[][2] = {
        {"render lib -o a.png --quality 50", "no effect on a PNG"},
        {"render lib -o a.webp --quality 101", "--quality takes"},
        {"render lib -o a.webp --seed 1", "no effect without --idle"},
        {"render lib -o a.mp4 --idle", "ffmpeg -framerate 30"},
        {"render lib -o a.png --fit face --focus Face", "does not go with --fit"},
        {"sheet lib -o out --thumbnails --format png --loop", "no effect on a PNG"},
        {"sheet lib -o out --thumbnails --fps 10", "--fps has no effect"},
        {"sheet lib -o out --thumbnails --turntable", "does not go with"},
        {"sheet lib -o a.png --format webp", "no effect without --thumbnails"},
        {"sheet lib -o a.html --columns 2", "no effect on a catalogue"},
    };
    const char *project = puppet_project();
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++)
        assert_contains(expect(2, project, "pegbar %s", mistakes[i][0]).err, mistakes[i][1]);
    assert_string_equal(expect(0, project, "ls").out, "lib\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hiyoris_idle_is_small_and_has_no_seam),
        cmocka_unit_test(loops_have_no_seam_where_plain_playbacks_do),
        cmocka_unit_test(frames_keep_their_times_and_none_is_too_short),
        cmocka_unit_test(quality_trades_bytes_for_pixels),
        cmocka_unit_test(thumbnails_show_expressions_and_motions),
        cmocka_unit_test(every_kind_of_model_gets_a_preview),
        cmocka_unit_test(what_is_set_applies_to_the_models_that_have_it),
        cmocka_unit_test(clips_get_files_of_their_own_and_a_broken_one_costs_one),
        cmocka_unit_test(options_without_effect_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
