#include "formats/video/video.h"

#include "base/error.h"
#include "base/file.h"
#include "formats/formats.h"
#include "formats/video/ffmpeg.h"
#include "settings/values.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_QUALITY = 80,
    LONGEST_SIDE = 16382,
    MAX_ENCODER_THREADS = 16,
    PALETTE_SIZE = 256,
    FASTEST_GIF = 50 /* frames in a second; browsers slow a faster GIF down to 10 */
};

#define BYTES(text) ((byte_span){(const uint8_t *)(text), sizeof(text) - 1})
#define SOFTWARE_TAG "made-by-Rutile" /* its length, 14, is in the MP4 box and the GIF comment that hold it */
#define NO_FILE ((temporary_file){0})

#define READ_FRAMES "-f image2pipe -framerate %s -c:v png -i " FFMPEG_INPUT

/* Browsers take BT.709's matrix in the limited range. The transfer function is tagged as sRGB, which it is. */
#define TO_YUV "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_int+full_chroma_inp"
#define COLOR_TAGS "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"

/* An encoder may miss a flat area's level by a step. So white goes two steps above its level, and black two below, from
 * where a player clips them back. */
#define OVERSHOOT "lutyuv=y=val+2*gte(val\\,235)-2*lte(val\\,16):u=val:v=val"

/* H.264 needs even sides, so an odd one repeats its last pixels. Its lossless mode does not play in browsers. */
static rutile_status encode_mp4(temporary_file frames, const video_desc *desc, temporary_file output,
                                rutile_error *error) {
    uint32_t right = desc->width % 2, bottom = desc->height % 2;
    TRY(ffmpeg_run(frames, NO_FILE, output, error,
                   READ_FRAMES " -vf format=gbrp,pad=iw+%u:ih+%u,fillborders=right=%u:bottom=%u:mode=smear," TO_YUV
                               ",format=yuv420p," OVERSHOOT "," COLOR_TAGS
                               " -c:v libx264 -crf %u -threads %u -movflags +faststart -f mp4",
                   format_number(desc->fps).text, right, bottom, right, bottom, 51 - desc->quality * 43 / 100,
                   desc->threads));
    return temporary_write(output, temporary_size(output), BYTES("\0\0\0\026free" SOFTWARE_TAG), error);
}

static rutile_status encode_webm(temporary_file frames, const video_desc *desc, temporary_file output,
                                 rutile_error *error) {
    return ffmpeg_run(frames, NO_FILE, output, error,
                      READ_FRAMES " -vf " TO_YUV ",format=%s," OVERSHOOT "," COLOR_TAGS
                                  " -c:v libvpx-vp9 -b:v 0 -crf %u -cpu-used 3 -row-mt 1 -auto-alt-ref 0 -threads %u"
                                  " -metadata software=" SOFTWARE_TAG " -fflags +bitexact -f webm",
                      format_number(desc->fps).text, desc->has_alpha ? "yuva420p" : "yuv420p",
                      63 - desc->quality * 55 / 100, desc->threads);
}

/* One palette serves all frames, so that colours do not flicker. It takes a pass of its own, since ffmpeg would
 * otherwise keep every frame in memory. Its last entry marks unchanged pixels, and the one before it is the page. */
static rutile_status encode_gif_with(temporary_file frames, temporary_file palette, const video_desc *desc,
                                     temporary_file output, rutile_error *error) {
    number_text fps = format_number(desc->fps);
    uint32_t colors = MIN(MAX(desc->quality * PALETTE_SIZE / DEFAULT_QUALITY, 4), PALETTE_SIZE - 1);
    TRY(ffmpeg_run(frames, NO_FILE, palette, error,
                   READ_FRAMES " -vf palettegen=max_colors=%u -frames:v 1 -pix_fmt rgba -f rawvideo", fps.text,
                   colors));
    const uint8_t page[] = {desc->page[0], desc->page[1], desc->page[2], 255};
    TRY(temporary_write(palette, (PALETTE_SIZE - 2) * sizeof page, (byte_span){page, sizeof page}, error));
    TRY(ffmpeg_run(frames, palette, output, error,
                   READ_FRAMES
                   " -f rawvideo -pixel_format rgba -video_size 16x16 -i " FFMPEG_SECOND_INPUT
                   " -filter_complex [0]fps=%s:eof_action=pass[frames];[frames][1]paletteuse=dither=sierra2_4a"
                   " -loop 0 -f gif",
                   fps.text, format_number(MIN(desc->fps, FASTEST_GIF)).text));
    /* A comment goes before the trailer, which is the last byte. */
    return temporary_write(output, temporary_size(output) - 1, BYTES("\x21\xfe\016" SOFTWARE_TAG "\0;"), error);
}

static rutile_status encode_gif(temporary_file frames, const video_desc *desc, temporary_file output,
                                rutile_error *error) {
    temporary_file palette;
    TRY(temporary_open(&palette, NULL, error));
    rutile_status status = encode_gif_with(frames, palette, desc, output, error);
    temporary_close(&palette);
    return status;
}

typedef struct video_format {
    const char *ending, *signature;
    size_t signature_offset;
    rutile_status (*encode)(temporary_file frames, const video_desc *desc, temporary_file output, rutile_error *error);
} video_format;

static const video_format video_formats[] = {
    {".mp4", "ftyp", 4, encode_mp4},
    {".webm", "\x1a\x45\xdf\xa3", 0, encode_webm},
    {".gif", "GIF8", 0, encode_gif},
};

/* The count of the formats if the path is not that of a video. */
static size_t format_of(const char *path) {
    size_t index = 0;
    while (index < COUNT_OF(video_formats) && !path_has_ending(path, video_formats[index].ending)) index++;
    return index;
}

bool path_is_video(const char *path) { return format_of(path) < COUNT_OF(video_formats); }

bool video_holds_alpha(const char *path) { return path_has_ending(path, ".webm"); }

/* Close `output` also after a failure. */
static rutile_status encode(const char *path, temporary_file frames, video_desc desc, temporary_file *output,
                            rutile_error *error) {
    if (desc.quality == 0) desc.quality = DEFAULT_QUALITY;
    desc.threads = MIN(MAX(desc.threads, 1), MAX_ENCODER_THREADS);
    rutile_status status = temporary_open(output, path, error);
    if (status == RUTILE_OK) status = video_formats[format_of(path)].encode(frames, &desc, *output, error);
    return error_at(error, status, "%s", path);
}

rutile_status video_check_encoder(const char *path, rutile_error *error) {
    static atomic_bool has_worked[COUNT_OF(video_formats)];
    if (has_worked[format_of(path)]) return RUTILE_OK;
    enum { SIDE = 16 };
    static const uint8_t clear[4 * SIDE * SIDE];
    void *png;
    size_t size;
    TRY(formats_encode_picture(VIDEO_FRAME_NAME, &(output_pixels){SIDE, SIDE, .srgb = clear}, &png, &size, error));
    temporary_file frames = {0}, output = {0};
    rutile_status status = video_add_frame(path, &frames, (byte_span){png, size}, error);
    if (status == RUTILE_OK)
        status = encode(path, frames, (video_desc){SIDE, SIDE, .fps = 24, .has_alpha = true}, &output, error);
    temporary_close(&frames);
    temporary_close(&output);
    free(png);
    has_worked[format_of(path)] = status == RUTILE_OK;
    return status;
}

rutile_status video_check_size(const char *path, uint32_t width, uint32_t height, rutile_error *error) {
    if (MAX(width, height) <= LONGEST_SIDE) return RUTILE_OK;
    return FAIL(error, RUTILE_WRITE_FAILED, "%s: a video has at most %d pixels on a side", path, LONGEST_SIDE);
}

rutile_status video_add_frame(const char *path, temporary_file *frames, byte_span png, rutile_error *error) {
    rutile_status status = frames->descriptor ? RUTILE_OK : temporary_open(frames, path, error);
    if (status == RUTILE_OK) status = temporary_write(*frames, temporary_size(*frames), png, error);
    return error_at(error, status, "%s", path);
}

rutile_status video_write(const char *path, temporary_file frames, const video_desc *desc, rutile_error *error) {
    temporary_file output = {0};
    rutile_status status = encode(path, frames, *desc, &output, error);
    if (status == RUTILE_OK) status = file_replace_by_copy(path, output.descriptor, error);
    temporary_close(&output);
    return status;
}

static bool has_software_tag(byte_span part) {
    return memmem(part.bytes, part.size, SOFTWARE_TAG, strlen(SOFTWARE_TAG));
}

rutile_picture_origin video_origin(const char *path, byte_span head, byte_span tail) {
    const video_format *format = &video_formats[format_of(path)];
    size_t length = strlen(format->signature);
    if (head.size < format->signature_offset + length ||
        memcmp(head.bytes + format->signature_offset, format->signature, length) != 0)
        return RUTILE_PICTURE_NOT_OF_FORMAT;
    return has_software_tag(head) || has_software_tag(tail) ? RUTILE_PICTURE_OWN : RUTILE_PICTURE_FOREIGN;
}
