// An option's value is used as it was given, or refused.
#include "cli/commands.h"
#include "support/moc_writer.h"
#include "support/program.h"

#define PUPPET "lib/puppet/puppet.model3.json"

static void expect_refusal(const command *each, const option *row, const char *value,
                           const char *words) {
    const char *said = expect(2, "/", "pegbar %s --%s=%s", each->usage.name, row->name, value).err;
    assert_contains(said, row->name);
    assert_contains(said, words);
}

static void check_option(const command *each, const option *row) {
    if (row->type != OPTION_TEXTS) {
        g_autofree char *twice = g_strdup_printf("1 --%s=2", row->name);
        expect_refusal(each, row, twice, "given twice");
    }
    if (!g_str_equal(row->placeholder, "TEXT"))
        expect_refusal(each, row, "", "empty");
    if (row->type == OPTION_CHOICE)
        expect_refusal(each, row, "other", "takes");
    if (row->type == OPTION_INTEGER)
        expect_refusal(each, row, "0x10", "takes a whole number");
    if (row->type == OPTION_INTEGER || row->type == OPTION_NUMBER) {
        assert_true(row->most > row->least);
        expect_refusal(each, row, "-1", "takes");
        expect_refusal(each, row, "1e40", "takes");
    }
}

static void every_option_refuses_what_it_cannot_use(G_GNUC_UNUSED void **state) {
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    for (const command *const *each = all_commands; *each; each++) {
        g_autoptr(GArray) options = command_options(*each);
        for (guint i = 0; i < options->len; i++) {
            const option *row = &g_array_index(options, option, i);
            if (row->type != OPTION_FLAG &&
                (!row->is_shared || g_hash_table_add(tried, (char *)row->name)))
                check_option(*each, row);
        }
    }
    assert_true(g_hash_table_contains(tried, "glow"));
}

static void tables_name_only_options_that_exist(G_GNUC_UNUSED void **state) {
    for (const command *const *each = all_commands; *each; each++) {
        g_autoptr(GArray) options = command_options(*each);
        g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < options->len; i++)
            assert_true(g_hash_table_add(names, (char *)g_array_index(options, option, i).name));
        for (guint i = 0; i < options->len; i++) {
            const option *row = &g_array_index(options, option, i);
            g_autofree char *both =
                g_strjoin(" ", row->needs ? row->needs : "", row->excludes, NULL);
            g_auto(GStrv) others = g_strsplit(both, " ", -1);
            for (char **other = others; *other; other++)
                assert_true(!**other || g_hash_table_contains(names, *other));
        }
    }
}

static void values_that_would_be_taken_as_others_are_refused(G_GNUC_UNUSED void **state) {
    static const char *const mistakes[][2] = {
        {"render " PUPPET " -o a --motion idle --fps 0", "--fps takes"},
        {"render " PUPPET " -o a --motion idle --fps 1e-60", "--fps takes"},
        {"render " PUPPET " -o a --motion idle --frames 0", "--frames takes"},
        {"render " PUPPET " -o a.webm", "only PNG and WebP"},
        {"render " PUPPET " -o a.png --no-physics", "no effect without --motion"},
        {"render " PUPPET " -o a.png --set ParamAngleX=1 --set ParamAngleX=2", "given twice"},
        {"render " PUPPET " -o a --poses p.json --frames 2", "does not go with --frames"},
        {"dump " PUPPET " -o a --poses p.json --fps 2", "--fps has no effect"},
        {"dump " PUPPET " -o a.npz", "fills a folder"},
        {"dump jmx/Data/res/made/sword.bsr -o a --glow 77:7", "no glow/type 77; it has"},
        {"dump jmx/Data/res/made/sword.bsr -o a --glow 1:-2", "whole number"},
        {"dump jmx/Data/res/made/sword.bsr -o a --glow 1:3.5", "whole number"},
        {"dump jmx/Data/res/made/sword.bsr -o a --time 0 --frames 3", "does not go with"},
        {"sheet lib --thumbnails -o a.jpg", "name a folder"},
        {"sheet lib --thumbnails -o a --columns 2", "does not go with --thumbnails"},
        {"list lib --goldens g", "no effect without --files"},
        {"profile lib --threshold 5", "no effect without --baseline"},
        {"run lib --slurm 0", "--slurm takes"},
        {"run lib --timeout 0", "--timeout takes"},
    };
    const char *project = puppet_project();
    copy_tree(source_path("cases/jmx"), path_in(project, "jmx"));
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++)
        assert_contains(expect(2, project, "pegbar %s", mistakes[i][0]).err, mistakes[i][1]);
    assert_string_equal(expect(0, project, "ls").out, "jmx\nlib\n");
}

static void values_are_used_as_written(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    assert_contains(expect(0, project, "pegbar dump " PUPPET " -o v1.2 --frames 010 -j2 -j 2").err,
                    "Wrote 10 frames");
    expect(0, project, "pegbar render " PUPPET " --size 8 -o a.webm/ && ls a.webm/0000.png");
    expect(0, project, "pegbar dump " PUPPET " -o -j4 && ls ./-j4/legend.json");
    expect(0, project, "cp -r lib ./-j8 && pegbar list lib -- -j8");
}

static void clamping_is_told(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const char *dump = "pegbar dump " PUPPET " -o out";
    write_text(path_in(project, "p.json"), "[{}, {\"ParamAngleY\": -31}]");
    assert_contains(expect(0, project, "%s --set ParamAngleX=45", dump).err,
                    "ParamAngleX=45 is clamped to 30");
    assert_contains(expect(0, project, "%s --set ParamAngleX=45 --frames 2", dump).err, "clamped");
    assert_contains(expect(0, project, "%s --poses p.json", dump).err,
                    "ParamAngleY=-31 is clamped");
    assert_null(strstr(expect(0, project, "%s --set ParamAngleX=30", dump).err, "clamped"));
    program_result turned = expect(0, project, "pegbar dump '%s' -o out --camera 400,100",
                                   source_path("cases/jmx/Data/res/made/sword.bsr"));
    assert_contains(turned.err, "pitch=100 is clamped");
    assert_null(strstr(turned.err, "yaw"));
}

static void vertices_that_are_not_finite_are_told(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    moc_add_parameter(rig, &(moc_parameter){"Grow", 0, 1, .rest = 0});
    moc_node *pivot =
        moc_add_rotation(rig, &(moc_rotation){"Pivot", .axes = {{"Grow", MOC_FLOATS(0, 1)}}});
    pivot->forms[1].scale = 1e38F;
    moc_add_mesh(rig, &(moc_mesh){"Face", .parent = "Pivot", .box = {0, 0, 100, 100}});
    moc_rig_save(rig, path_in(project, "lib/puppet/grown.moc3"));
    write_text(path_in(project, "lib/puppet/grown.model3.json"),
               "{\"Version\": 3, \"FileReferences\": {\"Moc\": \"grown.moc3\", \"Textures\": "
               "[\"puppet.png\"]}}");
    write_text(path_in(project, "p.json"), "[{}, {\"Grow\": 1}]");
    const char *const commands[] = {"dump", "render --size 8"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *line = "lib/puppet/grown.model3.json -o out";
        assert_contains(expect(0, project, "pegbar %s %s --poses p.json", commands[i], line).err,
                        "1 of 2 frames has vertices that are not finite, first Face in frame 1");
        assert_null(strstr(expect(0, project, "pegbar %s %s", commands[i], line).err, "finite"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_option_refuses_what_it_cannot_use),
        cmocka_unit_test(tables_name_only_options_that_exist),
        cmocka_unit_test(values_that_would_be_taken_as_others_are_refused),
        cmocka_unit_test(values_are_used_as_written),
        cmocka_unit_test(clamping_is_told),
        cmocka_unit_test(vertices_that_are_not_finite_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
