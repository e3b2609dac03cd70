// The routine edits to a rig and its JSON files.
#include "support/routine.h"

#include "common/files.h"
#include "common/text.h"

#include <glib/gstdio.h>
#include <math.h>

static void find_files(const char *folder, const char *ending, GPtrArray *found) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    g_ptr_array_sort(names, compare_texts);
    for (guint i = 0; i < names->len; i++) {
        const char *path = path_in(folder, "%s", (char *)names->pdata[i]);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            find_files(path, ending, found);
        else if (g_str_has_suffix(path, ending))
            g_ptr_array_add(found, (char *)path);
    }
}

GPtrArray *files_ending(const char *folder, const char *ending) {
    GPtrArray *found = g_ptr_array_new();
    find_files(folder, ending, found);
    return found;
}

const char *first_file_ending(const char *folder, const char *ending) {
    g_autoptr(GPtrArray) found = files_ending(folder, ending);
    return found->len > 0 ? found->pdata[0] : NULL;
}

const char *texture_path(const char *folder, size_t index) {
    const char *path = first_file_ending(folder, ".model3.json");
    g_autoptr(json_object) settings = json_object_from_file(path);
    g_autofree char *home = g_path_get_dirname(path);
    const json_object *name = js_at(js_get(js_get(settings, "FileReferences"), "Textures"), index);
    return name ? path_in(home, "%s", js_string(name)) : NULL;
}

static void shuffle(GRand *random, int *numbers, int count) {
    for (int i = 0; i < count; i++) {
        int other = g_rand_int_range(random, 0, i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
}

// Either new names for some, or the same names dealt out anew.
static void choose_ids(const reexport *job, moc_tables *tables, moc_slot slot, bool deals) {
    int count = (int)tables->columns[slot]->len;
    g_autofree int *order = g_new0(int, count + 1);
    shuffle(job->random, order, count);
    double share = g_rand_double_range(job->random, 0.2, 1.2);
    for (int i = 0; i < count; i++) {
        const char *id = kept_text(moc_tables_get_id(tables, slot, i));
        g_autofree char *fresh = g_strdup_printf("Id%d_%d", (int)slot, order[i]);
        if (deals)
            g_hash_table_insert(job->new_ids, (char *)id,
                                (char *)kept_text(moc_tables_get_id(tables, slot, order[i])));
        else if (g_rand_double(job->random) < share && !g_hash_table_contains(job->new_ids, id))
            g_hash_table_insert(job->new_ids, (char *)id, (char *)kept_text(fresh));
    }
}

static void follow_ids(const reexport *job, json_object *value, const char *key) {
    static const char *const KEYS[] = {"Id", "Ids", "Link", "CombinedParameters", "File", NULL};
    if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreach(value, name, member) follow_ids(job, member, name);
    } else if (json_object_is_type(value, json_type_array)) {
        for (size_t i = 0; i < js_length(value); i++)
            follow_ids(job, js_at(value, i), key);
    } else if (json_object_is_type(value, json_type_string) && g_strv_contains(KEYS, key)) {
        const char *id = g_hash_table_lookup(job->new_ids, js_string(value));
        if (id)
            json_object_set_string(value, id);
    }
}

static void rename_a_motion(const reexport *job) {
    const char *path = first_file_ending(job->folder, ".model3.json");
    g_autoptr(json_object) settings = json_object_from_file(path);
    g_autofree char *home = g_path_get_dirname(path);
    json_object *groups = js_get(js_get(settings, "FileReferences"), "Motions");
    if (!json_object_is_type(groups, json_type_object))
        return;
    json_object_object_foreach(groups, name, entries) {
        const char *file = kept_text(js_text(js_at(entries, 0), "File"));
        const char *renamed = kept_text(
            strstr(file, ".motion3.json") ? path_in(".", "%s_take2.motion3.json", name) + 2 : "");
        if (*renamed && g_rename(path_in(home, "%s", file), path_in(home, "%s", renamed)) == 0) {
            g_hash_table_insert(job->new_ids, (char *)file, (char *)renamed);
            return;
        }
    }
}

static void renumber_physics(const reexport *job) {
    const char *path = first_file_ending(job->folder, ".physics3.json");
    g_autoptr(json_object) physics = path ? json_object_from_file(path) : NULL;
    const json_object *settings = js_get(physics, "PhysicsSettings");
    for (size_t i = 0; i < js_length(settings); i++)
        g_hash_table_insert(
            job->new_ids, (char *)kept_text(js_text(js_at(settings, i), "Id")),
            (char *)kept_text(js_text(js_at(settings, (i + 1) % js_length(settings)), "Id")));
}

static void rename_ids(const reexport *job) {
    static const moc_slot SLOTS[] = {MOC_SLOT_PARAM_ID, MOC_SLOT_PART_ID, MOC_SLOT_DEFORMER_ID,
                                     MOC_SLOT_MESH_ID};
    const char *path = first_file_ending(job->folder, ".moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    bool deals = g_rand_boolean(job->random);
    for (size_t i = 0; i < G_N_ELEMENTS(SLOTS); i++)
        choose_ids(job, tables, SLOTS[i], deals && i >= 2);
    for (size_t i = 0; i < G_N_ELEMENTS(SLOTS); i++) {
        for (int row = 0; row < (int)tables->columns[SLOTS[i]]->len; row++) {
            const char *id =
                g_hash_table_lookup(job->new_ids, moc_tables_get_id(tables, SLOTS[i], row));
            if (id)
                moc_tables_set_id(tables, SLOTS[i], row, id);
        }
    }
    moc_tables_save(tables, path);
    renumber_physics(job);
    rename_a_motion(job);
    g_autoptr(GPtrArray) files = files_ending(job->folder, ".json");
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(json_object) document = json_object_from_file(files->pdata[i]);
        follow_ids(job, document, "");
        if (document)
            write_text(files->pdata[i], js_pretty(document));
    }
}

// `links` name rows of the table, and end with MOC_SLOT_COUNT.
static void shuffle_rows(const reexport *job, moc_tables *tables, moc_table_name table,
                         const moc_slot *links) {
    int count = moc_tables_rows(tables, table);
    g_autofree int *places = g_new0(int, count + 1);
    shuffle(job->random, places, count);
    for (moc_slot slot = MOC_SLOT_CANVAS + 1; slot < MOC_SLOT_COUNT; slot++) {
        GArray *column = tables->columns[slot];
        size_t size = g_array_get_element_size(column);
        g_autofree char *old =
            moc_slot_table(slot) == table ? g_memdup2(column->data, column->len * size) : NULL;
        for (size_t row = 0; old && row < column->len; row++)
            memcpy(column->data + (size_t)places[row] * size, old + row * size, size);
    }
    for (; *links != MOC_SLOT_COUNT; links++) {
        for (int row = 0; row < (int)tables->columns[*links]->len; row++) {
            int old = (int)moc_tables_get(tables, *links, row);
            bool is_part = *links == MOC_SLOT_ITEM_OBJECT &&
                           moc_tables_get(tables, MOC_SLOT_ITEM_KIND, row) != 0;
            if (old >= 0 && !is_part)
                moc_tables_set(tables, *links, row, places[old]);
        }
    }
}

static void reorder(const reexport *job) {
    const char *path = first_file_ending(job->folder, ".moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    shuffle_rows(job, tables, MOC_TABLE_MESH,
                 (moc_slot[]){MOC_SLOT_MASK_MESH, MOC_SLOT_ITEM_OBJECT, MOC_SLOT_GLUE_MESH_A,
                              MOC_SLOT_GLUE_MESH_B, MOC_SLOT_BS_MESH_TARGET, MOC_SLOT_COUNT});
    shuffle_rows(job, tables, MOC_TABLE_PARAM, (moc_slot[]){MOC_SLOT_LIMIT_PARAM, MOC_SLOT_COUNT});
    moc_tables_save(tables, path);
}

// To six digits, as a trip through text does.
static void round_numbers(const reexport *job) {
    static const moc_slot SLOTS[] = {MOC_SLOT_POS_VALUE,       MOC_SLOT_UV_VALUE,
                                     MOC_SLOT_ROT_KF_X,        MOC_SLOT_ROT_KF_Y,
                                     MOC_SLOT_ROT_KF_ANGLE,    MOC_SLOT_ROT_KF_SCALE,
                                     MOC_SLOT_MESH_KF_OPACITY, MOC_SLOT_GLUE_PT_WEIGHT};
    const char *path = first_file_ending(job->folder, ".moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    for (size_t i = 0; i < G_N_ELEMENTS(SLOTS); i++) {
        for (int row = 0; row < (int)tables->columns[SLOTS[i]]->len; row++) {
            char text[G_ASCII_DTOSTR_BUF_SIZE];
            g_ascii_formatd(text, sizeof text, "%.6g", moc_tables_get(tables, SLOTS[i], row));
            moc_tables_set(tables, SLOTS[i], row, g_ascii_strtod(text, NULL));
        }
    }
    moc_tables_save(tables, path);
}

// The official player reads no exponents.
static json_object *new_decimal(double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return json_object_new_double_s(value, g_ascii_formatd(text, sizeof text, "%.6f", value));
}

// After the first point, a segment is its kind and then one point, or three for a Bézier.
static void jitter_curve(const reexport *job, json_object *numbers) {
    for (size_t i = 1, left = 0; i < js_length(numbers); i += 2, left--) {
        double value = json_object_get_double(js_at(numbers, i));
        json_object_array_put_idx(
            numbers, i, new_decimal(value + g_rand_double_range(job->random, -2e-4, 2e-4)));
        if (left == 0 && i + 1 < js_length(numbers))
            left = json_object_get_int(js_at(numbers, ++i)) == 1 ? 3 : 1;
    }
}

static void bake_again(const reexport *job) {
    g_autoptr(GPtrArray) files = files_ending(job->folder, ".motion3.json");
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(json_object) motion = json_object_from_file(files->pdata[i]);
        const json_object *curves = js_get(motion, "Curves");
        for (size_t k = 0; k < js_length(curves); k++) {
            if (js_is(js_at(curves, k), "Target", "Parameter"))
                jitter_curve(job, js_get(js_at(curves, k), "Segments"));
        }
        if (motion)
            write_text(files->pdata[i], js_pretty(motion));
    }
}

const routine_edit routine_edits[] = {{"repack", routine_repack},
                                      {"resize", routine_resize},
                                      {"recompress", routine_recompress},
                                      {"rounding", round_numbers},
                                      {"bake again", bake_again},
                                      {"reorder", reorder},
                                      {"rename", rename_ids},
                                      {0}};
