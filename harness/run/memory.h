// Keeping the models in hand within --memory. Not thread-safe.
//
// A model's own memory goes when it ends. A renderer's stays with its thread, and serves every
// model that the thread draws, so each thread counts once, with the most that any model asked of
// it. What a thread keeps for good, such as its copy of OSMesa, is set aside at the start.
#ifndef RUN_MEMORY_H
#define RUN_MEMORY_H

#include "plan/cases.h"

typedef struct memory_claim {
    uint64_t rig;
    uint64_t least;       // without which it cannot run: the rig, textures, an instance and a frame
    uint64_t shared;      // the rig, its textures, its poses, and what it takes if all cases differ
    uint64_t each_thread; // an instance
    uint64_t scratch;     // of each thread: its renderer's frames, and what a job holds
    int threads;          // that may work on it
} memory_claim;

// What these test_cases of a model need. `threads` is left 0.
memory_claim memory_estimate(const peg_model *model, const GPtrArray *cases,
                             peg_renderer_kind renderer);

typedef struct memory_budget {
    uint64_t limit;
    uint64_t room; // the limit, less what the program and its threads take
    int threads;   // that it can afford
    uint64_t of_models;
    uint64_t *scratch; // for each thread
    size_t admitted;
    uint64_t largest_rig; // so far; 0 before the first
} memory_budget;

memory_budget memory_budget_new(uint64_t limit, uint64_t in_use, int threads,
                                peg_renderer_kind renderer);
void memory_budget_clear(memory_budget *budget);

// How many models may be loading at once. Their needs are known only afterwards.
int memory_budget_loaders(const memory_budget *budget);

// Adds another model of the same size to a claim, unless that would take over half the room.
bool memory_claim_second_model(const memory_budget *budget, memory_claim *claim);

// Gives a claim as many threads as fit. False if not even one does.
bool memory_budget_fit(const memory_budget *budget, memory_claim *claim);

// Whether it fits beside what is admitted and what the threads hold.
bool memory_budget_has_room(const memory_budget *budget, const memory_claim *claim);
void memory_budget_admit(memory_budget *budget, const memory_claim *claim);
void memory_budget_release(memory_budget *budget, const memory_claim *claim);

// For when the renderers have been freed.
void memory_budget_forget_scratch(memory_budget *budget);

#endif
