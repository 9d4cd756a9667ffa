/* The public parsers of numbers, addresses and TOML. */
#include "base/host_port.h"
#include "base/numbers.h"
#include "formats/scene_file/to_json.h"

bool rutile_parse_integers(const char *text, char separator, uint32_t count, uint32_t *numbers) {
    return parse_integers(text, separator, count, numbers);
}

uint32_t rutile_parse_numbers(const char *text, uint32_t capacity, double *numbers) {
    return (uint32_t)parse_numbers(text, capacity, numbers);
}

bool rutile_parse_length(const char *text, double *metres) { return parse_length(text, metres); }

rutile_status rutile_parse_toml(const char *name, const void *bytes, size_t size, const rutile_settings *settings,
                                char **text, char **json, rutile_error *error) {
    return toml_to_json(name, (byte_span){bytes, size}, settings, text, json, error);
}

bool rutile_parse_address(const char *text, char host[RUTILE_HOST_SIZE], uint16_t *port) {
    return host_port_parse(text, host, port);
}

void rutile_format_address(const char *host, uint16_t port, char text[RUTILE_ADDRESS_SIZE]) {
    host_port_format(host, port, text, RUTILE_ADDRESS_SIZE);
}
