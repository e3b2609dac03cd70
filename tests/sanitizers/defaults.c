// What the sanitizers read at start-up. Builds with them link this into every program.

// NOLINTBEGIN(bugprone-reserved-identifier)
#define HOOK __attribute__((visibility("default"))) const char *

// LeakSanitizer 14 can misjudge where glibc keeps thread-local data, and crash on exit.
HOOK __asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}

// Fontconfig keeps its configuration by offsets, which look like leaks. Mesa keeps a little memory
// for good, and its copies go by the names of descriptors.
HOOK __lsan_default_suppressions(void) {
    return "leak:libfontconfig.so\nleak:libOSMesa.so\nleak:libLLVM\nleak:/proc/self/fd/\n";
}

HOOK __tsan_default_options(void) {
    return "ignore_noninstrumented_modules=1 allocator_may_return_null=1";
}
// NOLINTEND(bugprone-reserved-identifier)
