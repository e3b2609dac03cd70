// Faults in JMX files: one number changed.
#include "fault.h"
#include "jmx_sites.h"

#include <math.h>
#include <string.h>

static uint32_t changed_whole(const planting *job, const jmx_site *site, uint32_t old) {
    if (site->type == 'x')
        return old ^ 1U << (pick(job, 2) ? (int[]){0, 1, 3, 8, 9}[pick(job, 5)] : pick(job, 32));
    if (site->type == 'i')
        return (uint32_t)pick(job, site->vertex_count);
    if (old == 0 || old == UINT32_MAX)
        return old + 1;
    return (uint32_t)fmax(round(old + pick_amount(job, 1, fmax(old / 2.0, 1))), 0);
}

static bool change_number(const planting *job, const jmx_site *site, uint8_t *bytes) {
    size_t size = site->type == 'b' ? 1 : strchr("si", site->type) ? 2 : 4;
    uint32_t old = 0;
    memcpy(&old, bytes, size);
    if (site->type == 'f') {
        float value = 0;
        memcpy(&value, bytes, size);
        float changed = (float)(value + fmax(fabsf(value), 1) * pick_amount(job, 1e-3, 0.5));
        memcpy(bytes, &changed, size);
        g_string_printf(job->made->detail, "byte %zu: %g to %g", site->offset, value, changed);
    } else {
        uint32_t changed = changed_whole(job, site, old);
        memcpy(bytes, &changed, size);
        g_string_printf(job->made->detail, "byte %zu: %#x to %#x", site->offset, old, changed);
    }
    return memcmp(bytes, &old, size) != 0;
}

static bool plant_in(const planting *job, const char *ending) {
    const char *path = pick_file(job, ending);
    peg_error error;
    g_auto(peg_bytes) file = {0};
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error), error);
    g_autoptr(GArray) all = jmx_list_sites(path, file.data, file.size);
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        if (g_str_equal(g_array_index(all, jmx_site, i).kind, job->kind))
            g_ptr_array_add(fitting, &g_array_index(all, jmx_site, i));
    }
    const jmx_site *site = fitting->len > 0 ? fitting->pdata[pick(job, fitting->len)] : NULL;
    if (!site || !change_number(job, site, file.data + site->offset))
        return false;
    if (site->owner)
        add_culprit(job, site->owner);
    write_bytes(path, file.data, file.size);
    job->made->file = path;
    return true;
}

static bool in_mesh(const planting *job) {
    return plant_in(job, ".bms");
}

static bool in_materials(const planting *job) {
    return plant_in(job, ".bmt");
}

static bool in_skeleton(const planting *job) {
    return plant_in(job, ".bsk");
}

static bool in_clip(const planting *job) {
    return plant_in(job, ".ban");
}

static bool in_resource(const planting *job) {
    return plant_in(job, ".bsr");
}

static bool in_effect(const planting *job) {
    return plant_in(job, ".efp");
}

static bool in_texture(const planting *job) {
    return plant_in(job, ".ddj");
}

const fault_kind jmx_faults[] = {{"JMX vertex", in_mesh, 12},
                                 {"JMX normal", in_mesh, 12},
                                 {"JMX UV", in_mesh, 12},
                                 {"JMX triangle", in_mesh, 12},
                                 {"JMX skin weight", in_mesh, 24},
                                 {"JMX cloth", in_mesh, 12},
                                 {"JMX material", in_materials, 16},
                                 {"JMX material flag", in_materials, 16},
                                 {"JMX bone", in_skeleton, 24},
                                 {"JMX bone key", in_clip, 32},
                                 {"JMX clip timing", in_clip, 12},
                                 {"JMX ModData field", in_resource, 80},
                                 {"JMX effect", in_effect, 32},
                                 {"JMX texel", in_texture, 20},
                                 {0}};
