// The values of a Live2D model's files, found from the files themselves, and a way to alter each.
#ifndef SUPPORT_VALUE_SITES_H
#define SUPPORT_VALUE_SITES_H

#include "support/routine.h"

// All the values of one kind in one file: a column of a moc3, a key of a JSON file at any index.
typedef struct value_site {
    const char *path;
    const char *kind;    // equal for the same field in any file
    int slot;            // of a moc3
    GPtrArray *pointers; // into a JSON file
} value_site;

// Of the files that the model in a folder uses.
GArray *list_value_sites(const char *folder);

// Alters one value of the site. It returns which, or NULL if the file stays as it was.
const char *alter_value(const value_site *site, GRand *random);

// Runs pegbar on `lib` after an alteration, and says whether the run failed. Most alterations fail
// a narrow run, which is quicker, and the whole suite is asked only about the others.
bool alteration_fails(const char *project, const value_site *site);

#endif
