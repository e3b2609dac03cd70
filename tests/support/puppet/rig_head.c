// Shapers use plain arithmetic only, so that every machine writes the same moc3.
#include "support/puppet/rigging.h"

#include <math.h>

static float square(float x) {
    return x * x;
}

// 1 at `centre`, falling to 0 at `radius` from it.
static float bump(float x, float centre, float radius) {
    return fmaxf(0, 1 - square((x - centre) / radius));
}

// Each layer of the head slides by its own amount, and its middle slides further, as on a ball.
static point turn(point p, const float *at, float slide, float bulge) {
    float depth = slide + bulge * bump(p.x, 0, 290) * bump(p.y, 420, 400);
    return (point){p.x + at[0] / 30 * depth, p.y - at[1] / 30 * depth * 0.6F};
}

static point turn_back_hair(point p, const float *at) {
    return turn(p, at, 3, -10);
}

static point turn_ears(point p, const float *at) {
    return turn(p, at, -6, 16);
}

static point turn_face(point p, const float *at) {
    return turn(p, at, 6, 22);
}

static point turn_features(point p, const float *at) {
    return turn(p, at, 4, 46);
}

static point turn_bangs(point p, const float *at) {
    return turn(p, at, 0, 52);
}

static joint add_layer(const joint *neck, const char *id, const char *part, shaper *shape) {
    return rig_warp(
        neck,
        (moc_warp){id, .part = part, .box = {-290, 30, 290, 630}, .columns = 6, .rows = 4,
                   .axes = {AXIS("ParamAngleX", -30, 0, 30), AXIS("ParamAngleY", -30, 0, 30)}},
        shape);
}

static point swing(point p, float amount, float root, float length) {
    float along = square(fmaxf(0, (p.y - root) / length));
    return (point){p.x + amount * along, p.y};
}

static point swing_back_hair(point p, const float *at) {
    return swing(p, 22 * at[0], 340, 270);
}

static point swing_bangs(point p, const float *at) {
    return swing(p, 16 * at[0] * bump(p.x, 0, 280), 220, 200);
}

static point swing_side_lock(point p, const float *at) {
    return swing(p, 30 * at[0], 340, 240);
}

static point swing_mirrored_side_lock(point p, const float *at) {
    return swing_side_lock(p, &(float){-at[0]});
}

static point swing_cowlick(point p, const float *at) {
    float along = square((178 - p.y) / 110);
    return (point){p.x + 26 * at[0] * along, p.y + at[0] * along * p.x * 0.2F};
}

enum { EYE_X = 106 };

static float open_lid(float x) {
    return 403 + 0.0122F * square(x - EYE_X);
}

static float closed_lid(float x, float smile) {
    float arch = square(x - EYE_X);
    return (1 - smile) * (480 - 0.0085F * arch) + smile * (446 + 0.0105F * arch);
}

// The axes are the eye's openness and its smile.
static point close_eye_white(point p, const float *at) {
    if (at[0] == 0)
        return (point){p.x, closed_lid(p.x, at[1]) - 2};
    return (point){p.x, p.y - at[1] * 14 * bump(p.x, EYE_X, 70) * square((p.y - 396) / 114)};
}

static point close_lashes(point p, const float *at) {
    float x = fminf(p.x, EYE_X + 50); // the outer lashes keep their shape
    return (point){p.x, p.y + (1 - at[0]) * (closed_lid(x, at[1]) - open_lid(x))};
}

static point look(point p, const float *at) {
    return (point){p.x + 15 * at[0], p.y - 10 * at[1]};
}

static point move_brow(point p, const float *at) {
    return (point){p.x, p.y - 12 * at[0] + at[1] * (p.x - EYE_X) * 0.36F};
}

static point form_lips(point p, const float *at) {
    float corner = square(p.x / 32);
    float lift = at[0] > 0 ? 5 : 12;
    return (point){p.x * (1 + 0.2F * at[0]), p.y - at[0] * lift * corner};
}

static point open_mouth(point p, const float *at) {
    return form_lips((point){p.x, 531 + (p.y - 531) * at[1]}, at);
}

static point puff_cheeks(point p, const float *at) {
    float cheek = at[0] * square(bump(p.y, 530, 150));
    return (point){p.x * (1 + 0.11F * cheek), p.y + 8 * cheek};
}

// An open mouth lets the air out.
static void add_puff(const joint *layer, const moc_node *mesh) {
    rig_blend_shape(layer, mesh,
                    &(moc_blend_shape){AXIS("ParamCheekPuff", 0, 1),
                                       .limits = {{"ParamMouthOpenY", MOC_FLOATS(0, 1, 1, 0.25F)}}},
                    puff_cheeks);
}

// The puppet's left is the right of the picture.
typedef struct pair_side {
    const char *letter;
    side placing;
} pair_side;
static const pair_side sides[] = {{"L", AS_DRAWN}, {"R", MIRRORED}};

static const char *sided(const char *before, const pair_side *which, const char *after) {
    g_autofree char *id = g_strconcat(before, which->letter, after, NULL);
    return g_intern_string(id);
}

static void add_eye(const joint *features, const pair_side *which) {
    const char *white = sided("EyeWhite", which, "");
    moc_mesh lid = {white, .part = "PartEyes", .columns = 8, .rows = 2,
                    .axes = {AXIS(sided("ParamEye", which, "Open"), 0, 1),
                             AXIS(sided("ParamEye", which, "Smile"), 0, 1)}};
    rig_mesh(features, lid, &art_eye_white, which->placing, close_eye_white);
    rig_mesh(features,
             (moc_mesh){sided("Iris", which, ""), .part = "PartEyes", .masks = {white},
                        .axes = {AXIS("ParamEyeBallX", -1, 1), AXIS("ParamEyeBallY", -1, 1)}},
             &art_iris, which->placing == MIRRORED ? MOVED : AS_DRAWN, look);
    lid.id = sided("Lashes", which, "");
    lid.columns = 12;
    lid.rows = 1;
    rig_mesh(features, lid, &art_lashes, which->placing, close_lashes);
}

static void add_blush(const joint *features, const pair_side *which) {
    moc_node *blush = rig_mesh(features,
                               (moc_mesh){sided("Blush", which, ""), .part = "PartFace",
                                          .flags = MOC_MULTIPLICATIVE, .masks = {"Face"},
                                          .axes = {AXIS("ParamCheek", 0, 1)}},
                               &art_blush, which->placing, NULL);
    blush->forms[0].opacity = 0.5F;
    blush->forms[1].multiply[1] = 0.92F;
    blush->forms[1].multiply[2] = 0.94F;
}

static void add_mouth(const joint *features) {
    rig_mesh(features,
             (moc_mesh){"Mouth", .part = "PartMouth", .columns = 6, .rows = 1,
                        .axes = {AXIS("ParamMouthForm", -1, 0, 1), AXIS("ParamMouthOpenY", 0, 1)}},
             &art_mouth, AS_DRAWN, open_mouth);
    rig_mesh(features,
             (moc_mesh){"Lips", .part = "PartMouth", .columns = 12,
                        .axes = {AXIS("ParamMouthForm", -1, 0, 1)}},
             &art_lips, AS_DRAWN, form_lips);
}

static void add_face(const joint *neck, const joint *features, const joint *bangs) {
    joint skin = add_layer(neck, "FaceTurn", "PartFace", turn_face);
    moc_node *face =
        rig_mesh(&skin, (moc_mesh){"Face", .part = "PartFace", .columns = 10, .rows = 12},
                 &art_face, AS_DRAWN, NULL);
    add_puff(&skin, face);
    rig_mesh(bangs,
             (moc_mesh){"BangsShadow", .part = "PartFace", .columns = 6, .rows = 2,
                        .flags = MOC_MULTIPLICATIVE, .masks = {"Face"},
                        .axes = {AXIS("ParamHairFront", -1, 1)}},
             &art_bangs_shadow, AS_DRAWN, swing_bangs);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        add_blush(features, &sides[i]);
        add_eye(features, &sides[i]);
    }
    rig_mesh(features, (moc_mesh){"Nose", .part = "PartFace"}, &art_nose, AS_DRAWN, NULL);
    add_mouth(features);
}

static void add_ears(const joint *neck) {
    joint ears = add_layer(neck, "EarsTurn", "PartEars", turn_ears);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        float sign = sides[i].placing == MIRRORED ? -1 : 1;
        joint base = rig_rotation(&ears,
                                  (moc_rotation){sided("EarTwitch", &sides[i], ""),
                                                 .part = "PartEars", .x = sign * 130, .y = 250,
                                                 .axes = {AXIS("ParamEars", -1, 0, 1)}},
                                  -sign * 9);
        base.node->forms[0].angle = sign * 18;
        rig_mesh(&base, (moc_mesh){sided("Ear", &sides[i], ""), .part = "PartEars"}, &art_ear,
                 sides[i].placing, NULL);
    }
}

static void add_front_hair(const joint *bangs) {
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        moc_node *lock =
            rig_mesh(bangs,
                     (moc_mesh){sided("SideLock", &sides[i], ""), .part = "PartHair", .rows = 12,
                                .axes = {AXIS("ParamHairSide", -1, 1)}},
                     &art_side_lock, sides[i].placing,
                     sides[i].placing == MIRRORED ? swing_mirrored_side_lock : swing_side_lock);
        add_puff(bangs, lock);
    }
    rig_mesh(bangs,
             (moc_mesh){"Cowlick", .part = "PartHair", .columns = 2, .rows = 4,
                        .axes = {AXIS("ParamHairFront", -1, 1)}},
             &art_cowlick, AS_DRAWN, swing_cowlick);
    rig_mesh(bangs,
             (moc_mesh){"Bangs", .part = "PartHair", .columns = 10, .rows = 5,
                        .axes = {AXIS("ParamHairFront", -1, 1)}},
             &art_bangs, AS_DRAWN, swing_bangs);
}

static point twinkle(point p, const float *at) {
    float size = 0.4F + 0.6F * at[0];
    return (point){340 + (p.x - 340) * size, 280 + (p.y - 280) * size};
}

void rig_back_of_head(const joint *neck) {
    joint back = add_layer(neck, "BackHairTurn", "PartHair", turn_back_hair);
    rig_mesh(&back,
             (moc_mesh){"BackHair", .part = "PartHair", .columns = 6, .rows = 6,
                        .axes = {AXIS("ParamHairBack", -1, 1)}},
             &art_back_hair, AS_DRAWN, swing_back_hair);
    add_ears(neck);
}

void rig_front_of_head(const joint *neck) {
    joint features = add_layer(neck, "FeaturesTurn", "PartFace", turn_features);
    joint bangs = add_layer(neck, "BangsTurn", "PartHair", turn_bangs);
    add_face(neck, &features, &bangs);
    add_front_hair(&bangs);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const pair_side *which = &sides[i];
        rig_mesh(&features,
                 (moc_mesh){sided("Brow", which, ""), .part = "PartEyes",
                            .axes = {AXIS(sided("ParamBrow", which, "Y"), -1, 1),
                                     AXIS(sided("ParamBrow", which, "Angle"), -1, 1)}},
                 &art_brow, which->placing, move_brow);
        moc_node *sparkle = rig_mesh(neck,
                                     (moc_mesh){sided("Sparkle", which, ""), .part = "PartHead",
                                                .axes = {AXIS("ParamSparkle", 0, 1)}},
                                     &art_sparkle, which->placing, twinkle);
        sparkle->forms[0].opacity = 0;
    }
}
