// Loading OSMesa, and the functions that pegbar takes from it.
#ifndef OSMESA_LIBRARY_H
#define OSMESA_LIBRARY_H

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <pegbar/base.h>

// clang-format off
#define GL_FUNCTIONS(X)                                                                            \
    X(ActiveTexture) X(AttachShader) X(BindFramebuffer) X(BindTexture) X(BlendFuncSeparate)        \
    X(Clear) X(ClearColor) X(CompileShader)                \
    X(CopyTexSubImage2D) X(CreateProgram) X(CreateShader) X(CullFace) X(DeleteFramebuffers)        \
    X(DeleteProgram) X(DeleteShader) X(DeleteTextures) X(DepthFunc) X(DepthMask) X(Disable)        \
    X(DisableVertexAttribArray) X(DrawElements) X(Enable)                            \
    X(EnableVertexAttribArray) X(FramebufferTexture2D) X(FrontFace) X(GenFramebuffers)   \
    X(GenTextures) X(GetError) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetString)    \
    X(GetUniformLocation) X(LinkProgram) X(PixelStorei) X(ReadPixels) X(Scissor) X(ShaderSource)   \
    X(TexParameteri) X(TexStorage2D) X(TexSubImage2D) X(Uniform1i) X(Uniform4fv)     \
    X(UseProgram) X(VertexAttribPointer) X(Viewport)
// clang-format on

// One copy of the library. It is lent to one renderer at a time, and never unloaded.
typedef struct gl_library {
#define DECLARE(name) __typeof__(gl##name) *name; // NOLINT(bugprone-macro-parentheses)
    GL_FUNCTIONS(DECLARE)
#undef DECLARE
    __typeof__(OSMesaMakeCurrent) *make_current;
    OSMesaContext context;
    bool is_original; // the installed file, which several may have to share
    uint32_t window;  // OSMesa wants one, but all drawing goes to framebuffer objects
} gl_library;

gl_library *library_borrow(peg_error *error);
void library_return(gl_library *gl);

// GL may be called only between these two, on the same thread.
bool library_enter(gl_library *gl, peg_error *error);
void library_leave(gl_library *gl);

#endif
