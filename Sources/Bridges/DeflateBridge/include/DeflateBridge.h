// Raw deflate: libdeflate for whole buffers and checksums, and zlib for content that comes in pieces.
#ifndef SCRAP_DEFLATE_BRIDGE_H
#define SCRAP_DEFLATE_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct scrap_compressor scrap_compressor;
typedef struct scrap_decompressor scrap_decompressor;
typedef struct scrap_inflater scrap_inflater;

uint32_t scrap_crc32(uint32_t checksum, const void *bytes, size_t count);

scrap_compressor *scrap_compressor_new(int level);
void scrap_compressor_free(scrap_compressor *compressor);
/// Returns the length of the output, or 0 if it does not fit.
size_t scrap_compress(scrap_compressor *compressor, const void *input, size_t count, void *output, size_t capacity);

scrap_decompressor *scrap_decompressor_new(void);
void scrap_decompressor_free(scrap_decompressor *decompressor);
/// Returns whether the input expands to exactly `size` bytes.
bool scrap_decompress(scrap_decompressor *decompressor, const void *input, size_t count, void *output, size_t size);

/// Room that is enough for any piece of `count` bytes.
size_t scrap_deflate_bound(size_t count);
/// Deflates one piece of a stream, given the bytes before it. Returns the length of the output, or 0 on failure.
size_t scrap_deflate_piece(int level, const uint8_t *history, size_t history_count, const uint8_t *input, size_t count,
                           uint8_t *output, size_t capacity);

typedef enum {
  SCRAP_INFLATE_GOES_ON,
  SCRAP_INFLATE_WANTS_INPUT,
  SCRAP_INFLATE_ENDED,
  SCRAP_INFLATE_FAILED
} scrap_inflate_state;

scrap_inflater *scrap_inflater_new(void);
void scrap_inflater_free(scrap_inflater *inflater);
/// The input must stay in place until the inflater wants more.
void scrap_inflater_feed(scrap_inflater *inflater, const void *input, size_t count);
scrap_inflate_state scrap_inflate(scrap_inflater *inflater, void *output, size_t capacity, size_t *count);

#endif
