#include "common/text.h"
#include "store/table.h"
#include "support/testing.h"

#include <math.h>

static void any_rows_come_back_bit_for_bit(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *folder = scratch_folder();
    for (int round = 0; round < 200; round++) {
        size_t width = (size_t)g_rand_int_range(random, 0, 70);
        size_t rows = (size_t)g_rand_int_range(random, 0, 9);
        g_autofree uint32_t *words = g_new0(uint32_t, width * rows + 1);
        int rarity = g_rand_int_range(random, 1, 40);
        for (size_t i = 0; i < width * rows; i++) {
            uint32_t change =
                g_rand_int_range(random, 0, rarity) ? 0 : g_rand_int(random) >> i % 32;
            words[i] = (i < width ? 0 : words[i - width]) + (i % 2 ? change : 0 - change);
        }
        peg_error error;
        g_autoptr(GPtrArray) ids = g_ptr_array_new();
        g_ptr_array_add(ids, "髪");
        g_autofree char *name =
            table_save(&(table_header){.ids = ids}, words, rows, width, folder, "t", &error);
        g_auto(table_reader) reader = {0};
        assert_ok(name && table_reader_open(&reader, folder, name, &error), error);
        assert_true(reader.width == width && reader.rows == rows &&
                    g_str_equal(reader.header.ids->pdata[0], "髪"));
        for (size_t row = 0; row < rows; row++)
            assert_memory_equal(table_reader_next(&reader), words + row * width, width * 4);
    }
}

// Stored digests cover such numbers, so their spelling must never change.
static void a_float_is_spelled_with_the_fewest_digits(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 60000; round++) {
        uint32_t bits = g_rand_int(random) & (round % 7 ? UINT32_MAX : 0xFF800001);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        if (round % 3 == 0)
            value =
                (float)(g_rand_int_range(random, 0, 1 << round % 29) * pow(10, round % 23 - 14));
        char expected[32] = "";
        for (int digits = 6; digits <= 9; digits++) {
            g_snprintf(expected, sizeof expected, "%.*g", digits, value);
            if ((float)g_ascii_strtod(expected, NULL) == value)
                break;
        }
        assert_string_equal(format_float(value).text, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_rows_come_back_bit_for_bit),
        cmocka_unit_test(a_float_is_spelled_with_the_fewest_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
