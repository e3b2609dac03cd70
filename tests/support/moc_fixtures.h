// Loading and posing constructed moc3 files.
#ifndef SUPPORT_MOC_FIXTURES_H
#define SUPPORT_MOC_FIXTURES_H

#include "support/moc_writer.h"
#include "support/testing.h"

// A small rig with a row in every table that its version has.
moc_rig *moc_rig_with_everything(int version);

// A loaded rig and its last pose, which starts at rest.
typedef struct posed_rig {
    peg_model *model;
    peg_instance *instance;
    float *pose;
    const peg_frame *frame;
} posed_rig;

// These fail the test on any error.
posed_rig posed_rig_load(const moc_rig *rig);
posed_rig posed_rig_load_tables(const moc_tables *tables);
void posed_rig_set(posed_rig *posed, const char *control, float value);
const peg_drawable *posed_rig_drawable(const posed_rig *posed, const char *id);
const peg_state *posed_rig_state(const posed_rig *posed, const char *id);
const float *posed_rig_vertex(const posed_rig *posed, const char *id, size_t vertex);

void posed_rig_clear(posed_rig *posed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(posed_rig, posed_rig_clear)

#endif
