/* Cameras. */
#ifndef RUTILE_CAMERA_H
#define RUTILE_CAMERA_H

#include "base.h"

RUTILE_BEGIN_C

typedef enum rutile_projection {
    RUTILE_PROJECTION_OF_CAMERA = -1, /* in a render only */
    RUTILE_PROJECTION_PERSPECTIVE = 0,
    RUTILE_PROJECTION_ORTHOGRAPHIC = 1,
    RUTILE_PROJECTION_EQUIRECT = 2, /* all around, laid out as a sky is */
} rutile_projection;

/* A camera sits at its node's origin and looks along its -Z, with +Y up. */
typedef struct rutile_camera_desc {
    size_t struct_size;
    const char *name;
    float fov;    /* vertical */
    float aspect; /* width over height, for a render that gives no size; 0: square, or 2 all around. Unless it is 0, a
                     narrower render keeps the view's width, and sees more above and below */
    rutile_projection projection;
    float height;    /* of an orthographic view */
    float shift[2];  /* moves the view right and up, in halves of its width and height */
    float aperture;  /* the lens's diameter, in perspective; 0: everything is sharp */
    float focus;     /* the depth that is sharp */
    float near, far; /* the depths between which the camera sees; a `far` of 0 is no limit */
    bool has_polariser;
    float polariser; /* 0 passes the field along the image's right, and 90 along its up */
} rutile_camera_desc;
RUTILE_DECLARE_DEFAULTS(camera)

RUTILE_API rutile_status rutile_scene_add_camera(rutile_scene *scene, const rutile_camera_desc *desc, rutile_id *id,
                                                 rutile_error *error);

RUTILE_END_C

#endif
