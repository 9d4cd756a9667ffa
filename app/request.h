/* What a command line asks for. Its strings are those of argv. */
#ifndef APP_REQUEST_H
#define APP_REQUEST_H

#include <rutile/rutile.h>

#define AOV_NAMES "alpha|samples|albedo|normal|depth|distance|id" /* in the order of rutile_aov */

enum { THE_PICTURE = -1 };

typedef struct output {
    const char *path;
    int aov;                 /* or THE_PICTURE */
    const char *naming_flag; /* if Rutile made up the name: the flag with which the user can choose one */
} output;

typedef struct cluster_request {
    const char *listen, *wait_for, *late_ms, *token_file, *cache_mb;
    bool insecure, allow_inexact, once;
    bool is_legacy; /* --server or --connect */
} cluster_request;

typedef struct request {
    bool help, version, json, no_open;
    const char *input;   /* the one in hand */
    const char *gem;     /* the one in hand, if --gem lists several */
    const char **inputs; /* this and the next two have room for every word of the command line */
    output *outputs;
    rutile_proportion *proportions; /* their names are from malloc */
    size_t input_count, output_count;
    uint32_t proportion_count;
    const char *stats, *optics, *only, *record, *date, *generate;
    const char *tilts, *azimuths, *head_shadow, *error;
    const char *checkpoint;
    const char *finish_from;
    float checkpoint_seconds;
    rutile_shard shard;
    rutile_settings *settings;
    cluster_request cluster;
} request;

#endif
