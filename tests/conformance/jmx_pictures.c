// Both renderers against the reference pictures, and against each other. With $PEGBAR_PICTURES
// set, each case's pictures are also saved in that folder.
#include "support/jmx_reference.h"
#include "support/pictures.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 192 };

// A pixel may be off by TOLERANCE. Beyond that it must lie by an edge in both pictures, and only a
// few of a case's 196,608 pixels may do so. The reach is 2 because cloth agrees only loosely, and a
// fold of it thinner than a pixel may show in just one picture. The faintest edges, between the
// squares of a shaded chequerboard, are steps of 15.
enum { TOLERANCE = 4, EDGE_CONTRAST = 12, EDGE_REACH = 2, MOST_SPARED = 64 };

static peg_renderer *native, *plain, *opengl;
static int most_spared[3];

static int difference(const peg_image *one, int x, int y, const peg_image *other, int column,
                      int row) {
    int first[4], second[4], worst = 0;
    picture_premultiplied(one, x, y, first);
    picture_premultiplied(other, column, row, second);
    for (int channel = 0; channel < 4; channel++)
        worst = MAX(worst, abs(first[channel] - second[channel]));
    return worst;
}

static bool is_on_edge(const peg_image *image, int x, int y) {
    for (int row = MAX(y - EDGE_REACH, 0); row <= MIN(y + EDGE_REACH, image->height - 1); row++) {
        for (int column = MAX(x - EDGE_REACH, 0); column <= MIN(x + EDGE_REACH, image->width - 1);
             column++) {
            if (difference(image, x, y, image, column, row) > EDGE_CONTRAST)
                return true;
        }
    }
    return false;
}

static int count_spared(const char *label, const peg_image *one, const peg_image *other) {
    assert_true(one->width == other->width && one->height == other->height);
    int spared = 0;
    for (int i = 0; i < one->width * one->height; i++) {
        int x = i % one->width, y = i / one->width;
        if (memcmp(one->pixels + 4 * i, other->pixels + 4 * i, 4) == 0 ||
            difference(one, x, y, other, x, y) <= TOLERANCE)
            continue;
        if (!is_on_edge(one, x, y) || !is_on_edge(other, x, y))
            fail_msg("%s: pixel %d, %d is off by %d, away from any edge", label, x, y,
                     difference(one, x, y, other, x, y));
        spared++;
    }
    if (spared > MOST_SPARED)
        fail_msg("%s: %d pixels differ on edges", label, spared);
    return spared;
}

static peg_image draw_strip(jmx_case *each, peg_renderer *renderer, bool on_grey) {
    peg_shot shot = {.width = WIDTH,
                     .height = HEIGHT,
                     .background = {48, 48, 48, on_grey ? 255 : 0},
                     .view.half_height = FACT_NUMBER(each->facts, "/camera/halfHeight")};
    for (size_t axis = 0; axis < 3; axis++)
        shot.view.centre[axis] = FACT_NUMBER(each->facts, "/camera/centre/%zu", axis);
    peg_image strip;
    assert_true(peg_image_create(JMX_TIME_COUNT * WIDTH, HEIGHT, &strip, NULL));
    for (size_t time = 0; time < JMX_TIME_COUNT; time++) {
        jmx_set(&each->subject, "time", each->times[time]);
        const peg_image *image = jmx_draw_pose(&each->subject, renderer, &shot);
        for (size_t row = 0; row < HEIGHT; row++)
            memcpy(strip.pixels + (row * JMX_TIME_COUNT + time) * WIDTH * 4,
                   image->pixels + row * WIDTH * 4, WIDTH * 4);
    }
    return strip;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(peg_image, peg_image_free)

static peg_image load_reference(const jmx_case *each) {
    g_autofree char *path = g_strconcat(each->files, ".png", NULL);
    return picture_load(path);
}

static void compare(const jmx_case *each, size_t pair, const peg_image *one,
                    const peg_image *other) {
    static const char *const pairs[] = {"native", "osmesa", "native against osmesa"};
    int spared = count_spared(path_in(each->label, "%s", pairs[pair]), one, other);
    most_spared[pair] = MAX(most_spared[pair], spared);
}

static void check_both_renderers(jmx_case *each) {
    g_auto(peg_image) expected = load_reference(each);
    g_auto(peg_image) own = draw_strip(each, native, true);
    g_auto(peg_image) theirs = draw_strip(each, opengl, true);
    const char *folder = g_getenv("PEGBAR_PICTURES");
    if (folder) {
        picture_save(&own, path_in(folder, "%s.native.png", each->label));
        picture_save(&theirs, path_in(folder, "%s.osmesa.png", each->label));
    }
    compare(each, 0, &own, &expected);
    compare(each, 1, &theirs, &expected);
    compare(each, 2, &own, &theirs);
    g_auto(peg_image) own_clear = draw_strip(each, native, false);
    g_auto(peg_image) theirs_clear = draw_strip(each, opengl, false);
    compare(each, 2, &own_clear, &theirs_clear);
}

static void check_plain_kernels(jmx_case *each) {
    g_auto(peg_image) expected = load_reference(each);
    g_auto(peg_image) fast = draw_strip(each, native, true);
    g_auto(peg_image) slow = draw_strip(each, plain, true);
    compare(each, 0, &slow, &expected);
    assert_true(picture_equals(&fast, &slow));
}

static void both_renderers_match_the_references_and_each_other(G_GNUC_UNUSED void **state) {
    jmx_each_case(false, check_both_renderers);
    print_message("most edge pixels spared in a case: native %d, osmesa %d, between them %d\n",
                  most_spared[0], most_spared[1], most_spared[2]);
}

static void archives_and_plain_kernels_give_the_same(G_GNUC_UNUSED void **state) {
    jmx_each_case(true, check_plain_kernels);
}

static int open_renderers(G_GNUC_UNUSED void **state) {
    peg_error error;
    assert_ok(native = peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO, &error), error);
    assert_ok(plain = peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_SCALAR, &error), error);
    assert_ok(opengl = peg_renderer_create(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO, &error), error);
    return 0;
}

static int close_renderers(G_GNUC_UNUSED void **state) {
    peg_renderer_free(native);
    peg_renderer_free(plain);
    peg_renderer_free(opengl);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_renderers_match_the_references_and_each_other),
        cmocka_unit_test(archives_and_plain_kernels_give_the_same),
    };
    return cmocka_run_group_tests(tests, open_renderers, close_renderers);
}
