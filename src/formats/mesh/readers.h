/* The readers of mesh files. Each fills a soup, and adds its materials and warnings to the scene. */
#ifndef FORMATS_MESH_READERS_H
#define FORMATS_MESH_READERS_H

#include "base/file.h"
#include "formats/mesh/soup.h"

typedef struct mesh_file {
    const char *path;
    byte_span data;
    uint32_t threads;
    bool skips_materials; /* ignore an OBJ's materials, so that no other file is opened */
    rutile_scene *scene;
    soup soup;
} mesh_file;

typedef rutile_status mesh_reader(mesh_file *file, rutile_error *error);
mesh_reader obj_read, ply_read, stl_read;

#endif
