#include "explain/illustration.h"

static void clear_repaint(void *item) {
    repaint *one = item;
    peg_image_free(&one->old_art);
    peg_image_free(&one->new_art);
}

illustration *illustration_new(const result_cause *cause) {
    illustration *self = g_new(illustration, 1);
    *self = (illustration){.cause = cause_ref(cause),
                           .drawables = g_array_new(FALSE, FALSE, sizeof(size_t)),
                           .repaints = g_array_new(FALSE, FALSE, sizeof(repaint))};
    g_array_set_clear_func(self->repaints, clear_repaint);
    return self;
}

void illustration_free(void *item) {
    illustration *self = item;
    cause_unref(self->cause);
    g_array_unref(self->drawables);
    g_array_unref(self->repaints);
    g_free(self->pose);
    g_free(self->old_vertices);
    g_free(self->old_states);
    g_free(self->lost.id);
    g_free(self->lost.vertices);
    g_free(self->lost.indices);
    g_free(self->old_values);
    g_free(self);
}
