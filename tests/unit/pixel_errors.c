// The quick comparison of pictures, against its definition.
#include "check/pixel_difference.h"
#include "support/testing.h"

static int plain_error(const uint8_t *a, const uint8_t *b) {
    int error = abs(a[3] - b[3]);
    for (int c = 0; c < 3; c++)
        error = MAX(error, abs((a[c] * a[3] + 127) / 255 - (b[c] * b[3] + 127) / 255));
    return error;
}

static void every_pixel_gets_its_own_error(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        int width = g_rand_int_range(random, 1, 90), height = g_rand_int_range(random, 1, 9);
        g_auto(peg_image) first = {0};
        g_auto(peg_image) second = {0};
        assert_true(peg_image_create(width, height, &first, NULL));
        assert_true(peg_image_create(width, height, &second, NULL));
        int rarity = g_rand_int_range(random, 1, 200);
        for (int i = 0; i < 4 * width * height; i++) {
            bool is_opaque = i % 4 == 3 && g_rand_int_range(random, 0, 1 + round % 60) > 0;
            first.pixels[i] = is_opaque ? 255 : g_rand_int(random);
            second.pixels[i] =
                g_rand_int_range(random, 0, rarity) ? first.pixels[i] : g_rand_int(random);
        }
        double allowed = g_rand_double_range(random, 0, 300);
        g_autofree uint8_t *errors = pixels_find_errors(&first, &second);
        size_t differing = 0, exceeding = 0;
        for (int i = 0; i < width * height; i++) {
            int error = plain_error(first.pixels + 4 * i, second.pixels + 4 * i);
            assert_int_equal(errors[i], error);
            differing += error > 0;
            exceeding += error > allowed;
        }
        g_auto(pixel_difference) found = pixels_compare(&first, &second, allowed);
        assert_int_equal(found.differing, differing);
        assert_int_equal(found.exceeding, exceeding);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pixel_gets_its_own_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
