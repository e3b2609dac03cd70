// userdata3.json: free text attached to objects.
#include "live2d/json/fields.h"
#include "live2d/json/syntax.h"
#include "live2d/puppet.h"
#include "util/error.h"

bool live2d_read_user_data(peg_model *model, const char *path, peg_error *error) {
    live2d_model *puppet = model->rig;
    g_autoptr(json_object) root = syntax_read_file(path, &model->warnings, error);
    if (!root)
        return false;
    json_fields fields = {.path = path, .error = error};
    json_object *list = fields_member(&fields, root, "UserData", json_type_array);
    puppet->user_data = ARENA_NEW(&model->memory, live2d_note, fields_length(list));
    if (!puppet->user_data)
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to read it", path);
    for (size_t i = 0; i < fields_length(list); i++) {
        json_object *entry = fields_item(&fields, list, i, json_type_object, "UserData");
        const char *id = fields_text(&fields, entry, "Id");
        const char *value = fields_text(&fields, entry, "Value");
        if (id)
            puppet->user_data[puppet->user_data_count++] =
                (live2d_note){.id = arena_text(&model->memory, id),
                              .value = arena_text(&model->memory, value ? value : "")};
    }
    return !fields.failed;
}
