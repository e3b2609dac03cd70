// Where each model's goldens lie in the goldens folder.
#ifndef STORE_FOLDERS_H
#define STORE_FOLDERS_H

#define GOLDEN_INDEX "index.json"

// The folder for a key, relative to the goldens or to any tree laid out like them.
char *golden_folder_name(const char *key);
char *golden_folder_path(const char *goldens, const char *key);

// Calls `visit` with the relative name of each folder that holds an index.
void golden_each_folder(const char *goldens, void (*visit)(void *context, const char *name),
                        void *context);

#endif
