// Still WebP images, lossy or lossless.
#include "image/codec.h"
#include "util/error.h"

#include <string.h>
#include <webp/decode.h>

static bool recognises(const peg_bytes *head) {
    return head->size >= 12 && memcmp(head->data, "RIFF", 4) == 0 &&
           memcmp(head->data + 8, "WEBP", 4) == 0;
}

static bool check(VP8StatusCode status, const peg_bytes *file, const char *name, peg_error *error) {
    switch (status) {
    case VP8_STATUS_OK:
        return true;
    case VP8_STATUS_OUT_OF_MEMORY:
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to decode it", name);
    case VP8_STATUS_UNSUPPORTED_FEATURE:
        return FAIL(error, PEG_ERROR_UNSUPPORTED, "%s: is an animated WebP; export a still image",
                    name);
    case VP8_STATUS_NOT_ENOUGH_DATA:
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: offset %zu: damaged WebP: the file is cut off; export or copy it again",
                    name, file->size);
    default:
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: after offset 12: damaged WebP: invalid data; export or copy it again",
                    name);
    }
}

static bool measure(const peg_bytes *head, const char *name, int *width, int *height,
                    peg_error *error) {
    WebPBitstreamFeatures features;
    if (!check(WebPGetFeatures(head->data, head->size, &features), head, name, error))
        return false;
    *width = features.width;
    *height = features.height;
    return true;
}

static bool decode(const peg_bytes *file, const char *name, image_sink *sink, peg_error *error) {
    int width = 0, height = 0;
    if (!measure(file, name, &width, &height, error))
        return false;
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return FAIL(error, PEG_ERROR_UNSUPPORTED, "%s: libwebp has changed; rebuild pegbar", name);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){
        .rgba = sink->pixels, .stride = (int)sink->stride, .size = sink->stride * (size_t)height};
    if (!check(WebPDecode(file->data, file->size, &config), file, name, error))
        return false;
    image_sink_take_rows(sink, height);
    return true;
}

const image_codec webp_codec = {recognises, measure, decode};
