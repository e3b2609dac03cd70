#include "live2d/animation/expression.h"

#include "base/digest.h"

#include <stdlib.h>
#include <string.h>

static const warning_kind UNKNOWN_PARAMETER = {
    "expression-unknown-parameter", PEG_NOTE,
    "remove the value, or rename it after the parameter that it is meant for"};
static const warning_kind UNKNOWN_BLEND = {"expression-unknown-blend", PEG_WARNING,
                                           "set Blend to Add, Multiply or Overwrite"};
static const warning_kind REPEATED_PARAMETER = {"expression-repeated-parameter", PEG_WARNING,
                                                "keep one value for each parameter"};
static const warning_kind NOT_AN_EXPRESSION = {"not-an-expression", PEG_WARNING,
                                               "list the file under Motions"};

static int compare_slots(const void *a, const void *b) {
    size_t first = *(const size_t *)a;
    size_t second = *(const size_t *)b;
    return (first > second) - (first < second);
}

static expression_blend read_blend(document *file, json_object *entry, const char *id) {
    const char *name = document_text(file, entry, "Blend");
    if (strcmp(name, "Multiply") == 0)
        return BLEND_MULTIPLY;
    if (strcmp(name, "Overwrite") == 0)
        return BLEND_OVERWRITE;
    if (*name && strcmp(name, "Add") != 0)
        warnings_add(file->warnings, &UNKNOWN_BLEND, "%s: %s has the Blend %s, which acts as Add",
                     file->name, id, name);
    return BLEND_ADD;
}

static void read_value(animation_stage *on, document *file, json_object *entry, GHashTable *seen,
                       expression *clip) {
    const char *id = document_text(file, entry, "Id");
    expression_value value = {.slot = stage_parameter_slot(on, id)};
    value.blend = read_blend(file, entry, id);
    value.value = document_number(file, entry, "Value", 0);
    if (!g_hash_table_add(seen, (void *)id)) {
        warnings_add(file->warnings, &REPEATED_PARAMETER,
                     "%s has several values for %s; only the first counts", file->name, id);
        return;
    }
    if (stage_is_virtual(on, value.slot) && stage_is_virtual(on, stage_part_slot(on, id)))
        warnings_add(file->warnings, &UNKNOWN_PARAMETER,
                     "%s has a value for %s, which the model lacks", file->name, id);
    clip->values[clip->value_count++] = value;

    uint64_t digest = 0;
    digest_int(&digest, value.blend);
    digest_float(&digest, value.value);
    stage_add_source(on, "expression-value", id, stage_slot_name(on, value.slot), file->fields.path,
                     digest);
}

const expression *expression_read(animation_stage *on, document *file, const char *id) {
    size_t count = 0;
    json_object *entries = document_array(file, file->root, "Parameters", &count);
    expression *clip = document_alloc(file, &on->memory, 1, sizeof(expression));
    if (!clip)
        return NULL;
    if (!entries && json_object_object_get_ex(file->root, "Curves", NULL))
        warnings_add(file->warnings, &NOT_AN_EXPRESSION,
                     "%s holds a motion, not an expression, so nothing changes", file->name);
    clip->path = file->fields.path;
    clip->values = document_alloc(file, &on->memory, count, sizeof(expression_value));
    clip->fades.in = document_number(file, file->root, "FadeInTime", -1);
    clip->fades.out = document_number(file, file->root, "FadeOutTime", -1);
    clip->fades =
        fade_times_or(clip->fades, (fade_times){DEFAULT_FADE_SECONDS, DEFAULT_FADE_SECONDS});

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count && !file->fields.failed; i++) {
        document_enter(file, "Parameters[%zu]", i);
        read_value(on, file, document_entry(file, entries, i), seen, clip);
    }
    if (file->fields.failed)
        return NULL;
    qsort(clip->values, clip->value_count, sizeof(expression_value), compare_slots);

    uint64_t digest = 0;
    digest_float(&digest, clip->fades.in);
    digest_float(&digest, clip->fades.out);
    stage_add_source(on, "expression", id, NULL, file->fields.path, digest);
    return clip;
}

typedef struct playing_expression {
    const expression *clip;
    bool started;
    fade_span span;
    float weight;
} playing_expression;

void expression_player_start(expression_player *player, const animation_stage *on,
                             const expression *clip) {
    if (!player->queue) {
        player->queue = g_array_new(FALSE, FALSE, sizeof(playing_expression));
        player->listed = g_new0(bool, on->slot_count);
    }
    playing_expression entry = {.clip = clip};
    g_array_append_val(player->queue, entry);
    for (size_t i = 0; i < clip->value_count; i++)
        player->listed[clip->values[i].slot] = true;
}

void expression_player_clear(expression_player *player) {
    g_clear_pointer(&player->queue, g_array_unref);
    g_clear_pointer(&player->listed, g_free);
}

static float blend_expressions(const playing_expression *queue, size_t count, size_t slot,
                               float current) {
    float total[] = {[BLEND_ADD] = 0, [BLEND_MULTIPLY] = 1, [BLEND_OVERWRITE] = current};
    for (size_t i = 0; i < count; i++) {
        const expression *clip = queue[i].clip;
        float own[] = {[BLEND_ADD] = 0, [BLEND_MULTIPLY] = 1, [BLEND_OVERWRITE] = current};
        const expression_value *value =
            bsearch(&slot, clip->values, clip->value_count, sizeof *value, compare_slots);
        if (value)
            own[value->blend] = value->value;
        float weight = i == 0 ? 1 : queue[i].weight;
        total[BLEND_ADD] = weigh(total[BLEND_ADD], own[BLEND_ADD], weight);
        total[BLEND_MULTIPLY] = weigh(total[BLEND_MULTIPLY], own[BLEND_MULTIPLY], weight);
        // As in the official player, a newer expression ends an older one's Overwrite at once.
        total[BLEND_OVERWRITE] = weigh(current, own[BLEND_OVERWRITE], weight);
    }
    return (total[BLEND_OVERWRITE] + total[BLEND_ADD]) * total[BLEND_MULTIPLY];
}

void expression_player_step(expression_player *player, animation_stage *on, float step) {
    float now = player->clock += step;
    if (!player->queue)
        return;
    playing_expression *queue = &g_array_index(player->queue, playing_expression, 0);
    guint count = player->queue->len;
    float faded_in = 0;
    for (guint i = 0; i < count; i++) {
        playing_expression *entry = &queue[i];
        if (!entry->started)
            entry->span = (fade_span){now, INFINITY};
        entry->started = true;
        faded_in += fade_ease(now - entry->span.start, entry->clip->fades.in);
        entry->weight = fade_weight(entry->span, entry->clip->fades, now);
        if (i + 1 < count)
            fade_begin_ending(&entry->span, entry->clip->fades, now);
    }
    for (size_t slot = 0; slot < on->slot_count; slot++) {
        if (!player->listed[slot])
            continue;
        float current = on->values[slot];
        float target = stage_clamp(on, slot, blend_expressions(queue, count, slot, current));
        on->values[slot] = weigh(current, target, fminf(faded_in, 1));
    }
    if (queue[count - 1].weight >= 1)
        g_array_remove_range(player->queue, 0, count - 1);
}
