// Finding a character's face.
#ifndef PICTURE_FACE_H
#define PICTURE_FACE_H

#include "picture/features.h"

// Measured from the sitter's pivot.
typedef struct face {
    plane_point eyes; // between them
    float width;      // from cheek to cheek
    float chin;
    bool *carried; // for each vertex, whether it moves with the face
} face;

// By the pixels of a blink or of the gaze, else by the head's bone or hit area, else by what moves
// most when the head turns. Returns whether there is one.
bool face_find(const sitter *who, face *found);

void face_clear(face *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(face, face_clear)

#endif
