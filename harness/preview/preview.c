#include "preview/preview.h"

#include "check/pixel_difference.h"
#include "preview/close_up.h"
#include "preview/frames.h"

// For one model.
enum {
    MAX_CLOSE_UPS = 64,
    CASES_IN_FULL = 1, // it gets all its frames drawn, the next few one, and the rest copies
    CASES_DRAWN = 4,
    PLAYED_FRAMES = 48, // shared by its clips
    LEAST_PLAYED = 10,
    MOST_PLAYED = 30,
    MAX_BORROWED = 4, // the causes of a row that point to their close-ups
    LEAST_SIDE = 192,
    FIRST_SIDE = 384, // the most for its first cause, and for the others
    LATER_SIDE = 256,
    // With more visible causes than this it was reworked all over. Then one whole frame is drawn,
    // and only its first few causes get large close-ups and playbacks.
    MANY_CAUSES = 8,
    FIRST_OF_MANY = 3,
    SIDE_OF_MANY = 160,
    PLAYED_OF_MANY = 2,
    THUMBNAIL_SIDE = 192,
};

typedef struct shown_cause {
    const result_cause *cause; // as the first of its cases has it
    GPtrArray *cases;
    const illustration *known; // or NULL
    checked_case *holder;      // whose row gets the close-up
    GPtrArray *previews;
} shown_cause;

typedef enum job_kind { JOB_CLOSE_UP, JOB_FRAMES, JOB_COPIES, JOB_THUMBNAIL } job_kind;

typedef struct preview_job {
    job_kind kind;
    checked_case *owner;
    shown_cause *cause;
    size_t allowance; // of frames
    peg_error *failure;
} preview_job;

struct preview_plan {
    preview_request request;
    GPtrArray *cases;   // those that differ
    GPtrArray *causes;  // shown_cause, in rank
    GHashTable *by_key; // the same
    GArray *jobs;
    bool has_many_causes;

    GMutex lock; // guards the rest
    bool has_tried_old_model;
    peg_model *old_model;
};

static void free_shown_cause(void *item) {
    shown_cause *self = item;
    g_ptr_array_unref(self->cases);
    g_ptr_array_unref(self->previews);
    g_free(self);
}

static shown_cause *find_cause(const preview_plan *self, const result_cause *cause) {
    g_autofree char *key = cause_key(cause);
    return g_hash_table_lookup(self->by_key, key);
}

static int compare_shown_causes(const void *first, const void *second) {
    const result_cause *a = (*(shown_cause *const *)first)->cause;
    const result_cause *b = (*(shown_cause *const *)second)->cause;
    return a->seen != b->seen ? (int)b->seen - (int)a->seen
                              : (a->effect < b->effect) - (a->effect > b->effect);
}

static void gather_causes(preview_plan *self, checked_case *owner) {
    const result_cause *cause = NULL;
    for (size_t i = 0; (cause = cause_list_at(owner->causes, i)); i++) {
        shown_cause *shown = find_cause(self, cause);
        if (!shown) {
            shown = g_new(shown_cause, 1);
            *shown = (shown_cause){cause, g_ptr_array_new(), NULL, owner, preview_list_new()};
            g_hash_table_insert(self->by_key, cause_key(cause), shown);
            g_ptr_array_add(self->causes, shown);
        }
        g_ptr_array_add(shown->cases, owner);
    }
}

static void take_illustrations(const preview_plan *self, checked_case *owner) {
    for (guint i = 0; i < owner->illustrations->len; i++) {
        const illustration *known = owner->illustrations->pdata[i];
        shown_cause *shown = find_cause(self, known->cause);
        if (!shown || shown->known)
            continue;
        shown->known = known;
        if (checked_case_verdict(owner) == VERDICT_DIFFERS)
            shown->holder = owner;
    }
}

static void add_job(preview_plan *self, job_kind kind, checked_case *owner, shown_cause *cause,
                    size_t allowance) {
    g_array_append_vals(self->jobs, &(preview_job){kind, owner, cause, allowance, NULL}, 1);
}

static bool is_clip(const shown_cause *shown) {
    return shown->known && shown->known->trace;
}

static void plan_close_ups(preview_plan *self) {
    size_t count = 0, clips = 0;
    for (; count < MIN(self->causes->len, MAX_CLOSE_UPS); count++) {
        const shown_cause *shown = self->causes->pdata[count];
        if (shown->cause->seen != VISIBILITY_VISIBLE)
            break;
        clips += is_clip(shown);
    }
    self->has_many_causes = count > MANY_CAUSES;
    size_t frames = self->has_many_causes ? 0 : PLAYED_FRAMES / MAX(clips, 1);
    size_t playing = self->has_many_causes ? PLAYED_OF_MANY : clips;
    for (size_t i = 0; i < count; i++) {
        shown_cause *shown = self->causes->pdata[i];
        bool plays = is_clip(shown) && playing > 0;
        playing -= plays;
        add_job(self, JOB_CLOSE_UP, shown->holder, shown,
                plays ? CLAMP(frames, LEAST_PLAYED, MOST_PLAYED) : 0);
    }
}

// Each cause in rank gets a case with whole frames before any gets a second. Pictures come first,
// since vertices alone give no "before".
static void plan_frames(preview_plan *self) {
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    size_t drawn = self->has_many_causes ? 1 : CASES_DRAWN;
    for (size_t round = 0; round < drawn; round++) {
        for (guint i = 0; i < self->causes->len && g_hash_table_size(chosen) < drawn; i++) {
            const GPtrArray *cases = ((shown_cause *)self->causes->pdata[i])->cases;
            checked_case *next = NULL;
            for (guint k = 0; !next && k < 2 * cases->len; k++) {
                checked_case *one = cases->pdata[k < cases->len ? k : k - cases->len];
                bool suits = k < cases->len
                                 ? check_has_failed_frame(checked_case_find(one, SEES_PIXELS))
                                 : frames_can_show(one);
                next = suits && !g_hash_table_contains(chosen, one) ? one : NULL;
            }
            if (!next)
                continue;
            bool in_full = g_hash_table_size(chosen) < CASES_IN_FULL && !self->has_many_causes;
            add_job(self, JOB_FRAMES, next, NULL, in_full ? MAX_FRAMES_OF_A_CASE : 1);
            g_hash_table_add(chosen, next);
        }
    }
    for (guint i = 0; i < self->cases->len; i++) {
        checked_case *one = self->cases->pdata[i];
        if (!g_hash_table_contains(chosen, one) && frames_can_show(one))
            add_job(self, JOB_COPIES, one, NULL, 1);
    }
}

preview_plan *previews_begin(const preview_request *request, checked_case *const *cases,
                             size_t count, size_t *jobs) {
    preview_plan *self = g_new(preview_plan, 1);
    *self = (preview_plan){.request = *request,
                           .cases = g_ptr_array_new(),
                           .causes = g_ptr_array_new_with_free_func(free_shown_cause),
                           .by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .jobs = g_array_new(FALSE, FALSE, sizeof(preview_job))};
    g_mutex_init(&self->lock);
    for (size_t i = 0; i < count; i++) {
        if (checked_case_verdict(cases[i]) != VERDICT_DIFFERS)
            continue;
        g_ptr_array_add(self->cases, cases[i]);
        gather_causes(self, cases[i]);
    }
    for (size_t i = 0; i < count; i++)
        take_illustrations(self, cases[i]);
    g_ptr_array_sort(self->causes, compare_shown_causes);
    plan_close_ups(self);
    plan_frames(self);
    if (self->cases->len > 0 && (request->has_textures || self->jobs->len > 0))
        add_job(self, JOB_THUMBNAIL, self->cases->pdata[0], NULL, 1);
    *jobs = MAX(self->jobs->len, 1);
    return self;
}

static preview_job *job_at(const preview_plan *self, size_t job) {
    return job < self->jobs->len ? &g_array_index(self->jobs, preview_job, job) : NULL;
}

bool previews_job_draws(const preview_plan *self, size_t job) {
    return job_at(self, job) && job_at(self, job)->kind != JOB_COPIES;
}

static const peg_model *load_old_model(preview_plan *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    if (self->request.old_model && !self->has_tried_old_model)
        self->old_model = plan_load_model(self->request.old_model, NULL);
    self->has_tried_old_model = true;
    return self->old_model;
}

// `rank` is that of its cause.
static int close_up_side(const preview_plan *self, size_t rank, const peg_shot *usual) {
    if (self->has_many_causes && rank >= FIRST_OF_MANY)
        return SIDE_OF_MANY;
    int most = rank == 0 ? FIRST_SIDE : LATER_SIDE;
    return CLAMP(MAX(usual->width, usual->height), LEAST_SIDE, most);
}

static bool draw_close_up(preview_plan *self, const preview_job *job, worker *tools,
                          peg_error *error) {
    shown_cause *shown = job->cause;
    illustration *bare = illustration_new(shown->cause);
    const illustration *known = shown->known ? shown->known : bare;
    peg_shot usual = settings_shot(&job->owner->test->settings);
    size_t rank = (size_t)(job - job_at(self, 0));
    subject about = {.model = job->owner->model,
                     .known = known,
                     .cases = shown->cases,
                     .old_model = known->old_vertices ? NULL : load_old_model(self),
                     .side = close_up_side(self, rank, &usual),
                     .tools = tools};
    memcpy(about.background, usual.background, sizeof about.background);
    // No case's name begins with a slash.
    g_auto(preview_files) files = preview_files_named(self->request.folder, "/cause", rank);
    bool ok = close_up_draw(&about, job->allowance, &files, shown->previews, error);
    illustration_free(bare);
    return ok;
}

static bool draw_thumbnail(const preview_plan *self, checked_case *owner, worker *tools,
                           peg_error *error) {
    const peg_model *model = owner->model->model;
    peg_shot shot = settings_shot(&owner->test->settings);
    shot.width = shot.height = THUMBNAIL_SIDE;
    g_auto(peg_poses) rest = {0};
    g_auto(preview_files) files = {self->request.folder, g_strdup("model")};
    bool is_posed = peg_model_create_poses(model, 1, NULL, &rest, NULL) &&
                    peg_model_fit_view(model, PEG_FIT_CONTENT, rest.values, 1, &shot.view, NULL) &&
                    peg_instance_pose(tools->instance, rest.values, NULL);
    const peg_image *picture =
        is_posed ? peg_render(tools->renderer, tools->instance, &shot, NULL) : NULL;
    return !picture || pixels_are_blank(picture, &shot) ||
           preview_write_picture(&files, "png", picture, &owner->thumbnail, error);
}

void previews_work(preview_plan *self, size_t index, worker *tools) {
    const preview_job *job = job_at(self, index);
    const preview_folder *folder = self->request.folder;
    peg_error error;
    bool ok = !job                        ? true
              : job->kind == JOB_CLOSE_UP ? draw_close_up(self, job, tools, &error)
              : job->kind == JOB_FRAMES
                  ? frames_draw(job->owner, job->allowance, folder, tools, &error)
              : job->kind == JOB_COPIES ? frames_copy(job->owner, folder, &error)
                                        : draw_thumbnail(self, job->owner, tools, &error);
    if (!ok && error.code == ERROR_OUTPUT)
        previews_give_up(self, index, &error);
}

void previews_give_up(preview_plan *self, size_t job, const peg_error *error) {
    job_at(self, job)->failure = g_memdup2(error, sizeof *error);
}

// A close-up lies in one row, and the other rows with its cause point to its stills.
static void hand_out_close_ups(const preview_plan *self, checked_case *owner) {
    const result_cause *cause = NULL;
    for (size_t i = 0; (cause = cause_list_at(owner->causes, i)); i++) {
        const shown_cause *shown = find_cause(self, cause);
        for (guint k = 0; k < shown->previews->len; k++) {
            result_preview *close_up = shown->previews->pdata[k];
            if (shown->holder == owner) {
                close_up->cause = cause;
                g_ptr_array_add(owner->previews, close_up);
            } else if (i < MAX_BORROWED && close_up->actual) {
                preview_list_add_borrowed(owner->previews, close_up, cause,
                                          shown->holder->test->name);
            }
        }
        if (shown->holder == owner)
            g_ptr_array_set_free_func(shown->previews, NULL);
    }
}

void previews_end(preview_plan *self) {
    for (guint i = 0; i < self->cases->len; i++)
        hand_out_close_ups(self, self->cases->pdata[i]);
    for (guint i = 0; i < self->jobs->len; i++) {
        preview_job *job = job_at(self, i);
        if (job->failure)
            checked_case_fail(job->owner, job->failure);
        g_free(job->failure);
    }
    peg_model_free(self->old_model);
    g_ptr_array_unref(self->cases);
    g_ptr_array_unref(self->causes);
    g_hash_table_unref(self->by_key);
    g_array_unref(self->jobs);
    g_mutex_clear(&self->lock);
    g_free(self);
}
