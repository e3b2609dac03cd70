// Stands in for Cubism Core in tests. It offers the functions that pegbar calls, and computes with
// pegbar's own engine. The environment makes it misbehave:
//
//   STAND_IN_MAJOR=N       its version
//   STAND_IN_NEWEST_MOC=N  the newest moc3 version that it reads
//   STAND_IN_REFUSES=1     every file fails the consistency check
//   STAND_IN_MESH=ID, STAND_IN_SHIFT=X
//                          that mesh's last vertex is off by X units while the first parameter is
//                          at its maximum
//   STAND_IN_SHOWS_ALL=1   disabled meshes are called visible
//   STAND_IN_EXTRA_PART=1  it finds one part too many
//   STAND_IN_CRASH=ID      it crashes on posing a model whose first mesh is that
#include <glib.h>
#include <glib/gstdio.h>
#include <pegbar/pegbar.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Core's callers free its memory without telling it, so this keeps its own until it is unloaded.
typedef struct stand_in {
    peg_loader *loader;
    peg_model *model;
    peg_instance *instance;
    int parameter_count, part_count, mesh_count;
    float *pose, *vertices;
    const float **positions;
    int *vertex_counts;
    unsigned char *flags;
} stand_in;

static GMutex lock;
static GSList *models;
static GHashTable *moc_sizes;

static void stand_in_free(void *data) {
    stand_in *self = data;
    peg_instance_free(self->instance);
    peg_model_free(self->model);
    peg_loader_free(self->loader);
    g_free(self->pose);
    g_free(self->vertices);
    g_free(self->positions);
    g_free(self->vertex_counts);
    g_free(self->flags);
    g_free(self);
}

__attribute__((constructor)) static void start(void) {
    moc_sizes = g_hash_table_new(NULL, NULL);
}

__attribute__((destructor)) static void finish(void) {
    g_slist_free_full(models, stand_in_free);
    g_hash_table_unref(moc_sizes);
}

static double setting(const char *name, double otherwise) {
    return g_getenv(name) ? g_ascii_strtod(g_getenv(name), NULL) : otherwise;
}

PEG_API unsigned csmGetVersion(void) {
    return (unsigned)setting("STAND_IN_MAJOR", 6) << 24 | 1 << 16 | 2;
}

PEG_API unsigned csmGetLatestMocVersion(void) {
    return (unsigned)setting("STAND_IN_NEWEST_MOC", 6);
}

PEG_API unsigned csmGetMocVersion(const unsigned char *bytes, unsigned size) {
    return size > 4 ? bytes[4] : 0;
}

PEG_API int csmHasMocConsistency(G_GNUC_UNUSED void *bytes, G_GNUC_UNUSED unsigned size) {
    return !g_getenv("STAND_IN_REFUSES");
}

PEG_API void *csmReviveMocInPlace(void *bytes, unsigned size) {
    puts("A banner on standard output, as Core prints one");
    g_mutex_lock(&lock);
    g_hash_table_insert(moc_sizes, bytes, GUINT_TO_POINTER(size));
    g_mutex_unlock(&lock);
    return (uintptr_t)bytes % 64 == 0 ? bytes : NULL;
}

PEG_API unsigned csmGetSizeofModel(G_GNUC_UNUSED const void *moc) {
    return sizeof(stand_in *);
}

static peg_model *load(peg_loader *loader, const void *moc) {
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("stand-in-XXXXXX.moc3", &path, NULL), NULL);
    g_file_set_contents_full(path, moc, GPOINTER_TO_UINT(g_hash_table_lookup(moc_sizes, moc)),
                             G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    peg_model *model = peg_model_load(loader, path, NULL);
    g_remove(path);
    return model;
}

PEG_API void *csmInitializeModelInPlace(const void *moc, stand_in **memory, unsigned size) {
    if ((uintptr_t)memory % 16 != 0 || size < sizeof *memory)
        return NULL;
    g_mutex_lock(&lock);
    stand_in *self = *memory = g_new0(stand_in, 1);
    models = g_slist_prepend(models, self);
    self->loader = peg_loader_create(NULL);
    self->model = load(self->loader, moc);
    g_mutex_unlock(&lock);
    self->instance = peg_instance_create(self->model, PEG_SIMD_AUTO, NULL);
    const peg_model_info *info = peg_model_get_info(self->model);
    self->pose = g_new(float, info->control_count);
    peg_model_rest_pose(self->model, self->pose);
    for (size_t i = 0; i < info->control_count; i++) {
        self->parameter_count += peg_model_control(self->model, i)->kind == PEG_CONTROL_PARAMETER;
        self->part_count += peg_model_control(self->model, i)->kind == PEG_CONTROL_PART;
    }
    self->vertices = g_new0(float, 2 * info->vertex_count + 1);
    self->positions = g_new0(const float *, info->drawable_count);
    self->vertex_counts = g_new0(int, info->drawable_count);
    self->flags = g_new0(unsigned char, info->drawable_count);
    for (size_t i = 0; i < info->drawable_count; i++) {
        const peg_drawable *mesh = peg_model_drawable(self->model, i);
        self->positions[i] = self->vertices + 2 * mesh->first_vertex;
        self->vertex_counts[i] = (int)mesh->vertex_count;
        self->mesh_count += !mesh->is_layer;
    }
    return memory;
}

PEG_API void csmUpdateModel(stand_in *const *model) {
    const stand_in *self = *model;
    const peg_frame *frame = peg_instance_pose(self->instance, self->pose, NULL);
    bool at_maximum = self->pose[0] == peg_model_control(self->model, 0)->maximum;
    if (g_strcmp0(g_getenv("STAND_IN_CRASH"), peg_model_drawable(self->model, 0)->id) == 0) {
        signal(SIGSEGV, SIG_DFL); // past AddressSanitizer's handler
        raise(SIGSEGV);
    }
    const char *shifted = at_maximum ? g_getenv("STAND_IN_MESH") : NULL;
    bool shows_all = g_getenv("STAND_IN_SHOWS_ALL") != NULL;
    for (int i = 0; i < self->mesh_count; i++) {
        const peg_drawable *mesh = peg_model_drawable(self->model, (size_t)i);
        self->flags[i] = frame->states[i].visible || shows_all;
        // As in Core, a disabled mesh keeps the vertices that it had.
        if (!frame->states[i].enabled)
            continue;
        float *vertices = self->vertices + 2 * mesh->first_vertex;
        memcpy(vertices, frame->vertices + 2 * mesh->first_vertex,
               2 * mesh->vertex_count * sizeof *vertices);
        if (g_strcmp0(shifted, mesh->id) == 0)
            vertices[2 * mesh->vertex_count - 1] += (float)setting("STAND_IN_SHIFT", 0);
    }
}

PEG_API int csmGetParameterCount(stand_in *const *model) {
    return (*model)->parameter_count;
}

PEG_API float *csmGetParameterValues(stand_in *const *model) {
    return (*model)->pose;
}

PEG_API int csmGetPartCount(stand_in *const *model) {
    return (*model)->part_count + (int)setting("STAND_IN_EXTRA_PART", 0);
}

PEG_API float *csmGetPartOpacities(stand_in *const *model) {
    return (*model)->pose + (*model)->parameter_count;
}

PEG_API int csmGetDrawableCount(stand_in *const *model) {
    return (*model)->mesh_count;
}

PEG_API const int *csmGetDrawableVertexCounts(stand_in *const *model) {
    return (*model)->vertex_counts;
}

PEG_API const float **csmGetDrawableVertexPositions(stand_in *const *model) {
    return (*model)->positions;
}

PEG_API const unsigned char *csmGetDrawableDynamicFlags(stand_in *const *model) {
    return (*model)->flags;
}
