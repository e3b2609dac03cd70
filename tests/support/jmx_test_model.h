// A JMX model that a test poses and draws. Every failure fails the test.
#ifndef SUPPORT_JMX_TEST_MODEL_H
#define SUPPORT_JMX_TEST_MODEL_H

#include "files/json.h"
#include "support/jmx_files.h"

typedef struct jmx_test_model {
    peg_loader *loader;
    peg_model *model;
    peg_instance *instance;
    float *pose; // at first, at rest
} jmx_test_model;

jmx_test_model jmx_open(const char *path);
void jmx_close(jmx_test_model *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(jmx_test_model, jmx_close)

// The error with which a model is refused.
peg_error jmx_refusal(const char *path, const peg_loader_options *options);

void jmx_set(jmx_test_model *subject, const char *control, float value);
const peg_frame *jmx_pose(jmx_test_model *subject);

// A square picture on grey that holds the model in its present pose.
peg_shot jmx_fit_shot(jmx_test_model *subject, int side);
const peg_image *jmx_draw_pose(jmx_test_model *subject, peg_renderer *renderer,
                               const peg_shot *shot);

// Plays the group and action of the present pose. Zeros mean the defaults.
peg_trace *jmx_play_pose(jmx_test_model *subject, float fps, size_t frame_count);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_trace, peg_trace_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_renderer, peg_renderer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_loader, peg_loader_free)

json_object *jmx_describe(const jmx_test_model *subject, peg_description what);

// NULL if the model has no such warning.
const peg_warning *jmx_warning(const jmx_test_model *subject, const char *id);
size_t jmx_object(const jmx_test_model *subject, const char *kind, const char *id);

#endif
