// The HTML of a catalogue: the files of page/, with what they show inside as JSON.
#ifndef CATALOGUE_PAGES_H
#define CATALOGUE_PAGES_H

#include "catalogue/exhibit.h"

typedef struct site_paths {
    const char *index; // such as "site/index.html"
    char *files;       // "site/index-files", which holds a folder for each model
} site_paths;

site_paths site_paths_of(const char *index);
void site_paths_clear(site_paths *paths);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(site_paths, site_paths_clear)

// The style and the script.
bool pages_write_shared(const site_paths *paths, peg_error *error);

// `cards` has one for each of the plan's models.
bool pages_write_index(const site_paths *paths, const run_plan *plan, const sheet_options *options,
                       const model_card *cards, peg_error *error);

bool pages_write_model(const site_paths *paths, const planned_model *planned, const exhibit *shown,
                       const char *folder, peg_error *error);

#endif
