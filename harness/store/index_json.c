// Reading and writing index.json.
#include "common/digest.h"
#include "store/conflict.h"
#include "store/folders.h"
#include "store/index.h"
#include "store/record_json.h"

static char *read_text(const json_object *object, const char *key) {
    return js_get(object, key) ? g_strdup(js_text(object, key)) : NULL;
}

static golden_index *index_from_json(json_object *value) {
    golden_index *index = golden_index_new();
    index->format = (unsigned)js_count(value, "pegbar_goldens");
    index->model = g_strdup(js_text(value, "model"));
    index->has_identity = js_get(value, "identity") != NULL;
    index->identity = g_ascii_strtoull(js_text(value, "identity"), NULL, 16);
    index->rig = read_text(value, "rig");
    index->texels = read_text(value, "texels");
    JS_EACH (one_case, js_get(value, "cases")) {
        JS_EACH (one_check, js_value(one_case)) {
            g_autoptr(golden_record) record = golden_record_from_json(js_value(one_check));
            golden_index_set(index, js_key(one_case), js_key(one_check), record);
        }
    }
    index->digest = hash_text(0, js_line(value));
    return index;
}

static json_object *read_first_side(const char *path, bool *has_conflict, peg_error *error) {
    g_auto(peg_bytes) file = {0};
    if (!peg_read_file(path, PEG_MAX_TEXT_BYTES, &file, error))
        return NULL;
    g_autofree char *first_side = conflict_take_first_side((const char *)file.data);
    *has_conflict = first_side != NULL;
    return js_parse(first_side ? first_side : (const char *)file.data, path, error);
}

static golden_index *mark_conflict(golden_index *index, bool has_conflict) {
    index->has_conflict = has_conflict;
    index->digest += has_conflict;
    return index;
}

golden_index *golden_index_read(const char *folder, peg_error *error) {
    g_autofree char *path = g_build_filename(folder, GOLDEN_INDEX, NULL);
    peg_error failure = {0};
    bool has_conflict = false;
    g_autoptr(json_object) value = read_first_side(path, &has_conflict, &failure);
    if (!value && failure.code == PEG_ERROR_MISSING)
        return golden_index_new();
    size_t format = js_count(value, "pegbar_goldens");
    if (format > 0 && format <= GOLDEN_FORMAT &&
        json_object_is_type(js_get(value, "cases"), json_type_object))
        return mark_conflict(index_from_json(value), has_conflict);
    if (format > GOLDEN_FORMAT)
        error_set(error, PEG_ERROR_UNSUPPORTED,
                  "%s: has format %zu, from a newer pegbar than this one; upgrade pegbar", path,
                  format);
    else if (has_conflict)
        error_set(error, PEG_ERROR_FORMAT,
                  "%s: has a merge conflict whose sides are not whole; take this branch's with "
                  "`git checkout HEAD -- FOLDER`, then run, review and accept",
                  path);
    else if (value)
        error_set(error, PEG_ERROR_FORMAT,
                  "%s: is not an index of goldens; restore it, or delete its folder", path);
    else
        error_set(error, failure.code,
                  "%s; restore these goldens from version control, or delete their folder",
                  failure.message);
    return NULL;
}

static json_object *text_or_null(const char *text) {
    return text ? js_new_text(text) : NULL;
}

// Names are sorted, so the file does not depend on the order in which cases finished.
bool golden_index_write(const golden_index *index, const char *path, peg_error *error) {
    g_autoptr(json_object) value = json_object_new_object();
    js_set_count(value, "pegbar_goldens", MAX(index->format, GOLDENS_WITHOUT_VALUES));
    js_set(value, "model", text_or_null(index->model));
    js_set(value, "identity", index->has_identity ? js_new_digest(index->identity) : NULL);
    js_set(value, "rig", text_or_null(index->rig));
    js_set(value, "texels", text_or_null(index->texels));
    json_object *cases = js_object_in(value, "cases");
    g_autoptr(GPtrArray) case_names = golden_index_cases(index);
    for (guint i = 0; i < case_names->len; i++) {
        const char *name = case_names->pdata[i];
        g_autoptr(GPtrArray) checks = golden_index_checks(index, name);
        for (guint k = 0; k < checks->len; k++)
            js_set(js_object_in(cases, name), checks->pdata[k],
                   golden_record_to_json(golden_index_find(index, name, checks->pdata[k])));
    }
    return js_write(path, value, error);
}
