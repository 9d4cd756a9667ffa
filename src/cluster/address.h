/* Network addresses in the form HOST:PORT. The host is a name, an IPv4 address, or an IPv6 address in brackets. */
#ifndef CLUSTER_ADDRESS_H
#define CLUSTER_ADDRESS_H

#include <netdb.h>
#include <rutile/rutile.h>

enum { ADDRESS_SIZE = 96 };

/* Resolves an address to connect to. Free the list with freeaddrinfo. */
rutile_status address_resolve(const char *text, struct addrinfo **found, rutile_error *error);

/* Opens a non-blocking listening socket. Text without a host means `default_host`, or every interface if that is NULL.
 * Port 0 picks a free port. */
rutile_status address_listen(const char *text, const char *default_host, int *listening, rutile_error *error);

/* Writes a socket address as numeric HOST:PORT, and returns the port. */
uint16_t address_format(const struct sockaddr *endpoint, socklen_t size, char text[ADDRESS_SIZE]);

#endif
