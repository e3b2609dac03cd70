#include "profile/baseline.h"

#include <math.h>

static char *identity(const json_object *measurement) {
    return g_strdup_printf("%s %s %zu %s %s", js_text(measurement, "workload"),
                           js_text(measurement, "engine"), js_count(measurement, "threads"),
                           js_text(measurement, "size"), js_text(measurement, "model"));
}

GHashTable *baseline_read(const char *path, json_object **machine, peg_error *error) {
    g_autoptr(json_object) earlier = js_read(path, error);
    if (!earlier)
        return NULL;
    const json_object *measurements = js_get(earlier, "measurements");
    if (js_length(measurements) == 0) {
        failure_set(error, PEG_ERROR_FORMAT,
                    "%s: holds no measurements; write a baseline with `pegbar profile --json`",
                    path);
        return NULL;
    }
    g_autoptr(GHashTable) medians = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < js_length(measurements); i++) {
        double median = js_number(js_at(measurements, i), "median_ns");
        if (!(median > 0 && isfinite(median))) {
            failure_set(error, PEG_ERROR_FORMAT,
                        "%s: measurements[%zu]: median_ns is not a positive number; write the "
                        "baseline again with `pegbar profile --json`",
                        path, i);
            return NULL;
        }
        g_hash_table_insert(medians, identity(js_at(measurements, i)),
                            g_memdup2(&median, sizeof median));
    }
    *machine = json_object_get(js_get(earlier, "machine"));
    return g_steal_pointer(&medians);
}

void baseline_judge(GHashTable *baseline, double threshold, json_object *measurement) {
    g_autofree char *key = identity(measurement);
    const double *before = g_hash_table_lookup(baseline, key);
    if (!before)
        return;
    js_set_float(measurement, "baseline_ns", *before);
    js_set_float(measurement, "change", js_number(measurement, "median_ns") / *before - 1);
    double undisturbed = fmin(js_number(measurement, "min_ns"),
                              js_number(measurement, "cpu_ns") / js_number(measurement, "threads"));
    js_set_flag(measurement, "slower", undisturbed > *before * (1 + threshold));
}
