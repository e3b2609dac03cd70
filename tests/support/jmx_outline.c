#include "support/jmx_outline.h"

static void put_many_texts(GByteArray *out, uint32_t count, const char *text) {
    PUT(out, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        put_string(out, "%s", text);
}

static void put_entry(GByteArray *out, outline_mod mod, uint32_t index) {
    if (mod == OUTLINE_PARTICLE) {
        PUT(out, uint32_t, 1);
        put_string(out, "%u.efp", index);
        put_zeros(out, 6);
    } else if (mod == OUTLINE_SOUND) {
        PUT(out, uint32_t, 1);
        put_string(out, "a.wav");
        put_zeros(out, 2);
    } else {
        PUT(out, uint8_t, 0);
    }
}

static void put_mod(GByteArray *out, const resource_outline *outline) {
    static const uint32_t tags[] = {0x60000, 0x30000, 0x40001, 0x50000};
    PUT(out, uint32_t, tags[outline->mod], 0, 1, UINT32_MAX, UINT32_MAX, 0, 0, 0);
    if (outline->mod == OUTLINE_CLOTH)
        return;
    if (outline->mod == OUTLINE_BUMP)
        put_zeros(out, 10);
    if (outline->mod == OUTLINE_SOUND) {
        PUT(out, uint32_t, 1);
        put_zeros(out, 11 + 1);
    }
    PUT(out, uint32_t, outline->entries);
    for (uint32_t i = 0; i < outline->entries; i++)
        put_entry(out, outline->mod, i);
}

static void put_palette(GByteArray *out, const resource_outline *outline) {
    enum { NAMED, OF_ANIMATION, AMBIENT };
    bool follows_clip = outline->mod == OUTLINE_SOUND;
    put_zeros(out, follows_clip);
    PUT(out, uint32_t, MAX(outline->states, 1));
    for (uint32_t i = 0; i < MAX(outline->states, 1); i++) {
        PUT(out, uint32_t, follows_clip ? OF_ANIMATION : outline->states ? NAMED : AMBIENT, 0);
        put_string(out, follows_clip ? "default" : "set%u", i);
        PUT(out, uint32_t, outline->mods);
        for (uint32_t k = 0; k < outline->mods; k++)
            put_mod(out, outline);
    }
    put_zeros(out, !follows_clip);
}

void outline_resource(const char *root, resource_outline outline) {
    GByteArray *out = start_file("JMXVRES 0109");
    put_zeros(out, 8 + 5);
    PUT(out, uint32_t, 2, 0);
    start_section(out, 7);
    put_zeros(out, 1 + 12 + 1);
    start_section(out, 0);
    PUT(out, uint32_t, outline.skins);
    for (uint32_t i = 0; i < outline.skins; i++) {
        PUT(out, uint32_t, i);
        put_string(out, "%u.bmt", i);
    }
    start_section(out, 1);
    put_many_texts(out, outline.meshes, "a.bms");
    start_section(out, 3);
    put_zeros(out, 2);
    put_many_texts(out, outline.clips, "a.ban");
    start_section(out, 2);
    put_many_texts(out, outline.has_skeleton, "a.bsk");
    put_zeros(out, 1);
    start_section(out, 4);
    put_zeros(out, 1);
    start_section(out, 5);
    PUT(out, uint32_t, outline.groups);
    for (uint32_t i = 0; i < outline.groups; i++) {
        put_string(out, "default");
        PUT(out, uint32_t, outline.actions);
        for (uint32_t action = 0; action < outline.actions; action++)
            PUT(out, uint32_t, action, 0, 0, 0, 0);
    }
    start_section(out, 6);
    put_palette(out, &outline);
    save_file(out, path_in(root, "Data/a.bsr"));
}

static void put_command(GByteArray *out, const char *name, float step) {
    PUT(out, uint8_t, 1);
    put_string(out, "%s", name);
    PUT(out, uint8_t, 0, 0);
    PUT(out, float, 0, step, 1e6F);
}

static void put_node(GByteArray *out, const effect_outline *outline, uint32_t children) {
    PUT(out, uint32_t, 4, 0, 100000, 0, 0, 1);
    put_command(out, "StaticEmit", 0);
    PUT(out, uint32_t, 0, 100000, 1, outline->particles);
    PUT(out, float, (float)outline->particles);
    put_zeros(out, 1);
    put_command(out, "NeverExtinct", 0);
    put_zeros(out, 1 + 5);
    put_command(out, "ViewNone", 0);
    PUT(out, uint32_t, 1, 5, 6, 2, 0, 4, 2, 0, 4, outline->draws_mesh);
    if (outline->draws_mesh) {
        put_string(out, "a.bms");
        put_many_texts(out, 1, "a.ddj");
    }
    put_command(out, outline->draws_mesh ? "RenderMesh" : "RenderNone", 0);
    PUT(out, uint32_t, 0, outline->key_step > 0);
    if (outline->key_step > 0) {
        put_command(out, "Force", outline->key_step);
        put_zeros(out, 3);
    }
    PUT(out, uint32_t, children);
}

void outline_effect(const char *root, effect_outline outline) {
    GByteArray *out = start_file("JMXVEFF 0011");
    for (uint32_t i = 1; i <= outline.depth + outline.leaves; i++)
        put_node(out, i == 1 ? &outline : &(effect_outline){0},
                 i == outline.depth ? outline.leaves : i < outline.depth);
    for (uint32_t i = 1; i < outline.files; i++)
        write_bytes(path_in(root, "Particles/%u.efp", i), out->data, out->len);
    save_file(out, path_in(root, "Particles/0.efp"));
    copy_tree(source_path("cases/jmx/Particles/textures/band.ddj"),
              path_in(root, "Particles/a.ddj"));
}

void outline_compound(const char *root, uint32_t resources) {
    GByteArray *out = start_file("JMXVCPD 0101");
    put_zeros(out, 2 + 5 + 2);
    start_section(out, 0);
    put_zeros(out, 1);
    start_section(out, 1);
    put_many_texts(out, resources, "a.bsr");
    save_file(out, path_in(root, "Data/a.cpd"));
}

static void put_zeroed_list(GByteArray *out, uint32_t count, uint32_t item_bytes) {
    PUT(out, uint32_t, count);
    g_autofree uint8_t *zeros = g_malloc0((size_t)count * item_bytes + 1);
    g_byte_array_append(out, zeros, count * item_bytes);
}

void outline_mesh(const char *path, uint32_t vertices, uint32_t triangles, uint32_t links) {
    GByteArray *out = start_file("JMXVBMS 0110");
    put_zeros(out, 10 + 5 + 3);
    start_section(out, 0);
    put_zeroed_list(out, vertices, 44);
    start_section(out, 2);
    put_zeroed_list(out, triangles, 6);
    if (links > 0) {
        start_section(out, 3);
        put_zeroed_list(out, vertices, 8);
        start_section(out, 4);
        put_zeroed_list(out, links, 12 + 4);
        put_zeros(out, 9);
    }
    save_file(out, path);
}

void outline_materials(const char *root, uint32_t skin, uint32_t materials) {
    const char *picture = source_path("tests/data/jmx/loose/Data/prim/mtrl/formats/dxt1_6x6.ddj");
    GByteArray *out = start_file("JMXVBMT 0102");
    PUT(out, uint32_t, materials);
    for (uint32_t i = 0; i < materials; i++) {
        put_zeros(out, 1 + 16 + 1);
        PUT(out, uint32_t, 0x140);
        put_string(out, "%u-%u.ddj", skin, i);
        PUT(out, uint8_t, 0, 0, 0, 0, 0, 0, 1);
        g_autofree char *texture = g_strdup_printf("%s/Data/%u-%u.ddj", root, skin, i);
        copy_tree(picture, texture);
    }
    save_file(out, path_in(root, "Data/%u.bmt", skin));
}

void outline_skeleton(const char *root, uint32_t bones) {
    GByteArray *out = start_file("JMXVBSK 0101");
    PUT(out, uint32_t, bones);
    for (uint32_t i = 0; i < bones; i++) {
        PUT(out, uint8_t, 0);
        put_string(out, "bone%u", i);
        put_zeros(out, 1 + 3 * 7 + 1);
    }
    save_file(out, path_in(root, "Data/a.bsk"));
}

void outline_clip(const char *root, uint32_t duration_ms, uint32_t tracks) {
    GByteArray *out = start_file("JMXVBAN 0102");
    PUT(out, uint32_t, 0, 0, 0, duration_ms, 30, 1, 2, 0, duration_ms, tracks);
    for (uint32_t i = 0; i < tracks; i++) {
        put_string(out, "bone%u", i);
        put_zeroed_list(out, 2, 7 * 4);
    }
    save_file(out, path_in(root, "Data/a.ban"));
}
