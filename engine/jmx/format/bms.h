// .bms, a mesh.
#ifndef JMX_FORMAT_BMS_H
#define JMX_FORMAT_BMS_H

#include "jmx/format/parser.h"

enum { BMS_NO_BONE = 0xFF };

typedef struct bms_influence {
    uint16_t bone; // among the mesh's own names
    uint16_t weight;
} bms_influence;

typedef struct cloth_vertex {
    float mobility;
    uint32_t pinned;
} cloth_vertex;

typedef struct cloth_link {
    uint32_t ends[2];
    float rest_length;
} cloth_link;

typedef struct bms_cloth {
    cloth_vertex *vertices; // NULL, or one per vertex
    cloth_link *links;
    uint32_t *order;
    size_t link_count;
    uint32_t own_wind;
    float wind[3];
    float gravity, gravity_gain, wind_gain, damping;
    int32_t gust_period;
} bms_cloth;

extern const jmx_field cloth_fields[]; // of a bms_cloth

typedef struct bms_file {
    int version;
    uint32_t nav_flags, vertex_flags;
    const char *name, *material;
    const char *light_map; // or NULL
    size_t vertex_count;
    float *positions, *normals, *uvs;
    const char **bones;
    size_t bone_count;
    bms_influence *influences; // `influence_count` per vertex, if there are bones
    size_t influence_count;
    uint16_t *indices;
    size_t index_count;
    bms_cloth cloth;
    float bounds[6];
    size_t portal_count, nav_cell_count;
    const char **nav_events;
    size_t nav_event_count;
    uint64_t portal_digest, nav_digest; // these two parts are never drawn
} bms_file;

void bms_parse(jmx_parser *parser, bms_file *file);

static inline bool bms_is_cloth(const bms_file *file) {
    return file->cloth.vertices && file->cloth.link_count > 0;
}

#endif
