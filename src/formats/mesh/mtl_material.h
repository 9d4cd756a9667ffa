/* One material of an MTL file, as glTF's. */
#ifndef FORMATS_MESH_MTL_MATERIAL_H
#define FORMATS_MESH_MTL_MATERIAL_H

#include "formats/mesh/images.h"
#include "formats/mesh/soup.h"

/* Images of one channel each, which glTF keeps in the channels of other images. */
typedef struct mtl_scalar_maps {
    rutile_texture roughness, metallic, opacity;
} mtl_scalar_maps;

/* MTL_FROM_BLENDER is version 4 or later. Before, the index of refraction affected only what transmits light. */
typedef enum mtl_exporter { MTL_FROM_OTHER, MTL_FROM_BLENDER_3, MTL_FROM_BLENDER } mtl_exporter;

/* By the comment in the library's first line. */
mtl_exporter mtl_exporter_of(text_reader text);

/* The file that the line at `text` names as a map, whether Rutile uses such maps or not. Empty for other lines. */
text_word mtl_map_name(text_reader *text);

/* In both of these, `text` is at the end of the material's `newmtl` line. */
bool mtl_has_dissolve_0(text_reader text);
rutile_status mtl_read_material(text_reader text, text_word name, mtl_exporter exporter, named_images *images,
                                rutile_material_desc *material, mtl_scalar_maps *maps);

/* Reads the other UDIM tiles of each image with 1001 in its name whose faces use them. `maps` are those of each of the
 * scene's materials. */
rutile_status mtl_add_numbered_tiles(const named_images *images, const mtl_scalar_maps *maps, const soup *faces,
                                     uint32_t threads, rutile_error *error);

/* Once images are decoded: packs the maps of the scene's first `count` materials into their textures, and makes
 * normal maps of those that turn out to hold heights. */
rutile_status mtl_pack_maps(rutile_scene *scene, const mtl_scalar_maps *maps, size_t count, rutile_error *error);

#endif
