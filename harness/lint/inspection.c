#include "lint/inspection.h"

bool inspection_is_news(inspection *self, const char *message) {
    return g_hash_table_add(self->told, g_strdup(message));
}

void inspection_add_error(inspection *self, finding_kind kind, const peg_error *error) {
    g_autofree char *message = plan_relative_message(self->planned, error->message);
    if (inspection_is_news(self, message))
        finding_add(self->found, kind, "%s", message);
}
