#include "jmx_sites.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct walk {
    const uint8_t *data;
    size_t size;
    jmx_site next;
    GArray *sites;
} walk;

static uint32_t peek(const walk *in, size_t offset) {
    uint32_t word = 0;
    g_assert(offset + 4 <= in->size);
    memcpy(&word, in->data + offset, 4);
    return word;
}

static uint32_t read_word(walk *in) {
    in->next.offset += 4;
    return peek(in, in->next.offset - 4);
}

static const char *read_name(walk *in) {
    uint32_t length = read_word(in);
    g_autofree char *text = g_strndup((const char *)in->data + in->next.offset, length);
    in->next.offset += length;
    g_autofree char *converted = g_convert(text, -1, "UTF-8", "CP949", NULL, NULL, NULL);
    return g_intern_string(converted);
}

// Lists a site for each letter of `layout`. A dot passes over a word, and a comma over a byte.
static void list(walk *in, const char *kind, const char *layout) {
    in->next.kind = kind;
    for (const char *type = layout; *type; type++) {
        in->next.type = *type;
        if (g_ascii_isalpha(*type))
            g_array_append_val(in->sites, in->next);
        in->next.offset += strchr("b,", *type) ? 1 : strchr("si", *type) ? 2 : 4;
    }
}

static void list_many(walk *in, uint32_t count, const char *kind, const char *layout) {
    for (uint32_t i = 0; i < count; i++)
        list(in, kind, layout);
}

static void walk_mesh(walk *in) {
    uint32_t flags = peek(in, 64);
    if (flags & ~0x400U)
        return;
    in->next.offset = 72;
    read_name(in);
    read_name(in);
    read_word(in);
    uint32_t vertices = in->next.vertex_count = read_word(in);
    for (uint32_t i = 0; i < vertices; i++) {
        list(in, "JMX vertex", "fff");
        list(in, "JMX normal", "fff");
        list(in, "JMX UV", flags ? "ff....." : "ff...");
    }
    if (flags)
        read_name(in);
    uint32_t bones = read_word(in);
    for (uint32_t i = 0; i < bones; i++)
        read_name(in);
    list_many(in, bones > 0 ? vertices : 0, "JMX skin weight", ",s,s");
    list_many(in, read_word(in), "JMX triangle", "iii");
    if (peek(in, 24) == 0)
        return;
    list_many(in, read_word(in), "JMX cloth", "f.");
    uint32_t links = read_word(in);
    list_many(in, links, "JMX cloth", "..f");
    list_many(in, links, "", ".");
    list_many(in, links > 0, "JMX cloth", "ufffffffu");
}

static void walk_materials(walk *in) {
    for (uint32_t count = read_word(in); count > 0; count--) {
        in->next.owner = read_name(in);
        list(in, "JMX material", "f...fff.f...f...f");
        uint32_t flags = peek(in, in->next.offset);
        list(in, "JMX material flag", "x");
        read_name(in);
        list(in, "", ".,,,");
        if (flags & 0x2000) {
            read_name(in);
            read_word(in);
        }
    }
}

static void walk_skeleton(walk *in) {
    for (uint32_t count = read_word(in); count > 0; count--) {
        list(in, "", ",");
        in->next.owner = read_name(in);
        read_name(in);
        list(in, "JMX bone", "fffffff.......fffffff");
        for (uint32_t children = read_word(in); children > 0; children--)
            read_name(in);
    }
}

static void walk_clip(walk *in) {
    list(in, "", "..");
    read_name(in);
    list(in, "JMX clip timing", "u.u");
    list_many(in, read_word(in), "JMX clip timing", "u");
    for (uint32_t tracks = read_word(in); tracks > 0; tracks--) {
        in->next.owner = read_name(in);
        list_many(in, read_word(in), "JMX bone key", "fffffff");
    }
}

#define MOD "JMX ModData field"

static void walk_mtrl(walk *in) {
    bool has_curve = peek(in, in->next.offset + 4) & 4;
    list(in, MOD, "uxu");
    list_many(in, read_word(in), MOD, "ufff.");
    list_many(in, has_curve ? read_word(in) : 0, MOD, "uf");
    list(in, MOD, "uuuubbbbbbbbbbbbfu");
}

static void walk_tex_ani(walk *in) {
    list(in, MOD, "uuuuuff..ff..ff......");
}

static void walk_multi_tex(walk *in) {
    list(in, MOD, "u");
    read_name(in);
    list(in, MOD, "x");
}

static void walk_particle(walk *in) {
    for (uint32_t count = read_word(in); count > 0; count--) {
        list(in, MOD, "u");
        read_name(in);
        read_name(in);
        list(in, MOD, "fffubb,,");
        list_many(in, in->data[in->next.offset - 1] != 0, MOD, "fff");
    }
}

static void walk_env_map(walk *in) {
    list(in, MOD, "u.uu");
}

static void walk_bump_env(walk *in) {
    list(in, MOD, "u.uuffffff");
    for (uint32_t count = read_word(in); count > 0; count--) {
        if (in->data[in->next.offset++])
            read_name(in);
    }
}

static void walk_sound(walk *in) {
    int32_t sets = (int32_t)read_word(in);
    list_many(in, sets > 0, MOD, "...ff......");
    for (; sets > 0; sets--) {
        read_name(in);
        for (uint32_t tracks = read_word(in); tracks > 0; tracks--) {
            if (read_word(in) != 1)
                continue;
            read_name(in);
            list(in, MOD, "u");
            read_name(in);
        }
    }
}

static void walk_mod(walk *in, const char *set, GHashTable *uses) {
    static const struct {
        uint32_t tag;
        const char *name;
        void (*body)(walk *in);
    } kinds[] = {{0x00000, "Mtrl", walk_mtrl},          {0x10000, "TexAni", walk_tex_ani},
                 {0x10001, "MultiTex", walk_multi_tex}, {0x10002, "MultiTexRev", walk_multi_tex},
                 {0x30000, "Particle", walk_particle},  {0x40000, "EnvMap", walk_env_map},
                 {0x40001, "BumpEnv", walk_bump_env},   {0x50000, "Sound", walk_sound}};
    uint32_t tag = read_word(in);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (kinds[i].tag != tag)
            continue;
        g_autofree char *id = g_strconcat(set, "/", kinds[i].name, NULL);
        char *key = (char *)g_intern_string(id);
        int use = GPOINTER_TO_INT(g_hash_table_lookup(uses, key)) + 1;
        g_hash_table_insert(uses, key, GINT_TO_POINTER(use));
        g_autofree char *numbered = g_strdup_printf("%s#%d", id, use);
        in->next.owner = g_intern_string(use > 1 ? numbered : id);
        list(in, MOD, tag == 0x10000 ? "...uu.bbb," : "...uux.");
        kinds[i].body(in);
        return;
    }
    list(in, "", ".......");
}

static void walk_palette(walk *in) {
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    in->next.offset = peek(in, 36);
    for (int half = 0; half < 2; half++) {
        for (uint32_t sets = read_word(in); sets > 0; sets--) {
            uint32_t type = read_word(in);
            uint32_t action = read_word(in);
            const char *name = read_name(in);
            g_autofree char *with_action = g_strdup_printf("%s/%u", name, action);
            for (uint32_t mods = read_word(in); mods > 0; mods--)
                walk_mod(in, type == 1 ? with_action : name, uses);
        }
    }
}

// An effect is one object, so any four bytes that read as a modest float will do.
static void walk_effect(walk *in) {
    in->next.owner = NULL;
    while (in->next.offset + 4 < in->size) {
        const uint8_t *bytes = in->data + in->next.offset;
        float value = 0;
        memcpy(&value, bytes, 4);
        bool is_text = g_ascii_isalpha(bytes[3]) && g_ascii_isalpha(bytes[4]);
        list(in, "JMX effect", fabsf(value) > 0.01F && fabsf(value) < 400 && !is_text ? "f" : ",");
    }
}

static void walk_texture(walk *in) {
    in->next = (jmx_site){.offset = 148};
    list_many(in, (uint32_t)(in->size - 148) / 4, "JMX texel", "x");
}

GArray *jmx_list_sites(const char *path, const uint8_t *data, size_t size) {
    static const struct {
        const char *signature;
        void (*body)(walk *in);
    } formats[] = {{"JMXVBMS 0110", walk_mesh},     {"JMXVBMT 0102", walk_materials},
                   {"JMXVBSK 0101", walk_skeleton}, {"JMXVBAN 0102", walk_clip},
                   {"JMXVRES 0109", walk_palette},  {"JMXVEFF ", walk_effect},
                   {"JMXVDDJ 1000", walk_texture}};
    g_autofree char *stem = g_path_get_basename(path);
    *strrchr(stem, '.') = '\0';
    // An effect's mesh has no name of its own in a model.
    const char *owner = strstr(path, "/Particles/") ? NULL : g_intern_string(stem);
    walk in = {
        data, size, {.offset = 12, .owner = owner}, g_array_new(FALSE, FALSE, sizeof(jmx_site))};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_str_has_prefix((const char *)data, formats[i].signature))
            formats[i].body(&in);
    }
    return in.sites;
}
