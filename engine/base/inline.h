#ifndef BASE_INLINE_H
#define BASE_INLINE_H

// For a function that is written once and compiled anew for each constant that it is called with.
#define ALWAYS_INLINE inline __attribute__((always_inline))

#endif
