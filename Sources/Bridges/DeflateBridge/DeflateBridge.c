#include "DeflateBridge.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <zlib.h>

/// A negative window size asks zlib for raw deflate.
enum { RAW_WINDOW = -15, MEMORY_LEVEL = 8 };

struct scrap_inflater {
  z_stream stream;
};

uint32_t scrap_crc32(uint32_t checksum, const void *bytes, size_t count) {
  return count ? libdeflate_crc32(checksum, bytes, count) : checksum;
}

scrap_compressor *scrap_compressor_new(int level) { return (scrap_compressor *)libdeflate_alloc_compressor(level); }

void scrap_compressor_free(scrap_compressor *compressor) {
  libdeflate_free_compressor((struct libdeflate_compressor *)compressor);
}

size_t scrap_compress(scrap_compressor *compressor, const void *input, size_t count, void *output, size_t capacity) {
  return libdeflate_deflate_compress((struct libdeflate_compressor *)compressor, input, count, output, capacity);
}

scrap_decompressor *scrap_decompressor_new(void) { return (scrap_decompressor *)libdeflate_alloc_decompressor(); }

void scrap_decompressor_free(scrap_decompressor *decompressor) {
  libdeflate_free_decompressor((struct libdeflate_decompressor *)decompressor);
}

bool scrap_decompress(scrap_decompressor *decompressor, const void *input, size_t count, void *output, size_t size) {
  struct libdeflate_decompressor *state = (struct libdeflate_decompressor *)decompressor;
  return libdeflate_deflate_decompress(state, input, count, output, size, NULL) == LIBDEFLATE_SUCCESS;
}

// zlib's bound leaves out the empty block that a flush adds.
size_t scrap_deflate_bound(size_t count) { return compressBound(count) + 64; }

size_t scrap_deflate_piece(int level, const uint8_t *history, size_t history_count, const uint8_t *input, size_t count,
                           uint8_t *output, size_t capacity) {
  z_stream stream = {0};
  if (deflateInit2(&stream, level, Z_DEFLATED, RAW_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) return 0;
  if (history_count) deflateSetDictionary(&stream, history, (uInt)history_count);
  stream.next_in = (Bytef *)input;
  stream.avail_in = (uInt)count;
  stream.next_out = output;
  stream.avail_out = (uInt)capacity;
  bool is_whole = deflate(&stream, Z_SYNC_FLUSH) == Z_OK && stream.avail_out > 0;
  size_t length = capacity - stream.avail_out;
  deflateEnd(&stream);
  return is_whole ? length : 0;
}

scrap_inflater *scrap_inflater_new(void) {
  scrap_inflater *inflater = calloc(1, sizeof *inflater);
  if (inflater && inflateInit2(&inflater->stream, RAW_WINDOW) == Z_OK) return inflater;
  free(inflater);
  return NULL;
}

void scrap_inflater_free(scrap_inflater *inflater) {
  inflateEnd(&inflater->stream);
  free(inflater);
}

void scrap_inflater_feed(scrap_inflater *inflater, const void *input, size_t count) {
  inflater->stream.next_in = (Bytef *)input;
  inflater->stream.avail_in = (uInt)count;
}

scrap_inflate_state scrap_inflate(scrap_inflater *inflater, void *output, size_t capacity, size_t *count) {
  inflater->stream.next_out = output;
  inflater->stream.avail_out = (uInt)capacity;
  int result = inflate(&inflater->stream, Z_NO_FLUSH);
  *count = capacity - inflater->stream.avail_out;
  switch (result) {
    case Z_OK: return SCRAP_INFLATE_GOES_ON;
    case Z_BUF_ERROR: return SCRAP_INFLATE_WANTS_INPUT;
    case Z_STREAM_END: return SCRAP_INFLATE_ENDED;
    default: return SCRAP_INFLATE_FAILED;
  }
}
