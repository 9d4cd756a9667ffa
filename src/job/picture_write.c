/* The public functions that write files. */
#include "job/picture_write.h"

#include "base/error.h"
#include "base/file.h"
#include "base/processor.h"
#include "formats/formats.h"
#include "formats/video/video.h"
#include "job/picture_files.h"
#include "render/checks.h"
#include "render/film_file.h"
#include "scene/descs.h"
#include "settings/defaults.h"

#include <stdlib.h>
#include <string.h>

static rutile_status write_film(const rutile_picture *picture, const char *path, const rutile_finish_desc *desc,
                                rutile_error *error) {
    COMPLETE_DESC(finish, desc, finish);
    TRY(check_finish(picture, &finish, error));
    chosen_files chosen;
    rutile_status status = picture_choose_files(picture, &finish, &chosen, error);
    stored_film stored = {picture->header, picture->film, picture->overlays, .files = chosen.files};
    stored.header.finish = finish;
    film_bytes bytes = {0};
    if (status == RUTILE_OK) status = film_file_encode(&stored, &bytes, error);
    if (status == RUTILE_OK) status = film_file_save(&bytes, path, error);
    free(bytes.items);
    finish_files_free(&chosen.read);
    return status;
}

static rutile_status save_and_free(const char *path, void *bytes, size_t size, rutile_error *error) {
    rutile_status status = file_replace(path, bytes, size, error);
    free(bytes);
    return status;
}

rutile_status rutile_picture_write(const rutile_picture *picture, const char *path, const rutile_finish_desc *desc,
                                   rutile_error *error) {
    if (path_has_ending(path, FILM_ENDING)) return write_film(picture, path, desc, error);
    void *bytes;
    size_t size;
    TRY(rutile_picture_encode(picture, path, desc, &bytes, &size, error));
    return save_and_free(path, bytes, size, error);
}

rutile_status rutile_picture_write_aov(const rutile_picture *picture, rutile_aov aov, const char *path,
                                       rutile_error *error) {
    void *bytes;
    size_t size;
    TRY(rutile_picture_encode_aov(picture, aov, path, &bytes, &size, error));
    return save_and_free(path, bytes, size, error);
}

rutile_status rutile_picture_write_mask(const rutile_picture *picture, uint32_t index, const char *path,
                                        rutile_error *error) {
    void *bytes;
    size_t size;
    TRY(rutile_picture_encode_mask(picture, index, path, &bytes, &size, error));
    return save_and_free(path, bytes, size, error);
}

rutile_status rutile_picture_write_layers(const rutile_picture *picture, const char *path,
                                          const rutile_finish_desc *desc, rutile_error *error) {
    void *bytes;
    size_t size;
    TRY(rutile_picture_encode_layers(picture, path, desc, &bytes, &size, error));
    return save_and_free(path, bytes, size, error);
}

rutile_status picture_check_format(const char *path, rutile_error *error) {
    return path_has_ending(path, FILM_ENDING) ? RUTILE_OK : formats_load_encoder(path, error);
}

rutile_status rutile_picture_check_path(const char *path, rutile_error *error) {
    TRY(processor_check(error));
    TRY(picture_check_format(path, error));
    return file_check_writable(path, error);
}

rutile_status rutile_picture_check_size(const char *path, uint32_t width, uint32_t height, rutile_error *error) {
    return path_has_ending(path, FILM_ENDING) ? RUTILE_OK : formats_check_picture_size(path, width, height, error);
}

rutile_picture_origin rutile_picture_file_origin(const char *path) {
    uint8_t ends[2 * PICTURE_END_SIZE];
    byte_span head, tail;
    if (!file_read_ends(path, PICTURE_END_SIZE, ends, &head, &tail)) return RUTILE_PICTURE_NOT_OF_FORMAT;
    if (path_is_video(path)) return video_origin(path, head, tail);
    if (!path_has_ending(path, FILM_ENDING)) return formats_picture_origin(path, head, tail);
    bool is_film = head.size >= strlen(FILM_MAGIC) && memcmp(head.bytes, FILM_MAGIC, strlen(FILM_MAGIC)) == 0;
    if (!is_film) return RUTILE_PICTURE_NOT_OF_FORMAT;
    stored_film stored;
    bool is_checkpoint = film_file_read(path, &stored, NULL) == RUTILE_OK && stored.is_checkpoint;
    stored_film_free(&stored);
    return is_checkpoint ? RUTILE_PICTURE_CHECKPOINT : RUTILE_PICTURE_OWN;
}

void rutile_file_stop_writes(void) { file_stop_writes(); }

rutile_status rutile_file_check_path(const char *path, rutile_error *error) { return file_check_writable(path, error); }

rutile_status rutile_file_write(const char *path, const void *bytes, size_t size, rutile_error *error) {
    return file_replace(path, bytes, size, error);
}
