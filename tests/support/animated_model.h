// A tiny Live2D model to try animation files on.
//
// Parameters, all from -10 to 10 and at rest at 0: A, B, Eye, Eye2 and Mouth. The last three are
// the groups EyeBlink and LipSync. Parts: Left, Right and Linked.
#ifndef SUPPORT_ANIMATED_MODEL_H
#define SUPPORT_ANIMATED_MODEL_H

#include "common/failure.h"
#include "support/testing.h"

// Writes JSON in which single quotes stand for double ones, laid out as the official player likes.
void write_json(const char *folder, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Writes NAME.model3.json with its moc3 and texture. `references` is added to its FileReferences.
const char *animated_model_write(const char *folder, const char *name, const char *references);

// Writes the model as "model" and loads it.
peg_model *animated_model_load(const char *folder, const char *references);

// These fail the test if there is no such clip or control, or on an error.
size_t clip_named(const peg_model *model, const char *id);
peg_trace *play_with(const peg_model *model, const peg_play_options *options);
peg_trace *play_clip(const peg_model *model, const char *id);
float trace_value(const peg_trace *trace, size_t frame, const char *control);

// The error that playing a clip must give.
peg_error play_failure(const peg_model *model, const char *id);

// NULL if there is none.
const peg_warning *trace_find_warning(const peg_trace *trace, const char *id);

#define assert_traced(trace, frame, control, expected)                                             \
    do {                                                                                           \
        double error_ = trace_value(trace, frame, control) - (double)(expected);                   \
        if (!(error_ * error_ < 1e-8))                                                             \
            fail_msg("%s is %g, not %g", control, trace_value(trace, frame, control),              \
                     (double)(expected));                                                          \
    } while (0)

#endif
