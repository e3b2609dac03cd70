// Digests of every value that a model's files store, by object and field. They are of the meaning:
// whitespace, a picture's encoding and a file's padding are no part of them. Poses can only sample
// a model, so this is what tells that nothing changed. All of it is thread-safe.
#ifndef PEGBAR_VALUES_H
#define PEGBAR_VALUES_H

#include <pegbar/model.h>

// A file that a model uses, or names but lacks.
typedef struct peg_file {
    const char *id;     // unique, and the same wherever the model lies; "" for the model's own file
    const char *format; // "moc3", "motion3", "texture", "sound", "bms"...
    const char *path;
    size_t texture; // the model's texture that it holds, or PEG_NONE
    size_t clip;    // the first clip that it holds, if that is all that it holds; or PEG_NONE
} peg_file;

// What a field bears on. The first six are the aspects of an object.
typedef enum peg_concern {
    PEG_CONCERN_GEOMETRY,
    PEG_CONCERN_TOPOLOGY,
    PEG_CONCERN_TEXTURE,
    PEG_CONCERN_APPEARANCE,
    PEG_CONCERN_ORDER,
    PEG_CONCERN_ANIMATION,
    PEG_CONCERN_INTERFACE, // game code binds to it
    PEG_CONCERN_DATA,      // nothing that pegbar evaluates reads it
} peg_concern;

// Names a record of any of the model's files, which need not exist.
typedef struct peg_reference {
    const char *kind, *id;
} peg_reference;

enum { PEG_SKETCH_SUMS = 4 };

// A few numbers for each keyform: enough to tell roughly how far it moved, too few to rebuild it.
// Where `point_count` is 0 a row holds plain values. Otherwise it holds PEG_SKETCH_SUMS points: the
// sum of all points, and then sums in which each point has a sign that its number decides.
typedef struct peg_sketch {
    const float *rows;
    size_t row_count, width;
    size_t point_count;
    const float *scales; // per column: about what a difference of 1 comes to in the output
} peg_sketch;

typedef struct peg_field {
    const char *name; // unique in its record
    peg_concern concern;
    uint64_t digest;  // of its value, without the ids that it names
    const char *text; // the value, if it is short; or NULL
    const peg_reference *references;
    size_t reference_count;
    bool is_set;     // the order of the references means nothing
    bool drives;     // in a playback, its record sets the controls that it names
    bool is_idle;    // its record does nothing, like an expression's entry that adds 0
    bool is_derived; // an export works it out from the draw orders of other records
    // It repeats what other fields of the file say, so that no value can slip between them. It is
    // worth telling only if none of those changed.
    bool is_remainder;
    peg_sketch sketch; // may have no rows
} peg_field;

// An object of the model, or an entry of a list in a file.
typedef struct peg_record {
    const char *kind, *id; // unique in its file
    const char *name;      // for display, or NULL
    // What it is about and takes its id from, as a curve does from its parameter. `kind` is NULL if
    // its id is its own.
    peg_reference subject;
    size_t object, control; // which of the model's it is, or PEG_NONE
    const peg_field *fields;
    size_t field_count;
} peg_record;

// The records of one file, in its order. The first is of the kind "file", has the file's id, and
// holds what belongs to no other.
typedef struct peg_values peg_values;

PEG_API const peg_file *peg_model_file(const peg_model *model, size_t index);

// Hashes a file's bytes, which costs far less than its values. A missing file has the digest 0.
// For a texture that has been decoded, they are the bytes that it was decoded from.
PEG_API bool peg_model_digest_file(const peg_model *model, size_t file, uint64_t *digest,
                                   peg_error *error);

// A missing file has one record, which says so. One that cannot be read is an error.
PEG_API peg_values *peg_model_read_values(const peg_model *model, size_t file, peg_error *error);
PEG_API const peg_record *peg_values_record(const peg_values *values, size_t index);
PEG_API void peg_values_free(peg_values *values);

enum { PEG_CELL_SIDE = 12 };

// A mesh as it lies, or once lay, on a texture of this size.
typedef struct peg_patch {
    int width, height;
    const float *uvs;
    const uint16_t *indices;
    size_t index_count;
} peg_patch;

// Squares of PEG_CELL_SIDE texels over a patch's bounding box, row by row.
typedef struct peg_cells {
    int left, top; // in texels
    int columns, rows;
    uint8_t (*colours)[4]; // the mean premultiplied colour of the texels under the patch
    uint8_t *counts;       // how many those are
} peg_cells;

// Averages a texture over the cells of `patch`, reading each texel from where `uvs` put the same
// point of the mesh now. The same art thus gives the same cells, however the atlas was packed.
// A patch that repeats its texture many times over has no cells.
PEG_API bool peg_model_average_texels(const peg_model *model, size_t texture,
                                      const peg_patch *patch, const float *uvs, peg_cells *cells,
                                      peg_error *error);
PEG_API void peg_cells_free(peg_cells *cells);

#endif
