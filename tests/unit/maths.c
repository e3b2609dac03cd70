#include "base/maths.h"
#include "base/digest.h"
#include "support/testing.h"

#include <math.h>

// Alternately an everyday number, and any finite one.
static float random_float(GRand *random, size_t turn) {
    guint32 bits = g_rand_int(random);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return turn % 2 && isfinite(value) ? value : (float)(gint32)bits * 0x1p-28F;
}

static void assert_close(float actual, double exact, double last_places) {
    float rounded = fabsf((float)exact);
    if (!(fabs(actual - exact) <= last_places * (nextafterf(rounded, INFINITY) - rounded)))
        fail_msg("%a is not %a", actual, exact);
}

static void results_are_accurate_at_every_size(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 50000; i++) {
        float x = random_float(random, i);
        float y = random_float(random, i);
        assert_close(maths_sin(x), sin((double)x), 0.6);
        assert_close(maths_cos(x), cos((double)x), 0.6);
        assert_close(maths_atan2(y, x), atan2((double)y, (double)x), 2);
    }
}

static void zeros_and_infinities_follow_the_c_standard(G_GNUC_UNUSED void **state) {
    static const float VALUES[] = {0, -0.0F, 1, -1, INFINITY, -INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(VALUES); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(VALUES); k++) {
            float actual = maths_atan2(VALUES[i], VALUES[k]);
            float expected = (float)atan2((double)VALUES[i], (double)VALUES[k]);
            assert_memory_equal(&actual, &expected, sizeof actual);
        }
        assert_true(isnan(maths_atan2(NAN, VALUES[i])) && isnan(maths_atan2(VALUES[i], NAN)));
    }
    assert_true(signbit(maths_sin(-0.0F)) && maths_cos(0) == 1);
    assert_true(isnan(maths_sin(INFINITY)) && isnan(maths_cos(-INFINITY)) && isnan(maths_sin(NAN)));
}

// Goldens depend on every bit. The digest is that of glibc 2.36's sinf, cosf and atan2f.
static void the_bits_never_change(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    uint64_t digest = 0;
    for (size_t i = 0; i < 20000; i++) {
        float x = random_float(random, i);
        digest_float(&digest, maths_sin(x));
        digest_float(&digest, maths_cos(x));
        digest_float(&digest, maths_atan2(random_float(random, i), x));
    }
    assert_int_equal(digest, 0x279A976FFE17A4A0U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_accurate_at_every_size),
        cmocka_unit_test(zeros_and_infinities_follow_the_c_standard),
        cmocka_unit_test(the_bits_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
