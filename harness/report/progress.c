#include "report/progress.h"

#include "common/terminal.h"
#include "common/text.h"

enum { BAR_COLUMNS = 24 };

void progress_begin(progress *bar, size_t total, const char *noun, bool silent) {
    gint64 now = g_get_monotonic_time();
    *bar = (progress){.noun = noun,
                      .total = total,
                      .started = now,
                      .last_shown = now,
                      .redraws = is_terminal(stderr),
                      .silent = silent};
    g_mutex_init(&bar->lock);
}

static number_text spell_duration(double seconds) {
    number_text words;
    if (seconds < 90)
        g_snprintf(words.text, sizeof words.text, seconds < 10 ? "%.1f s" : "%.0f s", seconds);
    else
        g_snprintf(words.text, sizeof words.text, seconds < 5400 ? "%.0f min" : "%.1f h",
                   seconds / (seconds < 5400 ? 60 : 3600));
    return words;
}

static double seconds_so_far(const progress *bar) {
    return (double)(g_get_monotonic_time() - bar->started) / G_USEC_PER_SEC;
}

static void show(const progress *bar) {
    double fraction = CLAMP(bar->done / (double)MAX(bar->total, 1), 0, 1);
    g_autoptr(GString) line = g_string_new(NULL);
    if (bar->redraws) {
        g_string_append(line, "\r\033[K");
        for (int i = 0; i < BAR_COLUMNS; i++)
            g_string_append(line, i < fraction * BAR_COLUMNS ? "█" : "░");
        g_string_append_c(line, ' ');
    }
    g_string_append_printf(line, "%zu of %zu %s%s", (size_t)(bar->done + 1e-6), bar->total,
                           bar->noun, plural(bar->total));
    if (bar->failures > 0)
        g_string_append_printf(line, ", %zu failing", bar->failures);
    if (fraction > 0)
        g_string_append_printf(
            line, ", %s left",
            spell_duration(seconds_so_far(bar) * (1 - fraction) / fraction).text);
    fprintf(stderr, "%s%s", line->str, bar->redraws ? "" : "\n");
}

void progress_advance(progress *bar, double amount, size_t failures) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&bar->lock);
    bar->done += amount;
    bar->failures += failures;
    gint64 now = g_get_monotonic_time();
    if (!bar->silent &&
        now - bar->last_shown >= (bar->redraws ? G_USEC_PER_SEC / 10 : 5 * G_USEC_PER_SEC)) {
        bar->last_shown = now;
        show(bar);
    }
}

void progress_end(progress *bar) {
    size_t done = (size_t)(bar->done + 1e-6);
    if (!bar->silent)
        fprintf(stderr, "%s%zu %s%s in %s\n", bar->redraws ? "\r\033[K" : "", done, bar->noun,
                plural(done), spell_duration(seconds_so_far(bar)).text);
    g_mutex_clear(&bar->lock);
}
