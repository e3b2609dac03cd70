// What `accept` says at its end.
#include "accept/accept.h"

#include "common/js.h"
#include "common/terminal.h"
#include "common/text.h"

void accept_tally_print(const accept_tally *tally) {
    for (guint i = 0; i < tally->refused->len; i++) {
        const refusal *one = &g_array_index(tally->refused, refusal, i);
        say(stdout, STYLE_BAD, "refused   ");
        say_line(stdout, STYLE_PLAIN, "%s:%s: %s", one->model, one->case_name, one->message);
    }
    say(stdout, STYLE_PLAIN, "Accepted %zu case%s", tally->accepted, plural(tally->accepted));
    if (tally->pruned > 0)
        say(stdout, STYLE_PLAIN, " and pruned %zu orphan%s", tally->pruned, plural(tally->pruned));
    say_line(stdout, STYLE_PLAIN, " in %s", tally->goldens);
    if (tally->plainer_left > 0)
        say_line(stdout, STYLE_WARNING, "Left %zu case%s beyond --up-to, to be looked at",
                 tally->plainer_left, plural(tally->plainer_left));
    if (tally->errors > 0)
        say_line(stdout, STYLE_WARNING, "Left %zu error%s, which cannot be accepted", tally->errors,
                 plural(tally->errors));
    if (tally->orphans_left > 0)
        say_line(stdout, STYLE_WARNING, "Left %zu orphan%s; --prune removes them",
                 tally->orphans_left, plural(tally->orphans_left));
}

void accept_tally_print_json(const accept_tally *tally) {
    g_autoptr(json_object) value = json_object_new_object();
    js_set_count(value, "accepted", tally->accepted);
    js_set_count(value, "pruned", tally->pruned);
    json_object *refused = js_array_in(value, "refused");
    for (guint i = 0; i < tally->refused->len; i++) {
        const refusal *one = &g_array_index(tally->refused, refusal, i);
        json_object *entry = js_append_object(refused);
        js_set_text(entry, "model", one->model);
        js_set_text(entry, "case", one->case_name);
        js_set_text(entry, "message", one->message);
    }
    js_set_count(value, "matched", tally->matched);
    js_set_count(value, "errors", tally->errors);
    js_set_count(value, "orphans_left", tally->orphans_left);
    js_set_count(value, "beyond_up_to", tally->plainer_left);
    puts(js_pretty(value));
}
