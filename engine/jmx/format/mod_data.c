#include "jmx/format/mod_data.h"

static const warning_kind unknown_mod = {
    "unknown-mod", PEG_SEVERE,
    "the mods from there on are ignored; report the tag, or remove that mod"};

static const struct {
    uint32_t tag;
    const char *name;
} kinds[MOD_KIND_COUNT] = {
    [MOD_MTRL] = {0x00000, "Mtrl"},
    [MOD_TEX_ANI] = {0x10000, "TexAni"},
    [MOD_MULTI_TEX] = {0x10001, "MultiTex"},
    [MOD_MULTI_TEX_REV] = {0x10002, "MultiTexRev"},
    [MOD_PARTICLE] = {0x30000, "Particle"},
    [MOD_ENV_MAP] = {0x40000, "EnvMap"},
    [MOD_BUMP_ENV] = {0x40001, "BumpEnv"},
    [MOD_SOUND] = {0x50000, "Sound"},
    [MOD_DY_VERTEX] = {0x60000, "DyVertex"},
    [MOD_DY_JOINT] = {0x60001, "DyJoint"},
    [MOD_DY_LATTICE] = {0x60002, "DyLattice"},
    [MOD_PROG_EQUIP_POW] = {0x70000, "ProgEquipPow"},
};

#define AT(member) offsetof(mod_data, member)

const jmx_field mod_header_fields[] = {
    {"lodLimit", FIELD_F32, AT(lod_limit), 1},  {"scope", FIELD_U32, AT(scope), 1},
    {"phases", FIELD_U32, AT(phases), 1},       {"material", FIELD_I32, AT(material), 1},
    {"exclusive", FIELD_U32, AT(exclusive), 1}, {"flags", FIELD_U32, AT(flags), 1},
    {"bytes", FIELD_U8, AT(bytes), 4},          {0},
};

const jmx_field mtrl_timing_fields[] = {
    {"duration", FIELD_U32, AT(mtrl.duration), 1},
    {"channels", FIELD_U32, AT(mtrl.channels), 1},
    {"playMode", FIELD_U32, AT(mtrl.play_mode), 1},
    {0},
};

const jmx_field mtrl_state_fields[] = {
    {"alphaTest", FIELD_U32, AT(mtrl.alpha_test), 1},
    {"blend", FIELD_U32, AT(mtrl.blend), 1},
    {"noDepthWrite", FIELD_U32, AT(mtrl.no_depth_write), 1},
    {"pulse", FIELD_U32, AT(mtrl.pulse), 1},
    {"srcBlend", FIELD_U8, AT(mtrl.src_blend), 1},
    {"dstBlend", FIELD_U8, AT(mtrl.dst_blend), 1},
    {"colorOp", FIELD_U8, AT(mtrl.colour_op), 1},
    {"colorArg1", FIELD_U8, AT(mtrl.colour_arg1), 1},
    {"colorArg2", FIELD_U8, AT(mtrl.colour_arg2), 1},
    {"alphaOp", FIELD_U8, AT(mtrl.alpha_op), 1},
    {"alphaArg1", FIELD_U8, AT(mtrl.alpha_arg1), 1},
    {"alphaArg2", FIELD_U8, AT(mtrl.alpha_arg2), 1},
    {"alphaRef", FIELD_U8, AT(mtrl.alpha_ref), 1},
    {"alphaFunc", FIELD_U8, AT(mtrl.alpha_func), 1},
    {"pulseLow", FIELD_U8, AT(mtrl.pulse_low), 1},
    {"pulseHigh", FIELD_U8, AT(mtrl.pulse_high), 1},
    {"pulseRate", FIELD_F32, AT(mtrl.pulse_rate), 1},
    {"twoSided", FIELD_U32, AT(mtrl.two_sided), 1},
    {0},
};

const jmx_field tex_ani_fields[] = {
    {"stage", FIELD_U32, AT(tex_ani.stage), 1},
    {"method", FIELD_U32, AT(tex_ani.method), 1},
    {"fps", FIELD_U32, AT(tex_ani.fps), 1},
    {"rows", FIELD_U32, AT(tex_ani.rows), 1},
    {"columns", FIELD_U32, AT(tex_ani.columns), 1},
    {"rates", FIELD_F32, AT(tex_ani.rates), 16},
    {0},
};

const jmx_field multi_tex_fields[] = {
    {"mode", FIELD_U32, AT(multi_tex.mode), 1},
    {"texture", FIELD_DATA_PATH, AT(multi_tex.texture), 1},
    {"factor", FIELD_U32, AT(multi_tex.factor), 1},
    {0},
};

const jmx_field env_fields[] = {
    {"sphere", FIELD_I32, AT(env.sphere), 1},
    {"unknown", FIELD_U32, AT(env.unknown), 1},
    {"combine", FIELD_U32, AT(env.combine), 1},
    {"operand", FIELD_U32, AT(env.operand), 1},
    {0},
};

const jmx_field bump_fields[] = {{"bump", FIELD_F32, AT(env.bump), 6}, {0}};

const jmx_field sound_source_fields[] = {
    {"bufferFlags", FIELD_U32, AT(sound.buffer_flags), 1},
    {"unknownBefore", FIELD_I32, AT(sound.unknown_before), 2},
    {"nearDistance", FIELD_F32, AT(sound.near_distance), 1},
    {"farDistance", FIELD_F32, AT(sound.far_distance), 1},
    {"unknownAfter", FIELD_I32, AT(sound.unknown_after), 6},
    {0},
};

const jmx_field particle_entry_fields[] = {
    {"placed", FIELD_U32, offsetof(particle_entry, placed), 1},
    {"effect", FIELD_PARTICLES_PATH, offsetof(particle_entry, effect), 1},
    {"bone", FIELD_BONE, offsetof(particle_entry, bone), 1},
    {"offset", FIELD_F32, offsetof(particle_entry, offset), 3},
    {"startMs", FIELD_U32, offsetof(particle_entry, start_ms), 1},
    {"glowBias", FIELD_U8, offsetof(particle_entry, glow_bias), 1},
    {"night", FIELD_U8, offsetof(particle_entry, night), 1},
    {"unused", FIELD_U8, offsetof(particle_entry, unused), 1},
    {"hasRotation", FIELD_U8, offsetof(particle_entry, has_rotation), 1},
    {0},
};

const jmx_field sound_track_fields[] = {
    {"path", FIELD_DATA_PATH, offsetof(sound_track, path), 1},
    {"timeMs", FIELD_U32, offsetof(sound_track, time_ms), 1},
    {"event", FIELD_TEXT, offsetof(sound_track, event), 1},
    {0},
};

const char *mod_kind_name(mod_kind kind) {
    return kinds[kind].name;
}

static void parse_mtrl(jmx_parser *parser, mod_data *mod) {
    mtrl_mod *mtrl = &mod->mtrl;
    parse_fields(parser, mtrl_timing_fields, mod);
    parse_field(parser, "gradient", FIELD_BYTES);
    mtrl->gradient = PARSE_PLAIN_LIST(parser, gradient_key, &mtrl->gradient_count);
    parse_field(parser, "curve", FIELD_BYTES);
    if (mtrl->channels & CHANNEL_SPECULAR)
        mtrl->curve = PARSE_PLAIN_LIST(parser, curve_key, &mtrl->curve_count);
    parse_fields(parser, mtrl_state_fields, mod);
}

static void parse_particle(jmx_parser *parser, particle_mod *mod) {
    parse_field(parser, "entries", FIELD_U32);
    mod->entries = PARSE_LIST(parser, particle_entry, &mod->entry_count, 32);
    for (size_t i = 0; i < mod->entry_count; i++) {
        particle_entry *entry = &mod->entries[i];
        parse_scope(parser, "entry %zu", i);
        parse_fields(parser, particle_entry_fields, entry);
        parse_field(parser, "rotation", FIELD_F32);
        if (entry->has_rotation)
            reader_copy(&parser->in, entry->rotation, sizeof entry->rotation);
    }
}

static void parse_bump_env(jmx_parser *parser, mod_data *mod) {
    env_mod *env = &mod->env;
    parse_fields(parser, env_fields, mod);
    parse_fields(parser, bump_fields, mod);
    parse_field(parser, "textures", FIELD_DATA_PATH);
    env->textures = PARSE_LIST(parser, const char *, &env->texture_count, 1);
    for (size_t i = 0; i < env->texture_count; i++)
        env->textures[i] = reader_u8(&parser->in) ? parse_text(parser) : NULL;
}

static void parse_sound(jmx_parser *parser, mod_data *mod) {
    sound_mod *sound = &mod->sound;
    reader *in = &parser->in;
    size_t start = in->offset;
    sound->stored_set_count = parse_i32(parser, "sets");
    if (sound->stored_set_count <= 0)
        return;
    reader_seek(in, start);
    sound->sets = PARSE_LIST(parser, sound_set, &sound->set_count, 8);
    parse_fields(parser, sound_source_fields, mod);
    for (size_t i = 0; i < sound->set_count; i++) {
        sound_set *set = &sound->sets[i];
        parse_scope(parser, "set %zu", i);
        set->name = parse_text_field(parser, "name", FIELD_TEXT);
        parse_field(parser, "tracks", FIELD_U32);
        set->tracks = PARSE_LIST(parser, sound_track, &set->track_count, 4);
        for (size_t k = 0; k < set->track_count; k++) {
            parse_scope(parser, "%s track %zu", set->name, k);
            if (parse_u32(parser, "present") == 1)
                parse_fields(parser, sound_track_fields, &set->tracks[k]);
        }
    }
}

static void parse_body(jmx_parser *parser, mod_data *mod) {
    switch (mod->kind) {
    case MOD_MTRL:
        parse_mtrl(parser, mod);
        break;
    case MOD_TEX_ANI:
        parse_fields(parser, tex_ani_fields, mod);
        break;
    case MOD_MULTI_TEX:
    case MOD_MULTI_TEX_REV:
        parse_fields(parser, multi_tex_fields, mod);
        break;
    case MOD_PARTICLE:
        parse_particle(parser, &mod->particle);
        break;
    case MOD_ENV_MAP:
        parse_fields(parser, env_fields, mod);
        break;
    case MOD_BUMP_ENV:
        parse_bump_env(parser, mod);
        break;
    case MOD_SOUND:
        parse_sound(parser, mod);
        break;
    default: // the other four are a header alone
        break;
    }
}

static peg_concern concern_of(mod_kind kind) {
    if (kind > MOD_SOUND)
        return PEG_CONCERN_DATA;
    return kind == MOD_SOUND || kind == MOD_TEX_ANI ? PEG_CONCERN_ANIMATION
                                                    : PEG_CONCERN_APPEARANCE;
}

bool mod_data_parse(jmx_parser *parser, mod_data *mod) {
    size_t start = parser->in.offset;
    parse_field(parser, "", FIELD_STRUCTURE);
    uint32_t tag = reader_u32(&parser->in);
    mod->kind = MOD_MTRL;
    while (mod->kind < MOD_KIND_COUNT && kinds[mod->kind].tag != tag)
        mod->kind++;
    if (mod->kind == MOD_KIND_COUNT) {
        warnings_add(parser->warnings, &unknown_mod,
                     "%s: palette: offset %zu: unknown ModData tag 0x%X", parser->reference, start,
                     tag);
        return false;
    }
    parse_begin_record(parser);
    parser->concern = concern_of(mod->kind);
    parse_fields(parser, mod_header_fields, mod);
    parse_body(parser, mod);
    reader_digest(&parser->in, start, &mod->digest);
    return true;
}
