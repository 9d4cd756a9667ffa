/* rutile devices */
#include "commands.h"
#include "json.h"
#include "text.h"

/* Unusable devices are listed apart, so a script can pass any id in `devices` to --device. */
static json_t *devices_json(const rutile_device_list *list) {
    json_t *usable = json_array(), *unusable = json_array();
    const rutile_device_info *device;
    for (uint32_t i = 0; (device = rutile_device_list_get(list, i)); i++) {
        json_t *entry = json_pack("{s:s, s:o}", "id", device->id, "name", json_text(device->name));
        if (device->problem) json_object_set_new(entry, "problem", json_text(device->problem));
        json_array_append_new(device->problem ? unusable : usable, entry);
    }
    return json_pack("{s:s, s:o, s:o}", "kernel_id", rutile_kernel_id(), "devices", usable, "unusable", unusable);
}

static void print_devices(const rutile_device_list *list) {
    printf("kernel   %s\n", rutile_kernel_id());
    const rutile_device_info *device;
    for (uint32_t i = 0; (device = rutile_device_list_get(list, i)); i++) {
        printf("%-8s ", device->id);
        text_print(device->name);
        if (device->problem) {
            printf("%sunusable: ", *device->name ? ", " : "");
            text_print(device->problem);
        }
        putchar('\n');
    }
}

exit_status run_devices(const request *asked) {
    rutile_error error;
    rutile_device_list *list;
    TRY(checked(rutile_device_list_create(&list, &error), &error));
    if (asked->json)
        json_print(devices_json(list));
    else
        print_devices(list);
    rutile_device_list_destroy(list);
    return EXIT_DONE;
}
