#include "support/puppet/puppet.h"
#include "support/puppet/rigging.h"
#include "support/testing.h"

#include <math.h>

const puppet_parameter puppet_parameters[] = {
    {{"ParamAngleX", -30, 30, .rest = 0}, "Angle X"},
    {{"ParamAngleY", -30, 30, .rest = 0}, "Angle Y"},
    {{"ParamAngleZ", -30, 30, .rest = 0}, "Angle Z"},
    {{"ParamEyeLOpen", 0, 1, .rest = 1}, "Left eye open"},
    {{"ParamEyeLSmile", 0, 1, .rest = 0}, "Left eye smile"},
    {{"ParamEyeROpen", 0, 1, .rest = 1}, "Right eye open"},
    {{"ParamEyeRSmile", 0, 1, .rest = 0}, "Right eye smile"},
    {{"ParamEyeBallX", -1, 1, .rest = 0}, "Gaze X"},
    {{"ParamEyeBallY", -1, 1, .rest = 0}, "Gaze Y"},
    {{"ParamBrowLY", -1, 1, .rest = 0}, "Left brow height"},
    {{"ParamBrowRY", -1, 1, .rest = 0}, "Right brow height"},
    {{"ParamBrowLAngle", -1, 1, .rest = 0}, "Left brow angle"},
    {{"ParamBrowRAngle", -1, 1, .rest = 0}, "Right brow angle"},
    {{"ParamMouthForm", -1, 1, .rest = 0}, "Mouth form"},
    {{"ParamMouthOpenY", 0, 1, .rest = 0}, "Mouth open"},
    {{"ParamCheek", 0, 1, .rest = 0}, "Blush"},
    {{"ParamCheekPuff", 0, 1, .blend_shape = true}, "Puffed cheeks"},
    {{"ParamSparkle", 0, 1, .rest = 0}, "Sparkles"},
    {{"ParamEars", -1, 1, .rest = 0}, "Ears"},
    {{"ParamBodyAngleZ", -10, 10, .rest = 0}, "Body lean"},
    {{"ParamBreath", 0, 1, .rest = 0}, "Breath"},
    {{"ParamArmR", -1, 1, .rest = 0}, "Wave"},
    {{"ParamHairFront", -1, 1, .rest = 0}, "Front hair swing"},
    {{"ParamHairSide", -1, 1, .rest = 0}, "Side hair swing"},
    {{"ParamHairBack", -1, 1, .rest = 0}, "Back hair swing"},
    {{"ParamTail", -1, 1, .rest = 0}, "Tail swing"},
    {.name = NULL},
};

const puppet_part puppet_parts[] = {
    {"PartHead", NULL, "Head"},
    {"PartFace", "PartHead", "Face"},
    {"PartEyes", "PartHead", "Eyes"},
    {"PartMouth", "PartHead", "Mouth"},
    {"PartHair", "PartHead", "Hair"},
    {"PartEars", "PartHead", "Ears"},
    {"PartBody", NULL, "Body"},
    {"PartArm", "PartBody", "Waving arm"},
    {"PartHandOpen", "PartArm", "Open hand"},
    {"PartHandPencil", "PartArm", "Hand with pencil"},
    {.id = NULL},
};

// The axes are the lean and the breath. The boots stay where they are.
static point sway_body(point p, const float *at) {
    float height = fmaxf(0, (900 - p.y) / 320);
    float lean = at[0] / 10 * height;
    return (point){p.x * (1 + 0.02F * at[1] * height) + 18 * lean * height,
                   p.y + 0.06F * lean * p.x - 7 * at[1] * height};
}

static point wag_tail(point p, const float *at) {
    float along = (p.x - 52) / 326;
    float turn = 0.2F * at[0] * along;
    return (point){p.x - turn * (p.y - 830), p.y + turn * (p.x - 52)};
}

static point swing_scarf(point p, const float *at) {
    float along = (p.y - 616) / 120;
    return (point){p.x + 14 * at[0] * along * along, p.y};
}

// The two pieces share five columns of vertices, over which the glue hands the sleeve from one
// joint to the other.
static void add_sleeve(const joint *shoulder, const joint *elbow) {
    enum { UPPER_COLUMNS = 8, LOWER_COLUMNS = 7, ROWS = 6, FIRST_SHARED = 3, SHARED = 5 };
    static const float forearm_share[SHARED] = {1, 0.75F, 0.5F, 0.25F, 0};
    rig_mesh(shoulder,
             (moc_mesh){"UpperArm", .part = "PartArm", .columns = UPPER_COLUMNS, .rows = ROWS},
             &art_upper_arm, AS_DRAWN, NULL);
    rig_mesh(elbow,
             (moc_mesh){"Forearm", .part = "PartArm", .columns = LOWER_COLUMNS, .rows = ROWS},
             &art_forearm, AS_DRAWN, NULL);
    float pairs[(ROWS + 1) * SHARED * 4];
    float *next = pairs;
    for (int row = 0; row <= ROWS; row++) {
        for (int i = 0; i < SHARED; i++) {
            *next++ = (float)(row * (UPPER_COLUMNS + 1) + i);
            *next++ = forearm_share[i];
            *next++ = (float)(row * (LOWER_COLUMNS + 1) + FIRST_SHARED + i);
            *next++ = 1 - forearm_share[i];
        }
    }
    moc_add_glue(shoulder->rig, &(moc_glue){"ElbowGlue", "UpperArm", "Forearm",
                                            .pairs = {pairs, G_N_ELEMENTS(pairs)}});
}

static void add_waving_arm(const joint *body) {
    enum { ARM_Y = 652 };
    joint shoulder = rig_rotation(body,
                                  (moc_rotation){"Shoulder", .part = "PartArm", .x = -66,
                                                 .y = ARM_Y, .axes = {AXIS("ParamArmR", -1, 1)}},
                                  6);
    joint elbow = rig_rotation(&shoulder,
                               (moc_rotation){"Elbow", .part = "PartArm", .x = -150, .y = ARM_Y,
                                              .axes = {AXIS("ParamArmR", -1, 1)}},
                               12);
    joint wrist = rig_rotation(&elbow,
                               (moc_rotation){"Wrist", .part = "PartArm", .x = -236, .y = ARM_Y,
                                              .axes = {AXIS("ParamArmR", -1, 1)}},
                               14);
    for (size_t k = 0; k < 2; k++) {
        shoulder.node->forms[k].angle -= 16;
        elbow.node->forms[k].angle += 36;
        wrist.node->forms[k].angle += 8;
    }
    rig_mesh(&wrist, (moc_mesh){"HandOpen", .part = "PartHandOpen"}, &art_open_hand, AS_DRAWN,
             NULL);
    rig_mesh(&wrist, (moc_mesh){"HandPencil", .part = "PartHandPencil"}, &art_pencil_hand, AS_DRAWN,
             NULL);
    add_sleeve(&shoulder, &elbow);
}

static void add_body(const joint *body) {
    rig_mesh(body,
             (moc_mesh){"Tail", .part = "PartBody", .columns = 5, .rows = 4,
                        .axes = {AXIS("ParamTail", -1, 1)}},
             &art_tail, AS_DRAWN, wag_tail);
    rig_mesh(body, (moc_mesh){"LegL", .part = "PartBody", .rows = 2}, &art_leg, AS_DRAWN, NULL);
    rig_mesh(body, (moc_mesh){"LegR", .part = "PartBody", .rows = 2}, &art_leg, MIRRORED, NULL);
    add_waving_arm(body);
    rig_mesh(body, (moc_mesh){"RestingArm", .part = "PartBody", .rows = 2}, &art_resting_arm,
             AS_DRAWN, NULL);
    rig_mesh(body, (moc_mesh){"Coat", .part = "PartBody", .columns = 2, .rows = 4}, &art_coat,
             AS_DRAWN, NULL);
    rig_mesh(body,
             (moc_mesh){"ScarfEnd", .part = "PartBody", .rows = 3,
                        .axes = {AXIS("ParamHairBack", -1, 1)}},
             &art_scarf_end, AS_DRAWN, swing_scarf);
    rig_mesh(body, (moc_mesh){"Scarf", .part = "PartBody", .columns = 2}, &art_scarf, AS_DRAWN,
             NULL);
}

moc_rig *puppet_rig(void) {
    moc_rig *rig = moc_rig_new(5);
    rig->canvas = (moc_canvas){CANVAS_SIDE, CANVAS_SIDE / 2.0F, CANVAS_SIDE / 2.0F,
                               CANVAS_SIDE, CANVAS_SIDE,        false};
    for (const puppet_parameter *parameter = puppet_parameters; parameter->name; parameter++)
        moc_add_parameter(rig, &parameter->range);
    for (const puppet_part *part = puppet_parts; part->id; part++)
        moc_add_part(rig, &(moc_part){part->id, .parent = part->parent});

    joint root = rig_root(rig);
    rig_mesh(&root, (moc_mesh){"Ground", .part = "PartBody"}, &art_ground, AS_DRAWN, NULL);
    joint body = rig_warp(
        &root,
        (moc_warp){"BodySway", .part = "PartBody", .box = {-400, 500, 400, 1000}, .columns = 2,
                   .rows = 5,
                   .axes = {AXIS("ParamBodyAngleZ", -10, 0, 10), AXIS("ParamBreath", 0, 1)}},
        sway_body);
    joint neck = rig_rotation(&body,
                              (moc_rotation){"Neck", .part = "PartHead", .x = 0, .y = 580,
                                             .axes = {AXIS("ParamAngleZ", -30, 0, 30)}},
                              0.3F);
    rig_back_of_head(&neck);
    add_body(&body);
    rig_front_of_head(&neck);
    return rig;
}

void puppet_write(const char *folder) {
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_rig_save(rig, path_in(folder, "puppet.moc3"));
    puppet_write_texture(folder);
    puppet_write_json(folder);
}
