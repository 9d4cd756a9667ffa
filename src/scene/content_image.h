/* The image that a content shows. Where that is a frame of a sprite sheet, or its values are linear, it is a copy, so
 * the kernel reads every content as one whole sRGB image, and no frame is filtered with its neighbours. */
#ifndef SCENE_CONTENT_IMAGE_H
#define SCENE_CONTENT_IMAGE_H

#include "scene/lettering.h"

enum { MAX_SHEET_SIDE = 1024, MAX_SHEET_FRAMES = MAX_SHEET_SIDE * MAX_SHEET_SIDE };

/* The copies of one image, which have consecutive ids. */
typedef struct image_frames {
    rutile_id source, first;
    uint32_t sheet[2];
    bool srgb;
} image_frames;

/* Checks the content's frames, and adds the copies that it needs unless the scene has them. */
rutile_status content_prepare_images(rutile_scene *scene, const rutile_content_desc *content, rutile_error *error);

/* The image at the scene's current time. */
rutile_id content_image(const rutile_scene *scene, const rutile_content_desc *content);

/* The image's height over its width, or that of one frame. */
float content_aspect(const rutile_scene *scene, const rutile_content_desc *content);

/* For an image with curves: the rectangle of its lettering that the content shows at the scene's current time. */
box2 content_page(const rutile_scene *scene, const rutile_content_desc *content);

/* The longest time after which a content's frames repeat; 0 if none plays. */
float contents_period(const rutile_scene *scene);

#endif
