// Resolving what mods refer to: textures, effects and bones. And the glow table.
#include "jmx/load/assemble.h"
#include "jmx/rig/states.h"

enum { MAX_MODS = 16384, MAX_SOURCES = 4096, MAX_BUMP_TEXTURES = 1024, MAX_EFFECT_NODES = 65536 };

// Half the diagonal of a plate.
#define PLATE_RADIUS 0.70710678F

static const warning_kind effect_bone_missing = {
    "effect-bone-missing", PEG_WARNING,
    "name a bone of the skeleton; the game drops this entry and those after it"};

static size_t read_sphere_map(jmx_assets *assets, const jmx_origin *from, int32_t sphere) {
    static const char *const maps[] = {"prim\\mtrl\\etc\\spheremap_gray.ddj",
                                       "prim\\mtrl\\etc\\spheremap_highlight.ddj"};
    if (sphere < 0 || sphere >= (int32_t)G_N_ELEMENTS(maps))
        return PEG_NONE;
    return assets_texture(assets, (asset_link){GAME_DATA, maps[sphere], from});
}

static float mesh_radius(const bms_file *mesh) {
    float radius = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        radius = MAX(radius, glms_vec3_norm(vec3_at(mesh->positions + 3 * i)));
    return radius;
}

static effect_style read_style(jmx_assets *assets, const jmx_origin *from, const efp_node *node) {
    effect_style style = {.texture = PEG_NONE};
    if (node->render == EFP_NOTHING)
        return style;
    style.texture = assets_texture(assets, (asset_link){GAME_PARTICLES, node->texture, from});
    style.states = states_of_look((state_check){assets->warnings, from->reference}, &node->look);
    style.radius = node->render == EFP_RENDER_PLATE ? PLATE_RADIUS : 1;
    if (node->render == EFP_RENDER_MESH) {
        style.mesh =
            assets_read(assets, ASSET_MESH, (asset_link){GAME_PARTICLES, node->mesh, from}, NULL);
        style.radius = style.mesh ? mesh_radius(style.mesh) : 0;
    }
    style.drawn = style.texture != PEG_NONE && (node->render != EFP_RENDER_MESH || style.mesh);
    return style;
}

static size_t read_effect(jmx_assets *assets, jmx_rig *rig, const jmx_origin *from,
                          const char *reference) {
    jmx_effect effect = {.origin = rig->origin};
    effect.file = rig->kind == RIG_EFFECT
                      ? assets->own_file
                      : assets_read(assets, ASSET_EFFECT,
                                    (asset_link){GAME_PARTICLES, reference, from}, &effect.origin);
    if (!effect.file)
        return PEG_NONE;
    size_t nodes = effect.file->node_count;
    for (size_t i = 0; i < rig->effect_count; i++) {
        if (rig->effects[i].file == effect.file)
            return i;
        nodes += rig->effects[i].file->node_count;
    }
    if (!assets_within_limit(assets, nodes, MAX_EFFECT_NODES, "effect nodes"))
        return PEG_NONE;
    effect.styles = RIG_TABLE(assets->model, effect_style, effect.file->node_count);
    for (size_t i = 0; i < effect.file->node_count; i++)
        effect.styles[i] = read_style(assets, &effect.origin, &effect.file->nodes[i]);
    rig->effects[rig->effect_count] = effect;
    return rig->effect_count++;
}

static void add_sources(jmx_assets *assets, jmx_rig *rig, size_t index) {
    const jmx_mod *mod = &rig->mods[index];
    const jmx_part *part = &rig->parts[mod->part];
    for (size_t i = 0; i < mod->data->particle.entry_count; i++) {
        const particle_entry *entry = &mod->data->particle.entries[i];
        // Skeletons are not read for a list of files.
        bool is_placed = entry->placed || assets->listed;
        size_t joint = is_placed ? part->frame : rig_find_joint(rig, mod->part, entry->bone);
        if (joint == PEG_NONE) {
            warnings_add(assets->warnings, &effect_bone_missing,
                         "%s: %s is to follow \"%s\", which the skeleton lacks",
                         part->origin.reference, entry->effect, entry->bone);
            return;
        }
        size_t effect = read_effect(assets, rig, &part->origin, entry->effect);
        if (effect != PEG_NONE)
            rig->sources[rig->source_count++] = (effect_source){entry, index, effect, joint};
    }
}

static void read_bump_textures(jmx_assets *assets, const jmx_origin *from, jmx_mod *mod) {
    const env_mod *env = &mod->data->env;
    if (!assets_within_limit(assets, env->texture_count, MAX_BUMP_TEXTURES, "bump textures"))
        return;
    mod->bump_textures = RIG_TABLE(assets->model, size_t, env->texture_count);
    for (size_t i = 0; i < env->texture_count; i++)
        mod->bump_textures[i] =
            assets_texture(assets, (asset_link){GAME_DATA, env->textures[i], from});
}

static void resolve_mod(jmx_assets *assets, jmx_rig *rig, size_t index) {
    jmx_mod *mod = &rig->mods[index];
    const mod_data *data = mod->data;
    const jmx_origin *from = &rig->parts[mod->part].origin;
    state_check check = {assets->warnings, from->reference};
    switch (data->kind) {
    case MOD_MTRL:
        mod->states = states_of_mtrl(check, &data->mtrl);
        break;
    case MOD_MULTI_TEX:
    case MOD_MULTI_TEX_REV:
        mod->texture =
            assets_texture(assets, (asset_link){GAME_DATA, data->multi_tex.texture, from});
        break;
    case MOD_ENV_MAP:
        mod->texture = read_sphere_map(assets, from, data->env.sphere);
        mod->env_operation = !(data->flags & ENV_METAL) && data->env.combine != 0
                                 ? states_operation(check, data->env.operand)
                                 : OPERATE_MIX_BY_FACTOR;
        break;
    case MOD_BUMP_ENV:
        mod->texture = read_sphere_map(assets, from, data->env.sphere);
        read_bump_textures(assets, from, mod);
        break;
    case MOD_PARTICLE:
        add_sources(assets, rig, index);
        break;
    default:
        break;
    }
}

// Adds a part's mods to `mods`, unless there are too many to be of use.
static void list_mods(jmx_part *part, size_t index, GArray *mods) {
    part->first_mod = mods->len;
    for (size_t list = 0; list < SET_LIST_COUNT; list++) {
        for (size_t i = 0; i < part->file->set_counts[list]; i++) {
            const bsr_set *set = &part->file->sets[list][i];
            for (size_t k = 0; k < set->mod_count && mods->len <= MAX_MODS; k++) {
                jmx_mod mod = {.data = &set->mods[k],
                               .set = set,
                               .part = index,
                               .control = PEG_NONE,
                               .texture = PEG_NONE};
                g_array_append_val(mods, mod);
            }
        }
    }
    part->mod_count = mods->len - part->first_mod;
}

static bool has_item(const jmx_rig *rig) {
    for (size_t i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].file->type == BSR_ITEM)
            return true;
    }
    return false;
}

// The glow is asked for by a pose, so whatever is wrong with it waits until then. Any model can be
// made to glow, but in the game only items do, so only they count its files among their own.
static void read_glow(jmx_assets *model_assets, jmx_rig *rig) {
    jmx_glow *glow = &rig->glow;
    const jmx_origin *from = &rig->origin;
    peg_error failure = {PEG_ERROR_MISSING,
                         "resinfo\\itemtypenumber.txt is not in Media; add it to the game's root"};
    jmx_assets assets = *model_assets;
    assets.warnings = NULL;
    assets.textures_used = assets.failed = false;
    assets.is_aside = !has_item(rig);
    assets.error = &failure;
    asset_link link = {GAME_MEDIA, "resinfo\\itemtypenumber.txt", from};
    if (game_root_has(&assets.root, GAME_MEDIA))
        glow->table = assets_read(&assets, ASSET_GLOW_TABLE, link, &glow->origin);
    if (glow->origin.damage)
        failure = *glow->origin.damage;
    if (glow->origin.damage && !assets.is_aside)
        assets_warn_of_damage(model_assets, &glow->origin);
    model_assets->is_patched = assets.is_patched;
    if (!glow->table) {
        glow->problem = arena_text(&assets.model->memory, failure.message);
        glow->problem_code = failure.code;
        return;
    }
    glow->styles = RIG_TABLE(assets.model, glow_style, glow->table->row_count);
    for (size_t i = 0; i < glow->table->row_count; i++) {
        const glow_row *row = &glow->table->rows[i];
        glow->styles[i].texture =
            assets_texture(&assets, (asset_link){GAME_DATA, row->texture, &glow->origin});
        for (size_t k = 0; k < 2; k++)
            glow->styles[i].operations[k] = states_operation((state_check){0}, row->operations[k]);
    }
    model_assets->is_patched = assets.is_patched;
}

void assemble_mods(jmx_assets *assets, jmx_rig *rig) {
    g_autoptr(GArray) mods = g_array_new(FALSE, FALSE, sizeof(jmx_mod));
    for (size_t i = 0; i < rig->part_count; i++)
        list_mods(&rig->parts[i], i, mods);
    size_t entries = 0;
    for (guint i = 0; i < mods->len; i++) {
        const mod_data *data = g_array_index(mods, jmx_mod, i).data;
        entries += data->kind == MOD_PARTICLE ? data->particle.entry_count : 0;
    }
    if (!assets_within_limit(assets, mods->len, MAX_MODS, "mods") ||
        !assets_within_limit(assets, entries, MAX_SOURCES, "Particle entries"))
        return;
    rig->mod_count = mods->len;
    rig->mods = RIG_TABLE(assets->model, jmx_mod, mods->len);
    rig->sources = RIG_TABLE(assets->model, effect_source, entries);
    rig->effects = RIG_TABLE(assets->model, jmx_effect, entries);
    for (size_t i = 0; i < rig->mod_count; i++) {
        rig->mods[i] = g_array_index(mods, jmx_mod, i);
        resolve_mod(assets, rig, i);
    }
    if (!assets->seeks_patches || has_item(rig))
        read_glow(assets, rig);
}
