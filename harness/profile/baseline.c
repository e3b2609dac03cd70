#include "profile/baseline.h"

#include <math.h>

// A model's key is spelled as in a file, where it must be UTF-8.
static char *identity(const char *model, const char *work, const char *engine, size_t threads,
                      const char *size) {
    char *key = peg_text_from_bytes(model);
    char *whole = g_strdup_printf("%s %s %zu %s %s", work, engine, threads, size, key);
    peg_text_free(key);
    return whole;
}

void baseline_clear(baseline *earlier) {
    host_info_clear(&earlier->machine);
    g_clear_pointer(&earlier->medians, g_hash_table_unref);
}

void baseline_add(baseline *earlier, const char *model, const char *work, const char *engine,
                  size_t threads, const char *size, double median_ns) {
    if (!earlier->medians)
        earlier->medians = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(earlier->medians, identity(model, work, engine, threads, size),
                        g_memdup2(&median_ns, sizeof median_ns));
}

void baseline_judge(const baseline *earlier, double threshold, model_profile *profile) {
    for (guint i = 0; earlier->medians && i < profile->timings->len; i++) {
        timing *row = &g_array_index(profile->timings, timing, i);
        g_autofree char *key =
            identity(model_profile_text(profile, profile->figures.key), workload_names[row->work],
                     engine_names[row->engine], (size_t)row->threads, timing_size(row).text);
        const double *before = g_hash_table_lookup(earlier->medians, key);
        if (!before)
            continue;
        row->baseline_ns = *before;
        row->slower = fmin(row->min_ns, row->cpu_ns / row->threads) > *before * (1 + threshold);
    }
}
