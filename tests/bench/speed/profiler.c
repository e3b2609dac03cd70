// Whether `pegbar profile` tells the truth about a rig with one heavy deformer.
#include "bench/speed/speed.h"
#include "support/heavy_rig.h"
#include "support/program.h"

#include <math.h>

enum { ROUNDS = 7 };

static json_object *profile_heavy_rig(void) {
    const char *folder = scratch_folder();
    heavy_rig_write(path_in(folder, "heavy.moc3"));
    return parse_json(
        expect(0, folder, "pegbar profile heavy.moc3 --workload random -j 1 --seconds 0.03 --json")
            .out);
}

void check_heavy_rank(finding *result) {
    for (size_t round = 0; round < ROUNDS; round++) {
        const json_object *objects =
            js_get(js_at(js_get(profile_heavy_rig(), "models"), 0), "objects");
        size_t place = 0;
        while (place < js_length(objects) && !js_is(js_at(objects, place), "id", HEAVY_RIG_WARP))
            place++;
        samples_add(&result->ratios, (double)place + 1);
        g_string_printf(result->details, "of %zu objects", js_length(objects));
    }
}

void check_stage_sum(finding *result) {
    samples totals = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        const json_object *profile = profile_heavy_rig();
        const json_object *stages = js_get(js_at(js_get(profile, "models"), 0), "stages");
        double sum = 0;
        for (size_t i = 0; i < js_length(stages); i++)
            sum += js_number(js_at(stages, i), "ns");
        double total = js_number(js_at(js_get(profile, "measurements"), 0), "cpu_ns");
        samples_add(&totals, total);
        samples_add(&result->ratios, 100 * fabs(sum / total - 1));
    }
    g_string_printf(result->details, "a pose takes %.1f µs", samples_median(&totals) / 1e3);
}
