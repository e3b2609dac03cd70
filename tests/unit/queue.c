// The order in which a team takes its tasks, and the memory that it may take.
#include "run/queue.h"
#include "run/memory.h"
#include "support/testing.h"

#include <stdatomic.h>

enum { THREADS = 4, RUNS = 500 };

typedef struct script {
    task_queue *queue;
    GString *log;
    const char *offers; // the names of the tasks that are yet to be offered
} script;

static script current;

static void log_run(void *name, size_t index, G_GNUC_UNUSED int thread) {
    g_string_append_printf(current.log, "%c%zu ", *(const char *)name, index);
    if (*(const char *)name == 'p')
        queue_push(current.queue, (task){log_run, "u", 1, .rank = 0});
}

static bool offer_next(G_GNUC_UNUSED void *context, task *offered) {
    if (!*current.offers)
        return false;
    *offered = (task){log_run, (char *)current.offers++, 1, .rank = 0};
    return true;
}

static const char *run_alone(const task *tasks, size_t count, const char *offers) {
    g_autoptr(GString) log = g_string_new(NULL);
    current = (script){queue_new(NULL), log, offers};
    for (size_t i = 0; i < count; i++)
        queue_push(current.queue, tasks[i]);
    queue_run(current.queue, 1, offer_next, NULL);
    queue_free(current.queue);
    current = (script){0};
    return kept_text(log->str);
}

static void the_lowest_rank_goes_first_and_then_the_oldest(G_GNUC_UNUSED void **state) {
    const task tasks[] = {{log_run, "a", 1, .rank = 2},
                          {log_run, "b", 2, .rank = 1},
                          {log_run, "x", 0, .rank = 0},
                          {log_run, "c", 1, .rank = 1}};
    assert_string_equal(run_alone(tasks, G_N_ELEMENTS(tasks), ""), "b0 b1 c0 a0 ");
}

static void an_urgent_task_overtakes_one_that_has_begun(G_GNUC_UNUSED void **state) {
    assert_string_equal(run_alone(&(task){log_run, "p", 2, .rank = 1}, 1, ""), "p0 u0 p1 u0 ");
}

static void new_work_is_taken_only_instead_of_idling(G_GNUC_UNUSED void **state) {
    assert_string_equal(run_alone(&(task){log_run, "a", 2, .rank = 9}, 1, "pq"), "a0 a1 p0 u0 q0 ");
}

typedef struct tally {
    task_queue *queue;
    atomic_int runs[RUNS], threads_seen;
} tally;

static void count_run(void *context, size_t index, int thread) {
    tally *self = context;
    self->runs[index]++;
    self->threads_seen |= 1 << thread;
    g_thread_yield();
}

static void push_late(void *context, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    tally *all = context;
    // The other threads have found the queue empty by now, and must not have left for good.
    g_usleep(2000);
    queue_push(all->queue,
               (task){count_run, &all[0], RUNS, .model = "a", .is_costly_to_share = true});
    queue_push(all->queue, (task){count_run, &all[1], RUNS, .threads = 2});
}

static bool offer_nothing(G_GNUC_UNUSED void *context, G_GNUC_UNUSED task *offered) {
    return false;
}

static void each_index_runs_once_on_a_thread_that_may_take_it(G_GNUC_UNUSED void **state) {
    tally all[2] = {{.queue = queue_new(NULL)}};
    queue_push(all->queue, (task){push_late, all, 1, .rank = 0});
    queue_run(all->queue, THREADS, offer_nothing, NULL);
    queue_free(all->queue);
    for (size_t i = 0; i < RUNS; i++)
        assert_true(all[0].runs[i] == 1 && all[1].runs[i] == 1);
    assert_in_range(all[1].threads_seen, 1, 3);
}

#define MIB ((uint64_t)1 << 20)

static void a_claim_gets_as_many_threads_as_fit(G_GNUC_UNUSED void **state) {
    static const struct {
        uint64_t scratch;
        int threads;
    } CLAIMS[] = {{0, THREADS}, {250 * MIB, 2}, {700 * MIB, 1}};
    memory_budget budget = memory_budget_new(1000 * MIB, 100 * MIB, THREADS, PEG_RENDERER_NATIVE);
    for (size_t i = 0; i < G_N_ELEMENTS(CLAIMS); i++) {
        memory_claim claim = {
            .shared = 100 * MIB, .each_thread = 50 * MIB, .scratch = CLAIMS[i].scratch};
        assert_true(memory_budget_fit(&budget, &claim));
        assert_int_equal(claim.threads, CLAIMS[i].threads);
        assert_true(memory_budget_has_room(&budget, &claim));
    }
    // Only what it cannot do without is a reason to refuse it.
    assert_true(memory_budget_fit(&budget, &(memory_claim){.shared = 1001 * MIB}));
    assert_false(memory_budget_fit(&budget, &(memory_claim){.least = 1001 * MIB}));
    memory_budget_clear(&budget);
}

static void scratch_stays_with_its_thread_and_counts_once(G_GNUC_UNUSED void **state) {
    memory_budget budget = memory_budget_new(1010 * MIB, 0, THREADS, PEG_RENDERER_NATIVE);
    const memory_claim drawn = {.shared = 100 * MIB, .scratch = 200 * MIB, .threads = THREADS};
    const memory_claim large = {.shared = 500 * MIB, .threads = 1};
    memory_budget_admit(&budget, &drawn);
    assert_true(memory_budget_has_room(&budget, &drawn));
    memory_budget_release(&budget, &drawn);
    assert_false(memory_budget_has_room(&budget, &large));
    memory_budget_forget_scratch(&budget);
    assert_true(memory_budget_has_room(&budget, &large));
    memory_budget_clear(&budget);
}

static void a_tight_limit_leaves_fewer_threads_and_loaders(G_GNUC_UNUSED void **state) {
    memory_budget native = memory_budget_new(1024 * MIB, 0, 64, PEG_RENDERER_NATIVE);
    memory_budget osmesa = memory_budget_new(1024 * MIB, 0, 64, PEG_RENDERER_OSMESA);
    memory_budget none = memory_budget_new(1, 10 * MIB, 64, PEG_RENDERER_OSMESA);
    assert_int_equal(native.threads, 64);
    assert_in_range(osmesa.threads, 2, 16);
    assert_int_equal(none.threads, 1);
    assert_int_equal(memory_budget_loaders(&none), 1);
    memory_budget_admit(&native, &(memory_claim){.rig = 1000});
    assert_int_equal(memory_budget_loaders(&native), 64);
    memory_budget_admit(&native, &(memory_claim){.rig = 100 * MIB});
    assert_int_equal(memory_budget_loaders(&native), 1);
    memory_budget_clear(&native);
    memory_budget_clear(&osmesa);
    memory_budget_clear(&none);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lowest_rank_goes_first_and_then_the_oldest),
        cmocka_unit_test(an_urgent_task_overtakes_one_that_has_begun),
        cmocka_unit_test(new_work_is_taken_only_instead_of_idling),
        cmocka_unit_test(each_index_runs_once_on_a_thread_that_may_take_it),
        cmocka_unit_test(a_claim_gets_as_many_threads_as_fit),
        cmocka_unit_test(scratch_stays_with_its_thread_and_counts_once),
        cmocka_unit_test(a_tight_limit_leaves_fewer_threads_and_loaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
