#include "profile/host.h"

#include "common/text.h"
#include "platform/machine.h"

#ifdef __clang__
#define COMPILER "Clang " G_STRINGIFY(__clang_major__) "." G_STRINGIFY(__clang_minor__)
#else
#define COMPILER "GCC " __VERSION__
#endif

json_object *host_describe(peg_simd simd) {
    json_object *host = json_object_new_object();
    g_autofree char *cpu = machine_cpu_name();
    peg_simd used = simd == PEG_SIMD_AUTO ? peg_simd_best() : simd;
    js_set_text(host, "cpu", cpu);
    js_set_count(host, "cores", (size_t)machine_cores());
    js_set_text(host, "simd", peg_simd_name(used));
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
