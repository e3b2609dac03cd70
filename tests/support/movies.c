#include "support/movies.h"

#include "support/pictures.h"

#include <webp/demux.h>

movie movie_load(const char *path) {
    peg_bytes file;
    assert_true(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, NULL));
    movie loaded = {g_array_new(FALSE, FALSE, sizeof(peg_image)),
                    g_array_new(FALSE, FALSE, sizeof(int)), file.size};
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){file.data, file.size}, NULL);
    WebPAnimInfo info = {0};
    assert_true(decoder && WebPAnimDecoderGetInfo(decoder, &info));
    uint8_t *pixels = NULL;
    for (int start = 0, end = 0; WebPAnimDecoderGetNext(decoder, &pixels, &end); start = end) {
        peg_image frame;
        assert_true(peg_image_create(info.canvas_width, info.canvas_height, &frame, NULL));
        memcpy(frame.pixels, pixels, 4 * (size_t)info.canvas_width * info.canvas_height);
        g_array_append_val(loaded.frames, frame);
        g_array_append_vals(loaded.milliseconds, &(int){end - start}, 1);
    }
    WebPAnimDecoderDelete(decoder);
    peg_bytes_free(&file);
    return loaded;
}

void movie_clear(movie *loaded) {
    for (guint i = 0; i < loaded->frames->len; i++)
        peg_image_free(&g_array_index(loaded->frames, peg_image, i));
    g_array_unref(loaded->frames);
    g_array_unref(loaded->milliseconds);
}

static int compare_doubles(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

double movie_seam(const movie *loaded) {
    const peg_image *frames = &g_array_index(loaded->frames, peg_image, 0);
    size_t count = loaded->frames->len;
    assert_true(count > 2);
    g_autofree double *steps = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        steps[i] = picture_compare(&frames[i], &frames[(i + 1) % count]).mean;
    qsort(steps, count - 1, sizeof *steps, compare_doubles);
    return steps[count - 1] / steps[(count - 2) * 95 / 100];
}
