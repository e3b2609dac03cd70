#include "support/blame_project.h"

#include "common/files.h"
#include "common/text.h"
#include "support/routine.h"

const char *blame_project(const char *library) {
    // Tests mostly ask for the same library again.
    static const char *last_library, *pristine;
    if (g_strcmp0(library, last_library) != 0) {
        pristine = scratch_folder();
        copy_tree(library, path_in(pristine, "lib"));
        write_text(path_in(pristine, "pegbar.yaml"),
                   "defaults: {size: 96}\nsuites:\n  - models: [lib]\n");
        expect(0, pristine, "pegbar run --update && rm -r pegbar-out");
        last_library = library;
    }
    const char *project = scratch_folder();
    copy_tree(pristine, project);
    return project;
}

const char *blame_puppet(void) {
    return blame_project(source_path("cases/puppet"));
}

void blame_save_rig(const char *project, const moc_rig *rig) {
    moc_rig_save(rig, path_in(project, "lib/puppet.moc3"));
}

json_object *blame_groups(const char *project, size_t count) {
    program_result result = expect(1, project, "pegbar run");
    json_object *groups =
        js_get(parse_json(read_text(path_in(project, "pegbar-out/summary.json"))), "groups");
    if (js_length(groups) != count)
        fail_msg("%zu groups, not %zu:\n%s", js_length(groups), count, result.out);
    return groups;
}

json_object *assert_group(const json_object *group, const char *kind, const char *object,
                          const char *message) {
    json_object *cause = js_get(group, "cause");
    if (!js_is(cause, "kind", kind) || !js_is(cause, "object", object) ||
        !text_matches(message, js_text(group, "message")))
        fail_msg("expected %s of %s, \"%s\", but got:\n%s", kind, object, message, js_line(cause));
    return cause;
}

json_object *blame_only(const char *project, const char *kind, const char *object,
                        const char *message) {
    json_object *group = js_at(blame_groups(project, 1), 0);
    assert_group(group, kind, object, message);
    return group;
}

json_object *blame_rows(const char *project) {
    return read_rows(path_in(project, "pegbar-out"));
}

void repaint_patch(const char *path, double u, double v, int side) {
    g_auto(peg_image) image = atlas_load(path);
    int left = MAX((int)(u * image.width) - side / 2, 0);
    int top = MAX((int)(v * image.height) - side / 2, 0);
    for (int y = top; y < MIN(top + side, image.height); y++) {
        for (int x = left; x < MIN(left + side, image.width); x++)
            image.pixels[4 * ((size_t)y * (size_t)image.width + (size_t)x) + 1] ^= 0xFF;
    }
    atlas_save(&image, path);
}
