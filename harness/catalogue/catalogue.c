#include "catalogue/catalogue.h"

#include "catalogue/exhibit.h"
#include "catalogue/pages.h"
#include "catalogue/stamp.h"
#include "common/files.h"
#include "common/terminal.h"
#include "sheet/each_model.h"
#include "sheet/naming.h"
#include "sheet/summary.h"

#include <stdatomic.h>

// It also keeps a search for models out of the folder.
#define MARKER ".pegbar"

typedef struct site_job {
    const site_paths *paths;
    uint64_t settings; // a digest of what all pictures depend on
    model_card *cards;
    atomic_size_t kept;
} site_job;

static bool write_model(void *context, size_t index, shoot *self, peg_error *error) {
    site_job *job = context;
    model_card *card = &job->cards[index];
    g_autofree char *name = model_file_name(self->planned);
    g_autofree char *folder = g_build_filename(job->paths->files, name, NULL);
    bool is_loaded = shoot_load(self, error);
    uint64_t stamp = is_loaded ? stamp_of_model(self->model, job->settings) : 0;
    if (stamp_is_current(folder, stamp)) {
        job->kept++;
    } else {
        remove_recursively(folder);
        g_auto(exhibit) shown = {0};
        if (!is_loaded || !exhibit_draw(self, folder, &shown, error) ||
            !pages_write_model(job->paths, self->planned, &shown, folder, error))
            return false;
        // One that has a problem is tried again, and tells of it again.
        if (!self->said->problems && !stamp_write(folder, stamp, error))
            return false;
    }
    *card = exhibit_card(self->model, folder);
    return true;
}

static bool claim_folder(const char *folder, peg_error *error) {
    g_autofree char *marker = g_build_filename(folder, MARKER, NULL);
    g_autoptr(GPtrArray) names = folder_names(folder);
    if (g_file_test(marker, G_FILE_TEST_EXISTS))
        return true;
    if (names->len > 0)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: the catalogue's pictures would go there, but it holds other files; give "
                    "the page another name or place",
                    folder);
    return write_file(marker, "", 0, error);
}

// The pictures of a model that has left the library must not stay published.
static void remove_leftovers(const run_plan *plan, const char *folder) {
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plan->models->len; i++)
        g_hash_table_add(wanted, model_file_name(plan->models->pdata[i]));
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_hash_table_contains(wanted, names->pdata[i]) && is_model_file_name(names->pdata[i]))
            remove_recursively(path);
    }
}

bool catalogue_write(const run_plan *plan, const sheet_options *options, sheet_tally *tally,
                     peg_error *error) {
    guint count = plan->models->len;
    sheet_options sized = sheet_with_cell_size(options, CATALOGUE_CELL_SIDE);
    g_auto(site_paths) paths = site_paths_of(options->output);
    g_autofree model_card *cards = g_new0(model_card, count);
    site_job job = {.paths = &paths, .settings = stamp_of_settings(&sized), .cards = cards};
    if (!claim_folder(paths.files, error) || !pages_write_shared(&paths, error) ||
        !sheet_each_model(plan, &sized, &(model_job){write_model, NULL, &job}, tally, error) ||
        !pages_write_index(&paths, plan, &sized, cards, error))
        return false;
    remove_leftovers(plan, paths.files);
    size_t kept = job.kept;
    if (kept > 0)
        say_line(stderr, STYLE_PLAIN, "%zu of %u model%s had not changed", kept, count,
                 plural(count));
    summary_print_file(&(file_summary){options->output, sized.width, sized.height, NULL, 0}, &sized,
                       tally);
    return true;
}
