// WebP pictures and animations.
#include "util/error.h"

#include <math.h>
#include <pegbar/image.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { LOSSLESS_EFFORT = 1, LOSSY_EFFORT = 2 }; // of 0 to 9, and of 0 to 6
enum { SHORTEST_FRAME_MS = 11, BEST_QUALITY = 100 };

struct peg_movie {
    WebPAnimEncoder *encoder;
    WebPConfig config;
    int width, height;
    double seconds; // added up unrounded, so that whole milliseconds do not drift
    int free_from;  // the first millisecond at which another frame may start
};

static bool fail_version(peg_error *error) {
    return FAIL(error, PEG_ERROR_UNSUPPORTED, "libwebp has changed; rebuild pegbar");
}

static bool configure(WebPConfig *config, int quality, peg_error *error) {
    if (quality < PEG_LOSSLESS || quality > BEST_QUALITY)
        return FAIL(error, PEG_ERROR_ARGUMENT, "a WebP's quality is from 0 to %d, not %d",
                    BEST_QUALITY, quality);
    if (!WebPConfigInit(config))
        return fail_version(error);
    if (quality == PEG_LOSSLESS)
        return WebPConfigLosslessPreset(config, LOSSLESS_EFFORT) || fail_version(error);
    config->quality = (float)quality;
    config->method = LOSSY_EFFORT;
    return true;
}

static bool check_size(int width, int height, peg_error *error) {
    return (MIN(width, height) >= 1 && MAX(width, height) <= PEG_MAX_FRAME_SIDE) ||
           FAIL(error, PEG_ERROR_LIMIT, "a WebP of %dx%d is outside the limit of 1 to %d a side",
                width, height, PEG_MAX_FRAME_SIDE);
}

static bool fail_memory(peg_error *error) {
    return FAIL(error, PEG_ERROR_MEMORY, "not enough memory to encode the WebP");
}

static bool import(const peg_image *image, WebPPicture *picture, peg_error *error) {
    if (!WebPPictureInit(picture))
        return fail_version(error);
    picture->use_argb = 1;
    picture->width = image->width;
    picture->height = image->height;
    return WebPPictureImportRGBA(picture, image->pixels, image->width * 4) || fail_memory(error);
}

static bool copy_out(const uint8_t *data, size_t size, peg_bytes *file, peg_error *error) {
    uint8_t *copy = g_try_malloc0(size + 1);
    if (copy)
        *file = (peg_bytes){memcpy(copy, data, size), size};
    return copy || fail_memory(error);
}

bool peg_image_encode_webp(const peg_image *image, int quality, peg_bytes *file, peg_error *error) {
    *file = (peg_bytes){0};
    WebPConfig config;
    WebPPicture picture;
    if (!check_size(image->width, image->height, error) || !configure(&config, quality, error) ||
        !import(image, &picture, error))
        return false;
    // It keeps line art's colours from bleeding, and is too slow only for films.
    config.use_sharp_yuv = 1;
    WebPMemoryWriter written;
    WebPMemoryWriterInit(&written);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &written;
    bool ok = (WebPEncode(&config, &picture) || fail_memory(error)) &&
              copy_out(written.mem, written.size, file, error);
    WebPMemoryWriterClear(&written);
    WebPPictureFree(&picture);
    return ok;
}

static bool fail_encoding(peg_movie *movie, peg_error *error) {
    return FAIL(error, PEG_ERROR_MEMORY, "cannot encode the WebP animation: %s",
                WebPAnimEncoderGetError(movie->encoder));
}

peg_movie *peg_movie_create(int width, int height, peg_error *error) {
    peg_movie movie = {.width = width, .height = height};
    if (!check_size(width, height, error) || !configure(&movie.config, PEG_LOSSLESS, error))
        return NULL;
    movie.encoder = WebPAnimEncoderNew(width, height, NULL);
    return movie.encoder || fail_memory(error) ? g_memdup2(&movie, sizeof movie) : NULL;
}

bool peg_movie_set_quality(peg_movie *movie, int quality, peg_error *error) {
    return configure(&movie->config, quality, error);
}

static int milliseconds(const peg_movie *movie) {
    return (int)lround(movie->seconds * 1000);
}

bool peg_movie_add(peg_movie *movie, const peg_image *frame, double seconds_shown,
                   peg_error *error) {
    if (frame->width != movie->width || frame->height != movie->height)
        return FAIL(error, PEG_ERROR_ARGUMENT, "a frame of %dx%d does not fit a movie of %dx%d",
                    frame->width, frame->height, movie->width, movie->height);
    double end = movie->seconds + seconds_shown;
    if (!(seconds_shown >= 0 && end * 1000 < INT_MAX / 2.0))
        return FAIL(error, PEG_ERROR_ARGUMENT, "a movie cannot show a frame for %g seconds",
                    seconds_shown);
    int start = milliseconds(movie);
    if (start >= movie->free_from) {
        WebPPicture picture;
        if (!import(frame, &picture, error))
            return false;
        bool ok = WebPAnimEncoderAdd(movie->encoder, &picture, start, &movie->config);
        WebPPictureFree(&picture);
        if (!ok)
            return fail_encoding(movie, error);
        movie->free_from = start + SHORTEST_FRAME_MS;
    }
    movie->seconds = end;
    return true;
}

bool peg_movie_finish(peg_movie *movie, peg_bytes *file, peg_error *error) {
    *file = (peg_bytes){0};
    if (movie->free_from == 0)
        return FAIL(error, PEG_ERROR_ARGUMENT, "a movie needs at least one frame");
    WebPData data = {0};
    int end = MAX(milliseconds(movie), movie->free_from);
    if (!WebPAnimEncoderAdd(movie->encoder, NULL, end, NULL) ||
        !WebPAnimEncoderAssemble(movie->encoder, &data))
        return fail_encoding(movie, error);
    bool ok = copy_out(data.bytes, data.size, file, error);
    WebPDataClear(&data);
    return ok;
}

void peg_movie_free(peg_movie *movie) {
    if (movie)
        WebPAnimEncoderDelete(movie->encoder);
    g_free(movie);
}
