// Where results are accepted to: the goldens, and the models that lie beside them today. An output
// folder may come from another machine, so none of its paths can be taken on trust.
#ifndef ACCEPT_DESTINATION_H
#define ACCEPT_DESTINATION_H

#include "plan/cases.h"
#include "result/header.h"

typedef struct destination {
    const run_header *header;
    char *goldens;
    char *manifest_path; // of the project here, or NULL
    run_plan *planned;   // from that, once it is needed
} destination;

// With `goldens` NULL it finds those of the run, or else the nearest manifest's, and refuses
// results that lie in another project. Clear `place` whatever this returns.
bool destination_find(destination *place, const char *out, const run_header *header,
                      const char *goldens, peg_error *error);
void destination_clear(destination *place);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(destination, destination_clear)

// Whether there are goldens or a model of this key here.
bool destination_knows_model(destination *place, const char *key);

// What a run would check of a model today.
typedef struct present_model {
    bool exists;
    GPtrArray *cases; // test_case; NULL if it does not load
    run_plan *own_plan;
} present_model;

present_model destination_look_up(destination *place, const char *key);
bool present_model_has_case(const present_model *model, const char *name);
void present_model_clear(present_model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(present_model, present_model_clear)

#endif
