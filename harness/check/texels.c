// The texels under each drawable, and how it maps, clips and blends them, whether or not a frame
// shows it. Its record is only the snapshot that every check with pixels has.
#include "check/check.h"

static bool compare(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED toolkit *tools,
                    peg_error *error) {
    subject *owner = self->subject;
    const json_object *stored =
        subject_stored_snapshot(owner, js_text(self->golden, "texels"), error);
    if (!stored)
        return false;
    const json_object *before = js_get(stored, "drawables");
    const json_object *after = js_get(subject_snapshot(owner, SNAPSHOT_TEXELS), "drawables");
    JS_EACH (member, before) {
        if (!js_get(after, js_key(member)))
            findings_fail(&self->found);
    }
    for (size_t i = 0; i < owner->info->drawable_count; i++) {
        const char *id = peg_model_drawable(owner->model, i)->id;
        if (!json_object_equal(js_get(before, id), js_get(after, id)))
            findings_touch(&self->found, i);
    }
    return true;
}

static bool plan_recording(G_GNUC_UNUSED check *self, size_t *jobs,
                           G_GNUC_UNUSED peg_error *error) {
    *jobs = 0;
    return true;
}

const check_type texels_check = {.flag = CHECK_TEXELS,
                                 .name = "texels",
                                 .needs_textures = true,
                                 .compare = compare,
                                 .plan_recording = plan_recording};
