// The marks that Git leaves in a text file which two branches changed.
#ifndef STORE_CONFLICT_H
#define STORE_CONFLICT_H

// The text with each conflict settled for its first side, which in a merge is the current branch.
// NULL if it holds none, or if its marks do not pair up. Free it with g_free.
char *conflict_take_first_side(const char *text);

#endif
