// What `accept --json` prints.
#include "accept/accept.h"
#include "common/js.h"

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
