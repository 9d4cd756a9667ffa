/* What a film keeps of each pixel: a 64-bit whole number for each of the job's channels. */
#ifndef KERNEL_CHANNELS_H
#define KERNEL_CHANNELS_H

#define CHANNEL_COLOR 0u            /* red, green and blue */
#define CHANNEL_MATTE 3u            /* the samples that saw the sky, and those that saw a catcher */
#define CHANNEL_UNSHADOWED 4u       /* the light that a catcher would get */
#define CHANNEL_SHADOWED 5u         /* and what it does not */
#define CHANNEL_DENOISE_FEATURES 6u /* for each of three axes: the albedo and the normal */
#define CHANNEL_PROBE 9u     /* the bits of the distance, and the id; of the normal's x and y; of its z and the depth */
#define CHANNEL_BACKDROP 12u /* the sky behind a catcher */
#define ALL_CHANNELS 15u

/* 2^43 units, so that the 2^20 samples that a pixel may take stay within 63 bits. */
#define FILM_SAMPLE_LIMIT 8796093022208.0f

/* The value of a guide's 1. */
#define DENOISE_FEATURE_STEPS 1022.0f

#endif
