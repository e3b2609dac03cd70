// Named poses as JSON.
#include "result/json.h"
#include "result/json_fields.h"

json_object *named_pose_to_json(const named_pose *pose) {
    json_object *value = json_object_new_object();
    for (size_t i = 0; i < named_pose_count(pose); i++)
        js_set_float(value, named_pose_at(pose, i).id, named_pose_at(pose, i).value);
    return value;
}

named_pose *named_pose_from_json(const json_object *value) {
    named_pose *pose = value ? named_pose_new() : NULL;
    JS_EACH (member, value)
        named_pose_add(pose, js_key(member), get_float(value, js_key(member)));
    return pose;
}
