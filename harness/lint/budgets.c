#include "common/digest.h"
#include "lint/inspection.h"

uint64_t model_texture_bytes(const peg_model *model) {
    uint64_t bytes = 0;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(model, i)); i++)
        bytes += texture->used ? texture->bytes : 0;
    return bytes;
}

// Drawables that the same masks clip, in any order, share one mask picture.
static uint64_t count_mask_sets(const peg_model *model) {
    g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        uint64_t digest = 0;
        for (size_t j = 0; j < drawable->mask_count; j++)
            digest += hash_number(0, drawable->masks[j]);
        if (drawable->mask_count > 0)
            g_hash_table_add(sets, GSIZE_TO_POINTER(digest));
    }
    return g_hash_table_size(sets);
}

// Four bytes a texel and no mipmaps: a figure that an artist can work out, and that does not
// change with pegbar's own way of holding textures.
static uint64_t count_texel_bytes(const peg_model *model) {
    uint64_t bytes = 0;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(model, i)); i++)
        bytes += texture->used ? 4 * (uint64_t)texture->width * (uint64_t)texture->height : 0;
    return bytes;
}

// The last of the model's suites that sets the item counts, and else the defaults.
static bool exceeds(const inspection *self, budget_item item, uint64_t amount, uint64_t *budget) {
    const lint_rules *rules = &self->plan->manifest->lint;
    for (const GSList *link = self->planned->suites; link; link = link->next) {
        const lint_rules *own = &((const suite *)link->data)->lint;
        rules = own->has_budget[item] ? own : rules;
    }
    *budget = rules->budget[item];
    return rules->has_budget[item] && amount > *budget;
}

void inspect_budgets(inspection *self) {
    uint64_t budget = 0;
    size_t vertices = peg_model_get_info(self->model)->vertex_count;
    if (exceeds(self, BUDGET_VERTICES, vertices, &budget))
        finding_add(self->found, FINDING_BUDGET_VERTICES,
                    "it has %zu vertices, over the budget of %" PRIu64, vertices, budget);
    uint64_t sets = count_mask_sets(self->model);
    if (exceeds(self, BUDGET_MASKS, sets, &budget))
        finding_add(self->found, FINDING_BUDGET_MASKS,
                    "it has %" PRIu64 " set%s of masks, over the budget of %" PRIu64, sets,
                    plural(sets), budget);
    uint64_t bytes = count_texel_bytes(self->model);
    if (exceeds(self, BUDGET_TEXTURE_MEMORY, bytes, &budget)) {
        g_autofree char *taken = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
        g_autofree char *allowed = g_format_size_full(budget, G_FORMAT_SIZE_IEC_UNITS);
        finding_add(self->found, FINDING_BUDGET_TEXTURE_MEMORY,
                    "its textures take %s, over the budget of %s", taken, allowed);
    }
}
