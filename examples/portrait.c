// Loads a model, poses it, and draws it to a PNG:
//
//     portrait puppet.model3.json puppet.png ParamAngleX 30 ParamMouthForm 1
#include <pegbar/pegbar.h>

#include <stdio.h>
#include <stdlib.h>

static void require(bool succeeded, const char *message) {
    if (!succeeded) {
        fprintf(stderr, "portrait: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

int main(int count, char **arguments) {
    require(count >= 3 && count % 2 == 1, "usage: portrait MODEL OUTPUT.png [CONTROL VALUE]...");
    peg_error error;

    // A model never changes, so all threads may share it.
    peg_loader *loader = peg_loader_create(NULL);
    peg_model *model = peg_model_load(loader, arguments[1], &error);
    require(model != NULL, error.message);

    // A pose is one float for each control.
    float *pose = calloc(peg_model_get_info(model)->control_count, sizeof *pose);
    require(pose != NULL, "out of memory");
    peg_model_rest_pose(model, pose);
    for (int i = 3; i < count; i += 2) {
        size_t control = peg_model_find_control(model, arguments[i]);
        require(control != PEG_NONE, "no such control; `pegbar inspect MODEL` lists them");
        pose[control] = strtof(arguments[i + 1], NULL);
    }

    // Each thread needs an instance and a renderer of its own.
    peg_instance *instance = peg_instance_create(model, PEG_SIMD_AUTO, &error);
    require(instance != NULL, error.message);
    peg_renderer *renderer = peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO, &error);
    require(renderer != NULL, error.message);

    peg_shot shot = {.width = 512, .height = 512};
    require(peg_model_fit_view(model, PEG_FIT_CANVAS, pose, 1, &shot.view, &error), error.message);
    require(peg_instance_pose(instance, pose, &error) != NULL, error.message);
    const peg_image *image = peg_render(renderer, instance, &shot, &error);
    require(image != NULL, error.message);

    peg_bytes png;
    require(peg_image_encode_png(image, &png, &error), error.message);
    FILE *file = fopen(arguments[2], "wb");
    require(file && fwrite(png.data, png.size, 1, file) == 1 && fclose(file) == 0,
            "cannot write the picture");

    peg_bytes_free(&png);
    peg_renderer_free(renderer);
    peg_instance_free(instance);
    free(pose);
    peg_model_free(model);
    peg_loader_free(loader);
    return EXIT_SUCCESS;
}
