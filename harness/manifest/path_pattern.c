#include "manifest/path_pattern.h"

#include "common/families.h"
#include "common/files.h"
#include "common/text.h"

#include <string.h>

char *path_identity(peg_loader *loader, const char *path) {
    g_autofree char *canonical = peg_loader_canonical_path(loader, path);
    return text_normalised(canonical);
}

path_pattern *path_pattern_new(peg_loader *loader, const char *folder, const char *text) {
    size_t fixed = strcspn(text, "*?");
    while (text[fixed] && fixed > 0 && text[fixed - 1] != '/')
        fixed--;
    g_autofree char *start = g_strndup(text, fixed);
    path_pattern *pattern = g_new(path_pattern, 1);
    pattern->start = g_canonicalize_filename(start, folder);
    pattern->canonical = path_identity(loader, pattern->start);
    pattern->rest = g_strsplit(text + fixed, "/", -1);
    return pattern;
}

void path_pattern_free(path_pattern *pattern) {
    g_free(pattern->start);
    g_free(pattern->canonical);
    g_strfreev(pattern->rest);
    g_free(pattern);
}

// Below a game root, identities are in lower case and an archive has the name of a folder.
static bool name_matches(const char *glob, const char *name, bool any_case) {
    g_autofree char *lower = g_ascii_strdown(glob, -1);
    g_autofree char *folder = path_without_archive_suffix(lower);
    return text_matches(glob, name) || (any_case && text_matches(folder ? folder : lower, name));
}

bool path_pattern_matches(const path_pattern *pattern, const char *identity) {
    if (!path_within(identity, pattern->canonical))
        return false;
    g_autofree char *below = relative_path(pattern->canonical, identity);
    g_auto(GStrv) names = g_strsplit(below, "/", -1);
    size_t count = g_strv_length(names);
    bool any_case = model_path_ignores_case(identity);
    // reached[i]: the globs so far can stand for the first i names.
    g_autofree bool *reached = g_new0(bool, count + 1);
    reached[0] = true;
    for (char **glob = pattern->rest; *glob; glob++) {
        if (!**glob)
            continue;
        for (size_t i = 1; i <= count && g_str_has_prefix(*glob, "**"); i++)
            reached[i] |= reached[i - 1];
        if (g_str_equal(*glob, "**"))
            continue;
        for (size_t i = count; i > 0; i--)
            reached[i] = reached[i - 1] && name_matches(*glob, names[i - 1], any_case);
        reached[0] = false;
    }
    return memchr(reached, true, count + 1) != NULL;
}
