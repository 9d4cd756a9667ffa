/* The public functions on fonts, text and SVG. */
#include "api/descs.h"
#include "formats/font/fonts.h"
#include "formats/svg/svg.h"
#include "scene/checks.h"
#include "scene/sign.h"

#include <string.h>

rutile_status rutile_scene_add_font(rutile_scene *scene, const rutile_font_desc *desc, rutile_id *id,
                                    rutile_error *error) {
    COMPLETE_DESC(font, desc, font);
    return fonts_add(scene, &font, id, error);
}

rutile_status rutile_scene_add_text(rutile_scene *scene, const rutile_text_desc *desc, rutile_id *lettering,
                                    rutile_error *error) {
    COMPLETE_DESC(text, desc, text);
    return fonts_add_text(scene, &text, lettering, error);
}

rutile_status rutile_scene_add_glyphs(rutile_scene *scene, const rutile_glyph_desc *glyphs, uint32_t count,
                                      rutile_id *lettering, rutile_error *error) {
    return fonts_add_glyphs(scene, glyphs, count, lettering, error);
}

rutile_status rutile_scene_add_svg(rutile_scene *scene, const rutile_svg_desc *desc, rutile_id *lettering,
                                   rutile_error *error) {
    COMPLETE_DESC(svg, desc, svg);
    return svg_add_lettering(scene, &svg, lettering, error);
}

rutile_status rutile_scene_get_lettering_bounds(const rutile_scene *scene, rutile_id lettering, float bounds[4],
                                                rutile_error *error) {
    TRY(check_needed_id("lettering", lettering, scene->letterings.count, error));
    box2 ink = lettering_bounds(&scene->letterings.items[lettering]);
    memcpy(bounds, &ink, sizeof ink);
    return RUTILE_OK;
}

rutile_status rutile_scene_add_sign(rutile_scene *scene, const rutile_sign_desc *desc, rutile_id *mesh,
                                    rutile_error *error) {
    COMPLETE_DESC(sign, desc, sign);
    return scene_add_sign(scene, &sign, mesh, error);
}
