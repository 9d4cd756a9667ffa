/* Files, by their endings in any letter case. */
#ifndef FORMATS_FORMATS_H
#define FORMATS_FORMATS_H

#include "base/file.h"
#include "base/path_sandbox.h"
#include "formats/cut/cuts.h"
#include "formats/image/pixels.h"
#include "scene/scene.h"

/* By its name alone. */
bool formats_can_read(const char *path);

/* Reads any file into an empty scene, poses it and gives it its sky, all as the scene's settings say. */
rutile_status formats_read_scene(const char *path, rutile_scene *scene, rutile_error *error);

/* The same for the JSON that a server of the original ray tracer sent, which messages call `name`. A path that is
 * absolute, has a ".." or leads out of the current folder through a link fails the load. */
rutile_status formats_read_received_json(const char *name, byte_span json, rutile_scene *scene, rutile_error *error);

#define MODEL_ENDINGS ".glb, .gltf, .obj, .ply, .stl, " DESIGN_ENDINGS
bool formats_is_model(const char *path);

/* Limits this thread to the files that a model may read, until path_sandbox_leave, which follows also after a failure.
 */
rutile_status formats_enter_sandbox(path_sandbox *sandbox, const char *model, const rutile_load_desc *desc,
                                    const rutile_settings *settings, rutile_error *error);

/* Reads a model into an empty scene. After a failure the scene is fit only to be destroyed. */
rutile_status formats_read_model(const char *path, const rutile_load_desc *desc, rutile_scene *scene,
                                 rutile_error *error);

/* As rutile_scene_add_model. */
rutile_status formats_add_model(rutile_scene *scene, const char *path, const rutile_load_desc *desc, rutile_id *id,
                                rutile_error *error);

rutile_status formats_read_sky(const char *path, float_image *image, rutile_error *error);

/* An unknown ending is RUTILE_BAD_ARGUMENT, and the message lists the known ones. */
rutile_status formats_output_encoding(const char *path, output_encoding *encoding, rutile_error *error);
rutile_status formats_check_picture_size(const char *path, uint32_t width, uint32_t height, rutile_error *error);

/* Judges a file by its first and last bytes: up to PICTURE_END_SIZE of each. */
enum { PICTURE_END_SIZE = 1024 };
rutile_picture_origin formats_picture_origin(const char *path, byte_span head, byte_span tail);

/* The bytes of a file of that name, from malloc. */
rutile_status formats_encode_picture(const char *path, const output_pixels *pixels, void **bytes, size_t *size,
                                     rutile_error *error);

#endif
