#include "explain/words.h"

#include <math.h>

static const side *side_of(const revision *owner, const edit *one) {
    return one->after ? &owner->after : &owner->before;
}

const char *edit_object_id(const revision *owner, const edit *one) {
    const item *own = edit_item(one);
    const peg_object *object = peg_model_object(owner->model->model, one->object);
    if (!item_is_file(own))
        return object && object->target    ? object->target
               : own->record->subject.kind ? own->record->subject.id
                                           : own->record->id;
    const peg_file *file = own->file->source;
    const peg_texture_info *texture =
        file ? peg_model_texture(owner->model->model, file->texture) : NULL;
    if (texture)
        return texture->id;
    return *own->file->id || !file ? own->file->id : strrchr(file->path, '/') + 1;
}

const char *edit_display_name(const revision *owner, const edit *one) {
    const peg_record *record = edit_item(one)->record;
    const item *subject = record->subject.kind ? side_find(side_of(owner, one),
                                                           record->subject.kind, record->subject.id)
                                               : NULL;
    const char *name = subject && subject->record->name ? subject->record->name : record->name;
    return name && *name && !g_str_equal(name, edit_object_id(owner, one)) ? name : NULL;
}

const char *edit_part_name(const revision *owner, const edit *one) {
    const peg_record *record = edit_item(one)->record;
    for (size_t i = 0; i < record->field_count; i++) {
        const peg_field *field = &record->fields[i];
        if (field->reference_count != 1 || !g_str_equal(field->name, "part"))
            continue;
        const item *part =
            side_find(side_of(owner, one), field->references->kind, field->references->id);
        return part && part->record->name ? part->record->name : field->references->id;
    }
    return NULL;
}

const float *edit_pose(const revision *owner, const edit *one, sighting *where) {
    const effect *measured = &one->measured;
    *where = effect_sighting(measured, effect_strongest_type(measured, owner->pixel));
    bool is_seen =
        where->amount > 0 && !measured->old_pose && where->case_index < owner->case_count;
    if (is_seen && (!measured->pose ||
                    effect_strength_of(measured, effect_strongest_type(measured, owner->pixel),
                                       owner->pixel) >= 1)) {
        const revised_case *seen_in = &owner->cases[where->case_index];
        return pose_at(seen_in->replayed.values ? &seen_in->replayed
                                                : &seen_in->checked->frames.poses,
                       where->frame);
    }
    bool has_frame = measured->in_picture || (measured->old_pose && measured->channel);
    *where = (sighting){0, has_frame ? measured->played_case : PEG_NONE, measured->played_frame};
    return measured->pose;
}

static const char *file_noun(const revision *owner, const edit *one) {
    static const char *const CLIPS[] = {[PEG_CLIP_MOTION] = "motion",
                                        [PEG_CLIP_EXPRESSION] = "expression",
                                        [PEG_CLIP_PHYSICS] = "physics file",
                                        [PEG_CLIP_ACTION] = "clip"};
    const inventory_file *file = edit_item(one)->file;
    const peg_clip *clip = edit_clip(owner, one);
    if (clip)
        return CLIPS[clip->kind];
    // Only the name of its old case, such as "motion/idle", tells what a removed clip was.
    for (size_t i = 0; file->case_name && i < G_N_ELEMENTS(CLIPS); i++) {
        if (g_str_has_prefix(file->case_name, CLIPS[i]) && file->case_name[strlen(CLIPS[i])] == '/')
            return CLIPS[i];
    }
    return g_str_equal(file->format, "texture") ? "texture" : "file";
}

static void append_noun(GString *text, const revision *owner, const edit *one, size_t count) {
    const item *own = edit_item(one);
    const char *kind = own->record->kind;
    if (item_is_file(own))
        kind = file_noun(owner, one);
    else if (g_str_equal(kind, "physics"))
        kind = "physics setting";
    size_t length = strlen(kind);
    bool ends_in_y = g_str_has_suffix(kind, "y");
    for (size_t i = 0; i < length - (count != 1 && ends_in_y); i++)
        g_string_append_c(text, kind[i] == '-' ? ' ' : kind[i]);
    if (count != 1)
        g_string_append(text, ends_in_y ? "ies" : g_str_has_suffix(kind, "sh") ? "es" : "s");
}

// "ArtMesh80 in Hair", "ParamAngleX (Angle X)".
static void append_label(GString *text, const revision *owner, const edit *one) {
    const char *name = edit_display_name(owner, one);
    const char *part = edit_part_name(owner, one);
    g_string_append(text, edit_object_id(owner, one));
    if (name)
        g_string_append_printf(text, " (%s)", name);
    if (part)
        g_string_append_printf(text, " in %s", part);
}

static void append_thing(GString *text, const revision *owner, const edit *one) {
    if (!item_is_file(edit_item(one))) {
        append_noun(text, owner, one, 1);
        g_string_append_c(text, ' ');
    }
    append_label(text, owner, one);
}

static void append_drawables(GString *text, const revision *owner, const effect *measured) {
    enum { MAX_NAMED = 3 };
    g_autoptr(GArray) list = effect_list_drawables(measured, owner->model->info->drawable_count);
    for (guint i = 0; i < MIN(list->len, MAX_NAMED); i++)
        g_string_append_printf(
            text, "%s%s", i > 0 ? ", " : "",
            peg_model_drawable(owner->model->model, g_array_index(list, size_t, i))->id);
    if (list->len > MAX_NAMED)
        g_string_append_printf(text, " and %u more", list->len - MAX_NAMED);
}

static void append_amount(GString *text, const revision *owner, const effect *measured) {
    change_type type = effect_strongest_type(measured, owner->pixel);
    float amount = effect_sighting(measured, type).amount;
    if (amount > 0 && type == CHANGE_PLACE)
        g_string_append_printf(text, "%s %s", format_rounded(amount).text,
                               owner->model->info->dimensions == 2 ? "px" : "units");
    else if (amount > 0 && type == CHANGE_LOOK)
        g_string_append_printf(text, "%s in opacity or colour", format_rounded(amount).text);
    else
        g_string_append_printf(text, "%.0f/255", (double)ceilf(measured->steps));
}

static void append_where(GString *text, const revision *owner, const edit *one) {
    sighting where;
    const float *pose = edit_pose(owner, one, &where);
    const checked_case *seen_in =
        where.case_index < owner->case_count ? owner->cases[where.case_index].checked : NULL;
    if (one->measured.channel && one->measured.old_pose) {
        g_string_append_printf(text, " at %.3g s", (double)one->measured.seconds);
        const peg_clip *own = edit_clip(owner, one);
        if (seen_in &&
            (!own || (own->kind == PEG_CLIP_PHYSICS && seen_in->test->spec->kind != CASE_PHYSICS)))
            g_string_append_printf(text, " of %s", seen_in->test->name);
    } else if (seen_in && seen_in->frames.trace) {
        // A played pose sets too many controls to say anything.
        g_string_append_printf(text, " in %s", seen_in->test->name);
    } else if (pose &&
               (one->kind != EDIT_REMOVED || pose_complexity(owner->model->model, pose) > 0)) {
        g_autoptr(named_pose) named = named_pose_of(owner->model->model, pose);
        g_autofree char *words = named_pose_words(named);
        g_string_append_printf(text, " at %s", words);
    }
}

static bool moves_only_itself(const revision *owner, const edit *one) {
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(owner->model->model, i)); i++) {
        if (effect_on_drawable(&one->measured, i) > 0 && drawable->object != one->object)
            return false;
    }
    return true;
}

// "moves 4 drawables by up to 24 px at ParamArmR=1". False if it was not seen to do any such thing.
static bool append_effect(GString *text, const char *lead, const revision *owner, const edit *one) {
    static const char *const VERBS[] = {"moves", "changes the opacity or colour of", "restacks"};
    const effect *measured = &one->measured;
    change_type type = effect_strongest_type(measured, owner->pixel);
    float amount = effect_sighting(measured, type).amount;
    size_t count = measured->drawables ? g_hash_table_size(measured->drawables) : 0;
    if (amount == 0)
        return false;
    g_string_append_printf(text, "%s%s ", lead, VERBS[type]);
    if (count == 1 && !moves_only_itself(owner, one))
        append_drawables(text, owner, measured);
    else
        g_string_append_printf(text, "%zu drawable%s", count, plural(count));
    if (type == CHANGE_PLACE)
        append_amount(g_string_append(text, " by up to "), owner, measured);
    else if (type == CHANGE_LOOK)
        g_string_append_printf(text, " by up to %s", format_rounded(amount).text);
    append_where(text, owner, one);
    return true;
}

static void append_value(GString *text, const peg_field *field) {
    if (field->text && field->reference_count == 0)
        g_string_append(text, field->text);
    else
        g_string_append(text, field->reference_count ? field->references->id : "none");
}

static bool has_words(const peg_field *field) {
    return field->text || field->reference_count == 1 ||
           (field->reference_count == 0 && field->digest == 0);
}

// "changed its default from 0 to 10", "changed its keys and parent".
static void append_fields(GString *text, const edit *one) {
    enum { MAX_NAMED = 3 };
    const field_change *first = edit_field(one, 0);
    guint count = one->fields->len;
    if (!first || !*field_of(first)->name) {
        g_string_append(text, "changed");
        return;
    }
    g_string_append(text, count > 1 || (first->before && first->after) ? "changed its "
                          : first->after                               ? "gained "
                                                                       : "lost ");
    for (guint i = 0; i < MIN(count, MAX_NAMED); i++)
        g_string_append_printf(text, "%s%s",
                               i == 0           ? ""
                               : i + 1 == count ? " and "
                                                : ", ",
                               field_of(edit_field(one, i))->name);
    if (count > MAX_NAMED)
        g_string_append_printf(text, " and %u more", count - MAX_NAMED);
    if (count > 1 || !first->before || !first->after || !has_words(first->before) ||
        !has_words(first->after))
        return;
    g_autoptr(GString) old = g_string_new(NULL);
    g_autoptr(GString) now = g_string_new(NULL);
    append_value(old, first->before);
    append_value(now, first->after);
    if (!g_string_equal(old, now))
        g_string_append_printf(text, " from %s to %s", old->str, now->str);
}

static bool is_missing_field(const field_change *change) {
    return change && g_str_equal(field_of(change)->name, "missing");
}

static void append_deed(GString *text, const edit *one) {
    const field_change *last = one->fields->len > 0 ? edit_field(one, one->fields->len - 1) : NULL;
    if (one->kind == EDIT_ADDED || one->kind == EDIT_REMOVED)
        g_string_append(text, one->kind == EDIT_ADDED ? "was added" : "was removed");
    else if (one->concern == PEG_CONCERN_TOPOLOGY)
        g_string_append(text, "was remeshed");
    else if (one->is_rekeyed)
        g_string_append(text, "has other keys");
    else if (is_missing_field(edit_field(one, 0)) || is_missing_field(last))
        g_string_append(text, one->after->file->bytes ? "is there again" : "is missing");
    else
        append_fields(text, one);
}

// What follows the deed: its effect, or that none was seen.
static void append_outcome(GString *text, const revision *owner, const edit *one,
                           const edit *deed) {
    const effect *measured = &one->measured;
    if (measured->in_picture &&
        effect_strength_of(measured, effect_strongest_type(measured, owner->pixel), owner->pixel) <
            1) {
        if (measured->pixels > 0)
            g_string_append_printf(text, "; %zu pixel%s changed", measured->pixels,
                                   plural(measured->pixels));
        else
            g_string_append(text, "; pixels changed there");
        append_where(text, owner, one);
    } else if (append_effect(text, ", which ", owner, one)) {
        return;
    } else if (measured->steps > 0) {
        append_amount(g_string_append(text, ", and its art by up to "), owner, measured);
    } else if (measured->channel) {
        g_string_append_printf(text, ": %s departs by up to %s at %.3g s%s", measured->channel,
                               format_rounded(measured->channel_amount).text,
                               (double)measured->seconds,
                               measured->is_only_traced ? "" : ", where nothing shows it");
    } else if (deed->kind == EDIT_CHANGED && deed->concern <= PEG_CONCERN_ANIMATION) {
        g_string_append(text, edit_clip(owner, deed) ? ", where no played frame shows it"
                                                     : ", where no checked pose shows it");
    }
}

static void append_art(GString *text, const revision *owner, const edit *one) {
    const effect *measured = &one->measured;
    const field_change *size = edit_field(one, 0);
    g_string_append(text, edit_object_id(owner, one));
    if (one->kind == EDIT_REPACKED) {
        g_string_append(text, " was repacked; the art is the same");
    } else if (one->kind == EDIT_RESIZED) {
        g_string_append_printf(text, " went from %s to %s", size ? size->before->text : "one size",
                               size ? size->after->text : "another");
    } else if (one->kind == EDIT_RECOMPRESSED) {
        append_amount(g_string_append(text, " was recompressed, by up to "), owner, measured);
    } else if (!measured->drawables) {
        g_string_append(text, " was repainted where no drawable shows it");
    } else {
        append_drawables(g_string_append(text, " was repainted under "), owner, measured);
        if (measured->steps > 0)
            append_amount(g_string_append(text, ", by up to "), owner, measured);
    }
}

static void append_reordering(GString *text, const revision *owner, const edit *one) {
    append_noun(g_string_append(text, "the "), owner, one, 2);
    g_autofree char *file = g_path_get_basename(one->after->file->source->path);
    g_autofree char *printable = peg_text_from_bytes(file);
    g_string_append_printf(text, " of %s lie in another order", printable);
    append_effect(text, ", which ", owner, one);
}

char *words_of_edit(const revision *owner, const edit *one) {
    GString *text = g_string_new(NULL);
    if (one->kind >= EDIT_REPAINTED) {
        append_art(text, owner, one);
    } else if (one->kind == EDIT_WARNING) {
        g_string_printf(text, "the warning %s is new: %s", one->warning->id, one->warning->message);
    } else if (one->kind == EDIT_REORDERED) {
        append_reordering(text, owner, one);
    } else if (one->kind == EDIT_RENAMED) {
        append_noun(text, owner, one, 1);
        g_string_append_printf(text, " %s was renamed to %s", one->before->record->id,
                               one->after->record->id);
        append_effect(text, ", but a clip still names it, which ", owner, one);
    } else {
        // The figures say all about keyforms.
        append_label(text, owner, one);
        if (one->estimates && append_effect(text, " ", owner, one))
            return g_string_free(text, FALSE);
        append_thing(g_string_truncate(text, 0), owner, one);
        append_deed(g_string_append_c(text, ' '), one);
        append_outcome(text, owner, one, one);
    }
    return g_string_free(text, FALSE);
}

// "18 parameters and 4 parts", the commonest first.
static void append_counts(GString *text, const revision *owner, const GPtrArray *edits,
                          const char *more) {
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) nouns = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < edits->len; i++) {
        if (!g_hash_table_add(counted, (item *)edit_item(edits->pdata[i])))
            continue;
        GString *noun = g_string_new(NULL);
        append_noun(noun, owner, edits->pdata[i], 1);
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, noun->str));
        if (count == 0) {
            g_ptr_array_add(examples, edits->pdata[i]);
            g_ptr_array_add(nouns, g_strdup(noun->str));
        }
        g_hash_table_insert(counts, g_string_free(noun, FALSE), GSIZE_TO_POINTER(count + 1));
    }
    for (guint i = 0; i < examples->len; i++) {
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, nouns->pdata[i]));
        g_string_append_printf(text, "%s%zu %s",
                               i == 0                   ? ""
                               : i + 1 == examples->len ? " and "
                                                        : ", ",
                               count, i == 0 ? more : "");
        append_noun(text, owner, examples->pdata[i], count);
    }
}

// What came or went with it, and what only changed for it.
static void append_company(GString *text, const revision *owner, const act *whole) {
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < whole->followers->len; i++) {
        edit *one = whole->followers->pdata[i];
        g_ptr_array_add(one->kind == whole->root->kind ? alike : others, one);
    }
    if (alike->len > 0)
        append_counts(g_string_append(text, ", with "), owner, alike, "");
    if (others->len > 0)
        append_counts(
            g_string_append(text, alike->len > 0 ? ", and changes to " : ", with changes to "),
            owner, others, "");
}

char *words_of_act(const revision *owner, const act *whole) {
    const edit *root = whole->root;
    if (whole->followers->len == 0 || root->kind >= EDIT_REPAINTED)
        return words_of_edit(owner, root);
    GString *text = g_string_new(NULL);
    append_thing(text, owner, root);
    if (root->kind == EDIT_CHANGED) {
        size_t others = whole->followers->len - (whole->named != root) +
                        (whole->named != root && root->fields->len > 0);
        if (whole->named != root && !item_is_file(edit_item(whole->named)))
            append_thing(g_string_append(text, ": "), owner, whole->named);
        append_deed(g_string_append_c(text, ' '), whole->named);
        if (others > 0)
            g_string_append_printf(text, ", with %zu more change%s", others, plural(others));
        append_outcome(text, owner,
                       whole->strongest->measured.channel || whole->strength > 0 ? whole->strongest
                                                                                 : whole->named,
                       whole->named);
    } else {
        append_deed(g_string_append_c(text, ' '), root);
        append_company(text, owner, whole);
        append_effect(text, ", which ", owner, whole->strongest);
    }
    return g_string_free(text, FALSE);
}

static size_t count_items(const GPtrArray *edits) {
    g_autoptr(GHashTable) items = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edits->len; i++)
        g_hash_table_add(items, (item *)edit_item(edits->pdata[i]));
    return g_hash_table_size(items);
}

static void append_rounding(GString *text, const revision *owner, const group *several,
                            const GPtrArray *roots) {
    float largest = 0;
    for (guint i = 0; i < roots->len; i++)
        largest = fmaxf(largest,
                        effect_sighting(&((edit *)roots->pdata[i])->measured, CHANGE_PLACE).amount);
    g_string_printf(text, "rounding in %zu object%s", count_items(roots),
                    plural(count_items(roots)));
    if (largest > 0)
        g_string_append_printf(text, ", under %s %s",
                               format_rounded(pow(10, ceil(log10(largest * 1.0001)))).text,
                               owner->model->info->dimensions == 2 ? "px" : "units");
    else if (((const act *)several->acts->pdata[0])->seen == VISIBILITY_DATA)
        g_string_append(text, ", where no checked pose shows it");
}

static bool have_same_sizes(const GPtrArray *resizes) {
    const field_change *first = edit_field(resizes->pdata[0], 0);
    for (guint i = 0; i < resizes->len; i++) {
        const field_change *size = edit_field(resizes->pdata[i], 0);
        if (!size || size->before->digest != first->before->digest ||
            size->after->digest != first->after->digest)
            return false;
    }
    return true;
}

char *words_of_group(const revision *owner, const group *several) {
    static const char *const DEEDS[ACT_KINDS] = {
        [ACT_OBJECT] = "changed",
        [ACT_CLIP] = "changed",
        [ACT_REPAINT] = "were repainted",
        [ACT_ADDITION] = "were added",
        [ACT_REMOVAL] = "were removed",
        [ACT_RESIZE] = "were resized",
        [ACT_SLIGHT_OBJECT] = "changed too little to see",
        [ACT_SLIGHT_CLIP] = "changed too little to see",
        [ACT_SLIGHT_REPAINT] = "were repainted too little to see",
        [ACT_RECOMPRESSION] = "were recompressed",
        [ACT_UNSEEN_OBJECT] = "changed where no checked pose shows it",
        [ACT_UNSEEN_ADDITION] = "were added",
        [ACT_UNSEEN_REMOVAL] = "were removed",
        [ACT_DATA] = "changed in data that no pose shows",
        [ACT_RENAME] = "were renamed"};
    const act *first = several->acts->pdata[0];
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (guint i = 0; i < several->acts->len; i++) {
        edit *root = ((act *)several->acts->pdata[i])->root;
        if (first->kind != ACT_RENAME || root->kind == EDIT_RENAMED)
            g_ptr_array_add(roots, root);
    }
    if (roots->len == 1)
        return words_of_act(owner, first);
    GString *text = g_string_new(NULL);
    if (first->kind == ACT_ROUNDING) {
        append_rounding(text, owner, several, roots);
    } else if (first->kind == ACT_REPACK) {
        g_string_printf(text, "the atlas was repacked, over %u textures; the art is the same",
                        roots->len);
    } else if (first->kind == ACT_WARNING) {
        g_string_printf(text, "%u warnings are new, such as %s: %s", roots->len,
                        first->root->warning->id, first->root->warning->message);
    } else if (first->kind == ACT_REORDER) {
        g_string_printf(text, "%u lists lie in another order in their files", roots->len);
    } else if (first->kind == ACT_RESIZE && have_same_sizes(roots)) {
        const field_change *size = edit_field(first->root, 0);
        g_string_printf(text, "%u textures went from %s to %s", roots->len, size->before->text,
                        size->after->text);
    } else {
        const effect *measured = &first->strongest->measured;
        change_type type = effect_strongest_type(measured, owner->pixel);
        append_counts(text, owner, roots, several->is_rest ? "more " : "");
        g_string_append_printf(text, " %s", DEEDS[first->kind]);
        if (first->kind != ACT_RESIZE &&
            (measured->steps > 0 ||
             (type != CHANGE_ORDER && effect_sighting(measured, type).amount > 0)))
            append_amount(g_string_append(text, ", by up to "), owner, measured);
    }
    return g_string_free(text, FALSE);
}
