// A texture on its own.
#ifndef JMX_LOAD_PICTURE_H
#define JMX_LOAD_PICTURE_H

#include "files/game_root.h"

#include <pegbar/image.h>

// As peg_loader_read_picture.
bool picture_read(const game_roots *roots, const char *path, peg_image *image, char **description,
                  peg_error *error);

// True, with the reason, if the file can be read but is cut off or no picture that pegbar decodes.
// It reads only the header.
bool picture_is_damaged(const file_span *file, peg_error *reason);

#endif
