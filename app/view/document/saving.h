/* A document as a scene file: to download, or saved beside the file that was opened. */
#ifndef VIEW_DOCUMENT_SAVING_H
#define VIEW_DOCUMENT_SAVING_H

#include "view/document/document.h"
#include "view/uploads.h"

/* The text of `tree` for a download. Its paths are absolute, but it expects uploaded files beside itself. The caller
 * frees it. */
rutile_status document_export(const document *d, json_t *tree, const uploads *u, char **text, rutile_error *error);

/* Writes `tree` to the file `name` in the document's folder, which then is the document's file. It replaces nothing but
 * the document's own unchanged file. The uploads that it uses are copied to a folder beside it. */
rutile_status document_save(document *d, json_t *tree, const char *name, const uploads *u, rutile_error *error);

/* For the page: the suggested name, the folder, and the uploads that would be copied. */
json_t *document_saving_about(const document *d, const uploads *u);

#endif
