// The sample puppet of cases/puppet: Peg, a fox who waves.
#ifndef SUPPORT_PUPPET_PUPPET_H
#define SUPPORT_PUPPET_PUPPET_H

#include "support/moc_writer.h"

typedef struct puppet_parameter {
    moc_parameter range;
    const char *name;
} puppet_parameter;

typedef struct puppet_part {
    const char *id, *parent, *name;
} puppet_part;

// Each ends with an entry whose id is NULL.
extern const puppet_parameter puppet_parameters[];
extern const puppet_part puppet_parts[];

// A fresh rig, which the caller may edit before saving it as puppet.moc3.
moc_rig *puppet_rig(void);

void puppet_write_texture(const char *folder);
void puppet_write_json(const char *folder);

// The rig, the texture and the JSON files.
void puppet_write(const char *folder);

#endif
