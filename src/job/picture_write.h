/* What the job needs of the functions that write files, besides the public ones. */
#ifndef JOB_PICTURE_WRITE_H
#define JOB_PICTURE_WRITE_H

#include <rutile/rutile.h>

/* Fails unless rutile_picture_write knows the path's ending. */
rutile_status picture_check_format(const char *path, rutile_error *error);

#endif
