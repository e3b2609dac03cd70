// A profile for people and for spreadsheets.
#ifndef PROFILE_OUTPUT_H
#define PROFILE_OUTPUT_H

#include "profile/results.h"

// One model with its `top` costliest objects, on standard output.
void profile_print_model(const model_profile *profile, size_t top);

// A line for each model, with its medians on one thread.
void profile_print_library(const library_profile *profile);

bool profile_write_csv(const char *path, const library_profile *profile, peg_error *error);
bool profile_write_page(const char *path, const library_profile *profile, peg_error *error);

#endif
