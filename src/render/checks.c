#include "render/checks.h"

#include "base/array.h"
#include "base/error.h"
#include "scene/checks.h"
#include "settings/options.h"

#include <float.h>

static rutile_status check_most(const char *what, uint32_t value, uint32_t most, rutile_error *error) {
    return value <= most ? RUTILE_OK
                         : FAIL(error, RUTILE_BAD_ARGUMENT, "%s: %u is beyond the limit of %u", what, value, most);
}

rutile_status check_render_desc(const rutile_render_desc *desc, rutile_error *error) {
    if (desc->width != 0 || desc->height != 0) TRY(check_image_size(desc->width, desc->height, error));
    TRY(options_check_render(desc, error));
    /* No option sets the remaining fields to a value of the user's. */
    TRY(check_most("inner_bounces", desc->inner_bounces, RUTILE_MAX_BOUNCES, error));
    TRY(check_most("transparent", desc->transparent, RUTILE_OFF, error));
    TRY(check_range("reading.white", desc->reading.white, 0, FLT_MAX, error));
    TRY(check_most("aovs", desc->aovs & ~(1u << RUTILE_AOV_ALL), (2u << RUTILE_AOV_SHADOW) - 1, error));
    uint32_t masks = 0;
    while (desc->masks && desc->masks[masks]) masks++;
    TRY(check_most("masks", masks, RUTILE_MAX_MASKS, error));
    TRY(check_range("checkpoint_seconds", desc->checkpoint_seconds, 0, MAX_SECONDS, error));
    if (desc->shard.index >= MAX(desc->shard.count, 1))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "shard: there is no %u/%u; they count from 0", desc->shard.index,
                    desc->shard.count);
    return check_range("turntable_angle", desc->turntable_angle, -MAX_DEGREES, MAX_DEGREES, error);
}

rutile_status check_finish(const rutile_picture *picture, const rutile_finish_desc *finish, rutile_error *error) {
    TRY(options_check_finish(finish, error));
    if (finish->bits != 0 && finish->bits != 8 && finish->bits != 16)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "bits is %u, but must be 8 or 16", finish->bits);
    if (finish->outline.enabled && !film_holds(&picture->film, RUTILE_AOV_ID))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "an outline needs a render whose `aovs` ask for RUTILE_AOV_ID");
    const field_range fields[] = {
        FIELD(finish, background, 0, 1),
        FIELD(finish, outline.thickness, 0, MAX_OUTLINE_THICKNESS),
        FIELD(finish, outline.color, 0, 1),
        FIELD(finish, outline.alpha, 0, 1),
        FIELD(finish, outline.crease_angle, 0, 180),
    };
    return check_fields(fields, COUNT_OF(fields), error);
}
