// Telling whether a model's folder in a catalogue is up to date.
#ifndef CATALOGUE_STAMP_H
#define CATALOGUE_STAMP_H

#include "sheet/sheet.h"

uint64_t stamp_of_settings(const sheet_options *options);

// By the bytes of its files, so a fresh checkout or a repacked archive changes nothing. 0, which is
// never current, if one cannot be read.
uint64_t stamp_of_model(const peg_model *model, uint64_t of_settings);

// Write it last. It also covers the names of the folder's files, so that a lost one is drawn again.
bool stamp_write(const char *folder, uint64_t stamp, peg_error *error);
bool stamp_is_current(const char *folder, uint64_t stamp);

#endif
