#include "explain/clues.h"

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

enum { SHAPE_ROWS = 8, SHAPE_COLUMNS = 4, COARSE_STEPS = 128, FINE_STEPS = 4096 };

// The same for both of a pair.
static uint64_t identity_of(const matching *work, const item *one) {
    return number_of(work, is_old(work, one) && one->partner ? one->partner : one) + 1;
}

// Records are compared only within a pair of files, and files only within a format.
static void add_clue(matching *work, const item *holder, uint64_t hash, float weight) {
    if (holder != work->last_holder)
        work->last_realm = item_is_file(holder)
                               ? hash_text(0, holder->file->format)
                               : hash_text(identity_of(work, holder->owner), holder->record->kind);
    work->last_holder = holder;
    clue added = {hash + work->last_realm, number_of(work, holder), weight};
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
    float unit = ldexpf((float)fineness, -exponent);
    float steps[SHAPE_COLUMNS + 1] = {(float)exponent};
    for (size_t i = 0; i < count; i++)
        steps[i + 1] = floorf(values[i] * unit + 0.37F) + 0.0F;
    return hash_bytes(row + (size_t)fineness, steps, (count + 1) * sizeof *steps);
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

uint64_t looks_of(const matching *work, const side *own, const item *one) {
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

static GHashTable *list_unpaired_kinds(const side *own) {
    GHashTable *kinds = g_hash_table_new(g_str_hash, g_str_equal);
    for (const item *one = own->items; one < own->items + own->count; one++) {
        if (!one->partner && may_pair(one))
            g_hash_table_add(kinds, (char *)one->record->kind);
    }
    return kinds;
}

// Paired records count among those who share a clue, but only while some of their kind are not.
void clues_gather(matching *work) {
    g_autoptr(GHashTable) old_kinds = list_unpaired_kinds(work->before);
    g_autoptr(GHashTable) new_kinds = list_unpaired_kinds(work->after);
    if (g_hash_table_size(old_kinds) == 0 || g_hash_table_size(new_kinds) == 0)
        return;
    for (const side *const *own = (const side *[]){work->before, work->after, NULL}; *own; own++) {
        add_entry_clues(work, *own);
        g_autofree referrers *named = add_referrer_clues(work, *own);
        for (size_t i = 0; i < (*own)->count; i++) {
            const item *one = &(*own)->items[i];
            if (may_pair(one) && g_hash_table_contains(old_kinds, one->record->kind) &&
                g_hash_table_contains(new_kinds, one->record->kind))
                add_own_clues(work, *own, one, named[i].all > 0);
        }
    }
}

uint64_t links_of(const matching *work, const side *own, const item *one) {
    uint64_t links = 0;
    for (size_t i = 0; i < one->record->field_count; i++) {
        const peg_field *field = &one->record->fields[i];
        uint64_t named = field->is_remainder ? 0 : references_of(work, own, field);
        links += named ? hash_text(named, field->name) : 0;
    }
    return links;
}
