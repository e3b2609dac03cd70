#include "support/browser.h"

#include <string.h>
#include <unistd.h>

json_object *browser_visit(const char *folder, const char *window_size, const char *script,
                           const char *call) {
    g_autofree char *chromium = g_find_program_in_path("chromium");
    if (!chromium && g_getenv("CI"))
        fail_msg("CI needs chromium");
    if (!chromium)
        skip();
    g_autofree char *page =
        g_strdup_printf("%s<script>%s\n%s</script>", read_text(path_in(folder, "index.html")),
                        read_text(source_path("tests/cli/%s", script)), call);
    write_text(path_in(folder, "driven.html"), page);
    const char *dom =
        expect(0, folder,
               "chromium --headless --disable-gpu --disable-quic --no-first-run "
               "--disable-background-networking --disable-component-update --disable-sync %s "
               "--user-data-dir='%s' --window-size=%s --virtual-time-budget=20000 "
               "--dump-dom \"file://$PWD/driven.html\"",
               geteuid() == 0 ? "--no-sandbox" : "", scratch_folder(), window_size)
            .out;
    assert_contains(dom, ">seen:");
    g_auto(GStrv) parts = g_strsplit(strstr(dom, ">seen:"), ":", 3);
    g_autofree char *text = g_uri_unescape_string(parts[1], NULL);
    json_object *seen = parse_json(text);
    assert_string_equal(js_text(seen, "failure"), "");
    return seen;
}
