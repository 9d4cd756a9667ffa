/* Derives the pre-shared key from the cluster's secret, and sets up OpenSSL to use it. */
#include "cluster/tls.h"

#include "base/error.h"

#include <openssl/rand.h>
#include <stdio.h>
#include <string.h>

/* An eavesdropper can guess secrets offline against a recorded handshake, so the key is stretched with PBKDF2. */
enum { PBKDF2_ITERATIONS = 50000 };

enum { MIN_SECRET_BYTES = 16 };

static const uint8_t IDENTITY[] = "rutile cluster";
#define CIPHER_NAME "TLS_AES_128_GCM_SHA256"
static const uint8_t CIPHER_ID[] = {0x13, 0x01};

static SSL_SESSION *keyed_session(SSL *ssl) {
    const tls_keys *keys = SSL_CTX_get_app_data(SSL_get_SSL_CTX(ssl));
    SSL_SESSION *session = SSL_SESSION_new();
    if (session && SSL_SESSION_set1_master_key(session, keys->key, sizeof keys->key) &&
        SSL_SESSION_set_cipher(session, SSL_CIPHER_find(ssl, CIPHER_ID)) &&
        SSL_SESSION_set_protocol_version(session, TLS1_3_VERSION))
        return session;
    SSL_SESSION_free(session);
    return NULL;
}

static int offer_key(SSL *ssl, const EVP_MD *digest, const uint8_t **identity, size_t *size, SSL_SESSION **session) {
    (void)digest;
    *identity = IDENTITY;
    *size = sizeof IDENTITY - 1;
    return (*session = keyed_session(ssl)) != NULL;
}

static int find_key(SSL *ssl, const uint8_t *identity, size_t size, SSL_SESSION **session) {
    *session = size == sizeof IDENTITY - 1 && memcmp(identity, IDENTITY, size) == 0 ? keyed_session(ssl) : NULL;
    return 1;
}

rutile_status tls_check_secret(const char *secret, rutile_error *error) {
    size_t size = secret ? strlen(secret) : 0;
    if (size >= MIN_SECRET_BYTES) return RUTILE_OK;
    return FAIL(error, RUTILE_BAD_ARGUMENT,
                "a secret needs at least %d bytes, and this has %zu; make a good one with: openssl rand -hex 16",
                MIN_SECRET_BYTES, size);
}

rutile_status tls_open(tls_keys *keys, const char *secret, bool is_insecure, rutile_error *error) {
    if (is_insecure && secret) return FAIL(error, RUTILE_BAD_ARGUMENT, "an insecure cluster has no secret");
    if (is_insecure) return RUTILE_OK;
    if (!secret || !*secret) return FAIL(error, RUTILE_BAD_ARGUMENT, "a cluster needs a secret, unless it is insecure");
    TRY(tls_check_secret(secret, error));
    SSL_CTX *context = keys->context = SSL_CTX_new(TLS_method());
    if (!context || !SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) ||
        !SSL_CTX_set_ciphersuites(context, CIPHER_NAME) || !SSL_CTX_set_num_tickets(context, 0) ||
        !SSL_CTX_set_app_data(context, keys) ||
        !PKCS5_PBKDF2_HMAC(secret, -1, IDENTITY, sizeof IDENTITY - 1, PBKDF2_ITERATIONS, EVP_sha256(), sizeof keys->key,
                           keys->key))
        return FAIL(error, RUTILE_NETWORK_FAILED, "OpenSSL cannot set up TLS 1.3");
    SSL_CTX_set_psk_use_session_callback(context, offer_key);
    SSL_CTX_set_psk_find_session_callback(context, find_key);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF); /* frames carry their length, so truncation shows */
    return RUTILE_OK;
}

SSL *tls_begin(SSL_CTX *context, bool is_server) {
    SSL *ssl = SSL_new(context);
    /* The worker trusts no certificate authority, so a server that offers a certificate in place of the key fails. Our
     * server has no certificate, so it accepts no worker without the key. */
    if (ssl && !is_server) SSL_set_verify(ssl, SSL_VERIFY_PEER, NULL);
    return ssl;
}

void tls_close(tls_keys *keys) {
    SSL_CTX_free(keys->context);
    OPENSSL_cleanse(keys, sizeof *keys);
}

rutile_status tls_make_secret(char secret[RUTILE_SECRET_SIZE], rutile_error *error) {
    uint8_t bytes[RUTILE_SECRET_SIZE / 2];
    if (RAND_priv_bytes(bytes, sizeof bytes) != 1)
        return FAIL(error, RUTILE_NETWORK_FAILED, "OpenSSL has no random bytes");
    for (size_t i = 0; i < sizeof bytes; i++) snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
    return RUTILE_OK;
}
