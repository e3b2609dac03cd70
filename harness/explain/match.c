// An id is only one clue to who a record is, since exports rename and renumber. Each record gets a
// list of clues: its id, each field's value, the rough shape of its keyforms, its place, what it
// names and what names it. Two records score the weights of the clues that they share, each divided
// by how many records have it. Pairs that are each other's best are taken in rounds, the surest
// first, and every round knows the pairs of those before. So meshes find each other by content, and
// then parts and parameters, which have next to none, by the meshes that name them.
#include "explain/match.h"

#include "explain/clues.h"

#include <math.h>

// A clue that more records share says nothing, and would cost their number squared.
enum { MOST_SHARERS = 32 };

// Twins, such as a left and a right leg, score alike until what they hang on is paired.
#define LEAST_LEAD 0.2F
#define SURE_SCORE 4.5F

static int compare_clues(const void *first, const void *second) {
    const clue *a = first;
    const clue *b = second;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : (a->holder > b->holder) - (a->holder < b->holder);
}

// A score is a clue whose hash holds both items.
static GArray *score_pairs(const matching *work) {
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(clue));
    const clue *clues = (const void *)work->clues->data;
    for (size_t first = 0, end = 0; first < work->clues->len; first = end) {
        size_t middle = first;
        for (; end < work->clues->len && clues[end].hash == clues[first].hash; end++)
            middle += clues[end].holder < work->before->count;
        size_t sharers = MAX(middle - first, end - middle);
        for (size_t a = first; a < middle && sharers <= MOST_SHARERS; a++) {
            for (size_t b = middle; b < end && !item_at(work, clues[a].holder)->partner; b++) {
                clue score = {(uint64_t)clues[a].holder << 32 | clues[b].holder, 0,
                              fminf(clues[a].weight, clues[b].weight) / (float)sharers};
                if (!item_at(work, clues[b].holder)->partner)
                    g_array_append_val(scores, score);
            }
        }
    }
    g_array_sort(scores, compare_clues);
    return scores;
}

static void pair(item *old, item *now) {
    old->partner = now;
    now->partner = old;
}

typedef struct choice {
    uint32_t holder;
    float score, runner_up;
} choice;

// Returns how many it paired, of which at most `ties` had no lead.
static size_t pair_best(const matching *work, const GArray *scores, float least, size_t ties) {
    g_autofree choice *best = g_new0(choice, work->before->count + work->after->count + 1);
    const clue *all = (const void *)scores->data;
    for (size_t first = 0, end = 0; first < scores->len; first = end) {
        float sum = 0;
        for (; end < scores->len && all[end].hash == all[first].hash; end++)
            sum += all[end].weight;
        uint32_t both[] = {(uint32_t)(all[first].hash >> 32), (uint32_t)all[first].hash};
        for (size_t i = 0; i < 2; i++) {
            choice *own = &best[both[i]];
            if (sum > own->score)
                *own = (choice){both[1 - i], sum, own->score};
            else
                own->runner_up = fmaxf(own->runner_up, sum);
        }
    }
    size_t paired = 0;
    for (uint32_t i = 0; i < work->before->count; i++) {
        const choice *other = &best[best[i].holder];
        bool is_tie = best[i].score - fmaxf(best[i].runner_up, other->runner_up) < LEAST_LEAD;
        if (best[i].score < least || other->holder != i || (is_tie && ties == 0))
            continue;
        pair(item_at(work, i), item_at(work, best[i].holder));
        ties -= is_tie;
        paired++;
    }
    return paired;
}

static GHashTable *count_kept_ids(const side *before, const side *after) {
    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (const item *old = before->items; old < before->items + before->count; old++) {
        const item *heir =
            old->partner ? side_find(after, old->record->kind, old->record->id) : NULL;
        id_count *count = heir ? g_hash_table_lookup(counts, old->record->kind) : NULL;
        if (!heir)
            continue;
        if (!count)
            g_hash_table_insert(counts, (char *)old->record->kind, count = g_new0(id_count, 1));
        count->pairs++;
        count->kept += (float)g_str_equal(old->record->id, old->partner->record->id);
    }
    return counts;
}

// A clue scores only if an unpaired record of each side holds it. Sorting costs more than finding
// most of the others by their last bits.
static void drop_idle_clues(const matching *work) {
    enum { OLD = 1, NEW = 2 };
    size_t mask = ((size_t)8 << g_bit_storage(work->clues->len)) - 1;
    g_autofree uint8_t *sides = g_new0(uint8_t, mask + 1);
    clue *clues = (void *)work->clues->data;
    for (guint i = 0; i < work->clues->len; i++) {
        if (!item_at(work, clues[i].holder)->partner)
            sides[clues[i].hash & mask] |= clues[i].holder < work->before->count ? OLD : NEW;
    }
    guint kept = 0;
    for (guint i = 0; i < work->clues->len; i++) {
        if (sides[clues[i].hash & mask] == (OLD | NEW))
            clues[kept++] = clues[i];
    }
    g_array_set_size(work->clues, kept);
}

// They hold until the next pair is made.
static GArray *find_scores(const side *before, const side *after, bool uses_ids) {
    g_autoptr(GArray) clues = g_array_new(FALSE, FALSE, sizeof(clue));
    g_autoptr(GHashTable) trust = uses_ids ? count_kept_ids(before, after) : NULL;
    matching work = {.before = before, .after = after, .clues = clues, .trust = trust};
    clues_gather(&work);
    drop_idle_clues(&work);
    g_array_sort(clues, compare_clues);
    return score_pairs(&work);
}

// Copies, such as an effect's sparks, share every clue with too many others. Any pairing will do.
static void pair_copies(const side *before, const side *after) {
    matching work = {.before = before, .after = after};
    g_autofree uint64_t *looks = g_new0(uint64_t, before->count + 1);
    for (size_t i = 0; i < before->count; i++)
        looks[i] = before->items[i].partner ? 0 : looks_of(&work, before, &before->items[i]);
    for (item *now = after->items; now < after->items + after->count; now++) {
        uint64_t own = now->partner ? 0 : looks_of(&work, after, now);
        for (size_t i = 0; own && !now->partner && i < before->count; i++) {
            if (looks[i] == own && !before->items[i].partner)
                pair(&before->items[i], now);
        }
    }
}

static item *only_of_format(const side *own, const char *format) {
    item *found = NULL;
    for (item *file = own->items; file < own->items + own->count;
         file += MAX(file->file->record_count, 1)) {
        if (!g_str_equal(file->file->format, format))
            continue;
        if (found)
            return NULL;
        found = file;
    }
    return found;
}

// A file that did not change is who it was, and so is the only one of its format.
static void pair_plain_files(const side *before, const side *after) {
    g_autoptr(GHashTable) formats = g_hash_table_new(g_str_hash, g_str_equal);
    for (item *old = before->items; old < before->items + before->count; old++) {
        item *now = item_is_file(old) ? side_find(after, "file", old->file->id) : NULL;
        if (now && (old->file->bytes == now->file->bytes || !item_has_values(old)))
            pair(old, now);
        if (!item_is_file(old) || !g_hash_table_add(formats, (char *)old->file->format))
            continue;
        now = only_of_format(after, old->file->format);
        if (now && !old->partner && !now->partner && only_of_format(before, old->file->format))
            pair(old, now);
    }
}

static char *key_in_file(const item *owner, const char *kind, const char *id) {
    return g_strconcat(owner->file->id, "\n", kind, "\n", id, NULL);
}

// An entry follows its subject, or else stays with the id that it had.
static void pair_by_id(const side *before, const side *after, bool follows) {
    g_autoptr(GHashTable) waiting = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (item *now = after->items; now < after->items + after->count; now++) {
        if (!now->partner)
            g_hash_table_insert(waiting,
                                key_in_file(now->owner, now->record->kind, now->record->id), now);
    }
    for (item *old = before->items; old < before->items + before->count; old++) {
        const peg_record *record = old->record;
        const item *owner = item_is_file(old) ? old : old->owner->partner;
        bool has_subject = record->subject.kind && g_str_has_suffix(record->id, record->subject.id);
        bool is_numbered = record->subject.kind && g_str_has_prefix(record->id, record->subject.id);
        if (old->partner || !owner)
            continue;
        // Beside the subject's id there may stand an owner's before it, or a number after it.
        g_autofree char *lead = g_strndup(
            record->id, has_subject ? strlen(record->id) - strlen(record->subject.id) : 0);
        g_autofree char *id =
            follows && (has_subject || is_numbered)
                ? g_strconcat(lead, match_follow(before, &record->subject),
                              has_subject ? "" : record->id + strlen(record->subject.id), NULL)
                : g_strdup(record->id);
        g_autofree char *key = key_in_file(owner, record->kind, id);
        item *now = g_hash_table_lookup(waiting, key);
        if (now && !now->partner)
            pair(old, now);
    }
}

static void play_rounds(const side *before, const side *after) {
    static const float LEAST_SCORES[] = {SURE_SCORE, 3, 2, 1.4F};
    enum { LEVELS = G_N_ELEMENTS(LEAST_SCORES), CAREFUL_ROUNDS = 40, MOST_ROUNDS = 80 };
    const matching work = {.before = before, .after = after};
    g_autoptr(GArray) scores = NULL;
    // A tie is settled only when nothing else can be, and alone, so that what hangs on it follows.
    for (size_t round = 0, level = 0; round < MOST_ROUNDS && level <= LEVELS; round++) {
        size_t ties = round > CAREFUL_ROUNDS ? SIZE_MAX : level == LEVELS;
        scores = scores ? scores : find_scores(before, after, true);
        bool has_paired = pair_best(&work, scores, LEAST_SCORES[MIN(level, LEVELS - 1)], ties) > 0;
        if (has_paired)
            g_clear_pointer(&scores, g_array_unref);
        level = has_paired && level == LEVELS ? LEVELS - 1 : level + !has_paired;
    }
}

// Twins that were paired before what they hang on may have been crossed. Parts the pairs whose
// links disagree, and returns how many.
static size_t part_doubtful(const side *before, const side *after) {
    matching work = {.before = before, .after = after};
    g_autoptr(GPtrArray) doubtful = g_ptr_array_new();
    for (item *old = before->items; old < before->items + before->count; old++) {
        if (old->partner && !item_is_file(old) &&
            links_of(&work, before, old) != links_of(&work, after, old->partner))
            g_ptr_array_add(doubtful, old);
    }
    for (guint i = 0; i < doubtful->len; i++) {
        item *old = doubtful->pdata[i];
        old->partner->partner = NULL;
        old->partner = NULL;
    }
    return doubtful->len;
}

void match_sides(const side *before, const side *after) {
    enum { MOST_RETRIES = 3 };
    pair_plain_files(before, after);
    g_autoptr(GArray) by_content = find_scores(before, after, false);
    pair_best(&(matching){.before = before, .after = after}, by_content, SURE_SCORE, 0);
    play_rounds(before, after);
    for (size_t retry = 0, last = SIZE_MAX; retry < MOST_RETRIES; retry++) {
        size_t parted = part_doubtful(before, after);
        if (parted > 0)
            play_rounds(before, after);
        if (parted == 0 || parted >= last)
            break;
        last = parted;
    }
    pair_copies(before, after);
    pair_by_id(before, after, true);
    pair_by_id(before, after, false);
}
