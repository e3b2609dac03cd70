// Comparing two exports: the old one is recorded as throwaway goldens, and the new one is run
// against them.
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include "run/run.h"

typedef struct diff_sides {
    const char *old_name, *new_name; // as they were given
    plan *old_plan, *new_plan;
    bool is_one_pair; // each side is one model, whatever the files are called
} diff_sides;

// No manifest is read, so both sides get the same cases and settings wherever they lie.
bool diff_sides_open(const char *old_name, const char *new_name, const settings *overrides,
                     peg_simd simd, diff_sides *sides, peg_error *error);
void diff_sides_clear(diff_sides *sides);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(diff_sides, diff_sides_clear)

// Of the options, those about goldens, shards and earlier runs must be unset.
exit_status diff_execute(const diff_sides *sides, const run_options *options);

// The scratch folders of the two runs.
typedef struct diff_folders {
    const char *goldens, *old_out, *new_out;
} diff_folders;

// Adds the rows of both runs to `out`, told in terms of old and new. `unreadable` says whether
// some model did not load.
bool diff_retell_rows(const diff_sides *sides, const diff_folders *folders, results *out,
                      bool *unreadable, peg_error *error);

#endif
