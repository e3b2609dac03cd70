// A fuzz target is a small project on disk, some sample files of it, and something to do with it.
// An input's first byte picks a sample, and the rest takes that file's place.
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "support/testing.h"

typedef struct fuzz_sample {
    const char *file;
    const char *subject; // the model, case or folder that uses the file
    GBytes *content;
} fuzz_sample;

typedef struct fuzz_target {
    const char *name;
    // Fills the folder and adds the samples.
    void (*prepare)(const char *folder, const char *name);
    // The input is already in the sample's file.
    void (*exercise)(const fuzz_sample *sample);
} fuzz_target;

extern const fuzz_target fuzz_targets[];

// Takes the file as it is now. Several samples may share one.
void fuzz_add_sample(const char *file, const char *subject);

GBytes *fuzz_read(const char *path);

// Aborts unless an error is fit to show.
void fuzz_check_error(const peg_error *error);

void prepare_moc3(const char *folder, const char *name);
void prepare_model3(const char *folder, const char *name);
void prepare_clips(const char *folder, const char *name);
void prepare_physics(const char *folder, const char *name);
void prepare_poses(const char *folder, const char *name);
void prepare_images(const char *folder, const char *name);
void prepare_jmx(const char *folder, const char *extension);
void prepare_pk2(const char *folder, const char *name);
void prepare_manifest(const char *folder, const char *name);
void prepare_goldens(const char *folder, const char *name);
void prepare_results(const char *folder, const char *name);

// The sample puppet with a tiny texture. Returns the model's path.
const char *copy_light_puppet(const char *folder);

void exercise_model(const fuzz_sample *sample);
void exercise_clips(const fuzz_sample *sample);
void exercise_poses(const fuzz_sample *sample);
void exercise_image(const fuzz_sample *sample);
void exercise_archive(const fuzz_sample *sample);
void exercise_manifest(const fuzz_sample *sample);
void exercise_goldens(const fuzz_sample *sample);
void exercise_results(const fuzz_sample *sample);

// Changes one value of a JSON document in `data`, or returns 0. The document may be one line of
// many, or end at a NUL.
size_t mutate_json(GRand *random, uint8_t *data, size_t size, size_t capacity);

// Overwrites four bytes with a number of the kind that breaks things.
void mutate_word(GRand *random, uint8_t *data, size_t size);

#endif
