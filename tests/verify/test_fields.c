/* Checks the generated lists of the kernel structs' fields. */
#include "kernel/pipeline/launch.h"
#include "struct_fields.h"
#include "support/check.h"

/* Each field starts where the last one ended, but for the padding that its type needs. */
#define FOLLOW_FIELD(type, field)                                       \
    end = (end + _Alignof(type) - 1) / _Alignof(type) * _Alignof(type); \
    assert_int_equal((char *)&(field) - (char *)&item, end);            \
    end += sizeof(type);
#define FOLLOW_STRUCT(type, name)                                                                       \
    {                                                                                                   \
        type item;                                                                                      \
        size_t end = 0;                                                                                 \
        FIELDS_OF_##type(FOLLOW_FIELD, item) assert_in_range(sizeof item - end, 0, _Alignof(type) - 1); \
    }

TEST(the_listed_fields_fill_their_structs) {
    SCENE_ARRAYS(FOLLOW_STRUCT)
    FOLLOW_STRUCT(launch_data, launch)
    FOLLOW_STRUCT(camera_data, camera)
}
