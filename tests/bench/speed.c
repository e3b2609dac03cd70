// pegbar's speed, as ratios measured side by side in one run. Prints a Markdown table.
#include "bench/speed/speed.h"
#include "platform/machine.h"
#include "profile/host.h"
#include "simd/kernels.h"

#include <stdio.h>

#include <string.h>

typedef struct row {
    const char *name, *work, *against;
    double must, aim;  // no aim is 0
    double each_model; // what every model must reach
    const char *unit;  // by default "×"
    // One of these three measures it.
    race race;
    void (*measure)(finding *result);
    job above, below;
    bool at_most, needs_two_cores;
    bool is_for_avx512; // without which falling short of `must` is no miss
} row;

#ifdef __aarch64__
#define FOUR_LANES PEG_SIMD_NEON
#else
#define FOUR_LANES PEG_SIMD_SSE4
#endif

static const row rows[] = {
    {"random", "Deformation, every parameter random", "Cubism Core", 5, 8, .each_model = 2,
     .is_for_avx512 = true, .race = {&random_poses_work, PEER_CORE, PEG_SIMD_AUTO}},
    {"sweep", "Deformation, one parameter at a time", "Cubism Core", 8, 20,
     .race = {&sweep_work, PEER_CORE, PEG_SIMD_AUTO}},
    {"frame-512", "A whole Live2D frame at 512²", "`osmesa`", 6, 10,
     .race = {&small_frames, PEER_OSMESA, PEG_SIMD_AUTO}},
    {"frame-2048", "A whole Live2D frame at 2048²", "`osmesa`", 6, 10,
     .race = {&large_frames, PEER_OSMESA, PEG_SIMD_AUTO}},
    {"sweep-frames", "The frames of a one-parameter sweep at 512²", "`osmesa`", 15, 40,
     .race = {&sweep_frames, PEER_OSMESA, PEG_SIMD_AUTO}},
    {"jmx-frame", "A whole JMX frame at 512²", "`osmesa`", 5, 7,
     .race = {&jmx_frames, PEER_OSMESA, PEG_SIMD_AUTO}},
    {"release-512", "A whole Live2D frame at 512²", "pegbar 1.0", 1.25, 1.6, .is_for_avx512 = true,
     .race = {&small_frames, PEER_RELEASE, PEG_SIMD_AUTO}},
    {"release-2048", "A whole Live2D frame at 2048²", "pegbar 1.0", 1.25, 1.6,
     .is_for_avx512 = true, .race = {&large_frames, PEER_RELEASE, PEG_SIMD_AUTO}},
    {"avx2-random", "With `avx2`: every parameter random", "pegbar 1.0", 0.97, 1.1,
     .race = {&random_poses_work, PEER_RELEASE, PEG_SIMD_AVX2}},
    {"avx2-512", "With `avx2`: a Live2D frame at 512²", "pegbar 1.0", 0.97, 1.1,
     .race = {&small_frames, PEER_RELEASE, PEG_SIMD_AVX2}},
    {"avx2-2048", "With `avx2`: a Live2D frame at 2048²", "pegbar 1.0", 0.97, 1.1,
     .race = {&large_frames, PEER_RELEASE, PEG_SIMD_AVX2}},
    {"avx2-jmx", "With `avx2`: a JMX frame at 512²", "pegbar 1.0", 0.97, 1.1,
     .race = {&jmx_frames, PEER_RELEASE, PEG_SIMD_AVX2}},
    {"four-random", "Four lanes: every parameter random", "plain C", 3, 5,
     .race = {&random_poses_work, PEER_PLAIN, FOUR_LANES}},
    {"four-512", "Four lanes: a Live2D frame at 512²", "plain C", 3, 5,
     .race = {&small_frames, PEER_PLAIN, FOUR_LANES}},
    {"four-sweep", "Four lanes: one parameter at a time", "plain C", 20, 40,
     .race = {&sweep_work, PEER_PLAIN, FOUR_LANES}},
    {"suite", "Time of a passing default suite over the corpus", "libpng decoding its textures",
     1.8, 1.4, .at_most = true, .above = JOB_PASS, .below = JOB_LIBPNG},
    {"update", "Time of the same with `--update` into an empty folder", "the passing run", 3, 2,
     .at_most = true, .above = JOB_UPDATE, .below = JOB_PASS},
    {"threads", "The passing run on 2 threads", "1 thread", 1.8, 1.95, .needs_two_cores = true,
     .above = JOB_PASS, .below = JOB_PASS_TWO_THREADS},
    {"threads-ariu", "The same for Ariu alone", "1 thread", 1.8, 1.95, .needs_two_cores = true,
     .above = JOB_ARIU, .below = JOB_ARIU_TWO_THREADS},
    {"threads-osmesa", "The passing run with `osmesa` on 2 threads", "1 thread", 1.5,
     .needs_two_cores = true, .above = JOB_OSMESA, .below = JOB_OSMESA_TWO_THREADS},
    {"serial", "Serial share of the passing run, from `--trace`", "all its work", 2,
     .at_most = true, .unit = "%", .needs_two_cores = true, .measure = trace_serial_share},
    {"official", "A frame of the eight official samples at 512²", "`osmesa`", 4,
     .race = {&official_frames, PEER_OSMESA, PEG_SIMD_AUTO}},
    {"ren", "Time of a frame of Ren, with its 24 offscreens", "a frame of Mao", 4, .at_most = true,
     .measure = race_ren_and_mao},
    {"profile-rank", "Rank of one heavy deformer in `profile`", "the other objects", 1,
     .at_most = true, .unit = "", .measure = check_heavy_rank},
    {"profile-stages", "Error of the sum of its stage times", "the uninstrumented time", 15,
     .at_most = true, .unit = "%", .measure = check_stage_sum},
};
enum { ROW_COUNT = G_N_ELEMENTS(rows) };

static bool reaches(const row *which, double value, double target) {
    return which->at_most ? value <= target : value >= target;
}

static bool print_row(const row *which, const finding *found) {
    const char *unit = which->unit ? which->unit : "×";
    const char *bound = which->at_most ? "≤" : "≥";
    double median = samples_median(&found->ratios);
    bool falls_short = !reaches(which, median, which->must);
    bool is_excused = which->is_for_avx512 && peg_simd_best() != PEG_SIMD_AVX512;
    bool missed = (falls_short && !is_excused) || found->lowest < which->each_model;
    printf("| `%s` | %s | %s | **%.3g%s**", which->name, which->work, which->against, median, unit);
    if (which->each_model > 0)
        printf("; lowest %.3g%s", found->lowest, unit);
    printf(" | %.3g to %.3g | %s %g%s", samples_quantile(&found->ratios, 0),
           samples_quantile(&found->ratios, 1), bound, which->must, unit);
    if (which->each_model > 0)
        printf("; each %s %g%s", bound, which->each_model, unit);
    if (which->aim > 0)
        printf(" | %s %g%s", bound, which->aim, unit);
    else
        printf(" |");
    bool at_aim = which->aim > 0 && reaches(which, median, which->aim);
    printf(" | %s |\n", missed        ? "**missed**"
                        : falls_short ? "not judged without AVX-512"
                        : at_aim      ? "aim met"
                                      : "met");
    fflush(stdout);
    return !missed;
}

static void print_heading(const cubism_core *core) {
    g_auto(host_info) host = host_describe(PEG_SIMD_AUTO);
    g_autoptr(peg_renderer) osmesa = peg_renderer_create(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO, NULL);
    host.core = g_strdup(core ? cubism_core_version(core) : NULL);
    host.osmesa = g_strdup(osmesa ? peg_renderer_version(osmesa) : NULL);
    g_autofree char *machine = host_in_words(&host);
    printf("Machine: %s.\n\n"
           "| Row | Work, on one thread unless stated | Against | Median | Range of rounds "
           "| Must reach | Aim | Result |\n|---|---|---|--:|--:|--:|--:|---|\n",
           machine);
}

static const char *why_left_out(const row *which, const peer_libraries *peers) {
    if (!simd_kernels_of(which->race.simd ? which->race.simd : PEG_SIMD_SCALAR) ||
        (which->race.peer == PEER_RELEASE && !simd_kernels_of(PEG_SIMD_AVX2)))
        return "left out; this CPU lacks the instruction set";
    if (which->race.peer == PEER_RELEASE && !peers->release)
        return "left out; it needs the library of pegbar 1.0, by `--release LIB`";
    if (which->race.peer == PEER_CORE && !peers->core)
        return "left out; it needs Cubism Core, by `--core LIB` or `$PEGBAR_CORE`";
    return which->needs_two_cores && machine_cores() < 2 ? "left out; it needs two cores" : NULL;
}

static bool run_rows(const bool *chosen, const peer_libraries *peers) {
    bool wanted[JOB_COUNT] = {0};
    for (size_t i = 0; i < ROW_COUNT; i++) {
        if (chosen[i] && !why_left_out(&rows[i], peers))
            wanted[rows[i].above] = wanted[rows[i].below] = true;
    }
    jobs_run(wanted);
    print_heading(peers->core);
    g_autoptr(GString) notes = g_string_new(NULL);
    bool all_met = true;
    for (const row *which = rows; which < rows + ROW_COUNT; which++) {
        if (!chosen[which - rows])
            continue;
        g_autoptr(GString) details = g_string_new(why_left_out(which, peers));
        if (details->len == 0) {
            finding found = {.details = details};
            if (which->race.work)
                race_run(&which->race, peers, &found);
            else if (which->measure)
                which->measure(&found);
            else
                jobs_compare(which->above, which->below, which->needs_two_cores, &found);
            all_met &= print_row(which, &found);
        }
        g_string_append_printf(notes, "- `%s`: %s.\n", which->name, details->str);
    }
    printf(
        "\nA ratio is how many times as fast pegbar is, unless the work says \"time of\". Below, "
        "each model's\nratio is followed by pegbar's time for one pose or frame.\n\n%s",
        notes->str);
    return all_met;
}

static bool choose_rows(char **names, bool *chosen) {
    for (size_t i = 0; i < ROW_COUNT; i++)
        chosen[i] = !names[0];
    for (; *names; names++) {
        size_t i = 0;
        while (i < ROW_COUNT && strcmp(rows[i].name, *names) != 0)
            i++;
        if (i == ROW_COUNT) {
            fprintf(stderr, "there is no row \"%s\"; --help lists them\n", *names);
            return false;
        }
        chosen[i] = true;
    }
    return true;
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    g_autofree char *library = NULL;
    g_autofree char *release = NULL;
    gboolean check = FALSE;
    const GOptionEntry entries[] = {
        {"core", 0, 0, G_OPTION_ARG_FILENAME, &library, "Cubism Core ($PEGBAR_CORE)", "LIB"},
        {"release", 0, 0, G_OPTION_ARG_FILENAME, &release, "libpegbar.so of pegbar 1.0", "LIB"},
        {"check", 0, 0, G_OPTION_ARG_NONE, &check, "Exit with 1 if a row is missed", NULL},
        {0}};
    g_autoptr(GString) summary = g_string_new("Rows:");
    for (size_t i = 0; i < ROW_COUNT; i++)
        g_string_append_printf(summary, " %s", rows[i].name);
    g_autoptr(GOptionContext) context = g_option_context_new("[ROW...]");
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_summary(context, summary->str);
    g_auto(GStrv) left = g_strdupv(arguments);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, &left, &failure)) {
        fprintf(stderr, "%s\n", failure->message);
        return EXIT_ERROR;
    }
    bool chosen[ROW_COUNT];
    if (!choose_rows(left + 1, chosen))
        return EXIT_ERROR;
    const char *path = library ? library : g_getenv("PEGBAR_CORE");
    peg_error error;
    g_autoptr(cubism_core) core = NULL;
    if (path && *path && !(core = cubism_core_open(path, &error)))
        return (int)print_failure(&error);
    peer_libraries peers = {.core = core};
    if (release && !(peers.release = release_open(release, &error)))
        return (int)print_failure(&error);
    return !run_rows(chosen, &peers) && check ? EXIT_DIFFERS : EXIT_OK;
}
