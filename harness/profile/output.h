// A profile for people and for spreadsheets.
#ifndef PROFILE_OUTPUT_H
#define PROFILE_OUTPUT_H

#include "common/js.h"

// One model with its `top` costliest objects, on standard output.
void profile_print_model(const json_object *entry, const json_object *measurements, size_t top);

// A line for each model, with its medians on one thread.
void profile_print_library(const json_object *profile);

bool profile_write_csv(const char *path, const json_object *profile, peg_error *error);
bool profile_write_page(const char *path, json_object *profile, peg_error *error);

#endif
