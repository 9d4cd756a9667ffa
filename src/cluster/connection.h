/* Packets over a socket, plain or in TLS. It lives on a loop's thread, and calls its owner with the loop's lock. */
#ifndef CLUSTER_CONNECTION_H
#define CLUSTER_CONNECTION_H

#include "cluster/loop.h"
#include "cluster/packet.h"
#include "cluster/tls.h"

typedef enum connection_end {
    END_CLOSED,       /* or broken */
    END_WRONG_SECRET, /* the handshake was heard, and failed */
    END_NOT_TLS,
    END_BAD_PACKET, /* too long or malformed. The connection can still send */
} connection_end;

typedef struct connection_calls {
    void (*on_packet)(void *owner, const packet *p); /* it must not close the connection */
    void (*on_low_water)(void *owner);               /* little is left to send; may be NULL */
    void (*on_end)(void *owner, connection_end how, const char *why);
    bool (*tolerates_malformed)(void *owner, uint16_t id); /* a malformed packet, which is then dropped; may be NULL */
} connection_calls;

typedef struct connection {
    event_loop *loop;
    const connection_calls *calls;
    void *owner;
    size_t max_payload;  /* a longer one is refused by its header */
    bool discards_input; /* what arrives is thrown away */
    struct bufferevent *stream;
} connection;

/* Set the fields above `stream` first. It takes over a socket that is connected and does not block, even if it fails.
 * `tls` is NULL for plain. */
bool connection_open(connection *c, int socket, SSL_CTX *tls, bool is_server);
void connection_close(connection *c);

/* Without memory for it, the connection ends soon after. */
void connection_send(connection *c, const packet *p);

/* False while much waits to be sent. */
bool connection_has_room(const connection *c);
bool connection_is_flushed(const connection *c);

#endif
