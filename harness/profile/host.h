// The machine and the build that timings belong to.
#ifndef PROFILE_HOST_H
#define PROFILE_HOST_H

#include <glib.h>
#include <pegbar/base.h>

// It owns its texts.
typedef struct host_info {
    char *cpu, *simd, *compiler, *pegbar;
    size_t cores;
    char *core, *osmesa; // the peers' versions, or NULL
} host_info;

host_info host_describe(peg_simd simd);
void host_info_clear(host_info *host);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(host_info, host_info_clear)

char *host_in_words(const host_info *host);

#endif
