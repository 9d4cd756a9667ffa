/* Decomposing affine transforms into translation, rotation and scale. */
#include "support/placed.h"

TEST(a_transform_is_rebuilt_from_its_parts) {
    random_stream random = {1};
    for (int trial = 0; trial < 1000; trial++) {
        transform_parts parts;
        for (int i = 0; i < 4; i++) parts.rotation[i] = random_between(&random, -1, 1);
        if (trial % 2) parts.rotation[trial / 2 % 4] = 0; /* among them half turns */
        for (int i = 0; i < 3; i++) {
            parts.translation[i] = random_between(&random, -9, 9);
            parts.scale[i] = random_between(&random, -3, 3);
        }
        affine whole = affine_from_parts(&parts);
        transform_parts found = affine_to_parts(&whole);
        affine rebuilt = affine_from_parts(&found);
        assert_point(rebuilt.x, whole.x);
        assert_point(rebuilt.y, whole.y);
        assert_point(rebuilt.z, whole.z);
        assert_point(rebuilt.origin, whole.origin);
    }
}
