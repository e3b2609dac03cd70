#include "support/untidy.h"

#include "common/files.h"
#include "common/output.h"

// Opaque, and in so few colours that any kind of PNG can hold it.
static void write_small_texture(const char *path) {
    enum { SIDE = 16 };
    uint8_t pixels[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 == 3 ? 255 : (uint8_t)(i * 7 % 11 * 25);
    assert_true(output_write_png(path, &(peg_image){SIDE, SIDE, pixels}, NULL));
}

const char *project_with_goldens(void) {
    static const char *original;
    if (!original) {
        original = puppet_project();
        write_small_texture(path_in(original, PUPPET_TEXTURE));
        write_text(path_in(original, "pegbar.yaml"),
                   "defaults:\n  size: 32\nsuites:\n  - models: [lib]\n    cases:\n"
                   "      - interface\n      - rest\n"
                   "      - {name: turned, set: {ParamAngleX: 30}, check: [vertices]}\n"
                   "      - {motion: \"*\", frames: 2, fps: 2, check: [vertices, trace]}\n"
                   "      - {expression: \"ha*\", check: [vertices, trace]}\n");
        expect(0, original, "pegbar run --update && rm -r pegbar-out");
    }
    const char *project = scratch_folder();
    copy_tree(original, project);
    return project;
}

const char *assert_warned(const char *project, const char *id) {
    const json_object *findings =
        js_get(parse_json(shell(project, "pegbar lint --json").out), "findings");
    const char *message = NULL;
    for (size_t i = 0; i < js_length(findings); i++) {
        if (!js_is(js_at(findings, i), "id", id))
            continue;
        assert_null(message);
        message = js_text(js_at(findings, i), "message");
    }
    if (!message)
        fail_msg("lint does not list %s", id);
    return message;
}

void assert_same_as_tidy(const char *project, const char *warning_id) {
    program_result result =
        shell(project, "pegbar run --fail-on %s", warning_id ? "subpixel" : "data");
    assert_in_range(result.status, 0, warning_id ? 1 : 0);
    const json_object *rows = last_rows(project);
    assert_contains(cases_with(rows, "pass"), "motion/idle rest turned");
    assert_contains(cases_with(rows, "pass"), "expression/happy");
    if (warning_id)
        assert_warned(project, warning_id);
}

const char *assert_errors(const char *project, const char *cases) {
    expect(1, project, "pegbar run");
    const json_object *rows = last_rows(project);
    assert_string_equal(cases_with(rows, "error"), cases);
    const char *message = "";
    for (size_t i = 0; i < js_length(rows); i++) {
        if (js_is(js_at(rows, i), "outcome", "error"))
            message = js_text(js_at(rows, i), "message");
    }
    return message;
}
