#include "report/group.h"

#include "common/digest.h"

// A case that is new for a known cause, such as a renamed motion, is told with that cause.
static outcome outcome_of(const result_row *row, const result_cause *cause) {
    return cause && row->outcome == OUTCOME_NEW ? OUTCOME_CHANGED : row->outcome;
}

uint64_t cause_group_id(const result_row *row, const result_cause *cause) {
    g_autofree char *key = cause ? cause_key(cause) : NULL;
    uint64_t id = hash_text(hash_text(0, outcome_names[outcome_of(row, cause)]), key);
    return !cause && row->outcome <= OUTCOME_CHANGED ? hash_text(id, row->message) : id;
}

static const char *message_of(const result_row *row, const result_cause *cause) {
    if (cause)
        return cause->message;
    if (row->outcome == OUTCOME_ORPHAN)
        return "the model or case of these goldens is gone";
    return row->outcome == OUTCOME_NEW ? "these have no goldens yet" : row->message;
}

cause_group *cause_group_new(const result_row *row, const result_cause *cause) {
    cause_group *group = g_new(cause_group, 1);
    *group =
        (cause_group){.id = cause_group_id(row, cause),
                      .outcome = outcome_of(row, cause),
                      .message = g_strdup(message_of(row, cause)),
                      .cause = cause_ref(cause),
                      .members = cause_list_new(),
                      .member_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return group;
}

void cause_group_free(void *group) {
    cause_group *self = group;
    for (size_t i = 0; i < MAX_EXAMPLES; i++) {
        g_free(self->examples[i].model);
        g_free(self->examples[i].case_name);
    }
    g_free(self->message);
    cause_unref(self->cause);
    g_ptr_array_unref(self->members);
    g_hash_table_unref(self->member_keys);
    g_free(self);
}

static size_t complexity_of(const result_cause *cause) {
    return cause->pose ? named_pose_count(cause->pose) : SIZE_MAX;
}

static float figure_of(const result_cause *cause) {
    if (cause->effect > 0)
        return cause->effect;
    return cause->kind == CAUSE_APPEARANCE ? cause->max_change : cause->max_px;
}

// A group is told by the cause with the largest figure or, of nearly equal ones, the simplest pose.
static bool tells_it_better(const result_cause *cause, const result_cause *told) {
    // The time of a departure is what there is to say of an animation, and an aside otherwise.
    if (cause->has_time != told->has_time)
        return cause->has_time == (cause->kind == CAUSE_ANIMATION);
    float figure = figure_of(cause), told_figure = figure_of(told);
    bool are_alike = MIN(figure, told_figure) >= NEARLY_AS_MUCH * MAX(figure, told_figure);
    if (are_alike && complexity_of(cause) != complexity_of(told))
        return complexity_of(cause) < complexity_of(told);
    return figure > told_figure;
}

static void add_cause(cause_group *group, const result_cause *cause) {
    if (tells_it_better(cause, group->cause)) {
        text_set(&group->message, cause->message);
        cause_unref(group->cause);
        group->cause = cause_ref(cause);
    }
    visibility_combine(&group->seen, &group->measured, cause);
    group->effect = MAX(group->effect, cause->effect);
    for (guint i = 0; i < cause->members->len; i++) {
        const result_cause *member = cause->members->pdata[i];
        g_autofree char *key = cause_key(member);
        // One object may have several edits of a kind, and the curves of many files share an id.
        if (g_hash_table_add(group->member_keys, g_strconcat(key, "\n", member->message, NULL)))
            g_ptr_array_add(group->members, cause_ref(member));
    }
}

void cause_group_add(cause_group *group, const result_row *row, const result_cause *cause) {
    if (cause)
        add_cause(group, cause);
    if (group->cases < MAX_EXAMPLES)
        group->examples[group->cases] =
            (group_example){g_strdup(row->model), g_strdup(row->case_name)};
    group->cases++;
    group->failed_frames += row->failed_frames;
}

static int compare_members(const void *first, const void *second) {
    const result_cause *a = *(result_cause *const *)first;
    const result_cause *b = *(result_cause *const *)second;
    if (a->seen != b->seen)
        return a->seen > b->seen ? -1 : 1;
    return (a->effect < b->effect) - (a->effect > b->effect);
}

void cause_group_finish(cause_group *group) {
    g_ptr_array_sort(group->members, compare_members);
}

size_t cause_group_member_count(const cause_group *group) {
    return MAX(group->members->len, group->cause ? group->cause->member_count : 0);
}

int cause_group_compare(const void *first, const void *second) {
    const cause_group *a = *(cause_group *const *)first;
    const cause_group *b = *(cause_group *const *)second;
    double differences[] = {(int)a->outcome - (int)b->outcome, (int)b->seen - (int)a->seen,
                            b->effect - a->effect, (double)b->cases - (double)a->cases,
                            (b->cause ? b->cause->max_px : 0) - (a->cause ? a->cause->max_px : 0)};
    for (size_t i = 0; i < G_N_ELEMENTS(differences); i++) {
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    }
    return strcmp(a->message, b->message);
}
