#include "fault.h"

#include "common/text.h"

#include <math.h>

int pick(const planting *job, size_t count) {
    return g_rand_int_range(job->random, 0, (int)count);
}

double pick_amount(const planting *job, double least, double most) {
    double size = least * pow(most / least, g_rand_double(job->random));
    return g_rand_boolean(job->random) ? size : -size;
}

static void find_files(const char *path, const char *ending, GPtrArray *found) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder && g_str_has_suffix(path, ending))
        g_ptr_array_add(found, (char *)path);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        find_files(path_in(path, "%s", name), ending, found);
}

const char *pick_file(const planting *job, const char *ending) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    find_files(job->folder, ending, found);
    g_ptr_array_sort(found, compare_texts);
    return found->len > 0 ? found->pdata[pick(job, found->len)] : NULL;
}

void add_culprit(const planting *job, const char *id) {
    g_ptr_array_add(job->made->culprits, (char *)kept_text(id));
}
