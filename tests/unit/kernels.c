// Every kernel of every instruction set that this CPU has, against plain C, on seeded input.
// With --time it prints how fast each is instead.
#include "unit/kernels/kernels.h"
#include "profile/samples.h"

#include <math.h>
#include <stdio.h>

static const kernel_trial *const groups[] = {row_trials, raster_trials, deform_trials};

typedef struct outputs {
    uint32_t start[OUTPUT_WORDS], plain[OUTPUT_WORDS], fast[OUTPUT_WORDS];
} outputs;

static outputs *outputs_create(void) {
    outputs *words = g_new(outputs, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    for (size_t i = 0; i < OUTPUT_WORDS; i++)
        words->start[i] = g_rand_int(random);
    return words;
}

static void *prepare(const kernel_trial *trial, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    return trial->prepare(random, seed);
}

static void gives_the_bits_of_plain_c(void **state) {
    const kernel_trial *trial = *state;
    if (peg_simd_best() == PEG_SIMD_SCALAR)
        skip();
    g_autofree outputs *words = outputs_create();
    guint32 with_effect = 0;
    for (guint32 seed = 0; seed < trial->seeds; seed++) {
        void *input = prepare(trial, seed);
        trial->run(input, simd_kernels_of(PEG_SIMD_SCALAR),
                   memcpy(words->plain, words->start, sizeof words->start));
        with_effect += memcmp(words->plain, words->start, sizeof words->start) != 0;
        peg_simd simd;
        for (size_t set = 1; (simd = peg_simd_available(set)); set++) {
            trial->run(input, simd_kernels_of(simd),
                       memcpy(words->fast, words->start, sizeof words->start));
            if (memcmp(words->fast, words->plain, sizeof words->plain) == 0)
                continue;
            size_t i = 0;
            while (words->fast[i] == words->plain[i])
                i++;
            fail_msg("%s, seed %u, word %zu: %08x is not %08x", peg_simd_name(simd), seed, i,
                     words->fast[i], words->plain[i]);
        }
        trial->release(input);
    }
    assert_true(with_effect > trial->seeds / 2);
}

// The least of a few tries for each seed, added up.
static void print_times(const kernel_trial *trial, outputs *words) {
    enum { TRIES = 5, CALLS = 8, MOST_SETS = 8 };
    double totals[MOST_SETS] = {0};
    for (guint32 seed = 0; seed < trial->seeds; seed++) {
        void *input = prepare(trial, seed);
        for (size_t set = 0; peg_simd_available(set); set++) {
            const simd_kernels *kernels = simd_kernels_of(peg_simd_available(set));
            double least = INFINITY;
            for (int attempt = 0; attempt < TRIES; attempt++) {
                memcpy(words->fast, words->start, sizeof words->start);
                double started = clock_ns(CLOCK_MONOTONIC);
                for (int call = 0; call < CALLS; call++)
                    trial->run(input, kernels, words->fast);
                least = fmin(least, clock_ns(CLOCK_MONOTONIC) - started);
            }
            totals[set] += least / CALLS / trial->seeds;
        }
        trial->release(input);
    }
    printf("%-16s scalar %8.0f ns", trial->name, totals[0]);
    for (size_t set = 1; peg_simd_available(set); set++)
        printf("   %s %5.1f×", peg_simd_name(peg_simd_available(set)), totals[0] / totals[set]);
    putchar('\n');
}

int main(int count, char **arguments) {
    bool times = count > 1 && g_str_equal(arguments[1], "--time");
    g_autofree outputs *words = outputs_create();
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        for (const kernel_trial *trial = groups[i]; trial->name; trial++) {
            struct CMUnitTest test = {.name = trial->name,
                                      .test_func = gives_the_bits_of_plain_c,
                                      .initial_state = (void *)trial};
            g_array_append_val(tests, test);
            if (times)
                print_times(trial, words);
        }
    }
    if (times)
        return 0;
    return _cmocka_run_group_tests("kernels", (void *)tests->data, tests->len, NULL, NULL);
}
