// A generated JMX character as large as a real one, for measurements: a body and four limbs, each
// a textured tube that a chain of bones bends.
#ifndef SUPPORT_JMX_CHARACTER_H
#define SUPPORT_JMX_CHARACTER_H

enum { JMX_CHARACTER_VERTICES = 5000, JMX_CHARACTER_BONES = 60, JMX_CHARACTER_CLIP_MS = 1000 };

// Writes a game root into `folder`, and returns the path of the .bsr. Action 0 plays its clip.
const char *jmx_character_write(const char *folder);

#endif
