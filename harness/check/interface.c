// What game code binds to, and the warnings of loading.
#include "store/interface.h"
#include "check/check.h"

static void append_value(GString *text, const char *value) {
    enum { LONGEST = 60 };
    if (!value || g_utf8_strlen(value, -1) <= LONGEST)
        g_string_append(text, value ? value : "nothing");
    else
        g_string_append_printf(text, "%.*s...",
                               (int)(g_utf8_offset_to_pointer(value, LONGEST) - value), value);
}

static char *word_warning(const peg_model *model, const char *id) {
    const peg_warning *warning = NULL;
    for (size_t i = 0; (warning = peg_model_warning(model, i)); i++) {
        if (g_str_equal(warning->id, id))
            return g_strdup_printf("the warning %s: %s", id, warning->message);
    }
    return g_strdup_printf("the warning %s is gone", id);
}

static char *word_change(const interface_change *change) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s (%s)", change->id, change->section);
    if (change->event == INTERFACE_CHANGED) {
        g_string_append_c(text, ':');
        for (size_t i = 0; change->fields[i]; i++)
            g_string_append_printf(text, " %s", change->fields[i]);
        append_value(g_string_append(text, " changed from "), change->before);
        append_value(g_string_append(text, " to "), change->after);
    } else if (change->renamed_to) {
        g_string_append_printf(text, " was renamed to %s", change->renamed_to);
    } else {
        g_string_append(text, change->event == INTERFACE_ADDED ? " was added" : " was removed");
    }
    return g_string_free(text, FALSE);
}

static void add_cause(check *self, const interface_change *change) {
    static const cause_kind kinds[] = {[INTERFACE_ADDED] = CAUSE_ADDED,
                                       [INTERFACE_REMOVED] = CAUSE_REMOVED,
                                       [INTERFACE_CHANGED] = CAUSE_INTERFACE};
    bool is_warning = g_str_equal(change->section, INTERFACE_WARNINGS);
    findings_fail(&self->found);
    result_cause *added =
        cause_list_add(self->found.causes, is_warning ? CAUSE_INTERFACE : kinds[change->event],
                       change->id, VISIBILITY_DATA);
    added->section = g_strdup(change->section);
    added->file = model_file_name(self->model, NULL);
    added->renamed_to = g_strdup(change->renamed_to);
    added->message =
        is_warning ? word_warning(self->model->model, change->id) : word_change(change);
}

static bool compare(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED worker *tools,
                    peg_error *error) {
    g_autoptr(GArray) changes = interface_compare(self->model->model, self->model->golden_folder,
                                                  self->golden->values.name, error);
    for (guint i = 0; changes && i < changes->len; i++)
        add_cause(self, &g_array_index(changes, interface_change, i));
    return changes != NULL;
}

static bool record(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED worker *tools,
                   peg_error *error) {
    self->record->values.name =
        interface_save(self->model->model, self->model->staged_folder, error);
    return self->record->values.name != NULL;
}

// They are told when they enter the goldens. After that, only a change in them is news.
static void warn(const check *self, result_row *row) {
    const peg_warning *warning = NULL;
    for (size_t i = 0; self->record && (warning = peg_model_warning(self->model->model, i)); i++) {
        g_autofree char *message = plan_relative_message(self->model->planned, warning->message);
        if (warning->severity != PEG_NOTE)
            result_row_warn(row, warning->id, message);
    }
}

const check_type interface_check = {.name = "interface",
                                    .flag = CHECK_INTERFACE,
                                    .compare = compare,
                                    .record = record,
                                    .warn = warn};
