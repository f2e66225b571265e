#include "PageChecksums.h"

#include <libdeflate.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 100, SMALLEST_PAGE = 512, LARGEST_PAGE = 65536 };

/// What an open database points to in place of the system's table of methods.
typedef struct {
  sqlite3_io_methods methods;
  const sqlite3_io_methods *system;
  /// 0 until the first page has been read, or any page written.
  int page_size;
} checked_file;

static sqlite3_vfs *system_files;
static sqlite3_vfs checked_files;

static checked_file *state_of(sqlite3_file *file) { return (checked_file *)file->pMethods; }

static bool is_page_size(int size) { return size >= SMALLEST_PAGE && size <= LARGEST_PAGE && !(size & (size - 1)); }

/// The page size that a database's header states, or 0 if that is none.
static int stated_page_size(const uint8_t *header) {
  int size = header[16] << 8 | header[17] << 16;
  return is_page_size(size) ? size : 0;
}

/// The offset is the seed, so that a sound page in the wrong place fails too.
static uint32_t checksum(const uint8_t *page, int size, sqlite3_int64 offset) {
  return libdeflate_crc32((uint32_t)offset, page, size - SCRAP_CHECKSUM_SIZE);
}

static int verify(const uint8_t *page, int size, sqlite3_int64 offset) {
  uint32_t expected = checksum(page, size, offset);
  return memcmp(page + size - SCRAP_CHECKSUM_SIZE, &expected, SCRAP_CHECKSUM_SIZE) ? SQLITE_CORRUPT : SQLITE_OK;
}

static int read_page(sqlite3_file *file, uint8_t *page, sqlite3_int64 offset) {
  int size = state_of(file)->page_size;
  int code = state_of(file)->system->xRead(file, page, size, offset);
  if (code == SQLITE_OK) return verify(page, size, offset);
  if (code != SQLITE_IOERR_SHORT_READ) return code;
  // A page beyond the end is all zeros, and is SQLite's to judge. One that is cut off is damage.
  return page[0] == 0 && !memcmp(page, page + 1, size - 1) ? code : SQLITE_CORRUPT;
}

/// Serves any range from whole, verified pages. From 3.45 on, SQLite reads only the part of an overflow page that it
/// needs.
static int read_range(sqlite3_file *file, uint8_t *bytes, int count, sqlite3_int64 offset) {
  int size = state_of(file)->page_size;
  uint8_t *page = malloc(size);
  int code = page ? SQLITE_OK : SQLITE_NOMEM;
  while (code == SQLITE_OK && count > 0) {
    int skipped = (int)(offset % size);
    int taken = count < size - skipped ? count : size - skipped;
    code = read_page(file, page, offset - skipped);
    if (code == SQLITE_OK) memcpy(bytes, page + skipped, taken);
    bytes += taken;
    offset += taken;
    count -= taken;
  }
  free(page);
  return code == SQLITE_IOERR_SHORT_READ ? SQLITE_CORRUPT : code;
}

static int checked_read(sqlite3_file *file, void *bytes, int count, sqlite3_int64 offset) {
  checked_file *state = state_of(file);
  // The header is looked at before a crash has been rolled back, and is read again with its page.
  if (offset + count <= HEADER_SIZE) return state->system->xRead(file, bytes, count, offset);
  if (offset == 0) {
    int code = state->system->xRead(file, bytes, count, offset);
    if (code != SQLITE_OK && code != SQLITE_IOERR_SHORT_READ) return code;
    state->page_size = stated_page_size(bytes);
    if (count == state->page_size) return verify(bytes, count, offset);
  }
  if (state->page_size == 0) return SQLITE_CORRUPT;
  if (count == state->page_size && offset % count == 0) return read_page(file, bytes, offset);
  return read_range(file, bytes, count, offset);
}

/// SQLite writes only whole pages, and never looks at the room that is reserved in them.
static int checked_write(sqlite3_file *file, const void *bytes, int count, sqlite3_int64 offset) {
  if (!is_page_size(count) || offset % count != 0) return SQLITE_IOERR_WRITE;
  state_of(file)->page_size = count;
  uint32_t sum = checksum(bytes, count, offset);
  memcpy((uint8_t *)bytes + count - SCRAP_CHECKSUM_SIZE, &sum, SCRAP_CHECKSUM_SIZE);
  return state_of(file)->system->xWrite(file, bytes, count, offset);
}

static int checked_close(sqlite3_file *file) {
  checked_file *state = state_of(file);
  file->pMethods = state->system;
  free(state);
  return file->pMethods->xClose(file);
}

static int checked_open(sqlite3_vfs *files, const char *path, sqlite3_file *file, int flags, int *result) {
  int code = system_files->xOpen(system_files, path, file, flags, result);
  if (code != SQLITE_OK || !(flags & SQLITE_OPEN_MAIN_DB)) return code;
  checked_file *state = malloc(sizeof *state);
  // SQLite closes a file that has methods, even if opening it failed.
  if (!state) return SQLITE_NOMEM;
  *state = (checked_file){.methods = *file->pMethods, .system = file->pMethods};
  // Version 3 adds memory mapping, which would read around the checks.
  if (state->methods.iVersion > 2) state->methods.iVersion = 2;
  state->methods.xRead = checked_read;
  state->methods.xWrite = checked_write;
  state->methods.xClose = checked_close;
  file->pMethods = &state->methods;
  return SQLITE_OK;
}

static const char name[] = "scrap-checksums";

static void register_file_system(void) {
  system_files = sqlite3_vfs_find(NULL);
  if (!system_files) return;
  checked_files = *system_files;
  checked_files.zName = name;
  checked_files.xOpen = checked_open;
  sqlite3_vfs_register(&checked_files, 0);
}

const char *scrap_checksum_file_system(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, register_file_system);
  return name;
}
