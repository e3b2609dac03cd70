// Finding and loading models. A loader is thread-safe, indexes each JMX root once, and must
// outlive the models that it loads.
#ifndef PEGBAR_LOADER_H
#define PEGBAR_LOADER_H

#include <pegbar/image.h>
#include <pegbar/model.h>

typedef struct peg_loader peg_loader;

typedef struct peg_loader_options {
    const char *root;     // holds Data, Particles and Media; by default found above each JMX model
    const char *password; // of .pk2 archives; by default the publicly documented one
    peg_simd simd;        // for its models: their textures, fitting and instances
    // Folders and archives whose files hide the root's, each over those before it. NULL-terminated.
    const char *const *patches;
} peg_loader_options;

// `options` may be NULL, and is copied.
PEG_API peg_loader *peg_loader_create(const peg_loader_options *options);
PEG_API peg_loader *peg_loader_create_sized(size_t options_size, const peg_loader_options *options);
#define peg_loader_create(...) peg_loader_create_sized(sizeof(peg_loader_options), __VA_ARGS__)

// A loader whose characters wear these items, which are paths of .bsr files and end in NULL. It
// shares what `base` has indexed, and must not outlive it.
PEG_API peg_loader *peg_loader_dress(peg_loader *base, const char *const *items);

// Also frees the memory of large textures, which a freed model leaves for the next to reuse.
PEG_API void peg_loader_free(peg_loader *loader);

// The models at or below `path`, sorted, as absolute paths that peg_model_load takes. `path` is a
// model, a folder, an archive or a folder inside one, such as "Data.pk2/res". A loose file hides
// its packed twin. Hidden folders, and folders that hold a file named ".pegbar", are passed over.
// A settings file of any name, such as Live2DViewerEX's model0.json, is found by its moc3.
// An effect that a resource of its game plays is left out, and so is every mesh. A model that only
// a patch holds has the path that it would have in the game.
// What stops a part of the search (an unreadable folder or archive) is listed like a model, and
// loading it tells why. Free with peg_texts_free.
PEG_API char **peg_loader_find_models(peg_loader *loader, const char *path, peg_error *error);

// The same, and sets `unopened` to the archives of other kinds that it met, such as .zip files.
PEG_API char **peg_loader_search(peg_loader *loader, const char *path, char ***unopened,
                                 peg_error *error);

// The family in whose older format a model is, or NULL. Such a model does not load.
PEG_API const peg_family_info *peg_loader_legacy_family(peg_loader *loader, const char *model_path);

// The one absolute spelling of a path, for telling models apart. Below a JMX root it is lower-case
// and the same for a loose and a packed file: ROOT/data/res/x.bsr. Free with peg_text_free.
PEG_API char *peg_loader_canonical_path(peg_loader *loader, const char *path);

// The absolute paths on disk that a model reads, itself included, sorted. An archive stands for
// the files in it, and missing files are listed too. It goes as far as the files can be read, so
// it serves for broken models and Git LFS pointers. Free with peg_texts_free.
PEG_API char **peg_loader_list_files(peg_loader *loader, const char *model_path);

// Fails if a patch cannot be read, or has no folder in common with the game of this model.
PEG_API bool peg_loader_check_patches(peg_loader *loader, const char *model_path, peg_error *error);

// Whether any file of a model comes from a patch. This costs far less than loading it.
PEG_API bool peg_loader_is_patched(peg_loader *loader, const char *model_path);

// Whether a model is something to wear or to hold.
PEG_API bool peg_loader_is_item(peg_loader *loader, const char *model_path);

// The folder from which a model's game names resources, or else its archive.
// NULL if there is none. Free with peg_text_free.
PEG_API char *peg_loader_resource_folder(peg_loader *loader, const char *model_path);

// Decodes a .ddj, which may lie in an archive or a patch. `description`, a JSON object to free with
// peg_text_free, says how it is stored. Either result may be NULL.
PEG_API bool peg_loader_read_picture(peg_loader *loader, const char *path, peg_image *image,
                                     char **description, peg_error *error);

// Loads a .model3.json, a bare .moc3, a .bsr, a .cpd, or a lone .efp or .bms. Textures are decoded
// and Live2D clips are read only when they are used.
PEG_API peg_model *peg_model_load(peg_loader *loader, const char *path, peg_error *error);
PEG_API void peg_model_free(peg_model *model);

#endif
