#include "support/jmx_character.h"

#include "support/jmx_writer.h"

#include <math.h>

enum { LIMBS = 5, LIMB_BONES = 12, RINGS = 40, RING_VERTICES = 25, KEYS = 31, TEXTURE_SIDE = 256 };
G_STATIC_ASSERT(JMX_CHARACTER_VERTICES == LIMBS * RINGS * RING_VERTICES);
G_STATIC_ASSERT(JMX_CHARACTER_BONES == LIMBS * LIMB_BONES);

// Each runs straight along y in the bind pose, and hangs from a bone of the body.
typedef struct limb {
    const char *name;
    float x, y, length, radius;
    int body_bone;
    float swing, spread; // of each bone, in radians about x and z
} limb;

static const limb limbs[LIMBS] = {
    {"body", 0, 8, 10, 2.4F, -1, 0.02F, 0},
    {"left_leg", 1.1F, 9.5F, -9.5F, 1.1F, 0, 0.07F, 0.01F},
    {"right_leg", -1.1F, 9.5F, -9.5F, 1.1F, 0, -0.07F, -0.01F},
    {"left_arm", 2.6F, 15.5F, -8, 0.8F, 8, -0.09F, 0.06F},
    {"right_arm", -2.6F, 15.5F, -8, 0.8F, 8, 0.09F, -0.06F},
};

static float bone_height(const limb *own, int bone) {
    return own->y + own->length * (float)bone / LIMB_BONES;
}

static void put_local(GByteArray *out, const limb *own, int bone, float swing, float spread) {
    float x = sinf(swing / 2), z = sinf(spread / 2);
    PUT(out, float, x, 0, z, sqrtf(1 - x * x - z * z));
    if (bone > 0)
        PUT(out, float, 0, own->length / LIMB_BONES, 0);
    else
        PUT(out, float, own->x, own->y - (own == limbs ? 0 : bone_height(limbs, own->body_bone)),
            0);
}

static void write_skeleton(const char *path) {
    GByteArray *out = start_file("JMXVBSK 0101");
    PUT(out, uint32_t, JMX_CHARACTER_BONES);
    for (const limb *own = limbs; own < limbs + LIMBS; own++) {
        for (int bone = 0; bone < LIMB_BONES; bone++) {
            PUT(out, uint8_t, 0);
            put_string(out, "%s%d", own->name, bone);
            if (bone > 0)
                put_string(out, "%s%d", own->name, bone - 1);
            else if (own != limbs)
                put_string(out, "body%d", own->body_bone);
            else
                put_zeros(out, 1);
            put_local(out, own, bone, 0, 0);
            PUT(out, float, 0, 0, 0, 1, own->x, bone_height(own, bone), 0);
            PUT(out, float, 0, 0, 0, 1, -own->x, -bone_height(own, bone), 0);
            put_zeros(out, 1);
        }
    }
    put_zeros(out, 2);
    save_file(out, path);
}

static void write_clip(const char *path) {
    GByteArray *out = start_file("JMXVBAN 0102");
    put_zeros(out, 2);
    put_string(out, "walk");
    PUT(out, uint32_t, JMX_CHARACTER_CLIP_MS, KEYS - 1, 1, KEYS);
    for (uint32_t key = 0; key < KEYS; key++)
        PUT(out, uint32_t, key * JMX_CHARACTER_CLIP_MS / (KEYS - 1));
    PUT(out, uint32_t, JMX_CHARACTER_BONES);
    for (const limb *own = limbs; own < limbs + LIMBS; own++) {
        for (int bone = 0; bone < LIMB_BONES; bone++) {
            put_string(out, "%s%d", own->name, bone);
            PUT(out, uint32_t, KEYS);
            for (int key = 0; key < KEYS; key++)
                put_local(out, own, bone, own->swing * (float)sin(2 * G_PI * key / (KEYS - 1)),
                          own->spread);
        }
    }
    save_file(out, path);
}

static void put_vertices(GByteArray *out, const limb *own) {
    PUT(out, uint32_t, RINGS * RING_VERTICES);
    for (int ring = 0; ring < RINGS; ring++) {
        float v = (float)ring / (RINGS - 1);
        float radius = own->radius * sqrtf(1 - powf(2 * v - 1, 6));
        for (int i = 0; i < RING_VERTICES; i++) {
            float u = (float)i / (RING_VERTICES - 1);
            // Limbs that run downwards go round the other way, so that they too face outwards.
            float angle = copysignf(2 * (float)G_PI * u, own->length);
            float x = cosf(angle), z = sinf(angle);
            PUT(out, float, own->x + radius * x, own->y + own->length * v, radius * z, x, 0, z, u,
                v);
            PUT(out, uint32_t, 0, UINT32_MAX, 0);
        }
    }
}

static void put_skin(GByteArray *out, const limb *own) {
    PUT(out, uint32_t, LIMB_BONES);
    for (int bone = 0; bone < LIMB_BONES; bone++)
        put_string(out, "%s%d", own->name, bone);
    for (int vertex = 0; vertex < RINGS * RING_VERTICES; vertex++) {
        int along = vertex / RING_VERTICES * (LIMB_BONES - 1);
        uint16_t weight = along % RINGS * UINT16_MAX / RINGS;
        PUT(out, uint8_t, along / RINGS);
        PUT(out, uint16_t, UINT16_MAX - weight);
        PUT(out, uint8_t, along / RINGS + 1);
        PUT(out, uint16_t, weight);
    }
}

static void write_mesh(const char *path, const limb *own) {
    GByteArray *out = start_file("JMXVBMS 0110");
    put_zeros(out, 10);
    PUT(out, uint32_t, 0, 0, 1, 0, 0);
    put_string(out, "%s", own->name);
    put_string(out, "skin");
    put_zeros(out, 1);
    start_section(out, 0);
    put_vertices(out, own);
    start_section(out, 1);
    put_skin(out, own);
    start_section(out, 2);
    PUT(out, uint32_t, 2 * (RINGS - 1) * (RING_VERTICES - 1));
    for (int at = 0; at < (RINGS - 1) * RING_VERTICES; at++) {
        int above = at + RING_VERTICES;
        if ((at + 1) % RING_VERTICES != 0)
            PUT(out, uint16_t, at, above, at + 1, at + 1, above, above + 1);
    }
    save_file(out, path);
}

static void write_texture(const char *path) {
    GByteArray *out = start_file("JMXVDDJ 1000");
    PUT(out, uint32_t, 136 + 4 * TEXTURE_SIDE * TEXTURE_SIDE, 3);
    PUT(out, char, 'D', 'D', 'S', ' ');
    PUT(out, uint32_t, 124, 0x1007, TEXTURE_SIDE, TEXTURE_SIDE);
    put_zeros(out, 14);
    PUT(out, uint32_t, 32, 0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 0x1000, 0, 0, 0, 0);
    for (int y = 0; y < TEXTURE_SIDE; y++) {
        for (int x = 0; x < TEXTURE_SIDE; x++)
            PUT(out, uint8_t, 255 - y, (x ^ y) & 16 ? 200 : 110, y, 255);
    }
    save_file(out, path);
}

static void write_materials(const char *path) {
    GByteArray *out = start_file("JMXVBMT 0102");
    PUT(out, uint32_t, 1);
    put_string(out, "skin");
    for (int colour = 0; colour < 4; colour++)
        PUT(out, float, 0.588F, 0.588F, 0.588F, 1);
    PUT(out, uint32_t, 0, 0x140);
    put_string(out, "character.ddj");
    PUT(out, float, 1);
    PUT(out, uint8_t, 0, 0, 0);
    save_file(out, path);
}

static void write_resource(const char *path) {
    GByteArray *out = start_file("JMXVRES 0109");
    put_zeros(out, 8 + 5);
    PUT(out, uint16_t, 1, 2);
    put_string(out, "character");
    put_zeros(out, 2 + 10);
    start_section(out, 7);
    put_zeros(out, 1 + 12 + 1);
    start_section(out, 0);
    PUT(out, uint32_t, 1, 0);
    put_string(out, "prim\\character.bmt");
    start_section(out, 1);
    PUT(out, uint32_t, LIMBS);
    for (size_t i = 0; i < LIMBS; i++)
        put_string(out, "prim\\%s.bms", limbs[i].name);
    start_section(out, 3);
    PUT(out, uint32_t, 0x1000, 0, 1);
    put_string(out, "prim\\walk.ban");
    start_section(out, 2);
    PUT(out, uint32_t, 1);
    put_string(out, "prim\\character.bsk");
    put_zeros(out, 1);
    start_section(out, 4);
    put_zeros(out, 1);
    start_section(out, 5);
    PUT(out, uint32_t, 1);
    put_string(out, "default");
    PUT(out, uint32_t, 1);
    put_zeros(out, 2 + 3); // action 0 plays clip 0, with an empty timeline
    start_section(out, 6);
    put_zeros(out, 2);
    save_file(out, path);
}

const char *jmx_character_write(const char *folder) {
    write_skeleton(path_in(folder, "Data/prim/character.bsk"));
    write_clip(path_in(folder, "Data/prim/walk.ban"));
    for (size_t i = 0; i < LIMBS; i++)
        write_mesh(path_in(folder, "Data/prim/%s.bms", limbs[i].name), &limbs[i]);
    write_texture(path_in(folder, "Data/prim/character.ddj"));
    write_materials(path_in(folder, "Data/prim/character.bmt"));
    const char *path = path_in(folder, "Data/res/character.bsr");
    write_resource(path);
    return path;
}
