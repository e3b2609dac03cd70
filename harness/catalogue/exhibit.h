// What a catalogue shows of one model.
#ifndef CATALOGUE_EXHIBIT_H
#define CATALOGUE_EXHIBIT_H

#include "sheet/shoot.h"

// In the model's folder. The card's two are seen by one camera.
#define CARD_STILL "card.webp"
#define CARD_FILM "card-playing.webp"

typedef struct model_card {
    const char *family; // its title; NULL if the model cannot be drawn
    size_t expressions, motions;
    bool has_film;
} model_card;

// Its files are named from the model's folder.
typedef struct exhibit_picture {
    char *label, *still;
    char *film;     // or NULL
    double seconds; // of that
} exhibit_picture;

typedef struct exhibit {
    const peg_model *model;
    int width, height; // of a card's picture
    exhibit_picture main;
    GArray *portraits, *expressions, *motions; // exhibit_picture
    float extent[3]; // of the canvas in pixels, or of a 3D model at rest in its units
} exhibit;

// Draws the pictures of a loaded model into a folder. A clip that cannot be played is left out.
bool exhibit_draw(shoot *self, const char *folder, exhibit *shown, peg_error *error);
void exhibit_clear(exhibit *shown);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(exhibit, exhibit_clear)

// Of a model whose pictures are in the folder.
model_card exhibit_card(const peg_model *model, const char *folder);

#endif
