// The share of a run's work that only one thread was doing.
#include "bench/speed/speed.h"
#include "support/program.h"

enum { ROUNDS = 7 };

typedef struct edge {
    double microseconds;
    int change; // in the number of threads at work
} edge;

static int compare_edges(const void *first, const void *second) {
    double difference = ((const edge *)first)->microseconds - ((const edge *)second)->microseconds;
    return (difference > 0) - (difference < 0);
}

static double seconds_with_busy_threads(const json_object *events, int at_least) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(edge));
    for (size_t i = 0; i < js_length(events); i++) {
        const json_object *event = js_at(events, i);
        double start = js_number(event, "ts");
        if (js_is(event, "ph", "X"))
            g_array_append_vals(edges,
                                ((edge[]){{start, 1}, {start + js_number(event, "dur"), -1}}), 2);
    }
    g_array_sort(edges, compare_edges);
    double total = 0;
    int busy = 0;
    for (guint i = 0; i + 1 < edges->len; i++) {
        const edge *at = &g_array_index(edges, edge, i);
        busy += at->change;
        total += busy >= at_least ? at[1].microseconds - at->microseconds : 0;
    }
    return total / 1e6;
}

// What the trace does not cover, such as starting the process, counts as serial.
void trace_serial_share(finding *result) {
    samples serial_seconds = {0};
    samples traced_shares = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        const char *path = path_in(scratch_folder(), "trace.json");
        double whole = jobs_trace(path);
        const json_object *events = js_get(parse_json(read_text(path)), "traceEvents");
        double shared = seconds_with_busy_threads(events, 2);
        double traced = seconds_with_busy_threads(events, 1);
        samples_add(&traced_shares, 100 * (traced - shared) / (traced + shared));
        samples_add(&serial_seconds, whole - shared);
        samples_add(&result->ratios, 100 * (whole - shared) / (whole + shared));
    }
    g_string_printf(result->details,
                    "%.0f ms with fewer than two threads at work; %.2f%% without the "
                    "process's start and exit",
                    1e3 * samples_median(&serial_seconds), samples_median(&traced_shares));
}
