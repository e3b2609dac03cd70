#include "jmx/load/links.h"

#include "files/names.h"

#include <string.h>

game_part mention_part(const mention *path) {
    return path->type == FIELD_PARTICLES_PATH ? GAME_PARTICLES : GAME_DATA;
}

char *mention_reference(const mention *path, const char *from) {
    if (path->type != FIELD_NEARBY_PATH)
        return g_strdup(path->text);
    g_autofree char *folder = g_path_get_dirname(from);
    return g_strconcat(folder, "/", path->text, NULL);
}

char *file_id(game_part part, const char *reference) {
    g_autofree char *tidy = name_tidy_reference(reference);
    g_autofree char *path = g_strconcat(game_part_name(part), "/", tidy ? tidy : reference, NULL);
    return name_fold(path);
}

const char *file_id_reference(const char *id) {
    const char *slash = strchr(id, '/');
    return slash ? slash + 1 : id;
}
