/* The map of the parts in view, for the page's outlines and for picking. All of these need the viewer's lock. */
#ifndef VIEW_SURFACES_H
#define VIEW_SURFACES_H

#include "view/viewer.h"

/* True if the page needs a map, and the last one is out of date. */
bool surfaces_are_due(const viewer *v);

/* Maps the session's held scene. It releases the lock meanwhile. */
void surfaces_make(viewer *v, rutile_session *session, const rutile_render_desc *desc);

/* What lies at x and y, from 0 to 1. If the map is out of date, it asks for one, and the reply says so. */
rutile_status surfaces_pick(viewer *v, double x, double y, json_t **reply, rutile_error *error);

#endif
