/* Helpers that the readers of faceting designs use to add tiers, facets and names. */
#include "formats/cut/design.h"

#include "formats/encoding.h"
#include "scene/cut/faceting.h"

#include <string.h>

rutile_status design_decode(design *d, byte_span bytes, byte_span *text) {
    return encoding_decode_any(d->path, bytes, &d->memory, text, d->error);
}

rutile_status design_copy_text(design *d, text_word text, const char **copy) {
    while (text.length > 0 && (unsigned char)text.start[text.length - 1] <= ' ') text.length--;
    while (text.length > 0 && (unsigned char)*text.start <= ' ') text = (text_word){text.start + 1, text.length - 1};
    *copy = text.length > 0 ? arena_adopt(&d->memory, strndup(text.start, text.length)) : NULL;
    return *copy || text.length == 0 ? RUTILE_OK : FAIL_MEMORY(d->error);
}

void design_start_tier(design *d) {
    d->tier_start = d->facets.count;
    d->tier_name = NULL;
}

rutile_status design_add_facet(design *d, dvec3 normal, double distance) {
    if (d->facets.count == RUTILE_MAX_FACETS)
        return FAIL(d->error, RUTILE_BAD_FILE, "a design may list at most %u facets", RUTILE_MAX_FACETS);
    rutile_facet facet = {.normal = {normal.x, normal.y, normal.z}, .distance = distance, .name = d->tier_name};
    return ARRAY_PUSH(d->facets, facet) ? RUTILE_OK : FAIL_MEMORY(d->error);
}

rutile_status design_name_facet(design *d, text_word name) {
    const char *copy;
    TRY(design_copy_text(d, name, &copy));
    if (!copy) return RUTILE_OK;
    size_t first = d->tier_name && d->facets.count > d->tier_start ? d->facets.count - 1 : d->tier_start;
    for (size_t i = first; i < d->facets.count; i++) d->facets.items[i].name = copy;
    if (!d->tier_name) d->tier_name = copy;
    return RUTILE_OK;
}

dvec3 design_direction(double tilt, double azimuth) {
    dvec3 down = cos_sin_degrees(tilt);
    return at_height(cos_sin_degrees(azimuth) * down.y, down.x);
}
