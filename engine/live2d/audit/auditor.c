// What the checks share.
#include "live2d/audit/audit.h"

size_t audit_find_parameter(const auditor *self, const char *id) {
    size_t control = peg_model_find_control(self->model, id);
    return control < self->puppet->rig.parameter_count ? control : PEG_NONE;
}

char *audit_name_parameter(const auditor *self, size_t parameter) {
    const peg_control *control = &self->model->controls[parameter];
    bool says_more = control->name && *control->name && !g_str_equal(control->name, control->id);
    return says_more ? g_strdup_printf("%s (%s)", control->id, control->name)
                     : g_strdup(control->id);
}

bool audit_is_standard_id(const char *id, const char *standard) {
    g_autoptr(GString) joined = g_string_new(id);
    g_string_replace(joined, "_", "", 0);
    return g_ascii_strcasecmp(joined->str, standard) == 0;
}

bool audit_read_script(const auditor *self, const peg_play_options *options, audited_script *read) {
    stage_init(&read->on, self->model, trace_builder_new());
    peg_error told_by_playing;
    return script_read(&read->plan, &read->on, options, &told_by_playing);
}

void audited_script_clear(audited_script *read) {
    if (read->on.trace)
        peg_trace_free(&read->on.trace->trace);
    stage_clear(&read->on);
}
