#include "jmx/format/formats.h"

const char *const asset_formats[ASSET_KIND_COUNT] = {
    [ASSET_RESOURCE] = "bsr",  [ASSET_COMPOUND] = "cpd",         [ASSET_MESH] = "bms",
    [ASSET_MATERIALS] = "bmt", [ASSET_SKELETON] = "bsk",         [ASSET_CLIP] = "ban",
    [ASSET_EFFECT] = "efp",    [ASSET_GLOW_TABLE] = "glow table"};

const void *parse_asset(jmx_parser *parser, asset_kind kind) {
    union {
        bsr_file resource;
        cpd_file compound;
        bms_file mesh;
        bmt_file materials;
        bsk_file skeleton;
        ban_file clip;
        efp_file effect;
        glow_table glow;
    } *file = parse_allocate(parser, &(size_t){1}, sizeof *file);
    if (!file)
        return NULL;
    switch (kind) {
    case ASSET_RESOURCE:
        bsr_parse(parser, &file->resource);
        break;
    case ASSET_COMPOUND:
        cpd_parse(parser, &file->compound);
        break;
    case ASSET_MESH:
        bms_parse(parser, &file->mesh);
        break;
    case ASSET_MATERIALS:
        bmt_parse(parser, &file->materials);
        break;
    case ASSET_SKELETON:
        bsk_parse(parser, &file->skeleton);
        break;
    case ASSET_CLIP:
        ban_parse(parser, &file->clip);
        break;
    case ASSET_EFFECT:
        efp_parse(parser, &file->effect);
        break;
    default:
        glow_table_parse(parser, &file->glow);
        break;
    }
    return parser->in.failed ? NULL : file;
}
