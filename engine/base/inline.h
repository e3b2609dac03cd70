#ifndef BASE_INLINE_H
#define BASE_INLINE_H

// For a function that is written once and compiled anew for each constant that it is called with.
#define ALWAYS_INLINE inline __attribute__((always_inline))

// For a busy function whose caller would otherwise work out its addresses beforehand, and spill
// them.
#define NEVER_INLINE __attribute__((noinline))

#endif
