/* 64-bit hashes that stand for their inputs as keys. Each function extends the digest that it is given. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size);

/* NULL differs from every text. */
uint64_t digest_text(uint64_t digest, const char *text);

/* Of the items of an ARRAY. */
#define DIGEST_ARRAY(array) digest_bytes(0, (array).items, (array).count * sizeof *(array).items)

/* Each takes a list of values. Hash a struct by its fields, since its padding may hold anything. */
#define DIGEST_NUMBERS(digest, ...) DIGEST_LIST(digest, double, __VA_ARGS__)
#define DIGEST_WORDS(digest, ...) DIGEST_LIST(digest, uint64_t, __VA_ARGS__)
#define DIGEST_LIST(digest, type, ...) digest_bytes(digest, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

#endif
