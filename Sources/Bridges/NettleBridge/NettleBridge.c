#include "NettleBridge.h"

#include <nettle/base64.h>
#include <nettle/md5.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

_Static_assert(sizeof(struct sha256_ctx) <= sizeof(scrap_sha256), "scrap_sha256 needs more room");
_Static_assert(sizeof(struct md5_ctx) <= sizeof(scrap_md5), "scrap_md5 needs more room");
_Static_assert(sizeof(struct base64_decode_ctx) <= offsetof(scrap_base64, has_stray_byte),
               "scrap_base64 needs more room");

// Before version 4, a digest function is also told how many bytes to write.
#if NETTLE_VERSION_MAJOR >= 4
#define FINISH(function, state, size, digest) function(state, digest)
#else
#define FINISH(function, state, size, digest) function(state, size, digest)
#endif

void scrap_sha256_begin(scrap_sha256 *state) { sha256_init((struct sha256_ctx *)state); }

void scrap_sha256_add(scrap_sha256 *state, const void *bytes, size_t count) {
  if (count) sha256_update((struct sha256_ctx *)state, count, bytes);
}

void scrap_sha256_finish(scrap_sha256 *state, uint8_t *digest) {
  FINISH(sha256_digest, (struct sha256_ctx *)state, SCRAP_SHA256_SIZE, digest);
}

void scrap_md5_begin(scrap_md5 *state) { md5_init((struct md5_ctx *)state); }

void scrap_md5_add(scrap_md5 *state, const void *bytes, size_t count) {
  if (count) md5_update((struct md5_ctx *)state, count, bytes);
}

void scrap_md5_finish(scrap_md5 *state, uint8_t *digest) {
  FINISH(md5_digest, (struct md5_ctx *)state, SCRAP_MD5_SIZE, digest);
}

void scrap_base64_begin(scrap_base64 *state) {
  base64_decode_init((struct base64_decode_ctx *)state);
  state->has_stray_byte = false;
}

size_t scrap_base64_decode(scrap_base64 *state, const uint8_t *text, size_t count, uint8_t *bytes) {
  size_t written = 0;
  for (size_t index = 0; index < count; index++) {
    // Nettle is strict about padding, and the apps that write exports are not.
    if (text[index] == '=') continue;
    int result = base64_decode_single((struct base64_decode_ctx *)state, bytes + written, (char)text[index]);
    if (result < 0) {
      state->has_stray_byte = true;
    } else {
      written += (size_t)result;
    }
  }
  return written;
}

bool scrap_base64_is_valid(const scrap_base64 *state) {
  return !state->has_stray_byte && ((const struct base64_decode_ctx *)state)->bits < 6;
}
