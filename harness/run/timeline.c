#include "run/timeline.h"

#include "common/files.h"
#include "common/js.h"
#include "common/output.h"

struct timeline {
    const char *path;
    FILE *stream;
};

timeline *timeline_open(const char *path, peg_error *error) {
    FILE *stream = output_open(path, error);
    if (!stream)
        return NULL;
    fputs("{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
          "\"args\":{\"name\":\"pegbar\"}}",
          stream);
    return g_memdup2(&(timeline){path, stream}, sizeof(timeline));
}

void timeline_add(timeline *self, const char *stage, const char *model, int thread, gint64 since) {
    if (!self)
        return;
    g_autoptr(json_object) key = js_new_text(model ? model : "");
    const char *quoted = js_line(key);
    fprintf(self->stream,
            ",\n{\"name\":\"%s\",\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"ts\":%" G_GINT64_FORMAT
            ",\"dur\":%" G_GINT64_FORMAT ",\"args\":{\"model\":%s}}",
            stage, thread, since, g_get_monotonic_time() - since, quoted);
}

bool timeline_close(timeline *self, peg_error *error) {
    if (!self)
        return true;
    fputs("\n]}\n", self->stream);
    bool ok = stream_close(self->stream, self->path, error);
    g_free(self);
    return ok;
}
