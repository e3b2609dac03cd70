// The installed program, with its man page and completions, and the Debian package.
#include "support/program.h"

static const char *project;

static int install(G_GNUC_UNUSED void **state) {
    project = puppet_project();
    expect(0, project, "'%s' --install '%s' --prefix prefix", CMAKE, BINARY_DIR);
    return 0;
}

static char **words_of(const char *text) {
    g_autofree char *copy = g_strdup(text);
    return g_strsplit_set(g_strstrip(copy), " \n", -1);
}

static char **commands(void) {
    return words_of(
        expect(0, project, "pegbar --help | sed -n '/^Commands:/,/^$/s/^  \\([^ ]*\\).*/\\1/p'")
            .out);
}

// Sorted, one a line.
static const char *options_of(const char *command) {
    return expect(0, project,
                  "pegbar %s --help | sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\\2/p' | sort", command)
        .out;
}

static void it_checks_a_library_and_names_its_schema(G_GNUC_UNUSED void **state) {
    expect(0, project, "XDG_DATA_DIRS=\"/absent:$PWD/prefix/share\" prefix/bin/pegbar init lib");
    expect(0, project,
           "cmp \"$(sed -n '1s/^# yaml-language-server: $schema=//p' lib/pegbar.yaml)\" '%s'",
           source_path("packaging/pegbar.schema.json"));
    expect(1, project, "prefix/bin/pegbar run lib --filter '*:rest'");
    expect(0, project, "prefix/bin/pegbar accept && prefix/bin/pegbar run lib --filter '*:rest'");
}

static void the_man_page_has_every_option_under_its_command(G_GNUC_UNUSED void **state) {
    program_result typeset =
        expect(0, project, "LC_ALL=C man --warnings -l prefix/share/man/man1/pegbar.1 | tee page");
    assert_string_equal(typeset.err, "");
    assert_contains(typeset.out, peg_version());
    assert_contains(typeset.out, "pegbar run assets --filter '*Haru*:motion/*'");
    g_auto(GStrv) names = commands();
    for (char **name = names; *name; name++) {
        program_result listed = expect(0, project,
                                       "(echo --help; sed -nE '/^   pegbar %s /,/^ +Example:/"
                                       "s/^ {7}(-., )?(--[a-z0-9-]+).*/\\2/p' page) | sort",
                                       *name);
        assert_string_equal(listed.out, options_of(*name));
    }
}

// The last of `words` is the one being typed.
static const char *bash_offers(const char *words) {
    return expect(0, project,
                  "bash -c '. prefix/share/bash-completion/completions/pegbar; "
                  "compopt() { COMPREPLY=(\"$2\"); }; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); "
                  "_pegbar; printf \"%%s\\n\" \"${COMPREPLY[@]}\"' - pegbar %s | sort",
                  words)
        .out;
}

static void bash_completes_commands_options_and_values(G_GNUC_UNUSED void **state) {
    g_auto(GStrv) names = commands();
    for (char **name = names; *name; name++) {
        assert_contains(bash_offers("''"), *name);
        g_autofree char *typed = g_strconcat(*name, " --", NULL);
        assert_string_equal(bash_offers(typed), options_of(*name));
    }
    assert_string_equal(bash_offers("acc"), "accept\n");
    assert_string_equal(bash_offers("run --renderer ''"), "native\nosmesa\n");
    assert_string_equal(bash_offers("run --renderer ="), "native\nosmesa\n");
    assert_string_equal(bash_offers("run --background = t"), "transparent\n");
    assert_string_equal(bash_offers("run --goldens ''"), "dirnames\n");
    assert_string_equal(bash_offers("run --update ''"), "default\n");
    assert_string_equal(bash_offers("render -o ''"), "default\n");
    assert_string_equal(bash_offers("run -j ''"), "\n");
}

static void zsh_completes_commands_options_and_values(G_GNUC_UNUSED void **state) {
    // Types each argument and a tab into an interactive zsh, and prints the completed line.
    write_text(path_in(project, "type.zsh"),
               "zmodload zsh/zpty\n"
               "zpty typist zsh -fi\n"
               "zpty -w typist 'fpath=($PWD/prefix/share/zsh/site-functions $fpath); "
               "autoload compinit; compinit -uD; pegbar() { echo $* >>lines; }'\n"
               "for line; do zpty -w typist \"pegbar $line\"$'\\t'; done\n"
               "zpty -w typist exit\n"
               "zpty -r typist >/dev/null\n"
               "cat lines\n");
    program_result typed = expect(0, project,
                                  "TERM=dumb timeout 120 zsh -f type.zsh acc --vers 'run --skip-' "
                                  "'run --renderer os' 'dump --glow 0:7 --no-c' 'render -o ty' "
                                  "'run -j 2 --goldens pre' 'inspect ty'");
    assert_string_equal(typed.out,
                        "accept\n--version\nrun --skip-unchanged\nrun --renderer osmesa\n"
                        "dump --glow 0:7 --no-cloth\nrender -o type.zsh\n"
                        "run -j 2 --goldens prefix\ninspect type.zsh\n");
}

static void the_package_has_its_files_and_dependencies(G_GNUC_UNUSED void **state) {
    expect(0, project, "'%s' --config '%s/CPackConfig.cmake' -B .", CPACK, BINARY_DIR);
    const char *depends = expect(0, project, "dpkg-deb --field *.deb Depends").out;
    assert_contains(depends, "libyaml");
    assert_contains(depends, "libpng16");
    assert_null(strstr(depends, "osmesa"));
    assert_contains(expect(0, project, "dpkg-deb --field *.deb Recommends").out, "libosmesa6");
    expect(0, project,
           "dpkg-deb --extract *.deb root && cd root/usr && bin/pegbar --version && ls " LIBDIR
           "/libpegbar.so.1 share/man/man1/pegbar.1.gz share/zsh/vendor-completions/_pegbar");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_checks_a_library_and_names_its_schema),
        cmocka_unit_test(the_man_page_has_every_option_under_its_command),
        cmocka_unit_test(bash_completes_commands_options_and_values),
        cmocka_unit_test(zsh_completes_commands_options_and_values),
        cmocka_unit_test(the_package_has_its_files_and_dependencies),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
