#include "catalogue/pages.h"

#include "common/files.h"
#include "common/output.h"
#include "common/page.h"
#include "sheet/naming.h"

#include <string.h>

extern const char embedded_common_page_base_css[], embedded_common_page_elements_js[];
extern const char embedded_catalogue_page_page_html[], embedded_catalogue_page_page_css[];
extern const char embedded_catalogue_page_tile_js[], embedded_catalogue_page_grid_js[];
extern const char embedded_catalogue_page_model_js[], embedded_catalogue_page_main_js[];

site_paths site_paths_of(const char *index) {
    int stem = (int)(strrchr(index, '.') - index);
    return (site_paths){index, g_strdup_printf("%.*s-files", stem, index)};
}

void site_paths_clear(site_paths *paths) {
    g_clear_pointer(&paths->files, g_free);
}

static bool write_text(const char *folder, const char *name, const char *text, peg_error *error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return output_write(path, text, strlen(text), error);
}

bool pages_write_shared(const site_paths *paths, peg_error *error) {
    g_autofree char *style =
        g_strconcat(embedded_common_page_base_css, embedded_catalogue_page_page_css, NULL);
    g_autofree char *script =
        g_strconcat("\"use strict\";\n", embedded_common_page_elements_js,
                    embedded_catalogue_page_tile_js, embedded_catalogue_page_grid_js,
                    embedded_catalogue_page_model_js, embedded_catalogue_page_main_js, NULL);
    return write_text(paths->files, "catalogue.css", style, error) &&
           write_text(paths->files, "catalogue.js", script, error);
}

// The last name in a path, fit for a URL and for an attribute.
static char *link_to(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return g_uri_escape_string(name, NULL, FALSE);
}

// Returns what follows the data. `files` leads from the page to the shared files.
static const char *begin_page(FILE *stream, const char *files) {
    const char *rest = page_write_up_to(stream, embedded_catalogue_page_page_html, "/*@files*/");
    fputs(files, stream);
    rest = page_write_up_to(stream, rest, "/*@files*/");
    fputs(files, stream);
    return page_write_up_to(stream, rest, "/*@data*/");
}

static json_object *describe_model(const planned_model *planned) {
    json_object *item = json_object_new_object();
    g_autofree char *title = model_title(planned);
    js_set_text(item, "title", title);
    js_set_text(item, "key", planned->key);
    return item;
}

static json_object *describe_card(const planned_model *planned, const model_card *card) {
    json_object *item = describe_model(planned);
    if (!card->family)
        return item;
    g_autofree char *folder = model_file_name(planned);
    js_set_text(item, "folder", folder);
    js_set_text(item, "family", card->family);
    js_set_count(item, "expressions", card->expressions);
    js_set_count(item, "motions", card->motions);
    js_set_flag(item, "moves", card->has_film);
    return item;
}

bool pages_write_index(const site_paths *paths, const run_plan *plan, const sheet_options *options,
                       const model_card *cards, peg_error *error) {
    FILE *stream = output_open(paths->index, error);
    if (!stream)
        return false;
    g_autofree char *files = link_to(paths->files);
    g_autofree char *title = options->title ? g_strdup(options->title) : library_title(plan);
    g_autoptr(json_object) site = json_object_new_object();
    js_set_text(site, "title", title);
    js_set_text(site, "files", files);
    js_set_text(site, "still", CARD_STILL);
    js_set_text(site, "film", CARD_FILM);
    js_set_float(site, "aspect", (double)options->width / options->height);
    const char *rest = begin_page(stream, files);
    page_write_json(stream, "{\"site\":", site);
    fputs(",\"cards\":[", stream);
    for (guint i = 0; i < plan->models->len; i++) {
        g_autoptr(json_object) card = describe_card(plan->models->pdata[i], &cards[i]);
        page_write_json(stream, i > 0 ? ",\n" : "\n", card);
    }
    fprintf(stream, "]}%s", rest);
    return stream_close(stream, paths->index, error);
}

static void describe_picture(json_object *item, const exhibit_picture *picture) {
    js_set_text(item, "label", picture->label);
    js_set_text(item, "still", picture->still);
    if (picture->film) {
        js_set_text(item, "film", picture->film);
        js_set_float(item, "seconds", picture->seconds);
    }
}

static void describe_pictures(json_object *list, const GArray *pictures) {
    for (guint i = 0; i < pictures->len; i++)
        describe_picture(js_append_object(list), &g_array_index(pictures, exhibit_picture, i));
}

static void describe_sizes(json_object *sizes, const exhibit *shown) {
    const peg_model_info *info = peg_model_get_info(shown->model);
    for (size_t axis = 0; axis < info->dimensions; axis++)
        json_object_array_add(js_array_in(sizes, "extent"), js_new_float(shown->extent[axis]));
    size_t triangles = 0;
    for (size_t i = 0; i < info->drawable_count; i++)
        triangles += peg_model_drawable(shown->model, i)->index_count / 3;
    size_t parameters = 0;
    for (size_t i = 0; i < info->control_count; i++) {
        const peg_control *control = peg_model_control(shown->model, i);
        parameters += control->kind == PEG_CONTROL_PARAMETER && control->role != PEG_ROLE_TIME;
    }
    json_object *textures = js_array_in(sizes, "textures");
    for (size_t i = 0; i < info->texture_count; i++) {
        const peg_texture_info *texture = peg_model_texture(shown->model, i);
        if (!texture->used || texture->width == 0)
            continue;
        json_object *item = js_append_object(textures);
        js_set_count(item, "width", (size_t)texture->width);
        js_set_count(item, "height", (size_t)texture->height);
        js_set_count(item, "bytes", texture->bytes);
    }
    js_set_count(sizes, "drawables", info->drawable_count);
    js_set_count(sizes, "vertices", info->vertex_count);
    js_set_count(sizes, "triangles", triangles);
    js_set_count(sizes, "parameters", parameters);
}

bool pages_write_model(const site_paths *paths, const planned_model *planned, const exhibit *shown,
                       const char *folder, peg_error *error) {
    g_autofree char *index = link_to(paths->index);
    g_autoptr(json_object) model = describe_model(planned);
    js_set_printf(model, "home", "../../%s", index);
    js_set_text(model, "family",
                peg_family_get_info(peg_model_get_info(shown->model)->family)->title);
    js_set_float(model, "aspect", (double)shown->width / shown->height);
    describe_picture(js_object_in(model, "main"), &shown->main);
    describe_pictures(js_array_in(model, "portraits"), shown->portraits);
    describe_pictures(js_array_in(model, "expressions"), shown->expressions);
    describe_pictures(js_array_in(model, "motions"), shown->motions);
    describe_sizes(js_object_in(model, "sizes"), shown);

    g_autofree char *path = g_build_filename(folder, "index.html", NULL);
    FILE *stream = output_open(path, error);
    if (!stream)
        return false;
    const char *rest = begin_page(stream, "..");
    page_write_json(stream, "{\"model\":", model);
    fprintf(stream, "}%s", rest);
    return stream_close(stream, path, error);
}
