// The limits on JMX models and archives.
#include "support/jmx_outline.h"
#include "support/refusal.h"

#define INSPECT "inspect Data/a.bsr"
#define INSPECT_COMPOUND "inspect Data/a.cpd"
#define RENDER "render Data/a.bsr -o a.png"

static const char *game_with(resource_outline outline) {
    const char *root = scratch_folder();
    write_text(path_in(root, "Data/prim/keep"), "");
    outline_resource(root, outline);
    outline_effect(root, (effect_outline){.depth = 1});
    return root;
}

static void counts_in_a_resource(G_GNUC_UNUSED void **state) {
    static const struct {
        resource_outline outline;
        const char *words;
    } rows[] = {
        {{.meshes = 1025}, "1025 meshes"},
        {{.skins = 17}, "17 material sets"},
        {{.clips = 4097}, "4097 clips"},
        {{.groups = 1025}, "1025 groups"},
        {{.groups = 1, .actions = 16385}, "16385 actions"},
        {{.mods = 16385}, "16385 mods"},
        {{.states = 1025, .mods = 1}, "1025 named states"},
        {{.mods = 1, .mod = OUTLINE_PARTICLE, .entries = 4097}, "4097 Particle entries"},
        {{.mods = 1, .mod = OUTLINE_BUMP, .entries = 1025}, "1025 bump textures"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        expect_limit(game_with(rows[i].outline), INSPECT, rows[i].words);
}

static void compounds(G_GNUC_UNUSED void **state) {
    const char *root = game_with((resource_outline){.has_skeleton = true});
    outline_compound(root, 65);
    expect_limit(root, INSPECT_COMPOUND, "65 resources");
    outline_compound(root, 1025);
    expect_limit(root, INSPECT_COMPOUND, "1025 names");
    outline_compound(root, 4);
    outline_skeleton(root, 1024);
    expect_limit(root, INSPECT_COMPOUND, "bones is over the limit of 4096");
}

static void meshes(G_GNUC_UNUSED void **state) {
    const char *root = game_with((resource_outline){.meshes = 1000});
    const char *mesh = path_in(root, "Data/a.bms");
    outline_mesh(mesh, 4001, 1, 0);
    expect_limit(root, INSPECT, "vertices is over the limit of 4000000");
    outline_mesh(mesh, 3, 8001, 0);
    expect_limit(root, INSPECT, "triangles is over the limit of 8000000");
    extend_file(mesh, PEG_MAX_FILE_BYTES + 1);
    expect_limit(root, INSPECT, "512 MiB");
    GByteArray *out = start_file("JMXVBMS 0110");
    put_zeros(out, 10 + 5);
    put_string(out, "%s", repeated("a", 513));
    save_file(out, mesh);
    expect_limit(root, INSPECT, "string of 1025 bytes");
}

static void materials(G_GNUC_UNUSED void **state) {
    const char *root = game_with((resource_outline){.skins = 5});
    for (uint32_t skin = 0; skin < 5; skin++)
        outline_materials(root, skin, skin < 4 ? 1024 : 1);
    expect_limit(root, INSPECT, "4097 textures");
    outline_materials(root, 0, 1025);
    expect_limit(root, INSPECT, "1025 materials");
}

static void skeletons_and_clips(G_GNUC_UNUSED void **state) {
    const char *root = game_with((resource_outline){.has_skeleton = true, .clips = 1});
    outline_skeleton(root, 1025);
    expect_limit(root, INSPECT, "1025 bones");
    outline_skeleton(root, 1);
    outline_clip(root, 1000, 4097);
    expect_limit(root, INSPECT, "4097 tracks");
}

static void effect_files(G_GNUC_UNUSED void **state) {
    const char *root =
        game_with((resource_outline){.mods = 1, .mod = OUTLINE_PARTICLE, .entries = 65});
    outline_effect(root, (effect_outline){.depth = 65});
    expect_limit(root, INSPECT, "64 deep");
    outline_effect(root, (effect_outline){.depth = 1, .leaves = 1024});
    expect_limit(root, INSPECT, "1024 nodes");
    outline_effect(root, (effect_outline){.depth = 1, .leaves = 1023, .files = 65});
    expect_limit(root, INSPECT, "effect nodes is over the limit of 65536");
    outline_effect(root, (effect_outline){.depth = 1, .key_step = 0.01F});
    expect_limit(root, INSPECT, "a million keys");
}

static void particles(G_GNUC_UNUSED void **state) {
    resource_outline outline = {.mods = 1, .mod = OUTLINE_PARTICLE, .entries = 11};
    const char *root = game_with(outline);
    outline_effect(root, (effect_outline){.depth = 1, .particles = 10001});
    expect_limit(root, RENDER, "10000 particles");
    outline_effect(root, (effect_outline){.depth = 1, .particles = 9500, .files = 11});
    expect_limit(root, RENDER, "100000 in a model");

    outline.entries = 1;
    outline_resource(root, outline);
    expect_limit(root, RENDER " --time 600000", "50000000 updates");
    outline_effect(root, (effect_outline){.depth = 1, .particles = 9000, .draws_mesh = true});
    outline_mesh(path_in(root, "Particles/a.bms"), 3, 2000, 0);
    expect_limit(root, RENDER, "16 million triangles");
    outline_mesh(path_in(root, "Particles/a.bms"), 5000, 1, 0);
    expect_limit(root, RENDER, "geometry is over the limit of 512 MiB");
}

static void cloth(G_GNUC_UNUSED void **state) {
    const char *root = game_with((resource_outline){.meshes = 1, .mods = 1});
    outline_mesh(path_in(root, "Data/a.bms"), 3, 1, 20000);
    expect_limit(root, RENDER " --time 600000", "a billion updates");
}

static void expect_trace_limit(const char *root, const char *timing, const char *words) {
    g_autofree char *manifest = g_strdup_printf(
        "suites: [{models: [Data/a.bsr], cases: [{case: clips, check: [trace], %s}]}]", timing);
    write_text(path_in(root, "pegbar.yaml"), manifest);
    expect_limit(root, "run --jobs 1", words);
}

static void traces(G_GNUC_UNUSED void **state) {
    resource_outline outline = {.clips = 1, .groups = 1, .actions = 1, .has_skeleton = true};
    const char *root = game_with(outline);
    outline_skeleton(root, 1024);
    outline_clip(root, 10, 1);
    expect_trace_limit(root, "fps: 1, frames: 602", "600000 ms");
    expect_trace_limit(root, "fps: 1000, frames: 100000", "67108864 values");

    outline_skeleton(root, 1);
    outline.mods = 16000;
    outline_resource(root, outline);
    expect_trace_limit(root, "fps: 1000, frames: 100000", "particles and mods in all frames");
    outline.mods = 1;
    outline.mod = OUTLINE_SOUND;
    outline.entries = 100;
    outline_resource(root, outline);
    expect_trace_limit(root, "fps: 1, frames: 100", "100000 sounds");
}

static void glow_table(G_GNUC_UNUSED void **state) {
    const char *root = scratch_folder();
    copy_tree(source_path("cases/jmx"), root);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 4097; i++)
        g_string_append_printf(rows, "1\t%d\t0,0\ta.ddj\t4\t4\t1,1,1\t1,1,1\t1000\t0\n", i);
    write_text(path_in(root, "Media/resinfo/itemtypenumber.txt"), rows->str);
    expect_limit(root, "render Data/res/made/sword.bsr -o a.png --glow 1:1", "4096 rows");
}

// In an archive of `count` overlapping blocks each leads to the next: as the rest of its folder or,
// with a name, as a folder inside it.
static void write_archive(const char *path, size_t count, const char *name) {
    enum { HEADER = 256, ENTRY = 128, BLOCK = 20 * ENTRY, OFFSET_AT = 106, NEXT_AT = 118 };
    size_t stride = name ? BLOCK : ENTRY;
    size_t size = HEADER + count * stride + BLOCK;
    g_autofree char *archive = g_malloc0(size);
    g_strlcpy(archive, "JoyMax File Manager!\n", HEADER);
    for (size_t i = 0; i < count; i++) {
        char *block = archive + HEADER + i * stride;
        uint64_t next = HEADER + (i + 1) * stride;
        memcpy(block + (name ? OFFSET_AT : BLOCK - ENTRY + NEXT_AT), &next, sizeof next);
        if (name)
            g_snprintf(block, OFFSET_AT, "\1%s", name);
    }
    write_bytes(path, archive, size);
}

static void archives(G_GNUC_UNUSED void **state) {
    const char *root = scratch_folder();
    write_archive(path_in(root, "Data.pk2"), 100001, NULL);
    expect_limit(root, "inspect Data.pk2/a.bsr", "100,000 blocks");
    write_archive(path_in(root, "Data.pk2"), 200, "folder");
    expect_limit(root, "inspect Data.pk2/a.bsr", "1,024 bytes for a path");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_in_a_resource),
        cmocka_unit_test(compounds),
        cmocka_unit_test(meshes),
        cmocka_unit_test(materials),
        cmocka_unit_test(skeletons_and_clips),
        cmocka_unit_test(effect_files),
        cmocka_unit_test(particles),
        cmocka_unit_test(cloth),
        cmocka_unit_test(traces),
        cmocka_unit_test(glow_table),
        cmocka_unit_test(archives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
