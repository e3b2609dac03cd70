#include "support/value_sites.h"

#include <math.h>

// The names and types of the arrays. A PAD is room for a player's pointers, and holds no value.
static const char *const COLUMNS[MOC_SLOT_COUNT][2] = {
    [MOC_SLOT_COUNTS] = {"VERSION", "I32"},
    [MOC_SLOT_CANVAS] = {"CANVAS", "F32"},
#define MOC_COLUMN(name, type, table) [MOC_SLOT_##name] = {#name, #type},
#include "support/moc_writer_columns.inc"
#undef MOC_COLUMN
};

static void add_site(GArray *sites, const char *path, const char *kind, int slot) {
    value_site added = {kept_text(path), kept_text(kind), slot, g_ptr_array_new()};
    g_array_append_val(sites, added);
}

static void add_moc_sites(GArray *sites, const char *path) {
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    for (int slot = 0; tables && slot < MOC_SLOT_COUNT; slot++) {
        if (slot <= MOC_SLOT_CANVAS ||
            (tables->columns[slot]->len > 0 && !g_str_equal(COLUMNS[slot][1], "PAD")))
            add_site(sites, path, path_in("moc3", "%s", COLUMNS[slot][0]), slot);
    }
}

static void add_json_sites(GArray *sites, const char *path, json_object *value, const char *kind,
                           const char *pointer) {
    if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreach(value, key, member) {
            g_autofree char *inner_kind = g_strjoin("/", kind, key, NULL);
            g_autofree char *inner = g_strjoin("/", pointer, key, NULL);
            add_json_sites(sites, path, member, inner_kind, inner);
        }
        return;
    }
    if (json_object_is_type(value, json_type_array) && js_length(value) > 0) {
        for (size_t i = 0; i < js_length(value); i++) {
            g_autofree char *inner = g_strdup_printf("%s/%zu", pointer, i);
            add_json_sites(sites, path, js_at(value, i), kind, inner);
        }
        return;
    }
    value_site *own = NULL;
    for (guint i = sites->len;
         !own && i-- > 0 && g_str_equal(g_array_index(sites, value_site, i).path, path);) {
        if (g_str_equal(g_array_index(sites, value_site, i).kind, kind))
            own = &g_array_index(sites, value_site, i);
    }
    if (!own) {
        add_site(sites, path, kind, 0);
        own = &g_array_index(sites, value_site, sites->len - 1);
    }
    g_ptr_array_add(own->pointers, (char *)kept_text(pointer));
}

static void clear_site(void *site) {
    g_ptr_array_unref(((value_site *)site)->pointers);
}

GArray *list_value_sites(const char *folder) {
    GArray *sites = g_array_new(FALSE, FALSE, sizeof(value_site));
    g_array_set_clear_func(sites, clear_site);
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_auto(GStrv) models = peg_loader_find_models(loader, folder, NULL);
    char **files = peg_loader_list_files(loader, models[0]);
    for (char **path = files; *path; path++) {
        g_autoptr(json_object) document =
            g_str_has_suffix(*path, ".json") ? js_read(*path, NULL) : NULL;
        g_auto(GStrv) name = g_strsplit(strrchr(*path, '/'), ".", 2);
        if (document)
            add_json_sites(sites, *path, document, name[1], "");
        else if (g_str_has_suffix(*path, ".moc3"))
            add_moc_sites(sites, *path);
        else if (g_file_test(*path, G_FILE_TEST_IS_REGULAR))
            add_site(sites, *path, strrchr(*path, '.') + 1, 0);
    }
    peg_texts_free(files);
    return sites;
}

// Each keyform's points are padded to 64 bytes.
static int choose_position(const moc_tables *tables, GRand *random) {
    bool of_warp = moc_tables_rows(tables, MOC_TABLE_WARP_KF) > 0 && g_rand_boolean(random);
    int keyform = g_rand_int_range(
        random, 0, moc_tables_rows(tables, of_warp ? MOC_TABLE_WARP_KF : MOC_TABLE_MESH_KF));
    return (int)moc_tables_get(
               tables, of_warp ? MOC_SLOT_WARP_KF_POS_BEGIN : MOC_SLOT_MESH_KF_POS_BEGIN, keyform) +
           g_rand_int_range(random, 0, 6);
}

// An offset is no value. Moved by one within a keyform of zeros, it leads to the same points.
static bool is_offset_of_zeros(const moc_tables *tables, moc_slot slot, int row) {
    if (slot != MOC_SLOT_MESH_KF_POS_BEGIN && slot != MOC_SLOT_WARP_KF_POS_BEGIN)
        return false;
    int first = (int)moc_tables_get(tables, slot, row);
    bool all_zeros = true;
    for (int i = first; i < MIN(first + 16, (int)tables->columns[MOC_SLOT_POS_VALUE]->len); i++)
        all_zeros &= moc_tables_get(tables, MOC_SLOT_POS_VALUE, i) == 0;
    return all_zeros;
}

static const char *alter_moc(const value_site *site, GRand *random) {
    g_autoptr(moc_tables) tables = moc_tables_load(site->path);
    moc_slot slot = (moc_slot)site->slot;
    float *canvas[] = {&tables->canvas.pixels_per_unit, &tables->canvas.origin_x,
                       &tables->canvas.origin_y, &tables->canvas.width, &tables->canvas.height};
    int row = slot == MOC_SLOT_POS_VALUE
                  ? choose_position(tables, random)
                  : g_rand_int_range(random, 0,
                                     slot <= MOC_SLOT_CANVAS ? 5 : (int)tables->columns[slot]->len);
    if (is_offset_of_zeros(tables, slot, row))
        return NULL;
    const char *type = COLUMNS[slot][1];
    if (slot == MOC_SLOT_COUNTS) {
        tables->version += tables->version == 1 ? 1 : -1;
    } else if (slot == MOC_SLOT_CANVAS) {
        *canvas[row] += 1;
    } else if (g_str_equal(type, "ID")) {
        moc_tables_set_id(tables, slot, row, "Altered");
    } else {
        double old = moc_tables_get(tables, slot, row);
        moc_tables_set(tables, slot, row,
                       g_str_equal(type, "F32") ? (double)nextafterf((float)old + 1e-6F, INFINITY)
                                                : (int)old ^ 1);
    }
    moc_tables_save(tables, site->path);
    return path_in("row", "%d", row);
}

static json_object *other_value(json_object *old) {
    switch (json_object_get_type(old)) {
    case json_type_boolean:
        return json_object_new_boolean(!json_object_get_boolean(old));
    case json_type_int:
        return json_object_new_int64(json_object_get_int64(old) + 1);
    case json_type_double:
        return json_object_new_double(json_object_get_double(old) + 0.001);
    case json_type_string:
        return json_object_new_string(path_in(json_object_get_string(old), "x"));
    default:
        return json_tokener_parse("[0]");
    }
}

static const char *alter_json(const value_site *site, GRand *random) {
    g_autoptr(json_object) document = js_read(site->path, NULL);
    const char *pointer =
        site->pointers->pdata[g_rand_int_range(random, 0, (int)site->pointers->len)];
    json_object *old = NULL;
    if (json_pointer_get(document, pointer, &old) != 0)
        return NULL;
    assert_int_equal(json_pointer_set(&document, pointer, other_value(old)), 0);
    write_text(site->path, js_pretty(document));
    return pointer;
}

const char *alter_value(const value_site *site, GRand *random) {
    if (g_str_has_suffix(site->path, ".moc3"))
        return alter_moc(site, random);
    if (site->pointers->len > 0)
        return alter_json(site, random);
    if (g_str_equal(site->kind, "png")) {
        g_auto(peg_image) image = atlas_load(site->path);
        int texel = g_rand_int_range(random, 0, image.width * image.height);
        image.pixels[4 * (size_t)texel + 3] ^= 1;
        atlas_save(&image, site->path);
        return path_in("texel", "%d", texel);
    }
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(site->path, &bytes, &size, NULL) || size == 0)
        return NULL;
    int offset = g_rand_int_range(random, 0, (int)size);
    bytes[offset] ^= 1;
    write_bytes(site->path, bytes, size);
    return path_in("byte", "%d", offset);
}

bool alteration_fails(const char *project, const value_site *site) {
    const char *name = strrchr(site->path, '/') + 1;
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    const char *likely =
        g_str_has_prefix(site->kind, "motion3") || g_str_has_prefix(site->kind, "exp3") ? stem
        : g_str_has_prefix(site->kind, "physics3")                                      ? "physics"
                                                                                        : "values";
    g_autofree char *filter = g_shell_quote(likely);
    return shell(project, "pegbar run -j 1 --filter '*:*'%s", filter).status == 1 ||
           shell(project, "pegbar run -j 1").status == 1;
}
