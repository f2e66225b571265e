#include "NettleBridge.h"

#include <nettle/md5.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

_Static_assert(sizeof(struct sha256_ctx) <= sizeof(scrap_sha256), "scrap_sha256 needs more room");
_Static_assert(sizeof(struct md5_ctx) <= sizeof(scrap_md5), "scrap_md5 needs more room");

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
