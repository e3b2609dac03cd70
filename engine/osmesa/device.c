#include "osmesa/device.h"

#include "image/texels.h"
#include "util/error.h"

// A library may hold any number of materials, and each compiled program holds memory.
enum { MAX_PROGRAMS = 256 };

#define REMEMBER_FAILURE(dev, ...)                                                                 \
    error_set((dev)->failure.code == PEG_OK ? &(dev)->failure : NULL, __VA_ARGS__)

static const char vertex_shader[] = "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in vec4 corner_colour;\n"
                                    "layout(location = 2) in vec2 corner_uv[4];\n"
                                    "out vec4 colour;\n"
                                    "out vec2 uv0, uv1, uv2, uv3;\n"
                                    "void main() {\n"
                                    "    gl_Position = vec4(position, 1) * values[0] + values[1];\n"
                                    "    colour = corner_colour;\n"
                                    "    uv0 = corner_uv[0]; uv1 = corner_uv[1];\n"
                                    "    uv2 = corner_uv[2]; uv3 = corner_uv[3];\n"
                                    "}\n";

static const char *const sampler_names[UNIT_COUNT] = {"image0",  "image1", "image2",
                                                      "heights", "mask",   "backdrop"};

void device_open(device *dev, gl_library *gl) {
    *dev = (device){.gl = gl,
                    .textures = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                    .programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &dev->largest_side);
    gl->Disable(GL_DITHER);
    gl->Enable(GL_SCISSOR_TEST);
    gl->DepthFunc(GL_LEQUAL);
    gl->FrontFace(GL_CW); // counterclockwise to the viewer, since rows run downwards
}

void device_forget_textures(device *dev) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, dev->textures);
    for (void *name = NULL; g_hash_table_iter_next(&each, NULL, &name);)
        dev->gl->DeleteTextures(1, &(GLuint){GPOINTER_TO_UINT(name)});
    g_hash_table_remove_all(dev->textures);
}

static void forget_programs(device *dev) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, dev->programs);
    for (void *value = NULL; g_hash_table_iter_next(&each, NULL, &value);)
        dev->gl->DeleteProgram(((const program *)value)->name);
    g_hash_table_remove_all(dev->programs);
}

static void delete_surface(const gl_library *gl, surface *target) {
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteTextures(1, &target->image);
    *target = (surface){0};
}

static void forget_surfaces(device *dev) {
    for (size_t i = 0; i < G_N_ELEMENTS(dev->layers); i++)
        delete_surface(dev->gl, &dev->layers[i]);
    delete_surface(dev->gl, &dev->mask);
    delete_surface(dev->gl, &dev->backdrop);
    dev->gl->DeleteTextures(1, &dev->depths);
    dev->depths = 0;
}

void device_close(device *dev) {
    dev->gl->UseProgram(0);
    forget_surfaces(dev);
    forget_programs(dev);
    device_forget_textures(dev);
    g_hash_table_destroy(dev->textures);
    g_hash_table_destroy(dev->programs);
}

void device_resize(device *dev, int width, int height) {
    if (width != dev->width || height != dev->height)
        forget_surfaces(dev);
    dev->width = width;
    dev->height = height;
    dev->gl->Viewport(0, 0, width, height);
}

// Leaves it bound to the active unit.
static GLuint new_texture(device *dev, GLenum format, int width, int height, int levels) {
    if (MAX(width, height) > dev->largest_side)
        REMEMBER_FAILURE(dev, PEG_ERROR_LIMIT,
                         "an image of %dx%d is over this OSMesa's limit of %d a side; use the "
                         "native renderer",
                         width, height, dev->largest_side);
    GLuint name = 0;
    dev->gl->GenTextures(1, &name);
    dev->gl->BindTexture(GL_TEXTURE_2D, name);
    dev->gl->TexStorage2D(GL_TEXTURE_2D, levels, format, width, height);
    return name;
}

static void select_unit(const device *dev, int unit) {
    dev->gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
}

static GLuint new_attachment(device *dev, GLenum format) {
    select_unit(dev, UNIT_COUNT); // one that no shader reads
    GLuint name = new_texture(dev, format, dev->width, dev->height, 1);
    dev->gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return name;
}

void device_draw_into(device *dev, surface *target, box clip) {
    const gl_library *gl = dev->gl;
    bool is_new = !target->framebuffer;
    if (is_new)
        gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (is_new) {
        target->image = new_attachment(dev, GL_RGBA8);
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->image,
                                 0);
    }
    gl->Scissor(clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top);
}

void device_bind_surface(device *dev, surface *source, int unit) {
    if (!source->image)
        source->image = new_attachment(dev, GL_RGBA8);
    select_unit(dev, unit);
    dev->gl->BindTexture(GL_TEXTURE_2D, source->image);
}

void device_attach_depths(device *dev, bool wanted) {
    if (wanted && !dev->depths)
        dev->depths = new_attachment(dev, GL_DEPTH_COMPONENT24);
    dev->gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                                  wanted ? dev->depths : 0, 0);
}

static GLuint upload(device *dev, const texture *image) {
    const gl_library *gl = dev->gl;
    GLuint name = new_texture(dev, GL_RGBA8, image->levels[0].width, image->levels[0].height,
                              image->level_count);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                      image->level_count > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    for (int i = 0; i < image->level_count; i++) {
        const texture_level *level = &image->levels[i];
        gl->PixelStorei(GL_UNPACK_ROW_LENGTH, level->pitch);
        gl->TexSubImage2D(GL_TEXTURE_2D, i, 0, 0, level->width, level->height, GL_RGBA,
                          GL_UNSIGNED_BYTE, texture_row(level, 0));
    }
    return name;
}

void device_bind_texture(device *dev, const texture *image, int unit) {
    select_unit(dev, unit);
    GLuint name = GPOINTER_TO_UINT(g_hash_table_lookup(dev->textures, &image->serial));
    if (name)
        dev->gl->BindTexture(GL_TEXTURE_2D, name);
    else
        g_hash_table_insert(dev->textures, g_memdup2(&image->serial, sizeof image->serial),
                            GUINT_TO_POINTER(upload(dev, image)));
}

static void attach_shader(const gl_library *gl, GLuint owner, GLenum kind, const char *defines,
                          const char *body) {
    const char *parts[] = {"#version 330\nuniform vec4 values[6];\n", defines, body};
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(owner, shader);
    gl->DeleteShader(shader);
}

static program compile(device *dev, const char *defines, const char *const *body) {
    const gl_library *gl = dev->gl;
    g_autoptr(GString) fragment_shader = g_string_new(NULL);
    for (; *body; body++)
        g_string_append(fragment_shader, *body);
    GLuint name = gl->CreateProgram();
    attach_shader(gl, name, GL_VERTEX_SHADER, "", vertex_shader);
    attach_shader(gl, name, GL_FRAGMENT_SHADER, defines, fragment_shader->str);
    gl->LinkProgram(name);
    GLint is_linked = 0;
    gl->GetProgramiv(name, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[512] = "";
        gl->GetProgramInfoLog(name, sizeof log, NULL, log);
        REMEMBER_FAILURE(dev, PEG_ERROR_RENDERER, "OSMesa refuses a shader: %s", log);
    }
    gl->UseProgram(name);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        gl->Uniform1i(gl->GetUniformLocation(name, sampler_names[unit]), unit);
    return (program){name, gl->GetUniformLocation(name, "values")};
}

void device_use_program(device *dev, const char *defines, const char *const *body,
                        const float *values, int value_count) {
    program *found = g_hash_table_lookup(dev->programs, defines);
    if (!found) {
        if (g_hash_table_size(dev->programs) == MAX_PROGRAMS)
            forget_programs(dev);
        found = g_new(program, 1);
        *found = compile(dev, defines, body);
        g_hash_table_insert(dev->programs, g_strdup(defines), found);
    }
    dev->gl->UseProgram(found->name);
    dev->gl->Uniform4fv(found->values, value_count, values);
}

void device_set_attribute(device *dev, int attribute, int size, const float *values) {
    if (!values)
        return;
    dev->gl->EnableVertexAttribArray((GLuint)attribute);
    dev->gl->VertexAttribPointer((GLuint)attribute, size, GL_FLOAT, GL_FALSE, 0, values);
}

void device_draw_triangles(device *dev, const uint16_t *indices, size_t count, draw_cull cull) {
    const gl_library *gl = dev->gl;
    (cull == CULL_NONE ? gl->Disable : gl->Enable)(GL_CULL_FACE);
    gl->CullFace(cull == CULL_COUNTERCLOCKWISE ? GL_FRONT : GL_BACK);
    if (count >= 3 && dev->failure.code == PEG_OK)
        gl->DrawElements(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_SHORT, indices);
    for (GLuint attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        gl->DisableVertexAttribArray(attribute);
}

void device_projection(const draw_list *list, float values[2][4]) {
    // The range is widened a little, so that nothing at its very ends is clipped.
    double middle = ((double)list->depth_near + list->depth_far) / 2;
    double reach = ((double)list->depth_far - list->depth_near) * 0.51 + ABS(middle) * 1e-5;
    double depth_scale = reach > 1e-30 ? 1 / reach : 0;
    values[0][0] = 2 * list->scale / (float)list->width;
    values[0][1] = -2 * list->scale / (float)list->height;
    values[0][2] = (float)depth_scale;
    values[0][3] = 1;
    values[1][0] = 2 * list->offset_x / (float)list->width - 1;
    values[1][1] = 2 * list->offset_y / (float)list->height - 1;
    values[1][2] = (float)(-middle * depth_scale);
    values[1][3] = 0;
}

bool device_check(device *dev, peg_error *error) {
    GLenum code = dev->gl->GetError();
    if (code == GL_OUT_OF_MEMORY)
        REMEMBER_FAILURE(dev, PEG_ERROR_MEMORY, "OSMesa ran out of memory");
    else if (code != GL_NO_ERROR)
        REMEMBER_FAILURE(dev, PEG_ERROR_RENDERER, "OpenGL reports error 0x%04X", code);
    if (dev->failure.code == PEG_OK)
        return true;
    if (error)
        *error = dev->failure;
    // What was made in this frame may be broken.
    dev->failure.code = PEG_OK;
    forget_surfaces(dev);
    forget_programs(dev);
    device_forget_textures(dev);
    return false;
}
