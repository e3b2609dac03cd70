#include "lint/inspection.h"

bool inspection_is_news(inspection *self, const char *message) {
    return g_hash_table_add(self->told, g_strdup(message));
}

void inspection_add_error(inspection *self, finding_kind kind, const peg_error *error) {
    g_autofree char *message = plan_relative_message(self->planned, error->message);
    if (inspection_is_news(self, message))
        finding_add(self->found, kind, "%s", message);
}

static const peg_warning *warning_at(warning_source source, size_t index) {
    return source.model   ? peg_model_warning(source.model, index)
           : source.trace ? peg_trace_warning(source.trace, index)
                          : peg_audit_warning(source.audit, index);
}

static const peg_occurrence *occurrence_at(warning_source source, size_t index) {
    return source.model   ? peg_model_occurrence(source.model, index)
           : source.trace ? peg_trace_occurrence(source.trace, index)
                          : peg_audit_occurrence(source.audit, index);
}

void inspection_add_warnings(inspection *self, warning_source source) {
    const peg_warning *warning = NULL;
    for (size_t i = 0; (warning = warning_at(source, i)); i++) {
        lint_finding *finding = NULL;
        size_t unlisted = warning->count;
        const peg_occurrence *each = NULL;
        for (size_t k = 0; (each = occurrence_at(source, k)); k++) {
            if (!g_str_equal(each->id, warning->id))
                continue;
            unlisted--;
            if (inspection_is_news(self, each->message))
                finding = finding_add_occurrence(self->found, warning, each->message);
        }
        if (finding)
            finding->unlisted += unlisted;
    }
}
