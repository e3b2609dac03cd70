// A profile as JSON.
#ifndef PROFILE_JSON_H
#define PROFILE_JSON_H

#include "profile/baseline.h"

#include <stdio.h>

void profile_print_json(const library_profile *profile);

// In a form that cannot end a script element.
void profile_write_page_data(FILE *stream, const library_profile *profile);

// Reads what profile_print_json wrote.
bool profile_read_baseline(const char *path, baseline *earlier, peg_error *error);

#endif
