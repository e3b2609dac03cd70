// Planting one fault in a copy of a library. Planters read the files by themselves, so that the
// right answer owes nothing to the engine.
#ifndef BENCH_FAULTS_FAULT_H
#define BENCH_FAULTS_FAULT_H

#include "support/program.h"

typedef struct fault {
    const char *file;    // in the copy; the planter has rewritten it
    GPtrArray *culprits; // ids, any of which is right; none if the file itself is the object
    GString *detail;
    // Hints for the oracle: {parameter: value} where the fault has full weight, and a drawable to
    // look at closely.
    json_object *pins;
    const char *drawable;
} fault;

typedef struct planting {
    const char *folder; // the copy
    GRand *random;
    fault *made;
    const char *kind;
} planting;

// False, with nothing changed, if the library offers no place for the fault.
typedef bool planter(const planting *job);

typedef struct fault_kind {
    const char *name;
    planter *plant;
    int share; // how many each library gets in a round; rare places get more
} fault_kind;

// Each ends with an empty entry.
extern const fault_kind moc_faults[], live2d_file_faults[], jmx_faults[];

// A number from 0 to `count` - 1.
int pick(const planting *job, size_t count);

// Of either sign, with a size between the two that is even on a logarithmic scale.
double pick_amount(const planting *job, double least, double most);

// One of the files whose names end so, or NULL.
const char *pick_file(const planting *job, const char *ending);

void add_culprit(const planting *job, const char *id);

#endif
