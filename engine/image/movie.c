// Animated WebP.
#include "base/error.h"

#include <math.h>
#include <pegbar/image.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { LOSSLESS_EFFORT = 1 }; // of 0 to 9

struct peg_movie {
    WebPAnimEncoder *encoder;
    WebPConfig config;
    int width, height;
    double seconds; // added up unrounded, so that whole milliseconds do not drift
    int milliseconds;
};

static bool fail_encoding(peg_movie *movie, peg_error *error) {
    return FAIL(error, PEG_ERROR_MEMORY, "cannot encode the WebP animation: %s",
                WebPAnimEncoderGetError(movie->encoder));
}

peg_movie *peg_movie_create(int width, int height, peg_error *error) {
    if (MIN(width, height) < 1 || MAX(width, height) > PEG_MAX_FRAME_SIDE) {
        error_set(error, PEG_ERROR_LIMIT, "a movie of %dx%d is outside the limit of 1 to %d a side",
                  width, height, PEG_MAX_FRAME_SIDE);
        return NULL;
    }
    peg_movie *movie = g_new(peg_movie, 1);
    *movie = (peg_movie){.width = width, .height = height};
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options) && WebPConfigInit(&movie->config) &&
        WebPConfigLosslessPreset(&movie->config, LOSSLESS_EFFORT))
        movie->encoder = WebPAnimEncoderNew(width, height, &options);
    if (movie->encoder)
        return movie;
    error_set(error, PEG_ERROR_MEMORY, "not enough memory for a movie of %dx%d", width, height);
    g_free(movie);
    return NULL;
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

    WebPPicture picture;
    if (!WebPPictureInit(&picture))
        return FAIL(error, PEG_ERROR_UNSUPPORTED, "libwebp has changed; rebuild pegbar");
    picture.use_argb = 1;
    picture.width = frame->width;
    picture.height = frame->height;
    bool ok = WebPPictureImportRGBA(&picture, frame->pixels, frame->width * 4) &&
              WebPAnimEncoderAdd(movie->encoder, &picture, movie->milliseconds, &movie->config);
    WebPPictureFree(&picture);
    if (!ok)
        return fail_encoding(movie, error);
    movie->seconds = end;
    movie->milliseconds = MAX(movie->milliseconds + 1, (int)lround(end * 1000));
    return true;
}

bool peg_movie_finish(peg_movie *movie, peg_bytes *file, peg_error *error) {
    *file = (peg_bytes){0};
    if (movie->milliseconds == 0)
        return FAIL(error, PEG_ERROR_ARGUMENT, "a movie needs at least one frame");
    WebPData data = {0};
    if (!WebPAnimEncoderAdd(movie->encoder, NULL, movie->milliseconds, NULL) ||
        !WebPAnimEncoderAssemble(movie->encoder, &data))
        return fail_encoding(movie, error);
    uint8_t *copy = g_try_malloc0(data.size + 1);
    if (copy)
        *file = (peg_bytes){memcpy(copy, data.bytes, data.size), data.size};
    WebPDataClear(&data);
    return copy || FAIL(error, PEG_ERROR_MEMORY, "not enough memory for the WebP animation");
}

void peg_movie_free(peg_movie *movie) {
    if (movie)
        WebPAnimEncoderDelete(movie->encoder);
    g_free(movie);
}
