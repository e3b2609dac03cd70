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
        warnings_add(parser->warnings, &uv_not_finite,
                     "%s: %zu texture coordinates of the mesh are not numbers", parser->reference,
                     mended);
}

static void parse_vertices(jmx_parser *parser, bms_file *file) {
    reader *in = &parser->in;
    size_t stride = PLAIN_VERTEX_BYTES;
    stride += file->vertex_flags & HAS_LIGHT_MAP ? sizeof(vec2) : 0;
    stride += file->vertex_flags & HAS_WIDE_VERTICES ? WIDE_VERTEX_EXTRA : 0;
    file->positions = parse_list(parser, &file->vertex_count, stride, sizeof(vec3));
    file->normals = parse_allocate(parser, &file->vertex_count, sizeof(vec3));
    file->uvs = parse_allocate(parser, &file->vertex_count, sizeof(vec2));
    for (size_t i = 0; i < file->vertex_count; i++) {
        reader_copy(in, file->positions + 3 * i, sizeof(vec3));
        reader_copy(in, file->normals + 3 * i, sizeof(vec3));
        reader_copy(in, file->uvs + 2 * i, sizeof(vec2));
        reader_take(in, stride - USED_VERTEX_BYTES);
    }
    mend_uvs(parser, file);
    if (file->vertex_flags & HAS_LIGHT_MAP)
        file->light_map = parse_text(parser);
    if (file->vertex_flags & HAS_VECTOR_PAIRS)
        parse_skip_list(parser, sizeof(vec3[2]));
}

static void parse_skin(jmx_parser *parser, bms_file *file) {
    file->bones = parse_texts(parser, &file->bone_count);
    if (file->bone_count == 0)
        return;
    file->influence_count = file->version == 109 ? 4 : 2;
    size_t count = file->vertex_count * file->influence_count;
    file->influences = parse_allocate(parser, &count, sizeof(bms_influence));
    for (size_t i = 0; i < count; i++) {
        file->influences[i].bone = reader_u8(&parser->in);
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

void bms_parse(jmx_parser *parser, bms_file *file) {
    // In the order of the file, each with its place in the table of offsets.
    static const struct {
        const char *name;
        size_t entry;
        void (*parse)(jmx_parser *parser, bms_file *file);
    } sections[] = {
        {"vertices", 0, parse_vertices},
        {"skin", 1, parse_skin},
        {"faces", 2, parse_faces},
        {"cloth vertices", 3, parse_cloth_vertices},
        {"cloth links", 4, parse_cloth_links},
        {"bounds", 5, parse_bounds},
        {"portals", 6, parse_portals},
        {"spare", 9, parse_spare},
        {"navigation", 7, parse_navigation},
        {"skinned navigation", 8, parse_skinned_navigation},
    };
    reader *in = &parser->in;
    file->version = parse_signature(parser, "BMS", 109, 110);
    uint32_t offsets[G_N_ELEMENTS(sections)];
    reader_copy(in, offsets, sizeof offsets);
    reader_u32(in);
    file->nav_flags = reader_u32(in);
    reader_u32(in);
    file->vertex_flags = reader_u32(in);
    reader_u32(in);
    file->name = parse_text(parser);
    file->material = parse_text(parser);
    reader_u32(in);
    // Real files have stale offsets, so these only say which sections are present.
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        in->section = sections[i].name;
        if (offsets[sections[i].entry] != 0)
            sections[i].parse(parser, file);
    }
    parse_spare_bytes(parser);
}
