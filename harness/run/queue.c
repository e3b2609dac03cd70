#include "run/queue.h"

#include "platform/threads.h"

typedef struct queued_task {
    task task;
    size_t next;
    uint64_t arrival;
} queued_task;

struct task_queue {
    GMutex lock;
    GCond changed;
    GSequence *waiting;
    uint64_t arrivals;
    int running, threads;
    const char **claims; // for each thread, the model of its last task that was costly to share
    timeline *record;
};

task_queue *queue_new(timeline *record) {
    task_queue *queue = g_new0(task_queue, 1);
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->changed);
    queue->waiting = g_sequence_new(g_free);
    queue->record = record;
    return queue;
}

void queue_free(task_queue *queue) {
    g_assert(g_sequence_is_empty(queue->waiting));
    g_sequence_free(queue->waiting);
    g_cond_clear(&queue->changed);
    g_mutex_clear(&queue->lock);
    g_free(queue);
}

static int compare_tasks(const void *first, const void *second, G_GNUC_UNUSED void *context) {
    const queued_task *a = first;
    const queued_task *b = second;
    if (a->task.rank != b->task.rank)
        return a->task.rank < b->task.rank ? -1 : 1;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static void insert(task_queue *queue, task added) {
    queued_task entry = {added, 0, queue->arrivals++};
    if (added.count > 0)
        g_sequence_insert_sorted(queue->waiting, g_memdup2(&entry, sizeof entry), compare_tasks,
                                 NULL);
    g_cond_broadcast(&queue->changed);
}

void queue_push(task_queue *queue, task added) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&queue->lock);
    insert(queue, added);
}

static bool is_left_to_others(const task_queue *queue, const task *waiting, int thread) {
    if (!waiting->is_costly_to_share || queue->claims[thread] == waiting->model)
        return false;
    for (int other = 0; other < queue->threads; other++) {
        if (queue->claims[other] == waiting->model)
            return true;
    }
    return false;
}

static GSequenceIter *first_for(const task_queue *queue, int thread, bool may_share) {
    GSequenceIter *at = g_sequence_get_begin_iter(queue->waiting);
    for (; !g_sequence_iter_is_end(at); at = g_sequence_iter_next(at)) {
        const task *waiting = &((const queued_task *)g_sequence_get(at))->task;
        if ((waiting->threads == 0 || thread < waiting->threads) &&
            (may_share || !is_left_to_others(queue, waiting, thread)))
            return at;
    }
    return NULL;
}

static void run_once(task_queue *queue, GSequenceIter *chosen, int thread) {
    queued_task *entry = g_sequence_get(chosen);
    task taken = entry->task;
    size_t index = entry->next++;
    if (entry->next == taken.count)
        g_sequence_remove(chosen);
    if (taken.is_costly_to_share)
        queue->claims[thread] = taken.model;
    queue->running++;
    g_mutex_unlock(&queue->lock);

    gint64 start = g_get_monotonic_time();
    taken.run(taken.context, index, thread);
    timeline_add(queue->record, taken.stage, taken.model, thread, start);

    g_mutex_lock(&queue->lock);
    queue->running--;
}

// A thread takes a waiting task, else new work, else a task that it would rather leave to the
// thread that began its model. Thread 0 may run any task, so none is left waiting for ever.
static void work(task_queue *queue, int thread, task_source *source, void *context) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&queue->lock);
    for (;;) {
        task offered;
        GSequenceIter *chosen = first_for(queue, thread, false);
        if (!chosen && source(context, &offered)) {
            insert(queue, offered);
            continue;
        }
        chosen = chosen ? chosen : first_for(queue, thread, true);
        if (chosen)
            run_once(queue, chosen, thread);
        else if (queue->running > 0 || !g_sequence_is_empty(queue->waiting))
            g_cond_wait(&queue->changed, &queue->lock);
        else
            break;
    }
    g_cond_broadcast(&queue->changed);
}

void queue_run(task_queue *queue, int threads, task_source *source, void *context) {
    queue->threads = threads;
    queue->claims = g_new0(const char *, (size_t)threads);
#pragma omp parallel num_threads(threads)
    work(queue, thread_number(), source, context);
    g_clear_pointer(&queue->claims, g_free);
}
