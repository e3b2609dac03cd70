#include "explain/ranking.h"

enum { MAX_CAUSES = 40, MAX_CAUSES_ABOUT_IDS = 2000 };

static void fill_text(char **kept, const char *other) {
    if (!*kept)
        *kept = g_strdup(other);
}

static void fill_in(result_cause *kept, const result_cause *other) {
    visibility_combine(&kept->seen, &kept->measured, other);
    if (other->pose && !kept->pose) {
        if (!kept->has_time)
            g_clear_pointer(&kept->message, g_free);
        kept->pose = named_pose_copy(other->pose);
        kept->frame = other->frame;
    }
    fill_text(&kept->message, other->message);
    fill_text(&kept->object_kind, other->object_kind);
    fill_text(&kept->name, other->name);
    fill_text(&kept->section, other->section);
    fill_text(&kept->renamed_to, other->renamed_to);
    fill_text(&kept->parameter, other->parameter);
    kept->max_px = kept->max_px > 0 ? kept->max_px : other->max_px;
    kept->max_change = kept->max_change > 0 ? kept->max_change : other->max_change;
    kept->pixels = kept->pixels > 0 ? kept->pixels : other->pixels;
    kept->time = kept->has_time ? kept->time : other->time;
    kept->has_time |= other->has_time;
    if (kept->drawable_count == 0) {
        g_ptr_array_extend(kept->drawables, other->drawables, NULL, NULL);
        for (guint i = 0; i < kept->drawables->len; i++)
            kept->drawables->pdata[i] = g_strdup(kept->drawables->pdata[i]);
        kept->drawable_count = other->drawable_count;
    }
}

void causes_merge(GPtrArray *causes, const GPtrArray *more, GHashTable *weights) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < causes->len; i++)
        g_hash_table_insert(known, cause_key(causes->pdata[i]), causes->pdata[i]);
    for (guint i = 0; i < more->len; i++) {
        result_cause *other = more->pdata[i];
        g_autofree char *key = cause_key(other);
        result_cause *same = g_hash_table_lookup(known, key);
        if (!same) {
            g_ptr_array_add(causes, cause_ref(other));
            g_hash_table_insert(known, g_steal_pointer(&key), other);
            continue;
        }
        fill_in(same, other);
        if (!g_hash_table_contains(weights, same) && g_hash_table_contains(weights, other))
            g_hash_table_insert(weights, same, g_hash_table_lookup(weights, other));
    }
}

static int compare_causes(const void *first, const void *second, void *weights) {
    const result_cause *a = *(result_cause *const *)first;
    const result_cause *b = *(result_cause *const *)second;
    double differences[] = {(int)a->seen - (int)b->seen,
                            GPOINTER_TO_INT(g_hash_table_lookup(weights, a)) -
                                GPOINTER_TO_INT(g_hash_table_lookup(weights, b)),
                            (double)a->max_px - b->max_px,
                            (double)a->drawable_count - (double)b->drawable_count};
    for (size_t i = 0; i < G_N_ELEMENTS(differences); i++) {
        if (differences[i] != 0)
            return differences[i] > 0 ? -1 : 1;
    }
    return 0;
}

size_t causes_rank(GPtrArray *causes, GHashTable *weights, bool with_every_id) {
    g_ptr_array_sort_with_data(causes, compare_causes, weights); // stable
    bool has_kind[CAUSE_UNKNOWN + 1] = {0};
    guint all = causes->len;
    guint kept = 0;
    for (guint i = 0; i < all; i++) {
        result_cause *one = causes->pdata[i];
        guint most = with_every_id && cause_is_about_ids(one) ? MAX_CAUSES_ABOUT_IDS : MAX_CAUSES;
        if (!has_kind[one->kind] || i < most) {
            causes->pdata[i] = causes->pdata[kept];
            causes->pdata[kept++] = one;
        }
        has_kind[one->kind] = true;
    }
    g_ptr_array_set_size(causes, (gint)kept);
    return all - kept;
}
