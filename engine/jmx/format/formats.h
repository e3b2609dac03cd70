// The formats that pegbar parses, behind one call.
#ifndef JMX_FORMAT_FORMATS_H
#define JMX_FORMAT_FORMATS_H

#include "jmx/format/ban.h"
#include "jmx/format/bms.h"
#include "jmx/format/bmt.h"
#include "jmx/format/bsk.h"
#include "jmx/format/bsr.h"
#include "jmx/format/efp.h"
#include "jmx/format/glow_table.h"

typedef enum asset_kind {
    ASSET_RESOURCE,
    ASSET_COMPOUND,
    ASSET_MESH,
    ASSET_MATERIALS,
    ASSET_SKELETON,
    ASSET_CLIP,
    ASSET_EFFECT,
    ASSET_GLOW_TABLE,
    ASSET_KIND_COUNT,
} asset_kind;

// As a peg_file gives them.
extern const char *const asset_formats[ASSET_KIND_COUNT];

// The struct that goes with `kind`, in the parser's memory; or NULL if it fails.
const void *parse_asset(jmx_parser *parser, asset_kind kind);

#endif
