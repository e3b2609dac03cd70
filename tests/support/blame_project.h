// A library with goldens, to edit and then ask the real program what changed.
#ifndef SUPPORT_BLAME_PROJECT_H
#define SUPPORT_BLAME_PROJECT_H

#include "support/moc_writer.h"
#include "support/program.h"

// A fresh project with the default suite's goldens for a copy of `library`, which lies in lib/.
const char *blame_project(const char *library);

// The same for the sample puppet, and the saving of an edited rig there.
const char *blame_puppet(void);
void blame_save_rig(const char *project, const moc_rig *rig);

// Runs the suite, which must fail with this many groups, and returns those.
json_object *blame_groups(const char *project, size_t count);

// The group's cause, which must be of this kind and object, with a message that fits the glob.
json_object *assert_group(const json_object *group, const char *kind, const char *object,
                          const char *message);

// Runs the suite, and returns the only group, which must be as for assert_group.
json_object *blame_only(const char *project, const char *kind, const char *object,
                        const char *message);

// Of the last run.
json_object *blame_rows(const char *project);
#define assert_changed(project, cases)                                                             \
    assert_string_equal(cases_with(blame_rows(project), "changed"), cases)

// Inverts the green of a square of texels around a point given in UVs.
void repaint_patch(const char *path, double u, double v, int side);

#endif
