// Reading with libarchive. Each of its functions that is used here needs a line in Packaging/deferred.c.
#ifndef SCRAP_ARCHIVE_BRIDGE_H
#define SCRAP_ARCHIVE_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct scrap_archive scrap_archive;

/// Points `start` at more input, and returns its length: 0 at the end, and -1 on failure.
typedef ptrdiff_t (*scrap_archive_feed)(void *context, const void **start);

/// The texts last until the next entry, and the targets are NULL unless the entry is such a link.
typedef struct {
  const char *name, *hard_link_target, *link_target;
  bool is_file, is_folder, has_time;
  uint16_t permissions;
  int64_t modified;
} scrap_archive_entry;

typedef enum { SCRAP_ARCHIVE_ENTRY, SCRAP_ARCHIVE_END, SCRAP_ARCHIVE_FAILURE } scrap_archive_result;

scrap_archive *scrap_archive_new(void);
void scrap_archive_free(scrap_archive *archive);

/// Opens a tar file, compressed or not, or a 7z file.
bool scrap_archive_open_file(scrap_archive *archive, int descriptor);
/// Opens a zip that is read from its start, without its central directory. With a password, checksums are left to
/// the caller.
bool scrap_archive_open_zip(scrap_archive *archive, const char *password, scrap_archive_feed feed, void *context);

scrap_archive_result scrap_archive_next(scrap_archive *archive, scrap_archive_entry *entry);
/// Reads on in the current entry. Returns the count: 0 at the end, and less on failure or a wrong checksum.
ptrdiff_t scrap_archive_read(scrap_archive *archive, void *bytes, size_t capacity);

bool scrap_archive_is_encrypted(scrap_archive *archive);
/// The cause of the last failure, or NULL.
const char *scrap_archive_problem(scrap_archive *archive);

#endif
