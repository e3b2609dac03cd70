#include "check/checks.h"

// In the order in which they are best asked for causes.
#define EACH_CHECK(ROW)                                                                            \
    ROW(interface_check)                                                                           \
    ROW(values_check)                                                                              \
    ROW(texture_values_check)                                                                      \
    ROW(texels_check)                                                                              \
    ROW(trace_check)                                                                               \
    ROW(vertices_check)                                                                            \
    ROW(pixels_check)

#define DECLARE(type) extern const check_type type;
#define ADDRESS(type) &(type),
EACH_CHECK(DECLARE)
static const check_type *const check_types[] = {EACH_CHECK(ADDRESS)};

const check_type *case_check_type(const test_case *test, size_t index) {
    for (size_t i = 0; i < G_N_ELEMENTS(check_types); i++) {
        if (test->settings.checks & (int)check_types[i]->flag && index-- == 0)
            return check_types[i];
    }
    return NULL;
}

unsigned case_needs(const test_case *test) {
    unsigned needs = 0;
    const check_type *type = NULL;
    for (size_t i = 0; (type = case_check_type(test, i)); i++)
        needs |= type->needs;
    return needs;
}
