#include "profile/host.h"

#include "common/machine.h"
#include "common/text.h"

#include <sys/resource.h>
#include <sys/utsname.h>

#ifdef __clang__
#define COMPILER "Clang " G_STRINGIFY(__clang_major__) "." G_STRINGIFY(__clang_minor__)
#else
#define COMPILER "GCC " __VERSION__
#endif

// Linux gives no model name on ARM.
static char *cpu_name(void) {
    g_autofree char *text = NULL;
    g_autoptr(GRegex) line = g_regex_new("^model name\\s*: (.+)$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) &&
        g_regex_match(line, text, 0, &match))
        return g_match_info_fetch(match, 1);
    struct utsname system = {0};
    uname(&system);
    return g_strdup(system.machine);
}

json_object *host_describe(peg_simd simd) {
    json_object *host = json_object_new_object();
    g_autofree char *cpu = cpu_name();
    peg_simd used = simd == PEG_SIMD_AUTO ? peg_simd_best() : simd;
    js_set_text(host, "cpu", cpu);
    js_set_count(host, "cores", (size_t)machine_threads());
    js_set_text(host, "simd", used == PEG_SIMD_AVX2 ? "avx2" : "scalar");
    js_set_text(host, "compiler", COMPILER);
    js_set_text(host, "pegbar", peg_version());
    return host;
}

char *host_in_words(const json_object *host) {
    GString *words = g_string_new(NULL);
    size_t cores = js_count(host, "cores");
    g_string_printf(words, "%s, %zu usable core%s, %s, %s, pegbar %s", js_text(host, "cpu"), cores,
                    plural(cores), js_text(host, "simd"), js_text(host, "compiler"),
                    js_text(host, "pegbar"));
    if (js_get(host, "core"))
        g_string_append_printf(words, ", Cubism Core %s", js_text(host, "core"));
    if (js_get(host, "osmesa"))
        g_string_append_printf(words, ", %s", js_text(host, "osmesa"));
    return g_string_free(words, FALSE);
}

size_t host_peak_bytes(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss * 1024;
}
