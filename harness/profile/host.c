#include "profile/host.h"

#include "common/text.h"
#include "platform/machine.h"

#ifdef __clang__
#define COMPILER "Clang " G_STRINGIFY(__clang_major__) "." G_STRINGIFY(__clang_minor__)
#else
#define COMPILER "GCC " __VERSION__
#endif

host_info host_describe(peg_simd simd) {
    return (host_info){.cpu = machine_cpu_name(),
                       .simd =
                           g_strdup(peg_simd_name(simd == PEG_SIMD_AUTO ? peg_simd_best() : simd)),
                       .compiler = g_strdup(COMPILER),
                       .pegbar = g_strdup(peg_version()),
                       .cores = (size_t)machine_cores()};
}

void host_info_clear(host_info *host) {
    char *texts[] = {host->cpu, host->simd, host->compiler, host->pegbar, host->core, host->osmesa};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    *host = (host_info){0};
}

char *host_in_words(const host_info *host) {
    GString *words = g_string_new(NULL);
    g_string_printf(words, "%s, %zu usable core%s, %s, %s, pegbar %s", host->cpu, host->cores,
                    plural(host->cores), host->simd, host->compiler, host->pegbar);
    if (host->core)
        g_string_append_printf(words, ", Cubism Core %s", host->core);
    if (host->osmesa)
        g_string_append_printf(words, ", %s", host->osmesa);
    return g_string_free(words, FALSE);
}
