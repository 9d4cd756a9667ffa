/* Cameras. */
#ifndef RUTILE_CAMERA_H
#define RUTILE_CAMERA_H

#include "base.h"

RUTILE_BEGIN_C

typedef enum rutile_projection {
    RUTILE_PROJECTION_OF_CAMERA = -1, /* for rutile_render_desc: keep the camera's projection */
    RUTILE_PROJECTION_PERSPECTIVE = 0,
    RUTILE_PROJECTION_ORTHOGRAPHIC = 1,
    RUTILE_PROJECTION_EQUIRECT = 2, /* a 360-degree panorama, laid out like a sky image */
} rutile_projection;

/* A camera sits at its node's origin and looks along its -Z, with +Y up. */
typedef struct rutile_camera_desc {
    size_t struct_size;
    const char *name;
    float fov; /* vertical field of view, in degrees */
    /* Width over height, used if the render gives no size; 0 means 1, or 2 for a panorama. If it is not 0, a render
     * with a narrower frame keeps the horizontal field of view and sees more above and below. */
    float aspect;
    rutile_projection projection;
    float height;    /* of an orthographic view, in metres */
    float shift[2];  /* lens shift right and up, in halves of the view's width and height */
    float aperture;  /* lens diameter in metres, for depth of field in perspective; 0: a pinhole */
    float focus;     /* focus distance along the view direction, in metres */
    float near, far; /* clipping distances, in metres; a `far` of 0 is no limit */
    bool has_polariser;
    float polariser; /* the filter's transmission axis, in degrees: 0 is the image's right, 90 its up */
} rutile_camera_desc;
RUTILE_DECLARE_DEFAULTS(camera)

RUTILE_API rutile_status rutile_scene_add_camera(rutile_scene *scene, const rutile_camera_desc *desc, rutile_id *id,
                                                 rutile_error *error);

RUTILE_END_C

#endif
