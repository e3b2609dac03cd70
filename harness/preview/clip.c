#include "preview/clip.h"

#include "common/canvas.h"

enum {
    MAX_CURVES = 3,
    MAX_POINTS = 240,
    FRAMES_A_SECOND = 10,
    LEAST_PLAYED_SIDE = 96,
    MOST_PLAYED_SIDE = 160,
};

static size_t longer_length(const illustration *known) {
    return MAX(known->trace->frame_count, known->old_frame_count);
}

// An old playback that was longer goes on at the same pace.
static float seconds_at(const peg_trace *trace, size_t frame) {
    size_t last = trace->frame_count - 1;
    if (frame <= last)
        return trace->seconds[frame];
    float pace = last > 0 ? (trace->seconds[last] - trace->seconds[0]) / (float)last : 1.0F / 30;
    return trace->seconds[last] + pace * (float)(frame - last);
}

static size_t worst_frame(const illustration *known) {
    size_t frame = 0;
    while (frame + 1 < known->trace->frame_count &&
           known->trace->seconds[frame] < known->cause->time)
        frame++;
    return frame + 1 == known->trace->frame_count
               ? CLAMP(known->cause->frame, frame, longer_length(known) - 1)
               : frame;
}

static float old_value(const illustration *known, size_t frame, size_t channel) {
    return known->old_values[MIN(frame, known->old_frame_count - 1) * known->trace->channel_count +
                             channel];
}

static float new_value(const illustration *known, size_t frame, size_t channel) {
    const peg_trace *trace = known->trace;
    return trace->values[MIN(frame, trace->frame_count - 1) * trace->channel_count + channel];
}

static const peg_control *control_of(const subject *about, size_t channel) {
    const peg_trace *trace = about->known->trace;
    return trace->values == trace->poses ? peg_model_control(about->model->model, channel) : NULL;
}

// Its largest difference, as a share of its range. Those that the cause names come first.
static float channel_merit(const subject *about, size_t channel) {
    const illustration *known = about->known;
    float largest = 0;
    for (size_t frame = 0; frame < longer_length(known); frame++)
        largest = fmaxf(largest,
                        fabsf(new_value(known, frame, channel) - old_value(known, frame, channel)));
    const peg_control *control = control_of(about, channel);
    float share =
        largest / (control ? fmaxf(control->maximum - control->minimum, 1e-6F) : 1 + largest);
    const char *id = known->trace->channel_ids[channel], *named = known->cause->parameter;
    bool is_named = named && g_str_has_prefix(id, named) &&
                    (id[strlen(named)] == '\0' || id[strlen(named)] == '/');
    return share > 0 && is_named ? 1e6F * (1 + share) : share > 1e-3F ? share : 0;
}

static void add_curve(const subject *about, size_t channel, size_t first, size_t stride,
                      result_preview *preview) {
    const illustration *known = about->known;
    const peg_control *control = control_of(about, channel);
    preview_curve *curve = preview_add_curve(preview);
    curve->id = g_strdup(known->trace->channel_ids[channel]);
    curve->name = control ? g_strdup(control->name) : NULL;
    for (size_t frame = first; frame < longer_length(known); frame += stride) {
        float was = old_value(known, frame, channel), is = new_value(known, frame, channel);
        if (frame < known->old_frame_count)
            g_array_append_val(curve->golden, was);
        if (frame < known->trace->frame_count)
            g_array_append_val(curve->actual, is);
    }
}

void clip_add_curves(const subject *about, result_preview *preview) {
    const illustration *known = about->known;
    size_t count = known->trace->channel_count;
    g_autofree float *merits = g_new(float, count + 1);
    for (size_t i = 0; i < count; i++)
        merits[i] = channel_merit(about, i);
    // A long clip is thinned out so that its worst moment stays.
    size_t stride = (longer_length(known) + MAX_POINTS - 1) / MAX_POINTS;
    size_t first = worst_frame(known) % stride;
    for (size_t frame = first; frame < longer_length(known); frame += stride) {
        float seconds = seconds_at(known->trace, frame);
        g_array_append_val(preview->curve_seconds, seconds);
    }
    while (preview->curves->len < MAX_CURVES) {
        evidence best = {0};
        for (size_t i = 0; i < count; i++)
            evidence_keep_larger(&best, (evidence){merits[i], i});
        if (best.amount == 0)
            break;
        merits[best.frame] = 0;
        add_curve(about, best.frame, first, stride, preview);
    }
}

typedef float value_reader(const illustration *known, size_t frame, size_t channel);

// Bars for the frames that `shown` spans across, over the values that it spans upwards.
static void draw_bars(const subject *about, size_t channel, value_reader *value, area shown,
                      peg_image *picture) {
    cairo_t *canvas = canvas_begin_grey(about->side, about->side, picture);
    if (!canvas)
        return;
    double pitch = (double)about->side / (area_width(shown) + 1);
    for (size_t frame = (size_t)shown.left; frame <= (size_t)shown.right; frame++) {
        double height = (value(about->known, frame, channel) - shown.bottom) / area_height(shown);
        cairo_rectangle(canvas, ((double)frame - shown.left + 0.05) * pitch, about->side,
                        0.9 * pitch, -(0.1 + 0.8 * height) * about->side);
    }
    cairo_set_source_rgb(canvas, 1, 0.85, 0.4);
    cairo_fill(canvas);
    canvas_end(canvas, picture);
}

stills clip_plot_stills(const subject *about) {
    enum { AROUND = 2 };
    const illustration *known = about->known;
    evidence channel = {0}, worst = {0};
    for (size_t i = 0; i < known->trace->channel_count; i++)
        evidence_keep_larger(&channel, (evidence){channel_merit(about, i), i});
    for (size_t i = 0; channel.amount > 0 && i < longer_length(known); i++) {
        float change = new_value(known, i, channel.frame) - old_value(known, i, channel.frame);
        evidence_keep_larger(&worst, (evidence){fabsf(change), i});
    }
    if (!isnormal(worst.amount))
        return (stills){0};
    area shown = NO_AREA;
    for (size_t i = worst.frame - MIN(worst.frame, AROUND);
         i < MIN(worst.frame + AROUND + 1, longer_length(known)); i++) {
        float was = old_value(known, i, channel.frame), is = new_value(known, i, channel.frame);
        shown = area_join(shown, (area){(float)i, (float)i, fminf(was, is), fmaxf(was, is)});
    }
    stills made = {.from = FROM_CURVE};
    draw_bars(about, channel.frame, old_value, shown, &made.pair.before);
    draw_bars(about, channel.frame, new_value, shown, &made.pair.after);
    if (!made.pair.before.pixels || !made.pair.after.pixels)
        picture_pair_clear(&made.pair);
    g_auto(change_map) changes = change_map_of(&made.pair);
    made.level = change_map_level(&changes, PLAIN_PIXELS);
    return made;
}

// The worst frame, and then those on either side of it for as long as the allowance lasts.
static GArray *choose_frames(const illustration *known, size_t allowance) {
    size_t worst = worst_frame(known), length = longer_length(known);
    float duration = seconds_at(known->trace, length - 1) - known->trace->seconds[0];
    float per_second = duration > 0 ? (float)(length - 1) / duration : 0;
    size_t stride = (size_t)fmaxf(fminf(roundf(per_second / FRAMES_A_SECOND), (float)length), 1);
    stride = MIN(stride, (length + allowance - 1) / allowance);
    size_t earlier = worst / stride, later = (length - 1 - worst) / stride;
    earlier = MIN(earlier, allowance - 1 - MIN(later, allowance / 2));
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t frame = worst - earlier * stride; frame < length && frames->len < allowance;
         frame += stride)
        g_array_append_val(frames, frame);
    return frames;
}

// One camera holds the cause's meshes wherever they go, with some of the model around them.
static area find_view(scene *stage, const GArray *frames) {
    enum { CLOSEST = 5, EVERY = 3 };
    area own = scene_bounds(stage, true);
    float least = area_side(scene_bounds(stage, false)) / CLOSEST;
    for (guint i = 0; i < frames->len && scene_seek(stage, g_array_index(frames, size_t, i));
         i += EVERY)
        own = area_join(own, scene_bounds(stage, true));
    float side = fmaxf(area_side(own) * 1.05F, least);
    return area_is_empty(own) ? own : area_around(area_middle(own), side, side);
}

static void paste(const peg_image *frame, size_t place, peg_image *strip) {
    size_t bytes = 4 * (size_t)frame->width * (size_t)frame->height;
    memcpy(strip->pixels + place * bytes, frame->pixels, bytes);
}

bool clip_add_playback(scene *stage, size_t allowance, const preview_files *files,
                       result_preview *preview, peg_error *error) {
    const subject *about = stage->about;
    g_autoptr(GArray) frames = choose_frames(about->known, allowance);
    area seen = find_view(stage, frames);
    int side = CLAMP(about->side / 2, LEAST_PLAYED_SIDE, MOST_PLAYED_SIDE);
    int height = side * (int)frames->len;
    g_auto(picture_pair) sheets = {0};
    if (area_is_empty(seen) || frames->len < 2 ||
        !peg_image_create(side, height, &sheets.before, NULL) ||
        !peg_image_create(side, height, &sheets.after, NULL))
        return true;
    peg_shot shot = scene_shot(stage, seen, side);
    for (guint i = 0; i < frames->len; i++) {
        g_auto(picture_pair) pair = {0};
        if (!scene_seek(stage, g_array_index(frames, size_t, i)) ||
            !scene_draw(stage, &shot, preview->alone, &pair))
            return true;
        paste(&pair.before, i, &sheets.before);
        paste(&pair.after, i, &sheets.after);
    }
    preview_playback *playback = &preview->playback;
    playback->columns = 1;
    for (guint i = 0; i < frames->len; i++) {
        float seconds = seconds_at(about->known->trace, g_array_index(frames, size_t, i));
        g_array_append_val(playback->seconds, seconds);
    }
    return preview_write_picture(files, "playback.actual.png", &sheets.after, &playback->actual,
                                 error) &&
           preview_write_picture(files, "playback.golden.png", &sheets.before, &playback->golden,
                                 error);
}
