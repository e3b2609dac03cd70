// What the header of a .ddj says beside the size of its picture.
#ifndef IMAGE_DDJ_H
#define IMAGE_DDJ_H

#include <pegbar/base.h>

typedef struct ddj_facts {
    char encoding[24]; // such as "DXT1" or "A8R8G8B8"
    uint32_t level_count;
    size_t top_level_end; // an offset in the file
} ddj_facts;

// `head` starts a file of `file_size` bytes. Fails unless the whole top level can be decoded.
bool ddj_read_facts(const peg_bytes *head, uint64_t file_size, const char *name, ddj_facts *facts,
                    peg_error *error);

#endif
