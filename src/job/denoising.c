#include "job/denoising.h"

#include "finish/oidn.h"

#include <stdio.h>

void picture_warn_not_denoised(rutile_picture *picture, const char *kind) {
    char text[128];
    snprintf(text, sizeof text, OIDN_NAME " %s, so this %s keeps its noise", oidn_unavailable_reason(), kind);
    picture_warn(picture, text);
}
