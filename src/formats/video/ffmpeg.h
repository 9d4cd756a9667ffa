/* Runs ffmpeg on temporary files. It is never given a name that a user chose. */
#ifndef FORMATS_VIDEO_FFMPEG_H
#define FORMATS_VIDEO_FFMPEG_H

#include "base/os/temporary_file.h"

/* How ffmpeg's options name the files of a run. */
#define FFMPEG_INPUT "pipe:0"
#define FFMPEG_SECOND_INPUT "pipe:4"

/* `options` is a printf format, which gives the words between "ffmpeg" and the output's name, with spaces between them.
 * `second_input` may be closed. */
__attribute__((format(printf, 5, 6))) rutile_status ffmpeg_run(temporary_file input, temporary_file second_input,
                                                               temporary_file output, rutile_error *error,
                                                               const char *options, ...);

#endif
