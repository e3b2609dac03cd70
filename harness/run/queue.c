#include "run/queue.h"

#include "common/js.h"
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
    FILE *timeline;
};

task_queue *queue_new(FILE *timeline) {
    task_queue *queue = g_new0(task_queue, 1);
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->changed);
    queue->waiting = g_sequence_new(g_free);
    queue->timeline = timeline;
    if (timeline)
        fputs("{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
              "\"args\":{\"name\":\"pegbar\"}}",
              timeline);
    return queue;
}

void queue_free(task_queue *queue) {
    if (queue->timeline)
        fputs("\n]}\n", queue->timeline);
    g_sequence_free(queue->waiting);
    g_cond_clear(&queue->changed);
    g_mutex_clear(&queue->lock);
    g_free(queue);
}

void queue_note(task_queue *queue, const char *stage, const char *model, int thread, gint64 since) {
    if (!queue->timeline)
        return;
    g_autoptr(json_object) key = js_new_text(model ? model : "");
    const char *quoted = js_line(key);
    fprintf(queue->timeline,
            ",\n{\"name\":\"%s\",\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"ts\":%" G_GINT64_FORMAT
            ",\"dur\":%" G_GINT64_FORMAT ",\"args\":{\"model\":%s}}",
            stage, thread, since, g_get_monotonic_time() - since, quoted);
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

static GSequenceIter *first_for(const task_queue *queue, int thread) {
    GSequenceIter *at = g_sequence_get_begin_iter(queue->waiting);
    for (; !g_sequence_iter_is_end(at); at = g_sequence_iter_next(at)) {
        if (!is_left_to_others(queue, &((const queued_task *)g_sequence_get(at))->task, thread))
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
    taken.run(taken.subject, index, thread);
    queue_note(queue, taken.stage, taken.model, thread, start);

    g_mutex_lock(&queue->lock);
    queue->running--;
}

static void work(task_queue *queue, int thread, task_source *source, void *context) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&queue->lock);
    for (;;) {
        task offered;
        GSequenceIter *chosen = first_for(queue, thread);
        if (chosen)
            run_once(queue, chosen, thread);
        else if (source(context, &offered))
            insert(queue, offered);
        else if (!g_sequence_is_empty(queue->waiting))
            run_once(queue, g_sequence_get_begin_iter(queue->waiting), thread);
        else if (queue->running > 0)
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
