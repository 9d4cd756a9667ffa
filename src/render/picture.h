/* rutile_picture: a render's result, which is a film with its header, overlays, statistics and camera. */
#ifndef RENDER_PICTURE_H
#define RENDER_PICTURE_H

#include "base/parallel.h"
#include "render/device_group.h"
#include "render/film_header.h"
#include "render/id_mattes.h"
#include "render/workers.h"
#include "scene/raster.h"

/* The fields of each pixel's pixel_parts that denoising changes. All are NULL until the picture is denoised. */
typedef struct denoised_layers {
    vec4 *rgba; /* `object` and `coverage` */
    vec3 *shadow;
    vec3 *glass;                               /* stays NULL unless the film tints the page */
    vec3 *reflection_color, *reflection_glass; /* not premultiplied. Each stays NULL unless the film has it */
} denoised_layers;

/* Allocates the layers that the film needs. Returns false if memory runs out; the caller frees them even then. */
bool denoised_layers_create(const film *f, denoised_layers *layers);
void denoised_layers_free(denoised_layers *layers);

struct rutile_picture {
    film film;
    film_header header;
    denoised_layers denoised;
    float *masks; /* as masks_trace gives them, or NULL */
    uint32_t mask_count;
    id_matte mattes[MATTE_KINDS]; /* empty unless the render asked for RUTILE_AOV_ALL */
    uint32_t threads;             /* for reading and encoding it; 0 counts as 1 */
    raster_list overlays;         /* cover the header's window */
    finish_files files;
    rutile_stats stats; /* points at the fields below */
    char device[MAX_DEVICES * DEVICE_ID_SIZE], film_hash[FILM_HASH_SIZE];
    worker_list workers;
    warning_list warnings;
    rutile_shot shot; /* this and the next two are zero if the film came from a file */
    camera_data camera;
    dvec3 centre;
    bool has_sky, uses_fov, has_catcher; /* copied from the staged scene */
};

/* Denoised, if the picture is. */
pixel_parts picture_parts(const rutile_picture *picture, size_t index);

/* The same, composited with the shadow's strength that the picture's header has. */
pixel_layers picture_layers(const rutile_picture *picture, size_t index);

/* The value of an AOV that the film holds. The alpha and the shadow are denoised, if the picture is. */
vec3 picture_aov(const rutile_picture *picture, size_t index, rutile_aov aov);

/* Calls `function` for bands of rows that cover the picture, on its threads. */
void picture_for_rows(const rutile_picture *picture, range_function *function, void *context);

/* Fills in the statistics that follow from the film, the header, the device and the warnings. */
void picture_describe(rutile_picture *picture);

/* A snapshot of a picture that is being traced, for a preview. NULL if memory runs out. */
rutile_picture *picture_copy(const rutile_picture *picture);

void picture_warn(rutile_picture *picture, const char *text);
void picture_destroy(rutile_picture *picture);

#endif
