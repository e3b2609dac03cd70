// Keeping the models in hand within --memory. Not thread-safe.
//
// A model's own memory goes when it ends. A renderer's stays with its thread, and serves every
// model that the thread draws, so each thread counts once, with the most that any model asked of
// it.
#ifndef RUN_MEMORY_H
#define RUN_MEMORY_H

#include "plan/cases.h"

typedef struct memory_claim {
    uint64_t shared;      // the rig and its textures
    uint64_t each_thread; // an instance
    uint64_t scratch;     // of each thread: its renderer's frames, and what a job holds
    int threads;          // that may work on it
} memory_claim;

// What these test_cases of a model need. `threads` is left 0.
memory_claim memory_estimate(const peg_model *model, const GPtrArray *cases,
                             peg_renderer_kind renderer);

typedef struct memory_budget {
    uint64_t limit;
    uint64_t room; // the limit, less what the program itself takes
    int threads;
    uint64_t of_models;
    uint64_t *scratch; // for each thread
    size_t admitted;
} memory_budget;

memory_budget memory_budget_new(uint64_t limit, uint64_t in_use, int threads);
void memory_budget_clear(memory_budget *budget);

// Gives a claim as many threads as fit. False if not even one does.
bool memory_budget_fit(const memory_budget *budget, memory_claim *claim);

// Whether it fits beside what is admitted and what the threads hold.
bool memory_budget_has_room(const memory_budget *budget, const memory_claim *claim);
void memory_budget_admit(memory_budget *budget, const memory_claim *claim);
void memory_budget_release(memory_budget *budget, const memory_claim *claim);

// For when the renderers have been freed.
void memory_budget_forget_scratch(memory_budget *budget);

static inline uint64_t memory_claim_least(const memory_claim *claim) {
    return claim->shared + claim->each_thread + claim->scratch;
}

#endif
