#include "job/videos.h"

#include "base/error.h"
#include "base/parallel.h"
#include "render/picture.h"
#include "scene/color.h"
#include "settings/settings.h"

#include <stdlib.h>

bool has_video_output(const rutile_job_desc *desc) {
    for (uint32_t i = 0; i < desc->output_count; i++)
        if (path_is_video(desc->outputs[i].path)) return true;
    return false;
}

frame_timing frame_timing_of(const rutile_settings *settings, uint32_t frame) {
    uint32_t first, last;
    rutile_settings_frames(settings, &first, &last);
    return (frame_timing){frame == NO_FRAME ? 0 : frame - first, last - first + 1, settings->values.sequence.fps};
}

rutile_finish_desc finish_for_video(const char *path, rutile_finish_desc finish) {
    finish.bits = 8;
    if (finish.has_background || video_holds_alpha(path)) return finish;
    finish.has_background = true;
    finish.background[0] = finish.background[1] = finish.background[2] = 1;
    return finish;
}

static void close_video(open_video *video) {
    temporary_close(&video->frames);
    video->frame_count = 0;
}

static video_desc describe_video(const video_frame *frame, bool is_aov) {
    const rutile_picture *picture = frame->picture;
    video_desc desc = {picture->stats.width, picture->stats.height, frame->timing.fps,
                       .threads = thread_count(picture->threads)};
    if (is_aov) return desc;
    desc.quality = frame->finish->compression;
    desc.has_alpha = !frame->finish->has_background;
    for (int i = 0; i < 3; i++) desc.page[i] = (uint8_t)(255 * srgb_from_linear(frame->finish->background[i]) + 0.5f);
    return desc;
}

rutile_status videos_add_frame(video_set *videos, const planned_file *file, const video_frame *frame,
                               rutile_error *error) {
    while (videos->count <= file->index)
        if (!ARRAY_PUSH(*videos, (open_video){0})) return FAIL_MEMORY(error);
    open_video *video = &videos->items[file->index];
    if (frame->timing.index == 0) close_video(video);
    if (frame->timing.index != video->frame_count)
        return FAIL(error, RUTILE_WRITE_FAILED, "%s: is not written, since one of its frames is missing", file->path);
    TRY(video_add_frame(file->path, &video->frames, frame->png, error));
    if (++video->frame_count < frame->timing.count) return RUTILE_OK;
    video_desc desc = describe_video(frame, file->aov != NO_AOV);
    rutile_status status = video_write(file->path, video->frames, &desc, error);
    close_video(video);
    return status;
}

void videos_free(video_set *videos) {
    for (size_t i = 0; i < videos->count; i++) close_video(&videos->items[i]);
    free(videos->items);
    *videos = (video_set){0};
}
