#include "support/live2d_corpus.h"

static const struct {
    const char *folder, *stem;
} MODELS[LIVE2D_CORPUS_SIZE] = {
    {"Ariu", "ariu"},
    {"BongoCat_gamepad", "cat"},
    {"Clipping", "Clipping"},
    {"Evelyth", "Evelyth_V003"},
    {"Haru", "Haru"},
    {"Hiyori", "Hiyori"},
    {"Kei_vowels", "Kei_vowels"},
    {"Mao", "Mao"},
    {"Mao42", "Mao"},
    {"Mark", "Mark"},
    {"Natori", "Natori"},
    {"Nito", "nito"},
    {"Physics", "Physics"},
    {"Ren", "Ren"},
    {"Rice", "Rice"},
    {"Wanko", "Wanko"},
};

const char *live2d_corpus_name(size_t index) {
    return MODELS[index].folder;
}

const char *live2d_corpus_path(size_t index) {
    return shared_path("corpus/live2d/%s/%s.model3.json", MODELS[index].folder, MODELS[index].stem);
}

peg_model *live2d_try_load(const char *path, peg_error *error) {
    static peg_loader *loader;
    if (!loader)
        loader = peg_loader_create(NULL);
    return peg_model_load(loader, path, error);
}

peg_model *live2d_load(const char *path) {
    peg_error error;
    peg_model *model = live2d_try_load(path, &error);
    assert_ok(model, error);
    return model;
}

const peg_warning *live2d_find_warning(const peg_model *model, const char *id) {
    const peg_warning *warning = NULL;
    for (size_t i = 0; (warning = peg_model_warning(model, i)); i++) {
        if (g_str_equal(warning->id, id))
            break;
    }
    return warning;
}
