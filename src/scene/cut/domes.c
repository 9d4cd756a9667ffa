/* Cuts with a flat base: the rose and the cabochon. */
#include "scene/cut/outline.h"
#include "scene/cut/styles.h"

/* The full Dutch rose: six stars at the top, a main under each, and pairs of cross facets between those. */
rutile_status style_rose(const proportions *params, facet_list *list, rutile_error *error) {
    enum { STARS = 6 };
    if (params->star_angle > params->crown_angle - 1)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "star_angle is %g, but must be a degree or more below crown_angle, %g",
                    params->star_angle, params->crown_angle);
    outline girdle = outline_round(STARS);
    double base = params->girdle / 2, star_run = params->star / 2 * cos_sin_degrees(180.0 / STARS).x;
    double shoulder = base + (0.5 - star_run) * tan_degrees(params->crown_angle);
    dvec3 apex = {0, 0, shoulder + star_run * tan_degrees(params->star_angle)};
    for (int i = 0; i < STARS; i++) {
        dvec3 halfway = at_height(outline_halfway(&girdle, i), base), high[2];
        for (int hand = 0; hand < 2; hand++) {
            dvec3 low = at_height(outline_main(&girdle, i + hand), base);
            high[hand] = at_height(low * params->star, shoulder);
            facet_through(list, "cross", low, high[hand], halfway);
        }
        facet_through(list, "crown", high[0], high[1], halfway);
        facet_through(list, "star", high[0], high[1], apex);
    }
    facet_girdle(list, girdle.corners, STARS * CORNERS_PER_MAIN);
    facet_facing(list, "base", -TO_TABLE, -TO_TABLE * base);
    return RUTILE_OK;
}

/* Planes that touch half an ellipsoid. Those at its equator are the girdle. */
rutile_status style_cabochon(const proportions *params, facet_list *list, rutile_error *error) {
    enum { MERIDIANS = 48, PARALLELS = 14 };
    (void)error;
    dvec3 radii = {params->length / 2, 0.5, params->dome}, centre = {0, 0, params->girdle / 2};
    facet_facing(list, "base", -TO_TABLE, -centre);
    list->is_curved = true;
    for (int row = 0; row <= PARALLELS; row++) {
        dvec3 latitude = cos_sin_degrees(90.0 * row / PARALLELS);
        for (int i = 0; i < (row < PARALLELS ? MERIDIANS : 1); i++) {
            dvec3 on_sphere = at_height(cos_sin_degrees(360.0 * i / MERIDIANS) * latitude.x, latitude.y);
            facet_facing(list, row == 0 ? "girdle" : "dome", on_sphere / radii, centre + on_sphere * radii);
        }
    }
    return RUTILE_OK;
}
