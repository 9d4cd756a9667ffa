/* TLS 1.3 with a pre-shared key (RFC 8446, section 2.2) and no certificates. Each side proves that it has the secret,
 * and an ephemeral key exchange gives forward secrecy. */
#ifndef CLUSTER_TLS_H
#define CLUSTER_TLS_H

#include <openssl/ssl.h>
#include <rutile/rutile.h>

enum { TLS_KEY_SIZE = 32, TLS_FIRST_BYTE = SSL3_RT_HANDSHAKE };

/* OpenSSL keeps a pointer to this struct, so it must not move. */
typedef struct tls_keys {
    SSL_CTX *context; /* NULL: plain */
    uint8_t key[TLS_KEY_SIZE];
} tls_keys;

/* Needs either a secret or `is_insecure`, and not both. Close the keys also after a failure. */
rutile_status tls_open(tls_keys *keys, const char *secret, bool is_insecure, rutile_error *error);
void tls_close(tls_keys *keys);

/* Creates the TLS state of one connection. NULL if memory runs out. */
SSL *tls_begin(SSL_CTX *context, bool is_server);

rutile_status tls_check_secret(const char *secret, rutile_error *error);
rutile_status tls_make_secret(char secret[RUTILE_SECRET_SIZE], rutile_error *error);

#endif
