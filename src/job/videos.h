/* The outputs that are videos. Each takes one picture for each frame of a shot, and is written with the last. */
#ifndef JOB_VIDEOS_H
#define JOB_VIDEOS_H

#include "formats/video/video.h"
#include "job/guard.h"

/* The place of a picture in its sequence. */
typedef struct frame_timing {
    uint32_t index, count;
    float fps;
} frame_timing;

typedef struct open_video {
    temporary_file frames;
    uint32_t frame_count;
} open_video;

/* The videos of one shot at a time, by the index of their planned_file. A zeroed set is empty. */
typedef ARRAY(open_video) video_set;

static inline bool file_is_video(const planned_file *file) {
    return file->kind == KIND_PICTURE && path_is_video(file->path);
}

bool has_video_output(const rutile_job_desc *desc);

/* `settings` give the sequence, and `frame` is NO_FRAME without one. */
frame_timing frame_timing_of(const rutile_settings *settings, uint32_t frame);

/* The finishing of a video's frames. A video without alpha lies on white, as a JPEG does. */
rutile_finish_desc finish_for_video(const char *path, rutile_finish_desc finish);

typedef struct video_frame {
    byte_span png;
    frame_timing timing;
    const rutile_picture *picture;    /* that it was encoded from */
    const rutile_finish_desc *finish; /* with which it was */
} video_frame;

/* Adds a frame to the file's video. A first frame drops what an unfinished shot has left, and a last frame writes the
 * video. */
rutile_status videos_add_frame(video_set *videos, const planned_file *file, const video_frame *frame,
                               rutile_error *error);

void videos_free(video_set *videos);

#endif
