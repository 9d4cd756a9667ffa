/* Checked access to a glTF file's JSON. A value knows its own path, so that a message can name it.
 *
 * A document keeps its first failure. From then on every member is absent, every list is empty and every read gives
 * its fallback. So a run of reads needs no test between them; only code that indexes or allocates has to ask. */
#ifndef FORMATS_GLTF_JSON_H
#define FORMATS_GLTF_JSON_H

#include "base/file.h"
#include "base/names.h"
#include "base/warnings.h"
#include "formats/named_file.h"

#include <jansson.h>

enum { GLTF_MAX_DEPTH = 8 }; /* of the members that the reader asks for */

/* Bytes that a file may expand to: by decompression, and by using one accessor many times over. */
#define GLTF_MAX_EXPANDED_BYTES (8ull << 30)

typedef struct gltf_document {
    const char *path;
    json_t *root;
    warning_list *warnings;
    name_list *files; /* those read */
    named_files named;
    size_t expanded_bytes;
    rutile_error failure;
} gltf_document;

/* A member, and if that is a list perhaps one of its items. */
typedef struct gltf_step {
    const char *key;
    size_t index; /* SIZE_MAX for the member itself */
} gltf_step;

typedef struct gltf_value {
    gltf_document *document;
    const json_t *json; /* NULL: absent. A member that is null counts as absent */
    size_t depth;
    gltf_step steps[GLTF_MAX_DEPTH];
} gltf_value;

/* Sets the document's root, which the caller releases. */
void gltf_parse(gltf_document *document, byte_span text);
gltf_value gltf_root(gltf_document *document);

/* ---- Messages, as "FILE: path: text" ---- */

static inline bool gltf_failed(const gltf_document *document) { return document->failure.status != RUTILE_OK; }

__attribute__((format(printf, 2, 3))) void gltf_fail(gltf_value at, const char *format, ...);
__attribute__((format(printf, 2, 3))) void gltf_warn(gltf_value at, const char *format, ...);
void gltf_warn_of_file(gltf_value at, const rutile_error *failure, const char *consequence);
void gltf_fail_memory(gltf_document *document);

/* Blames `at` for the failure of a call outside the reader. */
void gltf_check_status(gltf_value at, rutile_status status, const rutile_error *cause);

/* Zeroed. NULL if, and only if, the document has failed. */
void *gltf_allocate(gltf_document *document, size_t count, size_t item_size);

/* The same for what the size of the file does not bound, within GLTF_MAX_EXPANDED_BYTES. */
void *gltf_allocate_expanded(gltf_value at, size_t count, size_t item_size);

/* ---- Objects and lists ---- */

gltf_value gltf_member(gltf_value object, const char *key);
gltf_value gltf_required(gltf_value object, const char *key);
gltf_value gltf_extension(gltf_value object, const char *name);

size_t gltf_length(gltf_value list);
gltf_value gltf_item(gltf_value list, size_t index);

/* The object that `reference` picks from `list`, or from the top-level list of that name. Absent if `reference` is. */
gltf_value gltf_follow_into(gltf_value reference, gltf_value list);
gltf_value gltf_follow(gltf_value reference, const char *list_name);

/* Of an item, in its list. */
static inline size_t gltf_index(gltf_value item) { return item.steps[item.depth - 1].index; }

/* ---- Plain values. `fallback` stands for an absent one ---- */

bool gltf_boolean(gltf_value value, bool fallback);
const char *gltf_string(gltf_value value, const char *fallback);
double gltf_number(gltf_value value, double fallback);

/* A whole number from 0 to `most`. */
size_t gltf_unsigned(gltf_value value, size_t fallback, size_t most);

/* Where a string stands among `choices`. An absent one is the first. */
size_t gltf_choice(gltf_value value, const char *const *choices, size_t count);

/* A number brought into a range, with a warning unless it missed only by an exporter's rounding. */
float gltf_factor(gltf_value value, float fallback, float least, float most);

/* An angle, which the file gives in radians. `fallback` is in degrees. */
float gltf_degrees(gltf_value value, float fallback);

/* Lists of exactly `count`. An absent list leaves the array as it is. */
void gltf_numbers(gltf_value list, double *numbers, size_t count);
void gltf_factors(gltf_value list, float *factors, size_t count, float least, float most);

#endif
