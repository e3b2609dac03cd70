// Two engines side by side on the same poses, taking turns.
#include "bench/speed/speed.h"
#include "profile/trial.h"
#include "profile/workload.h"
#include "support/jmx_character.h"
#include "support/live2d_corpus.h"

#include <math.h>

enum { LARGE_MODEL_VERTICES = 1000, SAMPLED_PARAMETERS = 3 };
#define SAMPLE_SECONDS 0.04

const race_work random_poses_work = {WORKLOAD_RANDOM, .rounds = 7};
const race_work sweep_work = {WORKLOAD_SWEEP, .rounds = 5};
const race_work small_frames = {WORKLOAD_FRAME, 512, 5, 8, LARGE_MODELS};
const race_work large_frames = {WORKLOAD_FRAME, 2048, 3, 3, LARGE_MODELS};
const race_work sweep_frames = {WORKLOAD_SWEEP, 512, .rounds = 3};
const race_work official_frames = {WORKLOAD_FRAME, 512, 5, 8, OFFICIAL_MODELS};
const race_work jmx_frames = {WORKLOAD_FRAME, 512, 9, 0, JMX_CHARACTER};

static trial_setup prepare(const race_work *rules, const peg_model *model, peg_poses *poses) {
    peg_error error;
    assert_ok(workload_poses(model, rules->poses, poses, &error), error);
    if (rules->most_poses > 0)
        poses->count = MIN(poses->count, rules->most_poses);
    trial_setup setup = {.engine = rules->side > 0 ? ENGINE_NATIVE : ENGINE_PEGBAR,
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
// With a `release`, that stands in for `above`.
static double take_turns(const trial_setup *above, release_trial *release, const trial_setup *below,
                         size_t rounds, double *ratios) {
    peg_error error;
    g_autoptr(trial) first = release ? NULL : trial_start(above, SAMPLE_SECONDS, &error);
    assert_ok(first || release, error);
    g_autoptr(trial) second = trial_start(below, SAMPLE_SECONDS, &error);
    assert_ok(second, error);
    samples times = {0};
    for (size_t round = 0; round < rounds; round++) {
        trial_time one = {.cpu_ns = release ? release_trial_sample(release) : 0};
        trial_time other;
        assert_ok((release || trial_sample(first, &one, &error)) &&
                      trial_sample(second, &other, &error),
                  error);
        ratios[round] = one.cpu_ns / other.cpu_ns;
        samples_add(&times, other.cpu_ns);
    }
    return samples_median(&times);
}

// OSMesa draws every frame afresh, so its time does not depend on the parameter; and all of the
// corpus's sweeps would take it minutes a round. It gets those of a few, evenly spaced.
static void sample_sweeps(const peg_model *model, const peg_poses *all, peg_poses *few) {
    peg_error error;
    assert_ok(peg_model_create_poses(model, SAMPLED_PARAMETERS * SWEEP_POSES, NULL, few, &error),
              error);
    for (size_t i = 0; i < SAMPLED_PARAMETERS; i++) {
        size_t parameter = i * (all->count / SWEEP_POSES) / SAMPLED_PARAMETERS;
        memcpy(pose_at(few, i * SWEEP_POSES), pose_at(all, parameter * SWEEP_POSES),
               SWEEP_POSES * all->width * sizeof(float));
    }
}

static void race_model(const race *rules, const peer_libraries *peers, const peg_model *model,
                       const char *path, const char *name, double *ratios, finding *result) {
    peg_error error;
    g_auto(peg_poses) poses = {0};
    g_auto(peg_poses) fewer = {0};
    trial_setup ours = prepare(rules->work, model, &poses);
    trial_setup peer = ours;
    ours.simd = rules->simd;
    g_autoptr(core_moc) moc = NULL;
    release_trial *release = NULL;
    switch (rules->peer) {
    case PEER_CORE:
        peer.engine = ENGINE_CORE;
        assert_ok((peer.moc = moc = core_moc_load(peers->core, model, &error)), error);
        break;
    case PEER_OSMESA:
        peer.engine = ENGINE_OSMESA;
        break;
    case PEER_RELEASE:
        release = release_trial_start(peers->release, path, &peer, SAMPLE_SECONDS);
        break;
    case PEER_PLAIN:
        peer.simd = PEG_SIMD_SCALAR;
        break;
    }
    if (rules->work == &sweep_frames) {
        sample_sweeps(model, &poses, &fewer);
        peer.poses = &fewer;
    }
    double our_ns = take_turns(&peer, release, &ours, rules->work->rounds, ratios);
    release_trial_free(release);
    samples own = {0};
    for (size_t round = 0; round < rules->work->rounds; round++)
        samples_add(&own, ratios[round]);
    double median = samples_median(&own);
    g_string_append_printf(result->details, "%s%s %.3g (%.*f µs)", result->worst ? ", " : "", name,
                           median, our_ns < 1e5, our_ns / 1e3);
    if (!result->worst || median < result->lowest) {
        result->worst = name;
        result->lowest = median;
    }
}

// Evelyth is mostly large transparent quads that never move, and would flatter the frames.
static bool takes_part(race_field field, const char *name, const peg_model *model) {
    const char *official[] = {"Haru", "Hiyori", "Mao",   "Mark", "Natori",
                              "Ren",  "Rice",   "Wanko", NULL};
    if (field == OFFICIAL_MODELS)
        return g_strv_contains(official, name);
    return peg_model_get_info(model)->vertex_count > LARGE_MODEL_VERTICES &&
           !g_str_equal(name, "Evelyth");
}

// Each round's ratio is a geometric mean over the models.
void race_run(const race *rules, const peer_libraries *peers, finding *result) {
    const race_work *work = rules->work;
    bool is_jmx = work->field == JMX_CHARACTER;
    double logarithms[MAX_SAMPLES] = {0};
    double count = 0;
    for (size_t i = 0; i < (is_jmx ? 1 : LIVE2D_CORPUS_SIZE); i++) {
        const char *name = is_jmx ? "character" : live2d_corpus_name(i);
        const char *path = is_jmx ? jmx_character_write(scratch_folder()) : live2d_corpus_path(i);
        peg_error error;
        g_autoptr(peg_loader) loader = peg_loader_create(NULL);
        g_autoptr(peg_model) model = peg_model_load(loader, path, &error);
        assert_ok(model, error);
        if (!is_jmx && !takes_part(work->field, name, model))
            continue;
        double ratios[MAX_SAMPLES];
        race_model(rules, peers, model, path, name, ratios, result);
        for (size_t round = 0; round < work->rounds; round++)
            logarithms[round] += log(ratios[round]);
        count++;
    }
    for (size_t round = 0; round < work->rounds; round++)
        samples_add(&result->ratios, exp(logarithms[round] / count));
}

void race_ren_and_mao(finding *result) {
    g_autoptr(peg_model) ren = live2d_load(shared_path("corpus/live2d/Ren/Ren.model3.json"));
    g_autoptr(peg_model) mao = live2d_load(shared_path("corpus/live2d/Mao/Mao.model3.json"));
    g_auto(peg_poses) ren_poses = {0};
    g_auto(peg_poses) mao_poses = {0};
    trial_setup above = prepare(&small_frames, ren, &ren_poses);
    trial_setup below = prepare(&small_frames, mao, &mao_poses);
    double ratios[MAX_SAMPLES];
    double mao_ns = take_turns(&above, NULL, &below, small_frames.rounds, ratios);
    for (size_t round = 0; round < small_frames.rounds; round++)
        samples_add(&result->ratios, ratios[round]);
    g_string_printf(result->details, "Mao %.0f µs", mao_ns / 1e3);
}
