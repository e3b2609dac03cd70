// Images in memory, and the choice of decoder.
#include "image/codec.h"
#include "util/error.h"

#include <string.h>

static const image_codec *const codecs[] = {&png_codec, &webp_codec, &ddj_codec};

bool image_check_size(const char *name, int width, int height, peg_error *error) {
    if (MIN(width, height) < 1)
        return FAIL(error, PEG_ERROR_FORMAT, "%s: a size of %dx%d holds no pixels", name, width,
                    height);
    if (MAX(width, height) > PEG_MAX_TEXTURE_SIDE)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "%s: %dx%d is over the limit of %d pixels a side; export it smaller", name,
                    width, height, PEG_MAX_TEXTURE_SIDE);
    return true;
}

static const char *describe_unknown(const peg_bytes *head) {
    if (head->size == 0)
        return "the file is empty";
    if (head->size < 12)
        return "the file is cut off";
    if (memcmp(head->data, "\xFF\xD8\xFF", 3) == 0)
        return "is a JPEG image, whatever its name says";
    if (memcmp(head->data, "8BPS", 4) == 0)
        return "is a Photoshop document, whatever its name says";
    return "is not a PNG, WebP or DDJ image";
}

const image_codec *image_identify(const peg_bytes *head, const char *name, int *width, int *height,
                                  peg_error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(codecs); i++) {
        if (!codecs[i]->recognises(head))
            continue;
        bool ok = codecs[i]->measure(head, name, width, height, error) &&
                  image_check_size(name, *width, *height, error);
        return ok ? codecs[i] : NULL;
    }
    error_set(error, PEG_ERROR_FORMAT, "%s: offset 0: %s; export the image again", name,
              describe_unknown(head));
    return NULL;
}

bool peg_image_create(int width, int height, peg_image *image, peg_error *error) {
    *image = (peg_image){0};
    if (!image_check_size("image", width, height, error))
        return false;
    uint8_t *pixels = g_try_malloc0((size_t)width * (size_t)height * 4);
    if (!pixels)
        return FAIL(error, PEG_ERROR_MEMORY, "not enough memory for an image of %dx%d", width,
                    height);
    *image = (peg_image){width, height, pixels};
    return true;
}

void peg_image_free(peg_image *image) {
    g_free(image->pixels);
    *image = (peg_image){0};
}

bool peg_image_decode(const peg_bytes *file, const char *name, peg_image *image, peg_error *error) {
    *image = (peg_image){0};
    int width = 0, height = 0;
    const image_codec *codec = image_identify(file, name, &width, &height, error);
    if (!codec || !peg_image_create(width, height, image, error))
        return false;
    image_sink sink = {.pixels = image->pixels, .stride = (size_t)width * 4};
    if (codec->decode(file, name, &sink, error))
        return true;
    peg_image_free(image);
    return false;
}
