// From a path in a file to the file that it means.
#ifndef JMX_LOAD_LINKS_H
#define JMX_LOAD_LINKS_H

#include "files/game_root.h"
#include "jmx/format/field_log.h"

// For a mention that is a path, in the file whose reference is `from`.
game_part mention_part(const mention *path);
char *mention_reference(const mention *path, const char *from);

// The id among a model's files, such as "data/prim/x.bms", however the reference is spelled.
char *file_id(game_part part, const char *reference);

// The folded reference within such an id.
const char *file_id_reference(const char *id);

#endif
