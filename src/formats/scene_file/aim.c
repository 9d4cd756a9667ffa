/* The pose of a camera or a light. */
#include "formats/scene_file/reader.h"

#define MIN_SINE 1e-9

rutile_status toml_aim_matrix(scene_reader *r, const toml_value *entry, const file_aim *aim, double matrix[16]) {
    const toml_value *direction = toml_member(entry, "direction"), *look_at = toml_member(entry, "look_at"),
                     *up = toml_member(entry, "up");
    dvec3 at = dvec3_of(aim->at), back = dvec3_unit(-dvec3_of(aim->direction));
    if (direction && dvec3_length(back) == 0) return FAIL_AT(r->error, direction->place, "direction has no length");
    if (look_at || dvec3_length(back) == 0) back = dvec3_unit(at - dvec3_of(aim->look_at));
    if (dvec3_length(back) == 0)
        return FAIL_AT(r->error, (look_at ? look_at : entry)->place,
                       "look_at is where it stands, so it has no direction");
    dvec3 right = dvec3_cross(dvec3_unit(dvec3_of(aim->up)), back);
    if (dvec3_length(right) < MIN_SINE) {
        if (up) return FAIL_AT(r->error, up->place, "up must not lie along the direction of view");
        right = back.x * back.x < 0.5 ? (dvec3){1, 0, 0} - back * back.x : (dvec3){0, 0, 1} - back * back.z;
    }
    right = dvec3_unit(right);
    affine_to_matrix(&(affine){right, dvec3_cross(back, right), back, at}, matrix);
    return RUTILE_OK;
}
