#include "jmx/load/picture.h"

#include "image/codec.h"
#include "image/ddj.h"

#include <glib/gstdio.h>

bool picture_read(const game_roots *roots, const char *path, peg_image *image, char **description,
                  peg_error *error) {
    file_span file = {0};
    g_auto(peg_bytes) bytes = {0};
    ddj_facts facts;
    int width = 0;
    int height = 0;
    if (!game_find_model(roots, path, &file, NULL, error) ||
        !file_read(&file, PEG_MAX_FILE_BYTES, &bytes, error) ||
        !ddj_read_facts(&bytes, bytes.size, file.path, &facts, error) ||
        !image_identify(&bytes, file.path, &width, &height, error) ||
        (image && !peg_image_decode(&bytes, file.path, image, error)))
        return false;
    if (description)
        *description = g_strdup_printf("{\"format\": \"texture\", \"width\": %d, \"height\": %d, "
                                       "\"encoding\": \"%s\", \"levels\": %u}",
                                       width, height, facts.encoding, facts.level_count);
    return true;
}

bool picture_is_damaged(const file_span *file, peg_error *reason) {
    g_auto(peg_bytes) head = {0};
    GStatBuf status = {0};
    int width = 0;
    int height = 0;
    if (!file_read_head(file, IMAGE_HEAD_BYTES, &head, NULL) ||
        (!file->archive && g_stat(file->path, &status) != 0))
        return false;
    uint64_t size = file->archive ? file->size : (uint64_t)status.st_size;
    const image_codec *codec = image_identify(&head, file->path, &width, &height, reason);
    bool is_whole = codec && (codec != &ddj_codec ||
                              ddj_read_facts(&head, size, file->path, &(ddj_facts){0}, reason));
    return !is_whole && reason->code != PEG_ERROR_LIMIT;
}
