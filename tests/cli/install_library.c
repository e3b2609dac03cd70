// libpegbar as another program meets it: installed, and then moved.
#include "support/program.h"

#define PKG_CONFIG "PKG_CONFIG_PATH=prefix/" LIBDIR "/pkgconfig pkg-config"
#define LIBRARY "prefix/" LIBDIR "/libpegbar.so"
#define WARNINGS "-Wall -Wextra -Wpedantic -Werror"

static const char *project;

static int install(G_GNUC_UNUSED void **state) {
    project = puppet_project();
    expect(0, project, "'%s' --install '%s' --prefix first && mv first prefix", CMAKE, BINARY_DIR);
    expect(0, project,
           "pegbar render lib/puppet --set ParamAngleX=30 --set ParamMouthForm=1 -o posed.png");
    return 0;
}

static void assert_draws_as_pegbar_does(const char *portrait) {
    const char *model = "lib/puppet/puppet.model3.json";
    expect(0, project, "%s %s out.png ParamAngleX 30 ParamMouthForm 1 && cmp out.png posed.png",
           portrait, model);
    expect(0, project, "%s %s out.png && ! cmp out.png posed.png", portrait, model);
    assert_contains(expect(1, project, "%s absent.moc3 out.png", portrait).err, "absent.moc3");
}

static void the_example_builds_with_pkg_config(G_GNUC_UNUSED void **state) {
    expect(0, project, "'%s' %s '%s' -o portrait $(" PKG_CONFIG " --cflags --libs pegbar)", CC,
           CFLAGS, source_path("examples/portrait.c"));
    assert_draws_as_pegbar_does("LD_LIBRARY_PATH=prefix/" LIBDIR " ./portrait");
    assert_contains(expect(0, project, "readelf -d portrait").out, "[libpegbar.so.1]");
    assert_contains(expect(0, project, PKG_CONFIG " --modversion pegbar").out, peg_version());
}

static void the_example_builds_with_cmake(G_GNUC_UNUSED void **state) {
    expect(0, project,
           "CC='%s' CFLAGS='%s' '%s' -S prefix/share/doc/pegbar/examples -B example "
           "-DCMAKE_PREFIX_PATH=\"$PWD/prefix\" && '%s' --build example",
           CC, CFLAGS, CMAKE, CMAKE);
    assert_draws_as_pegbar_does("example/portrait");
}

static void it_exports_just_what_the_headers_declare(G_GNUC_UNUSED void **state) {
    const char *exported = expect(0, project, "nm -Dj --defined-only " LIBRARY " | sort").out;
    const char *declared = expect(0, project,
                                  "sed -nE 's/^PEG_API [^(]*(peg_[a-z0-9_]+)\\(.*/\\1/p' "
                                  "prefix/include/pegbar/*.h | sort")
                               .out;
    assert_contains(exported, "peg_render\n");
    assert_string_equal(exported, declared);
}

static void each_header_compiles_alone_as_c_and_cpp(G_GNUC_UNUSED void **state) {
    const char *headers = "-fsyntax-only -Iprefix/include prefix/include/pegbar/*.h";
    expect(0, project, "'%s' -x c -std=c99 " WARNINGS " %s", CC, headers);
    expect(0, project, "'%s' -x c++ -std=c++11 " WARNINGS " %s", CC, headers);
}

static void cpp_links_to_it(G_GNUC_UNUSED void **state) {
    write_text(path_in(project, "version.cpp"), "#include <pegbar/pegbar.h>\n#include <stdio.h>\n"
                                                "int main() { puts(peg_version()); }\n");
    expect(0, project, "'%s' -c version.cpp $(" PKG_CONFIG " --cflags pegbar)", CC);
    expect(0, project, "'%s' %s version.o -o version $(" PKG_CONFIG " --libs pegbar)", CC, CFLAGS);
    assert_contains(expect(0, project, "LD_LIBRARY_PATH=prefix/" LIBDIR " ./version").out,
                    peg_version());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_builds_with_pkg_config),
        cmocka_unit_test(the_example_builds_with_cmake),
        cmocka_unit_test(it_exports_just_what_the_headers_declare),
        cmocka_unit_test(each_header_compiles_alone_as_c_and_cpp),
        cmocka_unit_test(cpp_links_to_it),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
