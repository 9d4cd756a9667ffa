/* Framed packets over a TCP socket, plain or with TLS. A connection lives on an event loop's thread, and calls its
 * owner with the loop's lock held. */
#ifndef CLUSTER_CONNECTION_H
#define CLUSTER_CONNECTION_H

#include "cluster/loop.h"
#include "cluster/packet.h"
#include "cluster/tls.h"

typedef enum connection_end {
    END_CLOSED,       /* closed by the peer, or broken */
    END_WRONG_SECRET, /* the peer speaks TLS, but the handshake failed */
    END_NOT_TLS,
    END_BAD_PACKET, /* too long or malformed. The connection can still send */
} connection_end;

typedef struct connection_calls {
    void (*on_packet)(void *owner, const packet *p); /* it must not close the connection */
    void (*on_low_water)(void *owner);               /* the send buffer is nearly empty; may be NULL */
    void (*on_end)(void *owner, connection_end how, const char *why);
    bool (*tolerates_malformed)(void *owner, uint16_t id); /* true: skip the packet and go on; may be NULL */
} connection_calls;

typedef struct connection {
    event_loop *loop;
    const connection_calls *calls;
    void *owner;
    size_t max_payload; /* bytes; a longer packet is refused at its header */
    bool discards_input;
    struct bufferevent *stream;
    double heard_at; /* when the last bytes came */
} connection;

/* Set the fields above `stream` first. Takes ownership of the connected, non-blocking socket, even on failure. `tls` is
 * NULL for plain TCP. */
bool connection_open(connection *c, int socket, SSL_CTX *tls, bool is_server);
void connection_close(connection *c);

/* Queues a packet. If memory runs out, the socket is shut down, and `on_end` follows. */
void connection_send(connection *c, const packet *p);

/* Backpressure: false while the send buffer is above its high-water mark. */
bool connection_has_room(const connection *c);
bool connection_is_flushed(const connection *c);

#endif
