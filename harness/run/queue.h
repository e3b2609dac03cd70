// Tasks for a team of OpenMP threads. Unlike OpenMP's own tasks these have an order, and new work
// is taken on only when a thread would otherwise idle, which keeps few models in memory.
#ifndef RUN_QUEUE_H
#define RUN_QUEUE_H

#include "run/timeline.h"

typedef struct task {
    void (*run)(void *context, size_t index, int thread);
    void *context;
    size_t count;              // it runs once for each index below this, on any threads
    uint64_t rank;             // the lowest goes first, and of equals the oldest
    const char *stage, *model; // for the timeline; they must outlive the task's last run
    bool is_costly_to_share;   // threads keep to a `model` each while there is other work
    int threads;               // only threads with a lower number run it; 0 for all
} task;

// Offers more work, or says that there is none for now. It is called by one thread at a time, and
// must not push.
typedef bool task_source(void *context, task *offered);

typedef struct task_queue task_queue;

// `record` may be NULL.
task_queue *queue_new(timeline *record);
void queue_free(task_queue *queue);

void queue_push(task_queue *queue, task added);

// Returns when no task is left or running and the source offers none.
void queue_run(task_queue *queue, int threads, task_source *source, void *context);

#endif
