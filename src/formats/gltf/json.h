/* Checked access to a glTF file's JSON. Each value carries its own JSON path, for use in messages. Errors are sticky: a
 * document keeps its first failure, and from then on every member is absent, every array is empty and every read
 * returns its fallback. So callers test for failure only before they index or allocate. */
#ifndef FORMATS_GLTF_JSON_H
#define FORMATS_GLTF_JSON_H

#include "base/file.h"
#include "base/names.h"
#include "base/warnings.h"
#include "formats/named_file.h"

#include <jansson.h>

enum { GLTF_MAX_DEPTH = 8 }; /* the deepest JSON path that the reader follows */

/* The limit on the bytes that a file may expand to, by decompression and by reuse of accessors. */
#define GLTF_MAX_EXPANDED_BYTES (8ull << 30)

typedef struct gltf_document {
    const char *path;
    json_t *root;
    warning_list *warnings;
    name_list *files; /* collects the path of each file that is read */
    named_files named;
    size_t expanded_bytes;
    rutile_error failure;
} gltf_document;

/* One step of a JSON path: a member's key, and optionally an index into that member's array. */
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

/* Parses `text` into `document->root`, which the caller releases with json_decref. */
void gltf_parse(gltf_document *document, byte_span text);
gltf_value gltf_root(gltf_document *document);

/* ---- Messages, as "FILE: path: text" ---- */

static inline bool gltf_failed(const gltf_document *document) { return document->failure.status != RUTILE_OK; }

__attribute__((format(printf, 2, 3))) void gltf_fail(gltf_value at, const char *format, ...);
__attribute__((format(printf, 2, 3))) void gltf_warn(gltf_value at, const char *format, ...);
void gltf_warn_of_file(gltf_value at, const rutile_error *failure, const char *consequence);
void gltf_fail_memory(gltf_document *document);

/* If `status`, from a call outside the reader, is a failure, fails the document at `at` with `cause`'s message. */
void gltf_check_status(gltf_value at, rutile_status status, const rutile_error *cause);

/* Allocates zeroed memory. Returns NULL if, and only if, the document has failed. */
void *gltf_allocate(gltf_document *document, size_t count, size_t item_size);

/* Like gltf_allocate, for data whose size the file's size does not bound. It counts against GLTF_MAX_EXPANDED_BYTES. */
void *gltf_allocate_expanded(gltf_value at, size_t count, size_t item_size);

/* ---- Objects and lists ---- */

gltf_value gltf_member(gltf_value object, const char *key);
gltf_value gltf_required(gltf_value object, const char *key);
gltf_value gltf_extension(gltf_value object, const char *name);

size_t gltf_length(gltf_value list);
gltf_value gltf_item(gltf_value list, size_t index);

/* Returns the object at index `reference` in `list`, or in the top-level array of that name. Absent if `reference` is
 * absent. */
gltf_value gltf_follow_into(gltf_value reference, gltf_value list);
gltf_value gltf_follow(gltf_value reference, const char *list_name);

/* Returns an item's index in its array. */
static inline size_t gltf_index(gltf_value item) { return item.steps[item.depth - 1].index; }

/* ---- Scalar values. An absent value gives `fallback` ---- */

bool gltf_boolean(gltf_value value, bool fallback);
const char *gltf_string(gltf_value value, const char *fallback);
double gltf_number(gltf_value value, double fallback);

/* Reads an integer from 0 to `most`. */
size_t gltf_unsigned(gltf_value value, size_t fallback, size_t most);

/* Returns the index of a string in `choices`, or 0 if the value is absent. */
size_t gltf_choice(gltf_value value, const char *const *choices, size_t count);

/* Reads a number and clamps it to a range. Warns unless the excess is as small as an exporter's rounding. */
float gltf_factor(gltf_value value, float fallback, float least, float most);

/* Reads an angle in radians and returns it in degrees. `fallback` is in degrees. */
float gltf_degrees(gltf_value value, float fallback);

/* These read an array of exactly `count` numbers. An absent array leaves the output unchanged. */
void gltf_numbers(gltf_value list, double *numbers, size_t count);
void gltf_factors(gltf_value list, float *factors, size_t count, float least, float most);

#endif
