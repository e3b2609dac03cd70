#include "common/files.h"
#include "common/output.h"
#include "fuzz/fuzz.h"
#include "support/animated_model.h"
#include "support/moc_fixtures.h"
#include "support/program.h"
#include "support/random_rig.h"

static peg_image small_picture(void) {
    enum { SIDE = 8 };
    peg_image image;
    assert_true(peg_image_create(SIDE, SIDE, &image, NULL));
    for (size_t i = 0; i < SIDE * SIDE * 4; i++)
        image.pixels[i] = (uint8_t)(255 - i * 7 % 160);
    return image;
}

const char *copy_light_puppet(const char *folder) {
    copy_tree(source_path("cases/puppet"), folder);
    g_auto(peg_image) image = small_picture();
    assert_true(output_write_png(path_in(folder, "puppet.png"), &image, NULL));
    return path_in(folder, "puppet.model3.json");
}

void prepare_moc3(const char *folder, G_GNUC_UNUSED const char *name) {
    copy_light_puppet(folder);
    write_json(folder, "rig.model3.json",
               "{'Version': 3, 'FileReferences': {'Moc': 'rig.moc3', "
               "'Textures': ['puppet.png', 'puppet.png']}}");
    const char *file = path_in(folder, "rig.moc3");
    const char *model = path_in(folder, "rig.model3.json");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int version = 1; version <= 6; version++) {
        g_autoptr(moc_rig) whole = moc_rig_with_everything(version);
        moc_rig_save(whole, file);
        fuzz_add_sample(file, model);
        g_autoptr(moc_rig) varied = random_rig(random, version, false);
        moc_rig_save(varied, file);
        fuzz_add_sample(file, model);
    }
}

void prepare_model3(const char *folder, G_GNUC_UNUSED const char *name) {
    const char *model = copy_light_puppet(folder);
    write_json(folder, "puppet.userdata3.json",
               "{'Version': 3, 'Meta': {'UserDataCount': 1, 'TotalUserDataSize': 4}, "
               "'UserData': [{'Target': 'ArtMesh', 'Id': 'Face', 'Value': 'skin'}]}");
    edit_text(model, "\"Moc\"", "\"UserData\": \"puppet.userdata3.json\", \"Moc\"");
    edit_text(model, "\"Groups\"", "\"Layout\": {\"Width\": 2, \"CenterX\": 0}, \"Groups\"");
    edit_text(model, "\"File\": \"motions",
              "\"FadeInTime\": 0.5, \"FadeOutTime\": 1, \"Sound\": \"a.wav\", \"File\": \"motions");
    const char *kinds[] = {"model3", "pose3", "cdi3", "userdata3"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        fuzz_add_sample(path_in(folder, "puppet.%s.json", kinds[i]), model);
}

void prepare_clips(const char *folder, G_GNUC_UNUSED const char *name) {
    const char *model =
        animated_model_write(folder, "model",
                             "'Motions': {'': [{'File': 'a.motion3.json'}]}, "
                             "'Expressions': [{'Name': 'b', 'File': 'b.exp3.json'}]");
    write_json(folder, "b.exp3.json",
               "{'Type': 'Live2D Expression', 'FadeInTime': 0.2, 'FadeOutTime': 1, 'Parameters': ["
               "{'Id': 'A', 'Value': 2, 'Blend': 'Add'}, {'Id': 'B', 'Value': 2, 'Blend': "
               "'Multiply'}, {'Id': 'Eye', 'Value': 1, 'Blend': 'Overwrite'}]}");
    fuzz_add_sample(path_in(folder, "b.exp3.json"), model);
    const char *motion = path_in(folder, "a.motion3.json");
    copy_tree(source_path("cases/puppet/motions/idle.motion3.json"), motion);
    fuzz_add_sample(motion, model);
    write_json(
        folder, "a.motion3.json",
        "{'Version': 3, 'Meta': {'Duration': 1, 'Fps': 30, 'Loop': true, 'FadeInTime': 0.2, "
        "'FadeOutTime': 0.2, 'AreBeziersRestricted': false, 'CurveCount': 4}, 'Curves': ["
        "{'Target': 'Model', 'Id': 'EyeBlink', 'Segments': [0, 1, 2, 0.5, 0, 3, 1, 1]}, "
        "{'Target': 'Model', 'Id': 'Opacity', 'Segments': [0, 1, 0, 1, 0]}, "
        "{'Target': 'Parameter', 'Id': 'A', 'FadeInTime': 0.1, 'Segments': [0, 0, 1, 0.3, 1, 0.6, "
        "2, 1, 5]}, {'Target': 'PartOpacity', 'Id': 'Left', 'Segments': [0, 0, 0, 1, 1]}], "
        "'UserData': [{'Time': 0.5, 'Value': 'step'}]}");
    fuzz_add_sample(motion, model);
}

void prepare_physics(const char *folder, G_GNUC_UNUSED const char *name) {
    const char *model = animated_model_write(folder, "model", "'Physics': 'a.physics3.json'");
    const char *file = path_in(folder, "a.physics3.json");
    g_autoptr(GString) text =
        g_string_new(read_text(source_path("cases/puppet/puppet.physics3.json")));
    const char *ids[][2] = {{"ParamAngleX", "A"},
                            {"ParamAngleZ", "B"},
                            {"ParamHairFront", "Eye"},
                            {"ParamHairSide", "Eye2"},
                            {"ParamHairBack", "Mouth"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        g_string_replace(text, ids[i][0], ids[i][1], 0);
    write_text(file, text->str);
    fuzz_add_sample(file, model);
}

void prepare_poses(const char *folder, G_GNUC_UNUSED const char *name) {
    write_json(folder, "poses.json", "[{}, {'ParamAngleX': 30, 'ParamMouthOpenY': 0.5}]");
    fuzz_add_sample(path_in(folder, "poses.json"), copy_light_puppet(folder));
}

void prepare_images(const char *folder, G_GNUC_UNUSED const char *name) {
    const char *file = path_in(folder, "image");
    g_auto(peg_image) image = small_picture();
    assert_true(output_write_png(file, &image, NULL));
    fuzz_add_sample(file, file);
    g_autoptr(peg_movie) movie = peg_movie_create(image.width, image.height, NULL);
    g_auto(peg_bytes) webp = {0};
    assert_true(peg_movie_add(movie, &image, 1, NULL) && peg_movie_finish(movie, &webp, NULL));
    write_bytes(file, webp.data, webp.size);
    fuzz_add_sample(file, file);
}
