// CMakeLists.txt reads the names from this table, and makes a test of each.
#include "fuzz/fuzz.h"

const fuzz_target fuzz_targets[] = {
    {"moc3", prepare_moc3, exercise_model},
    {"model3", prepare_model3, exercise_model},
    {"clips", prepare_clips, exercise_clips},
    {"physics", prepare_physics, exercise_clips},
    {"poses", prepare_poses, exercise_poses},
    {"images", prepare_images, exercise_image},
    {"bsr", prepare_jmx, exercise_model},
    {"cpd", prepare_jmx, exercise_model},
    {"bms", prepare_jmx, exercise_model},
    {"bmt", prepare_jmx, exercise_model},
    {"bsk", prepare_jmx, exercise_model},
    {"ban", prepare_jmx, exercise_model},
    {"ddj", prepare_jmx, exercise_model},
    {"efp", prepare_jmx, exercise_model},
    {"glow", prepare_jmx, exercise_model},
    {"pk2", prepare_pk2, exercise_archive},
    {"manifest", prepare_manifest, exercise_manifest},
    {"goldens", prepare_goldens, exercise_goldens},
    {"results", prepare_results, exercise_results},
    {0},
};
