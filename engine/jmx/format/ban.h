// .ban, a clip.
#ifndef JMX_FORMAT_BAN_H
#define JMX_FORMAT_BAN_H

#include "jmx/format/parser.h"

typedef struct ban_track {
    const char *bone;
    const uint32_t *times; // ms, never falling
    transform *keys;       // one that is not finite has NaN for the x of its translation
    size_t key_count;
    uint64_t digest; // of the keys without their times
} ban_track;

typedef struct ban_file {
    int version;
    const char *name;
    int32_t duration, fps, cyclic;
    const uint32_t *times; // of the longest track; after version 0101, of every track
    size_t time_count;
    ban_track *tracks;
    size_t track_count;
    uint64_t timing_digest;
} ban_file;

void ban_parse(jmx_parser *parser, ban_file *file);

#endif
