/* SVG through the C API. tests/command/test_svg.py checks what is drawn. */
#include "scene/scene.h"
#include "support/scenes.h"

#include <string.h>

static const char drawing[] = "<svg width='2in' viewBox='0 0 4 4'><rect x='1' width='2' height='1' fill='red'/></svg>";

static rutile_svg_desc from_memory(const char *text) {
    rutile_svg_desc desc = rutile_svg_defaults();
    desc.data = text;
    desc.data_size = strlen(text);
    return desc;
}

static void assert_half_size(rutile_svg_desc desc, float x, float y) {
    rutile_scene *scene = new_scene();
    rutile_id lettering;
    float bounds[4];
    assert_ok(rutile_scene_add_svg(scene, &desc, &lettering, &test_error));
    assert_ok(rutile_scene_get_lettering_bounds(scene, lettering, bounds, &test_error));
    const float expected[] = {-x, -y, x, y};
    for (int i = 0; i < 4; i++) assert_float_equal(bounds[i], expected[i], 1e-6);
    rutile_scene_destroy(scene);
}

TEST(a_drawing_has_its_own_size_or_fits_the_one_given) {
    rutile_svg_desc desc = from_memory(drawing);
    assert_half_size(desc, 0.0127f, 0.00635f);
    desc.width = desc.height = 1;
    assert_half_size(desc, 0.5f, 0.25f);
}

TEST(a_failure_leaves_the_scene_as_it_was) {
    rutile_scene *scene = new_scene();
    rutile_svg_desc damaged = from_memory("<svg>\n<g></svg>"), both = from_memory(drawing);
    both.file = "logo.svg";
    assert_int_equal(rutile_scene_add_svg(scene, &both, NULL, &test_error), RUTILE_BAD_ARGUMENT);
    assert_int_equal(rutile_scene_add_svg(scene, NULL, NULL, &test_error), RUTILE_BAD_ARGUMENT);
    assert_int_equal(rutile_scene_add_svg(scene, &damaged, NULL, &test_error), RUTILE_BAD_FILE);
    assert_non_null(strstr(test_error.message, "the SVG: line 2: "));
    assert_int_equal(scene->letterings.count, 0);
    rutile_scene_destroy(scene);
}
