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

void case_take_up_stored_checks(test_case *test, const golden_index *goldens,
                                peg_renderer_kind renderer) {
    for (size_t i = 0; test->kept_checks && i < G_N_ELEMENTS(check_types); i++) {
        g_autofree char *name = check_type_stored_name(check_types[i], renderer);
        if (golden_index_find(goldens, test->name, name))
            test->settings.checks |= test->kept_checks & (int)check_types[i]->flag;
    }
}

bool case_owns_stored_check(const test_case *test, const char *stored_name) {
    for (size_t i = 0; i < G_N_ELEMENTS(check_types); i++) {
        if ((test->settings.checks | test->kept_checks) & (int)check_types[i]->flag &&
            check_type_owns(check_types[i], stored_name))
            return true;
    }
    return false;
}

unsigned case_needs(const test_case *test) {
    unsigned needs = 0;
    const check_type *type = NULL;
    for (size_t i = 0; (type = case_check_type(test, i)); i++)
        needs |= type->needs;
    return needs;
}
