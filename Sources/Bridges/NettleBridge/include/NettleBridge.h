// Nettle's SHA-256 and MD5. A state is a plain value with room for Nettle's own, so hashing allocates nothing.
#ifndef SCRAP_NETTLE_BRIDGE_H
#define SCRAP_NETTLE_BRIDGE_H

#include <stddef.h>
#include <stdint.h>

enum { SCRAP_SHA256_SIZE = 32, SCRAP_MD5_SIZE = 16 };

typedef struct {
  uint64_t room[16];
} scrap_sha256;

typedef struct {
  uint64_t room[16];
} scrap_md5;

void scrap_sha256_begin(scrap_sha256 *state);
void scrap_sha256_add(scrap_sha256 *state, const void *bytes, size_t count);
void scrap_sha256_finish(scrap_sha256 *state, uint8_t *digest);

void scrap_md5_begin(scrap_md5 *state);
void scrap_md5_add(scrap_md5 *state, const void *bytes, size_t count);
void scrap_md5_finish(scrap_md5 *state, uint8_t *digest);

#endif
