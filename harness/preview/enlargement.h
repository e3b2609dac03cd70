// Stills for a cause whose old look today's model cannot draw: a part of a golden picture, and the
// same part of today's.
#ifndef PREVIEW_ENLARGEMENT_H
#define PREVIEW_ENLARGEMENT_H

#include "preview/subject.h"

stills enlarge_golden(const subject *about);

#endif
