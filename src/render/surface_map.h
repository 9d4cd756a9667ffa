/* rutile_surface_map: the first surface behind each pixel's centre, for picking and for outlines. */
#ifndef RENDER_SURFACE_MAP_H
#define RENDER_SURFACE_MAP_H

#include "render/part_labels.h"
#include "render/retrace.h"

typedef struct mapped_surface {
    float distance; /* along the camera's ray */
    float normal[3];
} mapped_surface;

struct rutile_surface_map {
    uint32_t width, height;
    camera_data camera;
    dvec3 centre;
    rutile_id *parts;         /* for each pixel */
    mapped_surface *surfaces; /* likewise; set only where there is a part */
};

/* The job needs no film, and its CPU, if it has one, need not have the scene loaded. Destroy the map also after a
 * failure. */
rutile_status surface_map_trace(const retrace_job *job, part_labels *labels, rutile_surface_map **map,
                                rutile_error *error);
void surface_map_destroy(rutile_surface_map *map);

/* The pixel is inside the map. */
rutile_surface surface_map_pick(const rutile_surface_map *map, uint32_t x, uint32_t y);

#endif
