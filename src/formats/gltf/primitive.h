/* A primitive's indices and attributes as accessors, whether they are stored plain or by Draco. */
#ifndef FORMATS_GLTF_PRIMITIVE_H
#define FORMATS_GLTF_PRIMITIVE_H

#include "formats/gltf/draco.h"
#include "formats/gltf/topology.h"

typedef struct gltf_primitive {
    gltf_reader *reader;
    gltf_value source;
    gltf_mode mode;
    size_t vertex_count;
    bool is_indexed;
    gltf_accessor indices;
    draco_mesh *compressed;
    ARRAY(void *) decoded; /* what accessors into `compressed` point to */
} gltf_primitive;

/* The caller closes it, also after a failure. */
gltf_primitive gltf_open_primitive(gltf_reader *reader, gltf_value source, gltf_mode mode);
void gltf_close_primitive(gltf_primitive *primitive);

/* Both give an element for each vertex, or a count of 0 for what is absent and after a failure. */
gltf_accessor gltf_open_attribute(gltf_primitive *primitive, const char *name, size_t min_width, size_t max_width);
gltf_accessor gltf_open_per_vertex(gltf_primitive *primitive, gltf_value reference, size_t min_width, size_t max_width);

#endif
