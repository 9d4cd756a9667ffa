/* Parses a PLY header: its elements, their properties, and the role that Rutile gives each property. */
#ifndef FORMATS_MESH_PLY_HEADER_H
#define FORMATS_MESH_PLY_HEADER_H

#include "base/array.h"
#include "formats/text.h"

typedef enum ply_encoding { PLY_ASCII, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_encoding;

typedef struct ply_type {
    uint8_t size; /* in bytes; 0 if the property is absent */
    enum { PLY_SIGNED, PLY_UNSIGNED, PLY_REAL } kind;
} ply_type;

/* clang-format off */
typedef enum ply_role {
    PLY_X, PLY_Y, PLY_Z, PLY_NX, PLY_NY, PLY_NZ, PLY_U, PLY_V, PLY_RED, PLY_GREEN, PLY_BLUE, PLY_TEXTURE,
    PLY_INDICES, PLY_CORNER_UVS, /* list properties */
    PLY_UNUSED, PLY_ROLES
} ply_role;
/* clang-format on */

typedef struct ply_property {
    ply_type type, count_type;
    ply_role role;
} ply_property;

typedef struct ply_element {
    text_word name;
    size_t count;
    ARRAY(ply_property) properties;
    ply_type types[PLY_ROLES];
} ply_element;

typedef struct ply_header {
    ply_encoding encoding;
    ARRAY(ply_element) elements;
    ARRAY(text_word) texture_files; /* from MeshLab's comments */
} ply_header;

/* Leaves `text` at the first element. The caller frees the header, also after a failure. */
rutile_status ply_header_read(text_reader *text, ply_header *header);
void ply_header_free(ply_header *header);

#endif
