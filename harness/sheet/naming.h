// What models and files are called.
#ifndef SHEET_NAMING_H
#define SHEET_NAMING_H

#include "plan/plan.h"

// The name of its file without extensions, or of its folder if the file is only called "model".
char *model_title(const planned_model *model);

// The folder of its key, or the key if that has none.
char *model_folder(const planned_model *model);

// The name of the folder that keys start from, if they all start from one.
char *library_title(const run_plan *plan);

const char *clip_title(const peg_clip *clip);

// Such as "motion-idle": safe on any file system, and different for each of the model's clips.
char *clip_file_name(const peg_model *model, size_t clip);

// Safe on any file system, and different for each key, whatever other models there are.
char *model_file_name(const planned_model *model);
bool is_model_file_name(const char *name);

// "sheet.png" and "02" give "sheet-02.png".
char *path_with_suffix(const char *png_path, const char *suffix);

#endif
