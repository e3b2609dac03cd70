// Untidy copies of the sample puppet, checked against the goldens of the tidy one.
#ifndef SUPPORT_UNTIDY_H
#define SUPPORT_UNTIDY_H

#include "support/program.h"

#define PUPPET_MODEL "lib/puppet/puppet.model3.json"
#define PUPPET_MOTION "lib/puppet/motions/idle.motion3.json"
#define PUPPET_TEXTURE "lib/puppet/puppet.png"

// A puppet_project with a short manifest, a small texture and goldens.
const char *project_with_goldens(void);

// Runs it. Every case must pass, but for `interface` where there is a new warning: it holds those.
void assert_same_as_tidy(const char *project, const char *warning_id);

// `pegbar lint` must list this warning exactly once. Returns its message.
const char *assert_warned(const char *project, const char *id);

// Runs it. Just these cases, with spaces between, must be errors. Returns the last one's message.
const char *assert_errors(const char *project, const char *cases);

#endif
