/* Network addresses as text. include/rutile/parse.h describes the syntax. */
#ifndef BASE_HOST_PORT_H
#define BASE_HOST_PORT_H

#include <rutile/parse.h>

bool host_port_parse(const char *text, char host[RUTILE_HOST_SIZE], uint16_t *port);
void host_port_format(const char *host, uint16_t port, char *text, size_t size);

#endif
