/* The table of finishing settings that shards must agree on. */
#include "render/shard_finishing.h"

#include "settings/settings.h"

#include <stdio.h>
#include <string.h>

typedef struct difference {
    bool exists;
    const char *setting;
    const char *option; /* the flag that overrides it; NULL if none does */
    const char *value;  /* the value that the flag must have; NULL: any */
} difference;

static bool same_color(const float a[3], const float b[3]) { return a[0] == b[0] && a[1] == b[1] && a[2] == b[2]; }

static bool same_background(const rutile_finish_desc *a, const rutile_finish_desc *b) {
    return a->has_background == b->has_background && (!a->has_background || same_color(a->background, b->background));
}

static bool same_backplate(const backplate *a, const backplate *b) {
    return a->rgb && b->rgb ? memcmp(a->rgb, b->rgb, backplate_bytes(a)) == 0 : a->rgb == b->rgb;
}

static bool same_style(const rutile_outline *a, const rutile_outline *b) {
    return a->thickness == b->thickness && same_color(a->color, b->color) && a->alpha == b->alpha &&
           a->crease_angle == b->crease_angle && a->external_contour == b->external_contour &&
           a->silhouette == b->silhouette && a->contour == b->contour && a->border == b->border &&
           a->crease == b->crease;
}

static bool same_overlays(const raster_list *a, const raster_list *b) {
    if (a->count != b->count) return false;
    for (size_t i = 0; i < a->count; i++) {
        const raster *first = &a->items[i], *second = &b->items[i];
        size_t bytes = (size_t)first->window.width * first->window.height * 4 * sizeof *first->rgba;
        if (memcmp(&first->window, &second->window, sizeof first->window) != 0 ||
            memcmp(first->rgba, second->rgba, bytes) != 0)
            return false;
    }
    return true;
}

static bool is_given(const rutile_settings *settings, const char *option, const char *value) {
    const char *text = settings && option ? settings_text(settings, option_named(option)) : NULL;
    return text && (!value || strcmp(text, value) == 0);
}

bool list_finishing_differences(const stored_film *a, const stored_film *b, const rutile_settings *settings, char *list,
                                size_t size) {
    const rutile_finish_desc *first = &a->header.finish, *second = &b->header.finish;
    film_exposure meter = a->header.exposure, other_meter = b->header.exposure;
    bool is_outlined = first->outline.enabled || second->outline.enabled || is_given(settings, "outline", "on");
    bool is_metered = meter.outputs != METERED_NONE || is_given(settings, "meter", "on");
    const difference differences[] = {
        {first->exposure != second->exposure, "exposure", "exposure", NULL},
        {meter.outputs != other_meter.outputs, "metering", "meter", NULL},
        {is_metered && meter.has_reading && other_meter.has_reading && meter.stops != other_meter.stops,
         "meter reading", "meter", "off"},
        {first->view != second->view, "view transform", "view", NULL},
        {first->white_balance != second->white_balance, "white balance", "white-balance", NULL},
        {first->bits != second->bits, "bits", "bits", NULL},
        {first->dither != second->dither, "dither", "dither", NULL},
        {first->compression != second->compression, "compression", "compression", NULL},
        {!same_background(first, second) || !same_backplate(&a->files.backplate, &b->files.backplate), "background",
         "background", NULL},
        {first->shadow != second->shadow, "shadow", "shadow", NULL},
        {first->bloom != second->bloom, "bloom", "bloom", NULL},
        {first->glints != second->glints, "glints", "glints", NULL},
        {first->glint_points != second->glint_points, "glint points", "glint-points", NULL},
        {first->glint_angle != second->glint_angle, "glint angle", "glint-angle", NULL},
        {first->contrast != second->contrast, "contrast", "contrast", NULL},
        {first->saturation != second->saturation, "saturation", "saturation", NULL},
        {!color_lut_equals(&a->files.lut, &b->files.lut), "LUT", "lut", NULL},
        {first->outline.enabled != second->outline.enabled, "outline", "outline", NULL},
        {is_outlined && !same_style(&first->outline, &second->outline), "outline style", "outline", "off"},
        {a->header.wants_denoising != b->header.wants_denoising, "denoising", "denoise", NULL},
        {!same_overlays(&a->overlays, &b->overlays), "overlays", NULL, NULL},
    };
    size_t length = 0;
    for (const difference *d = differences; d < differences + COUNT_OF(differences) && length < size; d++)
        if (d->exists && !is_given(settings, d->option, d->value))
            length += (size_t)snprintf(list + length, size - length, "%s%s (give --%s%s%s)", length > 0 ? ", " : "",
                                       d->setting, d->option ? d->option : "finish-from", d->value ? " " : "",
                                       d->value ? d->value : "");
    return length > 0;
}
