// An id is only one clue to who a record is, since exports rename and renumber. Each record gets a
// list of clues: its id, each field's value, the rough shape of its keyforms, its place, what it
// names and what names it. Two records score the weights of the clues that they share, each divided
// by how many records have it. Pairs that are each other's best are taken in rounds, the surest
// first, and every round knows the pairs of those before. So meshes find each other by content, and
// then parts and parameters, which have next to none, by the meshes that name them.
#include "explain/match.h"

#include "common/digest.h"

#include <math.h>

#define WEIGHT_ID 2.5F
#define WEIGHT_NAME 2.0F
#define WEIGHT_STEM 1.0F
#define WEIGHT_FIELD 1.0F
#define WEIGHT_REFERENCES 1.5F
#define WEIGHT_SHAPE 1.6F
#define WEIGHT_LOOKS 2.0F
#define WEIGHT_SAME_IN_PLACE 1.5F
#define WEIGHT_NEIGHBOUR 0.5F
#define WEIGHT_ENTRIES 4.0F
#define WEIGHT_REFERRERS 3.0F
#define WEIGHT_ONE_REFERRER 1.5F
#define WEIGHT_ONE_ENTRY 0.5F

// A clue that more records share says nothing, and would cost their number squared.
enum {
    MOST_SHARERS = 32,
    SHAPE_ROWS = 8,
    SHAPE_COLUMNS = 4,
    COARSE_STEPS = 128,
    FINE_STEPS = 4096
};

// Twins, such as a left and a right leg, score alike until what they hang on is paired.
#define LEAST_LEAD 0.2F
#define SURE_SCORE 4.5F

typedef struct clue {
    uint64_t hash;
    uint32_t holder; // an item of the old side, or after those of the new
    float weight;
} clue;

typedef struct matching {
    const side *before, *after;
    GArray *clues;
    GHashTable *trust; // a kind of record to its id_count; NULL while ids count for nothing
} matching;

// Of the pairs whose old id is still in use, how many kept it. An export that deals the same ids
// out anew makes them worthless.
typedef struct id_count {
    float pairs, kept;
} id_count;

static bool is_old(const matching *work, const item *one) {
    return one >= work->before->items && one < work->before->items + work->before->count;
}

static uint32_t number_of(const matching *work, const item *one) {
    return (uint32_t)(is_old(work, one) ? (size_t)(one - work->before->items)
                                        : work->before->count + (size_t)(one - work->after->items));
}

static item *item_at(const matching *work, uint32_t number) {
    return number < work->before->count ? &work->before->items[number]
                                        : &work->after->items[number - work->before->count];
}

// The same for both of a pair.
static uint64_t identity_of(const matching *work, const item *one) {
    return number_of(work, is_old(work, one) && one->partner ? one->partner : one) + 1;
}

// Records are compared only within a pair of files, and files only within a format.
static void add_clue(matching *work, const item *holder, uint64_t hash, float weight) {
    hash = item_is_file(holder)
               ? hash_text(hash, holder->file->format)
               : hash_text(hash + identity_of(work, holder->owner), holder->record->kind);
    clue added = {hash, number_of(work, holder), weight};
    g_array_append_val(work->clues, added);
}

static uint64_t content_of(const peg_record *record) {
    uint64_t digest = 0;
    for (size_t i = 0; i < record->field_count; i++)
        digest += hash_text(record->fields[i].digest, record->fields[i].name);
    return digest;
}

// Rounded to so many steps of its largest number, which an export's own rounding seldom changes.
static uint64_t shape_of(const peg_sketch *sketch, size_t row, int fineness) {
    const float *values = sketch->rows + row * sketch->width;
    size_t count = MIN(sketch->width, SHAPE_COLUMNS);
    float largest = 0.011F;
    for (size_t i = 0; i < count; i++)
        largest = fmaxf(largest, fabsf(values[i]));
    int exponent = 0;
    // Round numbers are common, and must not lie on a border.
    frexpf(fminf(largest, 1e30F) * 1.013F, &exponent);
    uint64_t hash = hash_number(row + (size_t)fineness, (uint64_t)exponent);
    for (size_t i = 0; i < count; i++) {
        float steps = floorf(ldexpf(values[i], -exponent) * (float)fineness + 0.37F) + 0.0F;
        hash = hash_bytes(hash, &steps, sizeof steps);
    }
    return hash;
}

static uint64_t references_of(const matching *work, const side *own, const peg_field *field) {
    uint64_t named = 0;
    for (size_t i = 0; i < field->reference_count; i++) {
        const peg_reference *reference = &field->references[i];
        named += hash_text(field->is_set ? 0 : i,
                           own == work->before ? match_follow(own, reference) : reference->id);
    }
    return named;
}

static void add_field_clues(matching *work, const side *own, const item *one,
                            const peg_field *field) {
    uint64_t name = hash_text(0, field->name);
    add_clue(work, one, hash_number(name, field->digest), WEIGHT_FIELD);
    size_t rows =
        field->concern == PEG_CONCERN_GEOMETRY ? MIN(field->sketch.row_count, SHAPE_ROWS) : 0;
    for (size_t row = 0; row < rows; row++) {
        add_clue(work, one, shape_of(&field->sketch, row, COARSE_STEPS),
                 WEIGHT_SHAPE / (float)rows);
        add_clue(work, one, shape_of(&field->sketch, row, FINE_STEPS), WEIGHT_SHAPE / (float)rows);
    }
    uint64_t named = references_of(work, own, field);
    if (named)
        add_clue(work, one, hash_number(name + 1, named), WEIGHT_REFERENCES);
}

// All of an object but its UVs and the last digits of its keyforms; 0 if it has no keyforms.
static uint64_t looks_of(const matching *work, const side *own, const item *one) {
    uint64_t looks = hash_text(identity_of(work, one->owner), one->record->kind);
    bool has_shape = false;
    for (size_t i = 0; i < one->record->field_count; i++) {
        const peg_field *field = &one->record->fields[i];
        bool is_shape = field->concern == PEG_CONCERN_GEOMETRY && field->sketch.row_count > 0;
        has_shape |= is_shape;
        if (field->concern != PEG_CONCERN_TEXTURE &&
            (is_shape || field->sketch.row_count == 0 || field->concern == PEG_CONCERN_ORDER))
            looks =
                hash_number(looks + references_of(work, own, field),
                            is_shape ? shape_of(&field->sketch, 0, COARSE_STEPS) : field->digest);
    }
    return has_shape ? looks : 0;
}

// Without the number at its end, which an author adds when one thing becomes several.
static uint64_t stem_of(uint64_t seed, const char *text) {
    size_t length = strlen(text);
    while (length > 0 && g_ascii_isdigit(text[length - 1]))
        length--;
    return hash_bytes(seed, text, length);
}

// Its place says little about one that names others or is named: those links are better clues.
static void add_own_clues(matching *work, const side *own, const item *one, bool is_named) {
    const peg_record *record = one->record;
    uint64_t content = content_of(record);
    const id_count *ids = work->trust ? g_hash_table_lookup(work->trust, record->kind) : NULL;
    float trust = ids ? (ids->kept + 1) / (ids->pairs + 1) : (float)(work->trust != NULL);
    add_clue(work, one, hash_text(1, record->id), WEIGHT_ID * trust * trust);
    add_clue(work, one, stem_of(7, record->id), WEIGHT_STEM * trust);
    if (record->name) {
        add_clue(work, one, hash_text(2, record->name), WEIGHT_NAME);
        add_clue(work, one, stem_of(8, record->name), WEIGHT_STEM);
    }
    bool is_linked = is_named;
    for (size_t i = 0; i < record->field_count; i++) {
        is_linked |= record->fields[i].reference_count > 0;
        if (!record->fields[i].is_remainder)
            add_field_clues(work, own, one, &record->fields[i]);
    }
    if (!item_is_file(one)) {
        float in_place = WEIGHT_SAME_IN_PLACE / (is_linked ? 4 : 1);
        uint64_t neighbour = one->previous ? identity_of(work, one->previous) : 0;
        add_clue(work, one, hash_number(content + 3, one->place), in_place);
        add_clue(work, one, hash_number(content + 4, neighbour), in_place);
        add_clue(work, one, hash_number(5, neighbour), WEIGHT_NEIGHBOUR);
        // Twins differ in what they hang on, which by itself they share with many.
        uint64_t looks = looks_of(work, own, one);
        if (looks)
            add_clue(work, one, looks, WEIGHT_LOOKS);
        return;
    }
    uint64_t whole = content;
    for (size_t i = 1; i < one->file->record_count; i++) {
        const peg_reference *subject = &one[i].record->subject;
        uint64_t entry = content_of(one[i].record);
        if (subject->kind)
            entry =
                hash_text(entry, own == work->before ? match_follow(own, subject) : subject->id);
        add_clue(work, one, entry, WEIGHT_ENTRIES / (float)(one->file->record_count - 1));
        whole += entry;
    }
    if (item_has_values(one))
        add_clue(work, one, hash_number(6, whole), WEIGHT_ENTRIES);
}

typedef struct referrers {
    size_t all, paired;
} referrers;

// Each record that is paired vouches for those that it names. Returns how often each is named.
static referrers *add_referrer_clues(matching *work, const side *own) {
    referrers *counts = g_new0(referrers, own->count + 1);
    for (int pass = 0; pass < 2; pass++) {
        for (const item *one = own->items; one < own->items + own->count; one++) {
            for (size_t i = 0; (pass == 0 || one->partner) && i < one->record->field_count; i++) {
                const peg_field *field = &one->record->fields[i];
                for (size_t k = 0; k < field->reference_count; k++) {
                    const item *named =
                        side_find(own, field->references[k].kind, field->references[k].id);
                    if (!named || named->partner)
                        continue;
                    referrers *count = &counts[named - own->items];
                    uint64_t hash = hash_text(identity_of(work, one), field->name);
                    count->all += pass == 0 && !field->is_remainder;
                    count->paired += pass == 0 && one->partner;
                    if (pass == 1)
                        add_clue(
                            work, named, hash_number(hash, field->is_set ? 0 : k),
                            fminf(WEIGHT_REFERRERS / (float)count->paired, WEIGHT_ONE_REFERRER));
                }
            }
        }
    }
    return counts;
}

// A curve, or any other entry of a paired file, vouches for its subject.
static void add_entry_clues(matching *work, const side *own) {
    for (const item *one = own->items; one < own->items + own->count; one++) {
        const peg_reference *subject = &one->record->subject;
        const item *named = subject->kind && one->owner->partner
                                ? side_find(own, subject->kind, subject->id)
                                : NULL;
        if (named && !named->partner)
            add_clue(work, named,
                     hash_number(identity_of(work, one->owner), content_of(one->record)),
                     WEIGHT_ONE_ENTRY);
    }
}

static bool may_pair(const item *one) {
    return !one->record->subject.kind && (item_is_file(one) || one->owner->partner);
}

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

static bool has_unpaired(const side *own) {
    for (size_t i = 0; i < own->count; i++) {
        if (!own->items[i].partner && may_pair(&own->items[i]))
            return true;
    }
    return false;
}

// Returns how many it paired.
static size_t play_round(const side *before, const side *after, float least, size_t ties,
                         bool uses_ids) {
    if (!has_unpaired(before) || !has_unpaired(after))
        return 0;
    g_autoptr(GArray) clues = g_array_new(FALSE, FALSE, sizeof(clue));
    g_autoptr(GHashTable) trust = uses_ids ? count_kept_ids(before, after) : NULL;
    matching work = {before, after, clues, trust};
    for (const side *const *own = (const side *[]){before, after, NULL}; *own; own++) {
        add_entry_clues(&work, *own);
        g_autofree referrers *named = add_referrer_clues(&work, *own);
        for (size_t i = 0; i < (*own)->count; i++) {
            if (may_pair(&(*own)->items[i]))
                add_own_clues(&work, *own, &(*own)->items[i], named[i].all > 0);
        }
    }
    g_array_sort(clues, compare_clues);
    g_autoptr(GArray) scores = score_pairs(&work);
    return pair_best(&work, scores, least, ties);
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
    // A tie is settled only when nothing else can be, and alone, so that what hangs on it follows.
    for (size_t round = 0, level = 0; round < MOST_ROUNDS && level <= LEVELS; round++) {
        size_t ties = round > CAREFUL_ROUNDS ? SIZE_MAX : level == LEVELS;
        bool has_paired =
            play_round(before, after, LEAST_SCORES[MIN(level, LEVELS - 1)], ties, true) > 0;
        level = has_paired && level == LEVELS ? LEVELS - 1 : level + !has_paired;
    }
}

static uint64_t links_of(const matching *work, const side *own, const item *one) {
    uint64_t links = 0;
    for (size_t i = 0; i < one->record->field_count; i++) {
        const peg_field *field = &one->record->fields[i];
        uint64_t named = field->is_remainder ? 0 : references_of(work, own, field);
        links += named ? hash_text(named, field->name) : 0;
    }
    return links;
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
    play_round(before, after, SURE_SCORE, 0, false);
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
