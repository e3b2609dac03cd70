// Finding and loading models. A loader is thread-safe, indexes each JMX root once, and must
// outlive the models that it loads.
#ifndef PEGBAR_LOADER_H
#define PEGBAR_LOADER_H

#include <pegbar/model.h>

typedef struct peg_loader peg_loader;

typedef struct peg_loader_options {
    const char *root;     // holds Data, Particles and Media; by default found above each JMX model
    const char *password; // of .pk2 archives; by default the publicly documented one
    peg_simd simd;        // for its models: their textures, fitting and instances
} peg_loader_options;

// `options` may be NULL, and is copied.
PEG_API peg_loader *peg_loader_create(const peg_loader_options *options);
PEG_API peg_loader *peg_loader_create_sized(size_t options_size, const peg_loader_options *options);
#define peg_loader_create(...) peg_loader_create_sized(sizeof(peg_loader_options), __VA_ARGS__)

// Also frees the memory of large textures, which a freed model leaves for the next to reuse.
PEG_API void peg_loader_free(peg_loader *loader);

// The models at or below `path`, sorted, as absolute paths that peg_model_load takes. `path` is a
// model, a folder, an archive or a folder inside one, such as "Data.pk2/res". A loose file hides
// its packed twin. Hidden folders, and folders that hold a file named ".pegbar", are passed over.
// What stops a part of the search (an unreadable folder or archive) is listed like a model, and
// loading it tells why. Free with peg_texts_free.
PEG_API char **peg_loader_find_models(peg_loader *loader, const char *path, peg_error *error);

// The one absolute spelling of a path, for telling models apart. Below a JMX root it is lower-case
// and the same for a loose and a packed file: ROOT/data/res/x.bsr. Free with peg_text_free.
PEG_API char *peg_loader_canonical_path(peg_loader *loader, const char *path);

// The absolute paths on disk that a model reads, itself included, sorted. An archive stands for
// the files in it, and missing files are listed too. It goes as far as the files can be read, so
// it serves for broken models and Git LFS pointers. Free with peg_texts_free.
PEG_API char **peg_loader_list_files(peg_loader *loader, const char *model_path);

// Loads a .model3.json, a bare .moc3, a .bsr or a .cpd. Textures are decoded and Live2D clips are
// read only when they are used.
PEG_API peg_model *peg_model_load(peg_loader *loader, const char *path, peg_error *error);
PEG_API void peg_model_free(peg_model *model);

#endif
