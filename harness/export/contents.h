// What `pegbar inspect` prints.
#ifndef EXPORT_CONTENTS_H
#define EXPORT_CONTENTS_H

#include "common/failure.h"

bool contents_print(const peg_model *model, bool as_json, peg_error *error);
bool contents_print_picture(peg_loader *loader, const char *path, bool as_json, peg_error *error);

#endif
