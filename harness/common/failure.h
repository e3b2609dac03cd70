// How the harness reports what went wrong, and cleans up on the way out.
#ifndef COMMON_FAILURE_H
#define COMMON_FAILURE_H

#include "util/error.h"

#include <glib.h>
#include <pegbar/pegbar.h>

typedef enum exit_status { EXIT_OK, EXIT_DIFFERS, EXIT_ERROR } exit_status;

// Codes of the harness's own, beside the engine's.
#define ERROR_OUTPUT ((peg_error_code)100) // something could not be written: the command must stop
#define ERROR_DAMAGED_GOLDEN ((peg_error_code)101) // --update may replace it

// Prints the error, for `return print_failure(&error)`.
exit_status print_failure(const peg_error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_loader, peg_loader_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_model, peg_model_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_instance, peg_instance_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_renderer, peg_renderer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_trace, peg_trace_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_audit, peg_audit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_movie, peg_movie_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(peg_bytes, peg_bytes_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(peg_image, peg_image_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(peg_poses, peg_poses_free)

#endif
