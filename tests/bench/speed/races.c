// Two engines side by side on the same poses, taking turns.
#include "bench/speed/speed.h"
#include "profile/trial.h"
#include "profile/workload.h"
#include "support/jmx_character.h"
#include "support/live2d_corpus.h"

#include <math.h>

enum { LARGE_MODEL_VERTICES = 1000, SAMPLED_PARAMETERS = 3 };
#define SAMPLE_SECONDS 0.04

typedef struct race {
    workload poses;
    trial_engine ours, peer;
    int side; // of a frame
    size_t rounds;
    size_t most_poses; // 0 for all
} race;

static const race random_poses = {WORKLOAD_RANDOM, ENGINE_PEGBAR, ENGINE_CORE, .rounds = 7};
static const race sweep_poses = {WORKLOAD_SWEEP, ENGINE_PEGBAR, ENGINE_CORE, .rounds = 5};
static const race small_frames = {WORKLOAD_FRAME, ENGINE_NATIVE, ENGINE_OSMESA, 512, 5, 8};
static const race large_frames = {WORKLOAD_FRAME, ENGINE_NATIVE, ENGINE_OSMESA, 2048, 3, 3};
static const race sweep_frames = {WORKLOAD_SWEEP, ENGINE_NATIVE, ENGINE_OSMESA, 512, .rounds = 3};
static const race jmx_frames = {WORKLOAD_FRAME, ENGINE_NATIVE, ENGINE_OSMESA, 512, .rounds = 9};

static trial_setup prepare(const race *rules, const peg_model *model, pose_list *poses) {
    peg_error error;
    assert_ok(workload_poses(model, rules->poses, poses, &error), error);
    if (rules->most_poses > 0)
        poses->count = MIN(poses->count, rules->most_poses);
    trial_setup setup = {.engine = rules->ours,
                         .threads = 1,
                         .model = model,
                         .poses = poses,
                         .shot = {.width = rules->side, .height = rules->side}};
    if (rules->side > 0)
        assert_ok(peg_model_fit_view(model, PEG_FIT_CANVAS, poses->values, poses->count,
                                     &setup.shot.view, &error),
                  error);
    return setup;
}

// Writes each round's time of `above` over that of `below`, and returns the median of `below`.
static double take_turns(const trial_setup *above, const trial_setup *below, size_t rounds,
                         double *ratios) {
    peg_error error;
    g_autoptr(trial) first = trial_start(above, SAMPLE_SECONDS, &error);
    assert_ok(first, error);
    g_autoptr(trial) second = trial_start(below, SAMPLE_SECONDS, &error);
    assert_ok(second, error);
    samples times = {0};
    for (size_t round = 0; round < rounds; round++) {
        trial_time one;
        trial_time other;
        assert_ok(trial_sample(first, &one, &error) && trial_sample(second, &other, &error), error);
        ratios[round] = one.cpu_ns / other.cpu_ns;
        samples_add(&times, other.cpu_ns);
    }
    return samples_median(&times);
}

// OSMesa draws every frame afresh, so its time does not depend on the parameter; and all of the
// corpus's sweeps would take it minutes a round. It gets those of a few, evenly spaced.
static void sample_sweeps(const peg_model *model, const pose_list *all, pose_list *few) {
    peg_error error;
    assert_ok(pose_list_create(model, SAMPLED_PARAMETERS * SWEEP_POSES, NULL, few, &error), error);
    for (size_t i = 0; i < SAMPLED_PARAMETERS; i++) {
        size_t parameter = i * (all->count / SWEEP_POSES) / SAMPLED_PARAMETERS;
        memcpy(pose_at(few, i * SWEEP_POSES), pose_at(all, parameter * SWEEP_POSES),
               SWEEP_POSES * all->width * sizeof(float));
    }
}

static void race_model(const race *rules, const cubism_core *core, const peg_model *model,
                       const char *name, double *ratios, finding *result) {
    peg_error error;
    g_auto(pose_list) poses = {0};
    g_auto(pose_list) fewer = {0};
    trial_setup ours = prepare(rules, model, &poses);
    trial_setup peer = ours;
    peer.engine = rules->peer;
    g_autoptr(core_moc) moc = NULL;
    if (rules->peer == ENGINE_CORE)
        assert_ok((peer.moc = moc = core_moc_load(core, model, &error)), error);
    if (rules == &sweep_frames) {
        sample_sweeps(model, &poses, &fewer);
        peer.poses = &fewer;
    }
    double our_ns = take_turns(&peer, &ours, rules->rounds, ratios);
    samples own = {0};
    for (size_t round = 0; round < rules->rounds; round++)
        samples_add(&own, ratios[round]);
    double median = samples_median(&own);
    g_string_append_printf(result->details, "%s%s %.1f (%.*f µs)", result->worst ? ", " : "", name,
                           median, our_ns < 1e5, our_ns / 1e3);
    if (!result->worst || median < result->lowest) {
        result->worst = name;
        result->lowest = median;
    }
}

// Each round's ratio is a geometric mean: over the named models, or else over the large ones.
static void race_corpus(const race *rules, const cubism_core *core, const char *const *names,
                        finding *result) {
    double logarithms[MAX_SAMPLES] = {0};
    double count = 0;
    for (size_t i = 0; i < LIVE2D_CORPUS_SIZE; i++) {
        const char *name = live2d_corpus_name(i);
        g_autoptr(peg_model) model = live2d_load(live2d_corpus_path(i));
        if (names ? !g_strv_contains(names, name)
                  : peg_model_get_info(model)->vertex_count <= LARGE_MODEL_VERTICES)
            continue;
        double ratios[MAX_SAMPLES];
        race_model(rules, core, model, name, ratios, result);
        for (size_t round = 0; round < rules->rounds; round++)
            logarithms[round] += log(ratios[round]);
        count++;
    }
    for (size_t round = 0; round < rules->rounds; round++)
        samples_add(&result->ratios, exp(logarithms[round] / count));
}

void race_random_poses(const cubism_core *core, finding *result) {
    race_corpus(&random_poses, core, NULL, result);
}

void race_sweep_poses(const cubism_core *core, finding *result) {
    race_corpus(&sweep_poses, core, NULL, result);
}

void race_small_frames(const cubism_core *core, finding *result) {
    race_corpus(&small_frames, core, NULL, result);
}

void race_large_frames(const cubism_core *core, finding *result) {
    race_corpus(&large_frames, core, NULL, result);
}

void race_sweep_frames(const cubism_core *core, finding *result) {
    race_corpus(&sweep_frames, core, NULL, result);
}

void race_official_frames(const cubism_core *core, finding *result) {
    const char *names[] = {"Haru", "Hiyori", "Mao", "Mark", "Natori", "Ren", "Rice", "Wanko", NULL};
    race_corpus(&small_frames, core, names, result);
}

void race_ren_and_mao(G_GNUC_UNUSED const cubism_core *core, finding *result) {
    g_autoptr(peg_model) ren = live2d_load(shared_path("corpus/live2d/Ren/Ren.model3.json"));
    g_autoptr(peg_model) mao = live2d_load(shared_path("corpus/live2d/Mao/Mao.model3.json"));
    g_auto(pose_list) ren_poses = {0};
    g_auto(pose_list) mao_poses = {0};
    trial_setup above = prepare(&small_frames, ren, &ren_poses);
    trial_setup below = prepare(&small_frames, mao, &mao_poses);
    double ratios[MAX_SAMPLES];
    double mao_ns = take_turns(&above, &below, small_frames.rounds, ratios);
    for (size_t round = 0; round < small_frames.rounds; round++)
        samples_add(&result->ratios, ratios[round]);
    g_string_printf(result->details, "Mao %.0f µs", mao_ns / 1e3);
}

void race_jmx_frames(const cubism_core *core, finding *result) {
    peg_error error;
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_autoptr(peg_model) model =
        peg_model_load(loader, jmx_character_write(scratch_folder()), &error);
    assert_ok(model, error);
    double ratios[MAX_SAMPLES];
    race_model(&jmx_frames, core, model, "character", ratios, result);
    for (size_t round = 0; round < jmx_frames.rounds; round++)
        samples_add(&result->ratios, ratios[round]);
}
