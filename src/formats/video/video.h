/* Videos. Their frames are collected as PNGs in a temporary file, which ffmpeg encodes after the last one. So memory
 * does not grow with the frames, no pipe can break, and a video that is abandoned leaves nothing. */
#ifndef FORMATS_VIDEO_VIDEO_H
#define FORMATS_VIDEO_VIDEO_H

#include "base/os/temporary_file.h"

#define VIDEO_FRAME_NAME "frame.png" /* selects the format of the frames */

typedef struct video_desc {
    uint32_t width, height;
    float fps;
    uint32_t quality; /* from 1 to 100; 0: the default */
    uint32_t threads;
    bool has_alpha;
    uint8_t page[3]; /* the background, as sRGB. A GIF's palette holds it exactly */
} video_desc;

bool path_is_video(const char *path);

/* The path must be that of a video in all of the functions below. */
bool video_holds_alpha(const char *path);

/* Encodes a small frame, to show that ffmpeg runs and has the format's encoder. */
rutile_status video_check_encoder(const char *path, rutile_error *error);
rutile_status video_check_size(const char *path, uint32_t width, uint32_t height, rutile_error *error);

/* Appends a PNG to `frames`, which it opens if need be. */
rutile_status video_add_frame(const char *path, temporary_file *frames, byte_span png, rutile_error *error);

/* Replaces the file whole, or not at all. */
rutile_status video_write(const char *path, temporary_file frames, const video_desc *desc, rutile_error *error);

/* As formats_picture_origin. */
rutile_picture_origin video_origin(const char *path, byte_span head, byte_span tail);

#endif
