#include "platform/machine.h"

#include <glib.h>
#include <math.h>
#include <omp.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

// The first number in a cgroup file, and optionally the second. "max" and -1 are no limit.
static double read_limit(const char *folder, const char *name, double *second) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return INFINITY;
    char *end = NULL;
    double first = g_ascii_strtod(text, &end);
    if (second)
        *second = g_ascii_strtod(end, NULL);
    return first > 0 ? first : INFINITY;
}

static double memory_limit_in(const char *folder) {
    return fmin(read_limit(folder, "memory.max", NULL),
                read_limit(folder, "memory.limit_in_bytes", NULL));
}

static double core_limit_in(const char *folder) {
    double period = 0;
    double quota = read_limit(folder, "cpu.max", &period);
    if (isinf(quota)) {
        quota = read_limit(folder, "cpu.cfs_quota_us", NULL);
        period = read_limit(folder, "cpu.cfs_period_us", NULL);
    }
    return isinf(quota) ? quota : ceil(quota / period);
}

// The tightest limit in this process's cgroups and those above them, in either hierarchy version.
static double cgroup_limit(double (*limit_in)(const char *folder)) {
    static const char mount[] = "/sys/fs/cgroup";
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/cgroup", &text, NULL, NULL))
        return INFINITY;
    double limit = INFINITY;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        g_auto(GStrv) fields = g_strsplit(lines[i], ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        g_autofree char *folder = g_build_filename(mount, fields[1], fields[2], NULL);
        for (; strlen(folder) >= strlen(mount); *strrchr(folder, '/') = '\0')
            limit = fmin(limit, limit_in(folder));
    }
    return limit;
}

int machine_cores(void) {
    return (int)fmax(1, fmin(omp_get_num_procs(), cgroup_limit(core_limit_in)));
}

uint64_t machine_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0)
        bytes = fmin(bytes, (double)address_space.rlim_cur);
    return (uint64_t)fmin(bytes, cgroup_limit(memory_limit_in));
}

char *machine_cpu_name(void) {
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
