/* The film's channels. Each pixel holds one 64-bit integer sum for each channel that the job uses. */
#ifndef KERNEL_CHANNELS_H
#define KERNEL_CHANNELS_H

#define CHANNEL_COLOR 0u            /* red, green and blue */
#define CHANNEL_MATTE 3u            /* two counts: samples that hit the sky, and samples that hit a shadow catcher */
#define CHANNEL_UNSHADOWED 4u       /* the light that a shadow catcher would get with no occluder */
#define CHANNEL_SHADOWED 5u         /* the part of that light which occluders block */
#define CHANNEL_DENOISE_FEATURES 6u /* three channels, each with one component of the albedo and of the normal */
#define CHANNEL_PROBE 9u     /* three channels of float bits: distance and id; normal x and y; normal z and depth */
#define CHANNEL_BACKDROP 12u /* three channels: the sky's colour behind a shadow catcher */
#define BASIC_CHANNELS 15u

/* A job whose page is tinted stores seven more channels, after the basic ones that it uses. Its CHANNEL_UNSHADOWED and
 * CHANNEL_SHADOWED are of green light, and the shadowed light is negative in a caustic. */
#define TINT_RED_AND_BLUE 0u /* four channels: unshadowed and shadowed red, and then blue */
#define TINT_GLASS 4u        /* three channels: the share of the page's light that comes through glass */
#define TINT_CHANNELS 7u

/* A job with a floor reflection stores eleven more, after all the others. */
#define REFLECTION_COLOR 0u    /* three channels, times each sample's weight */
#define REFLECTION_GLASS 3u    /* three channels, as TINT_GLASS, times the weight */
#define REFLECTION_COUNTS 6u   /* two counts: samples that could reflect the subject, and those that were reflected */
#define REFLECTION_COVERAGE 7u /* two sums over the reflected samples that hit something: of 1, and of the weight */
#define REFLECTION_DENOISE_FEATURES 8u /* three channels, as CHANNEL_DENOISE_FEATURES, over the same samples */
#define REFLECTION_CHANNELS 11u
#define ALL_CHANNELS (BASIC_CHANNELS + TINT_CHANNELS + REFLECTION_CHANNELS)

/* The integer that stands for a weight of 1. A pixel's 2^20 samples then sum to less than 2^32. */
#define REFLECTION_WEIGHT_STEPS 4095.0f

/* The integer that stands for 1.0 in TINT_GLASS. */
#define TINT_GLASS_STEPS 1048576.0f

/* The largest sample, in film units: 2^43, so that the sum of a pixel's 2^20 samples fits in 63 bits. */
#define FILM_SAMPLE_LIMIT 8796093022208.0f

/* The integer that stands for 1.0 in a 10-bit denoise feature. */
#define DENOISE_FEATURE_STEPS 1022.0f

#endif
