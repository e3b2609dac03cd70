#include "result/header.h"

static void clear_case(void *item) {
    header_case *spec = item;
    g_free(spec->name);
    g_free(spec->place);
}

static void clear_expectation(void *item) {
    header_expectation *entry = item;
    g_free(entry->place);
    g_free(entry->match);
    g_free(entry->until);
}

run_header *run_header_new(void) {
    run_header *header = g_new(run_header, 1);
    *header = (run_header){.shards = 1,
                           .bases = g_ptr_array_new_with_free_func(g_free),
                           .notices = g_ptr_array_new_with_free_func(g_free),
                           .cases = g_array_new(FALSE, FALSE, sizeof(header_case)),
                           .expected = g_array_new(FALSE, FALSE, sizeof(header_expectation))};
    g_array_set_clear_func(header->cases, clear_case);
    g_array_set_clear_func(header->expected, clear_expectation);
    return header;
}

void run_header_free(run_header *header) {
    if (!header)
        return;
    char *texts[] = {header->command,  header->renderer, header->renderer_version, header->goldens,
                     header->manifest, header->old_side, header->new_side};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(header->bases);
    g_ptr_array_unref(header->notices);
    g_array_unref(header->cases);
    g_array_unref(header->expected);
    g_free(header);
}
