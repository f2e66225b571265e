#include "ArchiveBridge.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>

struct scrap_archive {
  struct archive *reader;
  scrap_archive_feed feed;
  void *context;
};

scrap_archive *scrap_archive_new(void) {
  scrap_archive *archive = calloc(1, sizeof *archive);
  if (archive && (archive->reader = archive_read_new())) return archive;
  free(archive);
  return NULL;
}

void scrap_archive_free(scrap_archive *archive) {
  archive_read_free(archive->reader);
  free(archive);
}

bool scrap_archive_open_file(scrap_archive *archive, int descriptor) {
  archive_read_support_format_tar(archive->reader);
  archive_read_support_format_7zip(archive->reader);
  archive_read_support_filter_gzip(archive->reader);
  archive_read_support_filter_bzip2(archive->reader);
  archive_read_support_filter_xz(archive->reader);
  archive_read_support_filter_zstd(archive->reader);
  return archive_read_open_fd(archive->reader, descriptor, 64 << 10) == ARCHIVE_OK;
}

static la_ssize_t read_more(struct archive *reader, void *context, const void **start) {
  scrap_archive *archive = context;
  return archive->feed(archive->context, start);
}

bool scrap_archive_open_zip(scrap_archive *archive, const char *password, scrap_archive_feed feed, void *context) {
  archive->feed = feed;
  archive->context = context;
  archive_read_support_format_zip_streamable(archive->reader);
  if (password) {
    archive_read_add_passphrase(archive->reader, password);
    archive_read_set_options(archive->reader, "zip:ignorecrc32");
  }
  return archive_read_open(archive->reader, archive, NULL, read_more, NULL) == ARCHIVE_OK;
}

scrap_archive_result scrap_archive_next(scrap_archive *archive, scrap_archive_entry *entry) {
  struct archive_entry *raw;
  int result = archive_read_next_header(archive->reader, &raw);
  if (result == ARCHIVE_EOF) return SCRAP_ARCHIVE_END;
  if (result != ARCHIVE_OK && result != ARCHIVE_WARN) return SCRAP_ARCHIVE_FAILURE;
  *entry = (scrap_archive_entry){
      .name = archive_entry_pathname(raw),
      .hard_link_target = archive_entry_hardlink(raw),
      .link_target = archive_entry_symlink(raw),
      .is_file = archive_entry_filetype(raw) == AE_IFREG,
      .is_folder = archive_entry_filetype(raw) == AE_IFDIR,
      .has_time = archive_entry_mtime_is_set(raw),
      .permissions = archive_entry_perm(raw) & 0777,
      .modified = archive_entry_mtime(raw),
  };
  return SCRAP_ARCHIVE_ENTRY;
}

ptrdiff_t scrap_archive_read(scrap_archive *archive, void *bytes, size_t capacity) {
  return archive_read_data(archive->reader, bytes, capacity);
}

bool scrap_archive_is_encrypted(scrap_archive *archive) {
  return archive_read_has_encrypted_entries(archive->reader) > 0;
}

const char *scrap_archive_problem(scrap_archive *archive) { return archive_error_string(archive->reader); }
