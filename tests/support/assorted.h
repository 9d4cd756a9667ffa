/* One scene with a little of every kind of material, mesh and light, for tests that compare two renders. Add a new
 * feature here to test that it gives the same film on every code path, and the same picture at every scale. */
#ifndef TESTS_ASSORTED_H
#define TESTS_ASSORTED_H

#include "support/scenes.h"

/* `pose` may move and uniformly scale the scene, which should not change its picture. */
rutile_scene *assorted_scene(affine pose);

#endif
