// The machine and the build that timings belong to.
#ifndef PROFILE_HOST_H
#define PROFILE_HOST_H

#include "common/js.h"

// {cpu, cores, simd, compiler, pegbar}
json_object *host_describe(peg_simd simd);

// The same in one line, with "core" and "osmesa" if those were added.
char *host_in_words(const json_object *host);

#endif
