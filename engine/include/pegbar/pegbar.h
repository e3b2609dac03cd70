// libpegbar: model files and a pose in, vertices and pixels out.
//
// The library never prints or exits. A function that can fail takes a `peg_error *` last, which
// may be NULL, and returns false or NULL on failure. Zeroed option structs mean the defaults.
// Structs that the library returns by pointer belong to it and may gain fields at their end.
#ifndef PEGBAR_PEGBAR_H
#define PEGBAR_PEGBAR_H

#include <pegbar/base.h>
#include <pegbar/image.h>
#include <pegbar/instance.h>
#include <pegbar/loader.h>
#include <pegbar/model.h>
#include <pegbar/play.h>
#include <pegbar/profile.h>
#include <pegbar/render.h>

#endif
