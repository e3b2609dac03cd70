// Whole runs of the real program over the Live2D corpus, and libpng on the same textures.
#include "bench/speed/speed.h"
#include "support/live2d_corpus.h"
#include "support/measure.h"
#include "support/program.h"

#include <png.h>

enum { ROUNDS = 9, TRIES = 2, TRIES_FOR_ONE_MODEL = 6 };

typedef struct job_spec {
    const char *name;
    const char
        *goldens;      // a folder in the scratch folder, shared by jobs of one target and renderer
    const char *model; // or "" for all
    const char *renderer;
    int threads;
} job_spec;

static const job_spec specs[JOB_COUNT] = {
    [JOB_LIBPNG] = {.name = "libpng", .model = ""},
    [JOB_PASS] = {"passing run", "corpus", "", "native", 1},
    [JOB_PASS_TWO_THREADS] = {"passing run on 2 threads", "corpus", "", "native", 2},
    [JOB_UPDATE] = {"update", "fresh", "", "native", 1},
    [JOB_ARIU] = {"Ariu", "ariu", "Ariu", "native", 1},
    [JOB_ARIU_TWO_THREADS] = {"Ariu on 2 threads", "ariu", "Ariu", "native", 2},
    [JOB_OSMESA] = {"osmesa run", "osmesa", "", "osmesa", 1},
    [JOB_OSMESA_TWO_THREADS] = {"osmesa run on 2 threads", "osmesa", "", "osmesa", 2},
};

typedef struct job_time {
    double wall, cpu; // seconds
} job_time;

static job_time times[JOB_COUNT][ROUNDS];

static const char *work_folder(void) {
    static const char *folder;
    return folder ? folder : (folder = scratch_folder());
}

static job_time run_suite(const job_spec *spec, int threads, const char *options) {
    g_autofree char *target = g_shell_quote(shared_path("corpus/live2d/%s", spec->model));
    g_autofree char *arguments =
        g_strdup_printf("run %s --goldens %s --out out --renderer %s -j %d %s", target,
                        spec->goldens, spec->renderer, threads, options);
    remove_tree(path_in(work_folder(), "out"));
    measurement run = measure_pegbar(work_folder(), arguments, 0);
    assert_int_equal(run.status, 0);
    return (job_time){run.seconds, run.cpu_seconds};
}

static void ensure_goldens(const job_spec *spec) {
    if (!g_file_test(path_in(work_folder(), "%s", spec->goldens), G_FILE_TEST_IS_DIR))
        run_suite(spec, 2, "--update");
}

// Without a handler, libpng aborts on a damaged file.
static void decode_with_libpng(const char *path) {
    FILE *file = fopen(path, "rbe");
    assert_non_null(file);
    png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(reader);
    png_init_io(reader, file);
    png_read_info(reader, info);
    png_set_expand(reader);
    png_set_strip_16(reader);
    png_set_gray_to_rgb(reader);
    png_set_add_alpha(reader, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(reader);
    png_read_update_info(reader, info);
    size_t height = png_get_image_height(reader, info);
    size_t stride = png_get_rowbytes(reader, info);
    g_autofree png_bytep pixels = g_malloc(height * stride);
    for (size_t row = 0; row < height * (size_t)passes; row++)
        png_read_row(reader, pixels + row % height * stride, NULL);
    png_destroy_read_struct(&reader, &info, NULL);
    fclose(file);
}

static job_time decode_textures(void) {
    job_time total = {0};
    for (size_t i = 0; i < LIVE2D_CORPUS_SIZE; i++) {
        g_autoptr(peg_model) model = live2d_load(live2d_corpus_path(i));
        double cpu = clock_ns(CLOCK_THREAD_CPUTIME_ID);
        double wall = clock_ns(CLOCK_MONOTONIC);
        for (size_t k = 0; k < peg_model_get_info(model)->texture_count; k++)
            decode_with_libpng(peg_model_texture(model, k)->path);
        total.wall += (clock_ns(CLOCK_MONOTONIC) - wall) / 1e9;
        total.cpu += (clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu) / 1e9;
    }
    return total;
}

static job_time run_job(job which) {
    const job_spec *spec = &specs[which];
    if (which == JOB_LIBPNG)
        return decode_textures();
    if (which == JOB_UPDATE)
        remove_tree(path_in(work_folder(), "%s", spec->goldens));
    else
        ensure_goldens(spec);
    return run_suite(spec, spec->threads, which == JOB_UPDATE ? "--update" : "");
}

// The best of a few tries counts: a virtual machine's host takes back memory that has lain free,
// and the first run to touch it again can take twice as long. The jobs take turns, try by try,
// because the speed of a core drifts within seconds.
static void take_turns(const bool wanted[JOB_COUNT], job first, job end, size_t round) {
    int tries = *specs[first].model ? TRIES_FOR_ONE_MODEL : TRIES;
    for (int attempt = 0; attempt < tries; attempt++) {
        for (job which = first; which < end; which++) {
            if (!wanted[which])
                continue;
            if (attempt == 0)
                fprintf(stderr, "round %zu of %d: %s\n", round + 1, ROUNDS, specs[which].name);
            job_time taken = run_job(which);
            if (attempt == 0 || taken.wall < times[which][round].wall)
                times[which][round] = taken;
        }
    }
}

void jobs_run(const bool wanted[JOB_COUNT]) {
    for (size_t round = 0; round < ROUNDS; round++) {
        for (job first = JOB_NONE + 1, end = first; first < JOB_COUNT; first = end) {
            while (end < JOB_COUNT && g_strcmp0(specs[end].goldens, specs[first].goldens) == 0)
                end++;
            take_turns(wanted, first, end, round);
        }
    }
}

void jobs_compare(job above, job below, bool by_wall_time, finding *result) {
    samples first = {0};
    samples second = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        double one = by_wall_time ? times[above][round].wall : times[above][round].cpu;
        double other = by_wall_time ? times[below][round].wall : times[below][round].cpu;
        samples_add(&first, one);
        samples_add(&second, other);
        samples_add(&result->ratios, one / other);
    }
    g_string_printf(result->details, "%s %.2f s, %s %.2f s, in %s time", specs[above].name,
                    samples_median(&first), specs[below].name, samples_median(&second),
                    by_wall_time ? "wall" : "CPU");
}

double jobs_trace(const char *timeline) {
    const job_spec *spec = &specs[JOB_PASS_TWO_THREADS];
    ensure_goldens(spec);
    g_autofree char *quoted = g_shell_quote(timeline);
    g_autofree char *option = g_strconcat("--trace ", quoted, NULL);
    return run_suite(spec, spec->threads, option).wall;
}
