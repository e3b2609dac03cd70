// What models and files are called.
#ifndef SHEET_NAMING_H
#define SHEET_NAMING_H

#include "plan/plan.h"

// The name of its file, without folders or extensions.
char *model_title(const planned_model *model);

// Safe on any file system, and different for each key, whatever other models there are.
char *model_file_name(const planned_model *model);

// "sheet.png" and "02" give "sheet-02.png".
char *path_with_suffix(const char *png_path, const char *suffix);

#endif
