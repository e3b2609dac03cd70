#include "jmx/format/bms.h"

enum { HAS_LIGHT_MAP = 0x400, HAS_WIDE_VERTICES = 0x800, HAS_VECTOR_PAIRS = 0x1000 };
enum { NAV_EDGE_EVENTS = 1, NAV_CELL_EVENTS = 2, NAV_EVENT_NAMES = 4 };
enum { USED_VERTEX_BYTES = 32, PLAIN_VERTEX_BYTES = 44, WIDE_VERTEX_EXTRA = 36 };
enum { TRIANGLE_BYTES = 6 };

static const warning_kind uv_not_finite = {"uv-not-finite", PEG_WARNING,
                                           "unwrap the mesh again; such coordinates count as 0"};

const jmx_field cloth_fields[] = {
    {"ownWind", FIELD_U32, offsetof(bms_cloth, own_wind), 1},
    {"wind", FIELD_F32, offsetof(bms_cloth, wind), 3},
    {"gravity", FIELD_F32, offsetof(bms_cloth, gravity), 1},
    {"gravityGain", FIELD_F32, offsetof(bms_cloth, gravity_gain), 1},
    {"windGain", FIELD_F32, offsetof(bms_cloth, wind_gain), 1},
    {"damping", FIELD_F32, offsetof(bms_cloth, damping), 1},
    {"gustPeriod", FIELD_I32, offsetof(bms_cloth, gust_period), 1},
    {0},
};

static void mend_uvs(jmx_parser *parser, bms_file *file) {
    size_t mended = 0;
    for (size_t i = 0; i < 2 * file->vertex_count; i++) {
        if (!isfinite(file->uvs[i])) {
            file->uvs[i] = 0;
            mended++;
        }
    }
    if (mended > 0)
        warnings_add_about(parser->warnings, &uv_not_finite, NULL, parser->reference,
                           "%s: %zu texture coordinates of the mesh are not numbers",
                           parser->reference, mended);
}

static void parse_vertices(jmx_parser *parser, bms_file *file) {
    reader *in = &parser->in;
    size_t light_map_bytes = file->vertex_flags & HAS_LIGHT_MAP ? sizeof(vec2) : 0;
    size_t stride = PLAIN_VERTEX_BYTES + light_map_bytes;
    stride += file->vertex_flags & HAS_WIDE_VERTICES ? WIDE_VERTEX_EXTRA : 0;
    file->positions = parse_list(parser, &file->vertex_count, stride, sizeof(vec3));
    file->normals = parse_allocate(parser, &file->vertex_count, sizeof(vec3));
    file->uvs = parse_allocate(parser, &file->vertex_count, sizeof(vec2));
    for (size_t i = 0; i < file->vertex_count; i++) {
        parser->concern = PEG_CONCERN_GEOMETRY;
        parse_field(parser, "positions", FIELD_POINTS);
        reader_copy(in, file->positions + 3 * i, sizeof(vec3));
        parser->concern = PEG_CONCERN_APPEARANCE;
        parse_field(parser, "normals", FIELD_F32);
        reader_copy(in, file->normals + 3 * i, sizeof(vec3));
        parser->concern = PEG_CONCERN_TEXTURE;
        parse_field(parser, "UVs", FIELD_F32);
        reader_copy(in, file->uvs + 2 * i, sizeof(vec2));
        parse_unused_field(parser, "light map UVs", FIELD_F32);
        reader_take(in, light_map_bytes);
        parse_unused_field(parser, "other vertex data", FIELD_BYTES);
        reader_take(in, stride - USED_VERTEX_BYTES - light_map_bytes);
    }
    mend_uvs(parser, file);
    parse_unused_field(parser, "light map", FIELD_DATA_PATH);
    if (file->vertex_flags & HAS_LIGHT_MAP)
        file->light_map = parse_text(parser);
    parse_unused_field(parser, "vector pairs", FIELD_BYTES);
    if (file->vertex_flags & HAS_VECTOR_PAIRS)
        parse_skip_list(parser, sizeof(vec3[2]));
}

static void parse_skin(jmx_parser *parser, bms_file *file) {
    parse_field(parser, "bones", FIELD_BONE);
    file->bones = parse_texts(parser, &file->bone_count);
    if (file->bone_count == 0)
        return;
    file->influence_count = file->version == 109 ? 4 : 2;
    size_t count = file->vertex_count * file->influence_count;
    file->influences = parse_allocate(parser, &count, sizeof(bms_influence));
    for (size_t i = 0; i < count; i++) {
        parse_field(parser, "bones of vertices", FIELD_BYTES);
        file->influences[i].bone = reader_u8(&parser->in);
        parse_field(parser, "weights", FIELD_BYTES);
        file->influences[i].weight = reader_u16(&parser->in);
    }
}

static void check_index(reader *in, size_t offset, size_t index, size_t count, const char *what) {
    if (index >= count)
        reader_fail(in, PEG_ERROR_FORMAT, offset,
                    "names %s %zu, but there are %zu; export the mesh again", what, index, count);
}

static void parse_faces(jmx_parser *parser, bms_file *file) {
    size_t first = parser->in.offset + sizeof(uint32_t);
    size_t count = 0;
    file->indices = parse_plain_list(parser, &count, TRIANGLE_BYTES);
    file->index_count = 3 * count;
    for (size_t i = 0; i < file->index_count; i++)
        check_index(&parser->in, first + i * sizeof(uint16_t), file->indices[i], file->vertex_count,
                    "vertex");
}

static void parse_cloth_vertices(jmx_parser *parser, bms_file *file) {
    size_t start = parser->in.offset;
    size_t count = 0;
    file->cloth.vertices = PARSE_PLAIN_LIST(parser, cloth_vertex, &count);
    if (count != 0 && count != file->vertex_count)
        reader_fail(&parser->in, PEG_ERROR_FORMAT, start,
                    "has %zu entries for %zu vertices; export the mesh again", count,
                    file->vertex_count);
}

static void parse_cloth_links(jmx_parser *parser, bms_file *file) {
    reader *in = &parser->in;
    bms_cloth *cloth = &file->cloth;
    size_t first = in->offset + sizeof(uint32_t);
    cloth->links = PARSE_PLAIN_LIST(parser, cloth_link, &cloth->link_count);
    cloth->order = parse_allocate(parser, &cloth->link_count, sizeof(uint32_t));
    for (size_t i = 0; i < cloth->link_count; i++) {
        const uint32_t *ends = cloth->links[i].ends;
        check_index(in, first + i * sizeof(cloth_link), MAX(ends[0], ends[1]), file->vertex_count,
                    "vertex");
        cloth->order[i] = reader_u32(in);
        check_index(in, in->offset - sizeof(uint32_t), cloth->order[i], cloth->link_count, "link");
    }
    if (cloth->link_count > 0)
        parse_fields(parser, cloth_fields, cloth);
}

static void parse_bounds(jmx_parser *parser, bms_file *file) {
    reader_copy(&parser->in, file->bounds, sizeof file->bounds);
}

static void parse_portals(jmx_parser *parser, bms_file *file) {
    size_t start = parser->in.offset;
    file->portal_count = reader_count(&parser->in, 12);
    for (size_t i = 0; i < file->portal_count; i++) {
        parse_text(parser);
        parse_skip_list(parser, sizeof(vec3));
        parse_skip_list(parser, TRIANGLE_BYTES);
    }
    reader_digest(&parser->in, start, &file->portal_digest);
}

static void parse_spare(jmx_parser *parser, G_GNUC_UNUSED bms_file *file) {
    reader_u32(&parser->in);
}

static void parse_navigation(jmx_parser *parser, bms_file *file) {
    reader *in = &parser->in;
    size_t start = in->offset;
    parse_skip_list(parser, sizeof(vec3) + 1);
    file->nav_cell_count = parse_skip_list(parser, file->nav_flags & NAV_CELL_EVENTS ? 9 : 8);
    for (int outer_then_inner = 0; outer_then_inner < 2; outer_then_inner++)
        parse_skip_list(parser, file->nav_flags & NAV_EDGE_EVENTS ? 10 : 9);
    if (file->nav_flags & NAV_EVENT_NAMES)
        file->nav_events = parse_texts(parser, &file->nav_event_count);
    reader_take(in, sizeof(vec2) + sizeof(uint32_t[2]));
    for (size_t cells = reader_count(in, sizeof(uint32_t)); cells > 0; cells--)
        parse_skip_list(parser, sizeof(uint16_t));
    reader_digest(in, start, &file->nav_digest);
}

static void parse_skinned_navigation(jmx_parser *parser, bms_file *file) {
    size_t start = parser->in.offset;
    parse_skip_list(parser, sizeof(vec3));
    parse_skip_list(parser, sizeof(uint8_t[2]));
    parse_skip_list(parser, TRIANGLE_BYTES);
    reader_digest(&parser->in, start, &file->nav_digest);
}

static void skip_header_word(jmx_parser *parser) {
    parse_unused_field(parser, "header", FIELD_U32);
    reader_u32(&parser->in);
}

static void parse_header(jmx_parser *parser, bms_file *file) {
    parser->concern = PEG_CONCERN_DATA;
    skip_header_word(parser);
    file->nav_flags = parse_u32(parser, "navFlags");
    skip_header_word(parser);
    file->vertex_flags = parse_u32(parser, "vertexFlags");
    skip_header_word(parser);
    file->name = parse_text_field(parser, "name", FIELD_TEXT);
    parser->concern = PEG_CONCERN_APPEARANCE;
    file->material = parse_text_field(parser, "material", FIELD_MATERIAL);
    skip_header_word(parser);
}

void bms_parse(jmx_parser *parser, bms_file *file) {
    // In the order of the file, each with its place in the table of offsets.
    static const struct {
        const char *name;
        size_t entry;
        void (*parse)(jmx_parser *parser, bms_file *file);
        peg_concern concern;
    } sections[] = {
        {"vertices", 0, parse_vertices, PEG_CONCERN_TOPOLOGY},
        {"skin", 1, parse_skin, PEG_CONCERN_GEOMETRY},
        {"faces", 2, parse_faces, PEG_CONCERN_TOPOLOGY},
        {"cloth vertices", 3, parse_cloth_vertices, PEG_CONCERN_ANIMATION},
        {"cloth links", 4, parse_cloth_links, PEG_CONCERN_ANIMATION},
        {"bounds", 5, parse_bounds, PEG_CONCERN_DATA},
        {"portals", 6, parse_portals, PEG_CONCERN_INTERFACE},
        {"spare", 9, parse_spare, PEG_CONCERN_DATA},
        {"navigation", 7, parse_navigation, PEG_CONCERN_INTERFACE},
        {"skinned navigation", 8, parse_skinned_navigation, PEG_CONCERN_INTERFACE},
    };
    reader *in = &parser->in;
    file->version = parse_signature(parser, "BMS", 109, 110);
    parse_check_version(parser, file->version, 110);
    uint32_t offsets[G_N_ELEMENTS(sections)];
    parse_field(parser, "", FIELD_LAYOUT);
    reader_copy(in, offsets, sizeof offsets);
    parse_header(parser, file);
    // Real files have stale offsets, so these only say which sections are present.
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        in->section = sections[i].name;
        parser->concern = sections[i].concern;
        parse_field(parser, sections[i].name, FIELD_BYTES);
        if (offsets[sections[i].entry] != 0)
            sections[i].parse(parser, file);
    }
    parse_spare_bytes(parser);
}
