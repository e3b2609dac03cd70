// What `accept` says at its end.
#include "accept/accept.h"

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
