/* An OBJ file's material libraries. Only the materials that it uses are read, with their images. */
#ifndef FORMATS_MESH_MTL_H
#define FORMATS_MESH_MTL_H

#include "formats/mesh/images.h"
#include "formats/mesh/mtl_material.h"
#include "formats/mesh/soup.h"

typedef struct mtl_entry {
    text_word name;
    size_t ordinal;
    text_reader body;
    mtl_exporter exporter;
    rutile_id material; /* RUTILE_NONE until it is used */
} mtl_entry;

typedef struct mtl_library {
    json_t *files;            /* the paths of those that have been read, as keys */
    ARRAY(mtl_entry) entries; /* by name, once the first is used */
    bool is_sorted, is_incomplete;
    text_word unknown_name; /* the first that `usemtl` gave and no library has */
    bool has_several_unknown_names;
    arena memory; /* of paths, and of text that had to be converted */
    named_images images;
    ARRAY(mtl_scalar_maps) scalar_maps; /* of each of the scene's materials */
} mtl_library;

/* Reads the files that the rest of `obj`'s line names. */
rutile_status mtl_read_libraries(mtl_library *library, text_reader *obj);

/* If no library could be read, reads the one that is named as the model is. There may be none. */
rutile_status mtl_read_default_library(mtl_library *library, const text_reader *obj);

/* RUTILE_NONE, with a warning, for a name that no library has. */
rutile_status mtl_use(mtl_library *library, const text_reader *obj, text_word name, rutile_id *material);

/* Once all faces are read: mends what exporters get wrong about the whole model, and decodes the images. */
rutile_status mtl_finish(mtl_library *library, soup *faces, uint32_t threads, rutile_error *error);
void mtl_free(mtl_library *library);

#endif
