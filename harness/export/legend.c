#include "export/legend.h"

#include "common/js.h"
#include "common/output.h"

bool legend_write(const peg_model *model, const peg_trace *trace, const char *folder,
                  peg_error *error) {
    g_autoptr(json_object) legend = json_object_new_object();
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++)
        js_append_printf(js_array_in(legend, "parameters"), "%s", control->id);
    size_t triangles = 0;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        json_object *entry =
            js_append_object(js_array_in(legend, drawable->is_layer ? "offscreens" : "drawables"));
        js_set_text(entry, "id", drawable->id);
        js_set_count(entry, "first_vertex", drawable->first_vertex);
        js_set_count(entry, "vertex_count", drawable->vertex_count);
        js_set_count(entry, "first_triangle", triangles);
        js_set_count(entry, "triangle_count", drawable->index_count / 3);
        triangles += drawable->index_count / 3;
        json_object *textures = js_array_in(entry, "textures");
        for (size_t k = 0; k < drawable->texture_count; k++)
            js_append_printf(textures, "%s", peg_model_texture(model, drawable->textures[k])->id);
    }
    json_object *events = js_array_in(legend, "events");
    for (size_t i = 0; trace && i < trace->event_count; i++) {
        json_object *entry = js_append_object(events);
        js_set_count(entry, "frame", peg_trace_event(trace, i)->frame);
        js_set_text(entry, "value", peg_trace_event(trace, i)->value);
    }
    g_autofree char *path = g_build_filename(folder, "legend.json", NULL);
    g_autofree char *text = g_strconcat(js_pretty(legend), "\n", NULL);
    return output_write(path, text, strlen(text), error);
}
