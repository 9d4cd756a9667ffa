#include "scene/content_image.h"

#include "base/error.h"
#include "scene/checks.h"
#include "scene/color.h"
#include "scene/scene.h"

#include <math.h>
#include <string.h>

static uint32_t sheet_frames(const rutile_content_desc *content) { return content->sheet[0] * content->sheet[1]; }

static bool needs_copy(const rutile_scene *scene, const rutile_content_desc *content) {
    return !scene->images.items[content->image].has_curves && (sheet_frames(content) > 1 || !content->srgb);
}

static uint32_t played_frames(const rutile_content_desc *content) {
    return content->frame_count > 0 ? content->frame_count : sheet_frames(content) - content->frame;
}

static const image_frames *find_copies(const rutile_scene *scene, const rutile_content_desc *content) {
    for (size_t i = 0; i < scene->image_frames.count; i++) {
        const image_frames *copies = &scene->image_frames.items[i];
        if (copies->source == content->image && copies->srgb == content->srgb &&
            memcmp(copies->sheet, content->sheet, sizeof copies->sheet) == 0)
            return copies;
    }
    return NULL;
}

static rutile_status check_frames(const rutile_scene *scene, const rutile_content_desc *content, rutile_error *error) {
    for (int axis = 0; axis < 2; axis++)
        TRY(check_range("sheet", (float)content->sheet[axis], 1, MAX_SHEET_SIDE, error));
    TRY(check_range("fps", (float)content->fps, 0, MAX_SECONDS, error));
    uint64_t last = (uint64_t)content->frame + MAX(content->frame_count, 1) - 1;
    if (last >= sheet_frames(content))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no frame %llu: a sheet of %ux%u has frames 0 to %u",
                    (unsigned long long)last, content->sheet[0], content->sheet[1], sheet_frames(content) - 1);
    const scene_image *image = &scene->images.items[content->image];
    if (image->has_curves || (image->width % content->sheet[0] == 0 && image->height % content->sheet[1] == 0))
        return RUTILE_OK;
    return FAIL(error, RUTILE_BAD_ARGUMENT, "an image of %ux%u pixels does not divide into %u columns and %u rows",
                image->width, image->height, content->sheet[0], content->sheet[1]);
}

/* `encoded` maps each colour byte of the source to that of the copy. */
static rutile_status add_frame(rutile_scene *scene, const rutile_content_desc *content, uint32_t frame,
                               const uint8_t encoded[256], rutile_error *error) {
    rutile_id source = content->srgb ? scene_srgb_image(scene, content->image) : content->image, id;
    scene_image whole = scene->images.items[source];
    size_t width = whole.width / content->sheet[0], height = whole.height / content->sheet[1];
    size_t column = frame % content->sheet[0], row = frame / content->sheet[0];
    TRY(scene_add_image(scene, (uint32_t)width, (uint32_t)height, &id, error));
    uint8_t *to = scene_image_rgba(scene, id);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *from = scene_image_rgba(scene, source) + 4 * ((row * height + y) * whole.width + column * width);
        for (size_t i = 0; i < 4 * width; i++) *to++ = i % 4 == 3 ? from[i] : encoded[from[i]];
    }
    return RUTILE_OK;
}

rutile_status content_prepare_images(rutile_scene *scene, const rutile_content_desc *content, rutile_error *error) {
    if (content->image == RUTILE_NONE) return RUTILE_OK;
    TRY(check_frames(scene, content, error));
    if (!needs_copy(scene, content) || find_copies(scene, content)) return RUTILE_OK;
    uint8_t encoded[256];
    for (int i = 0; i < 256; i++)
        encoded[i] = (uint8_t)(content->srgb ? i : lrintf(255 * srgb_from_linear((float)i / 255)));
    image_frames copies = {
        content->image, (rutile_id)scene->images.count, {content->sheet[0], content->sheet[1]}, content->srgb};
    rutile_status status = RUTILE_OK;
    for (uint32_t frame = 0; frame < sheet_frames(content) && status == RUTILE_OK; frame++)
        status = add_frame(scene, content, frame, encoded, error);
    if (status == RUTILE_OK && !ARRAY_PUSH(scene->image_frames, copies)) status = FAIL_MEMORY(error);
    while (status != RUTILE_OK && scene->images.count > copies.first) scene_drop_last_image(scene);
    return status;
}

static uint32_t current_frame(const rutile_scene *scene, const rutile_content_desc *content) {
    /* The time is a float, so one that is meant to start a frame may fall just short of it. */
    double steps = scene->seconds * content->fps, count = played_frames(content);
    steps = floor(steps + 1e-6 * fabs(steps));
    return content->frame + (uint32_t)fmod(fmod(steps, count) + count, count);
}

rutile_id content_image(const rutile_scene *scene, const rutile_content_desc *content) {
    if (!needs_copy(scene, content)) return scene_srgb_image(scene, content->image);
    return find_copies(scene, content)->first + current_frame(scene, content);
}

box2 content_page(const rutile_scene *scene, const rutile_content_desc *content) {
    box2 page = scene->images.items[content->image].page;
    uint32_t frame = current_frame(scene, content);
    uint32_t cell[] = {frame % content->sheet[0], content->sheet[1] - 1 - frame / content->sheet[0]};
    for (int axis = 0; axis < 2; axis++) {
        float size = (page.high[axis] - page.low[axis]) / (float)content->sheet[axis];
        page.low[axis] += size * (float)cell[axis];
        page.high[axis] = page.low[axis] + size;
    }
    return page;
}

float content_aspect(const rutile_scene *scene, const rutile_content_desc *content) {
    const scene_image *image = &scene->images.items[content->image];
    if (!image->has_curves)
        return (float)(image->height * content->sheet[0]) / (float)(image->width * content->sheet[1]);
    box2 page = content_page(scene, content);
    return (page.high[1] - page.low[1]) / (page.high[0] - page.low[0]);
}

float contents_period(const rutile_scene *scene) {
    double longest = 0;
    for (size_t i = 0; i < scene->contents.count; i++) {
        const rutile_content_desc *content = &scene->contents.items[i];
        if (content->image != RUTILE_NONE && content->fps > 0 && played_frames(content) > 1)
            longest = MAX(longest, played_frames(content) / content->fps);
    }
    return (float)MIN(longest, MAX_SECONDS);
}
