/* An ID matte as a Cryptomatte layer, to the Cryptomatte specification 1.2. */
#ifndef JOB_CRYPTOMATTE_H
#define JOB_CRYPTOMATTE_H

#include "formats/image/pixels.h"
#include "render/id_mattes.h"

enum { CRYPTOMATTE_ATTRIBUTES = 4, MAX_EXR_NAME_SIZE = 32 };

/* It must not move in memory. A zeroed one is empty. */
typedef struct cryptomatte {
    const id_matte *matte;
    float *ids;           /* for each of the matte's names */
    size_t channel_count; /* an id and a coverage for each rank */
    char channels[2 * MAX_MATTE_RANKS][MAX_EXR_NAME_SIZE];
    text_attribute attributes[CRYPTOMATTE_ATTRIBUTES];
    char keys[CRYPTOMATTE_ATTRIBUTES][MAX_EXR_NAME_SIZE], *manifest;
} cryptomatte;

/* `name` is the layer's, such as "CryptoObject". False when memory runs out. Free the layer in any case. */
bool cryptomatte_create(const id_matte *matte, const char *name, cryptomatte *layer);
void cryptomatte_free(cryptomatte *layer);

/* Gives a value for each channel. */
void cryptomatte_read_pixel(const cryptomatte *layer, size_t index, float *values);

#endif
