#include "cubism/core.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <string.h>

enum { MOC_ALIGNMENT = 64, OLDEST_MAJOR = 5, FLAG_VISIBLE = 1 };

typedef struct core_api {
    unsigned (*csmGetVersion)(void);
    unsigned (*csmGetLatestMocVersion)(void);
    unsigned (*csmGetMocVersion)(const void *bytes, unsigned size);
    int (*csmHasMocConsistency)(void *bytes, unsigned size);
    void *(*csmReviveMocInPlace)(void *bytes, unsigned size);
    unsigned (*csmGetSizeofModel)(const void *moc);
    void *(*csmInitializeModelInPlace)(const void *moc, void *memory, unsigned size);
    void (*csmUpdateModel)(void *model);
    int (*csmGetParameterCount)(const void *model);
    float *(*csmGetParameterValues)(void *model);
    int (*csmGetPartCount)(const void *model);
    float *(*csmGetPartOpacities)(void *model);
    int (*csmGetDrawableCount)(const void *model);
    const int *(*csmGetDrawableVertexCounts)(const void *model);
    const float **(*csmGetDrawableVertexPositions)(const void *model);
    const unsigned char *(*csmGetDrawableDynamicFlags)(const void *model);
} core_api;

struct cubism_core {
    void *maths, *library;
    core_api api;
    char version[32];
};

struct core_moc {
    const cubism_core *core;
    const peg_model *source;
    void *memory, *revived;
};

struct core_model {
    const core_api *api;
    void *memory, *handle;
    float *parameters, *parts;
    size_t parameter_count, part_count;
};

#define FUNCTION(name)                                                                             \
    { #name, offsetof(core_api, name) }

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
    FUNCTION(csmGetVersion),
    FUNCTION(csmGetLatestMocVersion),
    FUNCTION(csmGetMocVersion),
    FUNCTION(csmHasMocConsistency),
    FUNCTION(csmReviveMocInPlace),
    FUNCTION(csmGetSizeofModel),
    FUNCTION(csmInitializeModelInPlace),
    FUNCTION(csmUpdateModel),
    FUNCTION(csmGetParameterCount),
    FUNCTION(csmGetParameterValues),
    FUNCTION(csmGetPartCount),
    FUNCTION(csmGetPartOpacities),
    FUNCTION(csmGetDrawableCount),
    FUNCTION(csmGetDrawableVertexCounts),
    FUNCTION(csmGetDrawableVertexPositions),
    FUNCTION(csmGetDrawableDynamicFlags),
};

#define ADVICE "name libLive2DCubismCore.so from Core/dll/linux in the Cubism SDK for Native"

// Returns the first function that the library lacks, or NULL.
static const char *find_functions(cubism_core *core) {
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *address = dlsym(core->library, functions[i].name);
        if (!address)
            return functions[i].name;
        memcpy((char *)&core->api + functions[i].offset, &address, sizeof address);
    }
    return NULL;
}

static bool open_library(cubism_core *core, const char *path, peg_error *error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FAIL(error, PEG_ERROR_MISSING, "%s: no such file; " ADVICE, path);
    // Core uses the maths library without naming it as a dependency.
    core->maths = dlopen(LIBM_SO, RTLD_NOW | RTLD_GLOBAL);
    // A bare name would be looked for on the library path.
    g_autofree char *absolute = peg_path_absolute(path);
    core->library = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
    if (!core->library)
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: is not a shared library for this machine (%s); " ADVICE, path, dlerror());
    const char *missing = find_functions(core);
    unsigned version = core->api.csmGetVersion ? core->api.csmGetVersion() : 0;
    g_snprintf(core->version, sizeof core->version, "%u.%u.%u", version >> 24, version >> 16 & 0xFF,
               version & 0xFFFF);
    if (core->api.csmGetVersion && version >> 24 < OLDEST_MAJOR)
        return FAIL(error, PEG_ERROR_UNSUPPORTED,
                    "%s: is Cubism Core %s, which is too old; use version %d or later", path,
                    core->version, OLDEST_MAJOR);
    return !missing || FAIL(error, PEG_ERROR_FORMAT,
                            "%s: is not Cubism Core, as it has no %s; " ADVICE, path, missing);
}

cubism_core *cubism_core_open(const char *path, peg_error *error) {
    g_autoptr(cubism_core) core = g_new0(cubism_core, 1);
    return open_library(core, path, error) ? g_steal_pointer(&core) : NULL;
}

void cubism_core_close(cubism_core *core) {
    g_clear_pointer(&core->library, dlclose);
    g_clear_pointer(&core->maths, dlclose);
    g_free(core);
}

const char *cubism_core_version(const cubism_core *core) {
    return core->version;
}

const peg_family_info *cubism_core_other_family(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        for (size_t k = 0; family->family != PEG_LIVE2D && family->model_suffixes[k]; k++) {
            if (g_str_has_suffix(lower, family->model_suffixes[k]))
                return family;
        }
    }
    return NULL;
}

char *cubism_core_crash_words(const cubism_core *core, const char *key, const char *cause) {
    return g_strdup_printf("%s: Cubism Core %s crashed on it (%s), as it may in a player; "
                           "`pegbar lint` may tell why",
                           key, core->version, cause);
}

// Zeroed, and in whole cache lines, so that threads share none.
static void *allocate(size_t size, const char *path, peg_error *error) {
    size_t rounded = (size / MOC_ALIGNMENT + 1) * MOC_ALIGNMENT;
    void *memory = aligned_alloc(MOC_ALIGNMENT, rounded);
    if (!memory)
        error_set(error, PEG_ERROR_MEMORY, "%s: not enough memory for Cubism Core", path);
    return memory ? memset(memory, 0, rounded) : NULL;
}

static bool revive(core_moc *moc, const char *path, peg_error *error) {
    const core_api *api = &moc->core->api;
    g_auto(peg_bytes) file = {0};
    if (!peg_read_file(path, PEG_MAX_FILE_BYTES, &file, error) ||
        !(moc->memory = allocate(file.size, path, error)))
        return false;
    memcpy(moc->memory, file.data, file.size);
    unsigned size = (unsigned)file.size;
    unsigned version = api->csmGetMocVersion(moc->memory, size);
    if (version > api->csmGetLatestMocVersion())
        return FAIL(error, PEG_ERROR_UNSUPPORTED,
                    "%s: is moc3 version %u, and Cubism Core %s reads only up to version %u; "
                    "use a newer Core, or export for an older SDK",
                    path, version, moc->core->version, api->csmGetLatestMocVersion());
    if (api->csmHasMocConsistency(moc->memory, size))
        moc->revived = api->csmReviveMocInPlace(moc->memory, size);
    return moc->revived ||
           FAIL(error, PEG_ERROR_FORMAT, "%s: Cubism Core %s refuses this file; export it again",
                path, moc->core->version);
}

core_moc *core_moc_load(const cubism_core *core, const peg_model *model, peg_error *error) {
    g_autoptr(core_moc) moc = g_new0(core_moc, 1);
    *moc = (core_moc){.core = core, .source = model};
    return revive(moc, peg_model_get_info(model)->rig_path, error) ? g_steal_pointer(&moc) : NULL;
}

void core_moc_free(core_moc *moc) {
    free(moc->memory);
    g_free(moc);
}

static size_t count_controls(const peg_model *source, peg_control_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < peg_model_get_info(source)->control_count; i++)
        count += peg_model_control(source, i)->kind == kind;
    return count;
}

static bool has_same_shape(const core_model *model, const peg_model *source) {
    size_t mesh_count = (size_t)model->api->csmGetDrawableCount(model->handle);
    const int *vertex_counts = model->api->csmGetDrawableVertexCounts(model->handle);
    size_t mesh = 0;
    for (const peg_drawable *ours; (ours = peg_model_drawable(source, mesh)) && !ours->is_layer;
         mesh++) {
        if (mesh >= mesh_count || ours->vertex_count != (size_t)vertex_counts[mesh])
            return false;
    }
    return mesh == mesh_count &&
           model->parameter_count == count_controls(source, PEG_CONTROL_PARAMETER) &&
           model->part_count == count_controls(source, PEG_CONTROL_PART);
}

static bool initialise(core_model *model, const core_moc *moc, peg_error *error) {
    const core_api *api = model->api = &moc->core->api;
    const char *path = peg_model_get_info(moc->source)->rig_path;
    unsigned size = api->csmGetSizeofModel(moc->revived);
    if (!(model->memory = allocate(size, path, error)))
        return false;
    if (!(model->handle = api->csmInitializeModelInPlace(moc->revived, model->memory, size)))
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: Cubism Core %s cannot make a model of this file; export it again", path,
                    moc->core->version);
    model->parameters = api->csmGetParameterValues(model->handle);
    model->parameter_count = (size_t)api->csmGetParameterCount(model->handle);
    model->parts = api->csmGetPartOpacities(model->handle);
    model->part_count = (size_t)api->csmGetPartCount(model->handle);
    return has_same_shape(model, moc->source) ||
           FAIL(error, PEG_ERROR_FORMAT,
                "%s: Cubism Core %s finds other parameters, parts or meshes in it than pegbar "
                "does; please report this",
                path, moc->core->version);
}

core_model *core_model_create(const core_moc *moc, peg_error *error) {
    g_autoptr(core_model) model = g_new0(core_model, 1);
    return initialise(model, moc, error) ? g_steal_pointer(&model) : NULL;
}

void core_model_free(core_model *model) {
    free(model->memory);
    g_free(model);
}

// Core is spared csmResetDrawableDynamicFlags, which serves only its "did change" flags.
void core_model_pose(core_model *model, const float *pose) {
    if (model->parameter_count > 0)
        memcpy(model->parameters, pose, model->parameter_count * sizeof *pose);
    if (model->part_count > 0)
        memcpy(model->parts, pose + model->parameter_count, model->part_count * sizeof *pose);
    model->api->csmUpdateModel(model->handle);
}

const float *core_model_vertices(const core_model *model, size_t mesh) {
    return model->api->csmGetDrawableVertexPositions(model->handle)[mesh];
}

bool core_model_shows(const core_model *model, size_t mesh) {
    return model->api->csmGetDrawableDynamicFlags(model->handle)[mesh] & FLAG_VISIBLE;
}
