// Tasks for a team of OpenMP threads. Unlike OpenMP's own tasks these have an order, and new work
// is taken on only when a thread would otherwise idle, which keeps few models in memory.
#ifndef RUN_QUEUE_H
#define RUN_QUEUE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct task {
    void (*run)(void *subject, size_t index, int thread);
    void *subject;
    size_t count;              // it runs once for each index below this, on any threads
    uint64_t rank;             // the lowest goes first, and of equals the oldest
    const char *stage, *model; // for the timeline; they must outlive the task's last run
    bool is_costly_to_share;   // threads keep to a `model` each while there is other work
} task;

// Offers more work, or says that there is none for now. It is called by one thread at a time, and
// must not push.
typedef bool task_source(void *context, task *offered);

typedef struct task_queue task_queue;

// With `timeline`, writes each thread's tasks to it in the Chrome trace format.
task_queue *queue_new(FILE *timeline);
void queue_free(task_queue *queue);

void queue_push(task_queue *queue, task added);

// Returns when no task is left or running and the source offers none.
void queue_run(task_queue *queue, int threads, task_source *source, void *context);

// Adds work outside the queue to the timeline, from a g_get_monotonic_time until now.
void queue_note(task_queue *queue, const char *stage, const char *model, int thread, gint64 since);

#endif
