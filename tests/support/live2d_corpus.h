// The Live2D corpus, and loading for tests that need no more than a model.
#ifndef SUPPORT_LIVE2D_CORPUS_H
#define SUPPORT_LIVE2D_CORPUS_H

#include "support/testing.h"

enum { LIVE2D_CORPUS_SIZE = 16 };

// Its folder's name, in the corpus and among the references.
const char *live2d_corpus_name(size_t index);
const char *live2d_corpus_path(size_t index);

// These use a loader that lives until the program ends. The second fails the test on an error.
peg_model *live2d_try_load(const char *path, peg_error *error);
peg_model *live2d_load(const char *path);

// NULL if the model has no such warning.
const peg_warning *live2d_find_warning(const peg_model *model, const char *id);

#endif
