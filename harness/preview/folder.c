#include "preview/folder.h"

#include "common/digest.h"
#include "common/files.h"

preview_files preview_files_named(const preview_folder *folder, const char *name, size_t number) {
    g_autofree char *safe = safe_name(name);
    return (preview_files){
        folder,
        g_strdup_printf("%s-%.6s.%zu", safe, digest_spelling(hash_text(0, name)).text, number)};
}

void preview_files_clear(preview_files *self) {
    g_free(self->stem);
}

bool preview_write(const preview_files *files, const char *ending, const void *data, size_t size,
                   char **link, peg_error *error) {
    g_autofree char *path = g_strdup_printf("%s/%s.%s", files->folder->path, files->stem, ending);
    if (!write_file(path, data, size, error))
        return false;
    *link = g_strdup_printf("%s/%s.%s", files->folder->link, files->stem, ending);
    return true;
}

bool preview_write_picture(const preview_files *files, const char *ending, const peg_image *picture,
                           char **link, peg_error *error) {
    g_auto(peg_bytes) file = {0};
    return peg_image_encode_compact_png(picture, &file, error) &&
           preview_write(files, ending, file.data, file.size, link, error);
}
