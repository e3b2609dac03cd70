// libpegbar: model files and a pose in, vertices and pixels out.
//
// The library never prints or exits. A function that can fail takes a `peg_error *` last, which
// may be NULL, and returns false or NULL on failure. Zeroed option structs mean the defaults.
//
// What it returns as a pointer to const is its own. All else, the peg_bytes, peg_image and
// peg_poses that it fills included, is the caller's to release with the matching peg_*_free.
// Structs returned by pointer may gain fields at their end. A function that returns the item at an
// index returns NULL past the last one.
//
// Option structs and peg_poses, which the caller allocates, may gain fields too. The functions that
// take them are macros, which pass the size that the caller was compiled with to a peg_*_sized. The
// plain function of the same name knows only the fields of version 1.0.
#ifndef PEGBAR_PEGBAR_H
#define PEGBAR_PEGBAR_H

#include <pegbar/audit.h>
#include <pegbar/base.h>
#include <pegbar/family.h>
#include <pegbar/image.h>
#include <pegbar/instance.h>
#include <pegbar/loader.h>
#include <pegbar/model.h>
#include <pegbar/play.h>
#include <pegbar/profile.h>
#include <pegbar/render.h>
#include <pegbar/values.h>

#endif
