/* The bounds and areas of the staged parts, which the scene cache keeps. */
#include "stage/steps.h"

static size_t measures_size(const staging *s) { return s->staged->parts.count * sizeof *s->measures; }

rutile_status start_part_measures(staging *s) {
    staged_scene *staged = s->staged;
    if (!(s->measures = array_zeroed(staged->parts.count, sizeof *s->measures))) return FAIL_MEMORY(s->error);
    if (!s->scene->cache) return RUTILE_OK;
    staged->digests.vertices = DIGEST_ARRAY(staged->vertices);
    staged->digests.triangles = DIGEST_ARRAY(staged->triangles);
    staged->digests.shapes = DIGEST_ARRAY(staged->shapes);
    cache_recall(s->scene->cache, "part measures", surfaces_digest(s), s->measures, measures_size(s));
    return RUTILE_OK;
}

void remember_part_measures(const staging *s) {
    if (s->has_new_measures)
        cache_remember(s->scene->cache, "part measures", surfaces_digest(s), s->measures, measures_size(s));
}

dbox part_bounds(staging *s, uint32_t part) {
    part_measure *own = &s->measures[part];
    if (own->has_bounds) return own->bounds;
    own->has_bounds = s->has_new_measures = true;
    return own->bounds = staged_bounds_of(s->staged, staged_triangles_of(s->staged, part));
}

double part_area(staging *s, uint32_t part) {
    part_measure *own = &s->measures[part];
    if (own->has_area) return own->area;
    own->has_area = s->has_new_measures = true;
    return own->area = staged_area_of(s->staged, staged_triangles_of(s->staged, part));
}
