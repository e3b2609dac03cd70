#include "export/arrays.h"

#include "common/files.h"
#include "common/output.h"
#include "export/legend.h"

typedef enum array_kind {
    VERTICES,
    PARAMETERS,
    DRAWABLES,
    DEFINED,
    OFFSCREENS,
    ARRAY_KINDS
} array_kind;

static const char *const file_names[ARRAY_KINDS] = {
    "vertices.npy", "parameters.npy", "drawables.npy", "defined.npy", "offscreens.npy"};

typedef struct dumping {
    const peg_model_info *info;
    const peg_poses *poses;
    size_t meshes; // the layers come after them
    FILE *streams[ARRAY_KINDS];
} dumping;

// Format 1.0. `inner` is 0 for an array of two dimensions.
static void write_header(FILE *stream, const char *type, size_t frames, size_t items,
                         size_t inner) {
    enum { PREAMBLE = 10, ALIGNMENT = 64 };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "{'descr': '%s', 'fortran_order': False, 'shape': (%zu, %zu", type,
                    frames, items);
    if (inner > 0)
        g_string_append_printf(text, ", %zu", inner);
    g_string_append(text, "), }");
    while ((PREAMBLE + text->len + 1) % ALIGNMENT != 0)
        g_string_append_c(text, ' ');
    fprintf(stream, "\x93NUMPY%c%c%c%c%s\n", 1, 0, (int)((text->len + 1) & 0xFF),
            (int)((text->len + 1) >> 8), text->str);
}

static void write_floats(FILE *stream, const float *values, size_t count) {
    if (count > 0)
        fwrite(values, sizeof(float), count, stream);
}

static void write_colours(FILE *stream, const peg_state *state) {
    const float *a = state->multiply;
    const float *b = state->screen;
    write_floats(stream, (float[]){a[0], a[1], a[2], 1, b[0], b[1], b[2], 1}, 8);
}

static bool write_frame(void *context, size_t index, const peg_frame *frame) {
    const dumping *state = context;
    FILE *const *streams = state->streams;
    write_floats(streams[VERTICES], frame->vertices,
                 state->info->vertex_count * state->info->dimensions);
    write_floats(streams[PARAMETERS], pose_at(state->poses, index), state->poses->width);
    for (size_t i = 0; i < state->info->drawable_count; i++) {
        const peg_state *own = &frame->states[i];
        bool is_mesh = i < state->meshes;
        if (is_mesh) {
            write_floats(streams[DRAWABLES],
                         (float[]){own->opacity, (float)own->draw_order, (float)own->render_order,
                                   (float)own->visible},
                         4);
            fputc(own->enabled, streams[DEFINED]);
        } else {
            write_floats(streams[OFFSCREENS], (float[]){own->opacity, (float)own->render_order}, 2);
        }
        write_colours(streams[is_mesh ? DRAWABLES : OFFSCREENS], own);
    }
    return true;
}

// What no pose changes. A triangle's corners count through the vertices of all drawables.
static bool write_meshes(const peg_model *model, const char *folder, peg_error *error) {
    g_autofree char *uv_path = g_build_filename(folder, "uvs.npy", NULL);
    g_autofree char *triangle_path = g_build_filename(folder, "triangles.npy", NULL);
    FILE *uvs = output_open(uv_path, error);
    FILE *triangles = uvs ? output_open(triangle_path, error) : NULL;
    if (!triangles) {
        g_clear_pointer(&uvs, fclose);
        return false;
    }
    size_t corners = 0;
    const peg_drawable *mesh = NULL;
    for (size_t i = 0; (mesh = peg_model_drawable(model, i)); i++)
        corners += mesh->index_count;
    write_header(uvs, "<f4", peg_model_get_info(model)->vertex_count, 2, 0);
    write_header(triangles, "<u4", corners / 3, 3, 0);
    for (size_t i = 0; (mesh = peg_model_drawable(model, i)); i++) {
        for (size_t k = 0; k < mesh->vertex_count; k++)
            write_floats(uvs, mesh->uvs ? mesh->uvs + 2 * k : (float[]){0, 0}, 2);
        for (size_t k = 0; k < mesh->index_count; k++)
            fwrite(&(uint32_t){(uint32_t)mesh->first_vertex + mesh->indices[k]}, sizeof(uint32_t),
                   1, triangles);
    }
    bool ok = stream_close(uvs, uv_path, error);
    return stream_close(triangles, triangle_path, ok ? error : NULL) && ok;
}

bool arrays_write(const peg_model *model, const peg_poses *poses, const peg_trace *trace,
                  peg_simd simd, const char *folder, peg_error *error) {
    const peg_model_info *info = peg_model_get_info(model);
    dumping state = {.info = info, .poses = poses};
    while (state.meshes < info->drawable_count &&
           !peg_model_drawable(model, state.meshes)->is_layer)
        state.meshes++;
    const size_t shapes[ARRAY_KINDS][2] = {{info->vertex_count, info->dimensions},
                                           {poses->width, 0},
                                           {state.meshes, 12},
                                           {state.meshes, 0},
                                           {info->drawable_count - state.meshes, 10}};
    g_autoptr(peg_instance) instance = peg_instance_create(model, simd, error);
    bool ok =
        instance && legend_write(model, trace, folder, error) && write_meshes(model, folder, error);
    for (size_t i = 0; ok && i < ARRAY_KINDS; i++) {
        g_autofree char *path = g_build_filename(folder, file_names[i], NULL);
        ok = (state.streams[i] = output_open(path, error)) != NULL;
        if (ok)
            write_header(state.streams[i], i == DEFINED ? "|u1" : "<f4", poses->count, shapes[i][0],
                         shapes[i][1]);
    }
    ok = ok &&
         peg_instance_pose_batch(instance, poses->values, poses->count, write_frame, &state, error);
    for (size_t i = 0; i < ARRAY_KINDS && state.streams[i]; i++)
        ok = stream_close(state.streams[i], folder, ok ? error : NULL) && ok;
    return ok;
}
