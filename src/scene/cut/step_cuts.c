/* Step cuts: rows of facets parallel to a rectangular girdle, whose corners may be cut off. */
#include "scene/cut/styles.h"

enum { MAX_SIDES = 8 };

/* The girdle, drawn in by `inset`. Its cut corners shrink with it, so they close at the ends of the keel. */
typedef struct ring {
    int count;
    dvec3 corners[MAX_SIDES];
} ring;

static ring ring_at(const proportions *asked, double inset, double z) {
    double x = asked->length / 2 - inset, y = 0.5 - inset, cut = asked->corner * 2 * y;
    if (asked->corner == 0) return (ring){4, {{x, y, z}, {-x, y, z}, {-x, -y, z}, {x, -y, z}}};
    ring made = {8, {{x, y - cut, z}, {x - cut, y, z}, {cut - x, y, z}, {-x, y - cut, z}}};
    for (int i = 0; i < 4; i++) made.corners[4 + i] = at_height(-made.corners[i], z);
    return made;
}

/* The crown or the pavilion. */
typedef struct flight {
    const char *name, *end_name;
    double side; /* the sign of z */
    double steps, mean_angle;
    double end; /* the width of the flat that it leads to */
} flight;

static rutile_status add_flight(const proportions *asked, flight stairs, facet_list *list, rutile_error *error) {
    double spread = asked->step_angle * (stairs.steps - 1) / 2, tread = (1 - stairs.end) / 2 / stairs.steps;
    if (stairs.mean_angle - spread < 1 || stairs.mean_angle + spread > 85)
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "%s_angle, %s_steps and step_angle give steps from %g to %g degrees, but they must be from 1 to 85",
                    stairs.name, stairs.name, stairs.mean_angle - spread, stairs.mean_angle + spread);
    double z = stairs.side * asked->girdle / 2;
    for (int step = 0; step < (int)stairs.steps; step++) {
        ring outer = ring_at(asked, tread * step, z);
        z += stairs.side * tread * slope_of(stairs.mean_angle + spread - asked->step_angle * step);
        ring inner = ring_at(asked, tread * (step + 1), z);
        for (int i = 0; i < outer.count; i++)
            facet_through(list, stairs.name, outer.corners[i], outer.corners[(i + 1) % outer.count], inner.corners[i]);
    }
    if (stairs.end > 0) facet_facing(list, stairs.end_name, TO_TABLE * stairs.side, TO_TABLE * z);
    return RUTILE_OK;
}

rutile_status style_steps(const proportions *asked, facet_list *list, rutile_error *error) {
    flight crown = {"crown", "table", 1, asked->crown_steps, asked->crown_angle, asked->table};
    flight pavilion = {"pavilion", "culet", -1, asked->pavilion_steps, asked->pavilion_angle, asked->culet};
    ring girdle = ring_at(asked, 0, 0);
    TRY(add_flight(asked, crown, list, error));
    facet_girdle(list, girdle.corners, girdle.count);
    return add_flight(asked, pavilion, list, error);
}
