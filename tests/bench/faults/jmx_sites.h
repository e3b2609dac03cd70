// The numbers in a sound JMX file, each with the object that it belongs to.
#ifndef BENCH_FAULTS_JMX_SITES_H
#define BENCH_FAULTS_JMX_SITES_H

#include <glib.h>
#include <stdint.h>

typedef struct jmx_site {
    size_t offset;
    char type; // f: float; u: u32; s: u16; b: u8; x: a u32 of flags or a colour; i: a vertex number
    const char *kind;  // the name of a kind of fault
    const char *owner; // NULL for the file as a whole
    uint32_t vertex_count;
} jmx_site;

// None for the older versions of a format.
GArray *jmx_list_sites(const char *path, const uint8_t *data, size_t size);

#endif
