#include "support/refusal.h"

#include <unistd.h>

void expect_limit(const char *folder, const char *arguments, const char *words) {
    program_result result = shell(folder, MEMORY_CAP "pegbar %s 2>&1", arguments);
    if (result.status < 1 || result.status > 2 || !strstr(result.out, "limit") ||
        !strstr(result.out, words) || strstr(result.out, "Sanitizer"))
        fail_msg("`pegbar %s` ended with %d, without a limit of \"%s\":\n%.2000s", arguments,
                 result.status, words, result.out);
}

void extend_file(const char *path, size_t size) {
    assert_int_equal(truncate(path, (off_t)size), 0);
}

const char *repeated(const char *item, size_t count) {
    g_autoptr(GString) text = g_string_new(NULL);
    const char *mark = strchr(item, '#');
    for (size_t i = 0; i < count; i++) {
        g_string_append(text, i > 0 ? "," : "");
        if (mark)
            g_string_append_printf(text, "%.*s%zu%s", (int)(mark - item), item, i, mark + 1);
        else
            g_string_append(text, item);
    }
    return kept_text(text->str);
}
