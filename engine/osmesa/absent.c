// Takes the place of this folder's other files in a build without OSMesa's headers.
#include "osmesa/osmesa.h"
#include "util/error.h"

static void *create(G_GNUC_UNUSED peg_simd simd, peg_error *error) {
    error_set(error, PEG_ERROR_RENDERER,
              "this pegbar was built without OSMesa; install its headers (the package "
              "libosmesa6-dev, of Mesa before 25.1) and build again, or use the native renderer");
    return NULL;
}

const draw_backend osmesa_backend = {.create = create};
