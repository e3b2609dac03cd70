// From the items that users ask a character to wear to the outfits that those mean.
#ifndef PLAN_OUTFITS_H
#define PLAN_OUTFITS_H

#include "common/failure.h"

// Each outfit is a NULL-terminated array with a path for each of `items`, and there is one for
// every way to choose among what globs match. An item is looked for from `folder`, and then as the
// game names it. A glob matches only items, and is PEG_ERROR_MISSING if it matches none.
GPtrArray *outfits_list(peg_loader *loader, const char *wearer, const char *folder,
                        char *const *items, peg_error *error);

// What a dressed model's key has after the wearer's, such as "+armour+sword".
char *outfit_suffix(char *const *outfit);

#endif
