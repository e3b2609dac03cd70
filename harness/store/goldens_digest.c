// One digest for the goldens of all models.
#include "store/folders.h"
#include "store/index.h"

static void collect_name(void *names, const char *name) {
    g_ptr_array_add(names, g_strdup(name));
}

uint64_t goldens_digest(const char *goldens, int jobs) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    golden_each_folder(goldens, collect_name, names);
    uint64_t digest = 1;
#pragma omp parallel for num_threads(jobs) schedule(dynamic) reduction(+ : digest)
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *folder = g_build_filename(goldens, names->pdata[i], NULL);
        g_autoptr(golden_index) index = golden_index_read(folder, NULL);
        digest += index ? index->digest : 0;
    }
    return digest;
}
