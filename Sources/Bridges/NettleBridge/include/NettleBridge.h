// Nettle's SHA-256, MD5 and base 64. A state is a plain value with room for Nettle's own, so nothing is allocated.
#ifndef SCRAP_NETTLE_BRIDGE_H
#define SCRAP_NETTLE_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SCRAP_SHA256_SIZE = 32, SCRAP_MD5_SIZE = 16 };

typedef struct {
  uint64_t room[16];
} scrap_sha256;

typedef struct {
  uint64_t room[16];
} scrap_md5;

typedef struct {
  uint64_t room[4];
  bool has_stray_byte;
} scrap_base64;

void scrap_sha256_begin(scrap_sha256 *state);
void scrap_sha256_add(scrap_sha256 *state, const void *bytes, size_t count);
void scrap_sha256_finish(scrap_sha256 *state, uint8_t *digest);

void scrap_md5_begin(scrap_md5 *state);
void scrap_md5_add(scrap_md5 *state, const void *bytes, size_t count);
void scrap_md5_finish(scrap_md5 *state, uint8_t *digest);

void scrap_base64_begin(scrap_base64 *state);
// Returns how many bytes it wrote, which is at most `count`. It passes over all that is not a digit.
size_t scrap_base64_decode(scrap_base64 *state, const uint8_t *text, size_t count, uint8_t *bytes);
// Whether there were only digits, padding and white space, with no digit left over. Padding may be missing.
bool scrap_base64_is_valid(const scrap_base64 *state);

#endif
