// A JMX model that a test poses, draws and edits. Every failure fails the test.
#ifndef SUPPORT_JMX_SUBJECT_H
#define SUPPORT_JMX_SUBJECT_H

#include "files/json.h"
#include "support/testing.h"

typedef struct jmx_subject {
    peg_loader *loader;
    peg_model *model;
    peg_instance *instance;
    float *pose; // at first, at rest
} jmx_subject;

// The constructed game of tests/data, with loose files or with archives.
const char *jmx_loose_root(void);
const char *jmx_packed_root(void);

// A copy of the loose one, to edit.
const char *jmx_copy_root(void);

// The path of a constructed resource, such as "walker", or of a compound, such as "knight.cpd".
const char *jmx_path(const char *root, const char *name);

jmx_subject jmx_open(const char *path);
void jmx_close(jmx_subject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(jmx_subject, jmx_close)

// The error with which a model is refused.
peg_error jmx_refusal(const char *path, const peg_loader_options *options);

void jmx_set(jmx_subject *subject, const char *control, float value);
const peg_frame *jmx_pose(jmx_subject *subject);

// A square picture on grey that holds the model in its present pose.
peg_shot jmx_fit_shot(jmx_subject *subject, int side);
const peg_image *jmx_draw_pose(jmx_subject *subject, peg_renderer *renderer, const peg_shot *shot);

// Plays the group and action of the present pose. Zeros mean the defaults.
peg_trace *jmx_play_pose(jmx_subject *subject, float fps, size_t frame_count);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_trace, peg_trace_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_renderer, peg_renderer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_loader, peg_loader_free)

json_object *jmx_describe(const jmx_subject *subject, peg_description what);

// NULL if the model has no such warning.
const peg_warning *jmx_warning(const jmx_subject *subject, const char *id);
size_t jmx_object(const jmx_subject *subject, const char *kind, const char *id);

// Editing files in place. jmx_find gives the offset of the first of some bytes.
size_t jmx_find(const char *path, const void *bytes, size_t size);
void jmx_patch(const char *path, size_t offset, const void *bytes, size_t size);
void jmx_patch_u32(const char *path, size_t offset, uint32_t value);

// The offset of the nth mod with this tag in a constructed resource.
size_t jmx_find_mod(const char *path, uint32_t tag, size_t nth);

#endif
