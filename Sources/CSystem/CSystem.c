#define _GNU_SOURCE
#include "CSystem.h"

#ifdef __linux__
#include <malloc.h>
#endif
#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

int scrap_stat(int descriptor, const char *name, scrap_status *status) {
  struct stat raw;
  if (name ? fstatat(descriptor, name, &raw, AT_SYMLINK_NOFOLLOW) : fstat(descriptor, &raw)) return -1;
  *status = (scrap_status){raw.st_dev,  raw.st_ino,  raw.st_size, raw.st_nlink, raw.st_mtim,
                           raw.st_ctim, raw.st_mode, raw.st_uid,  raw.st_gid};
  return 0;
}

const char *scrap_next_name(DIR *folder) {
  for (;;) {
    errno = 0;
    struct dirent *entry = readdir(folder);
    if (!entry) return NULL;
    if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..")) return entry->d_name;
  }
}

const char *scrap_next_folder_name(DIR *folder) {
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (entry->d_name[0] != '.' && (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN)) return entry->d_name;
  }
  return NULL;
}

int scrap_pipe(int ends[2]) {
  if (pipe(ends)) return -1;
  for (int index = 0; index < 2; index++) {
    fcntl(ends[index], F_SETFD, FD_CLOEXEC);
    fcntl(ends[index], F_SETFL, O_NONBLOCK);
  }
  return 0;
}

int scrap_rename_exclusive(const char *from, const char *to) {
#ifdef __linux__
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
  if (errno != EINVAL && errno != ENOSYS) return -1;
#endif
  struct stat existing;
  if (lstat(to, &existing) == 0) return errno = EEXIST, -1;
  return rename(from, to);
}

int scrap_flush(int descriptor) {
#ifdef F_FULLFSYNC
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
  return fsync(descriptor);
}

ssize_t scrap_find(const void *bytes, size_t count, const void *needle, size_t needle_count) {
  if (needle_count == 0) return 0;
  // Most searches are for a mark whose first byte the text lacks, which memchr tells many times as fast.
  const char *found = count ? memchr(bytes, *(const unsigned char *)needle, count) : NULL;
  if (found) found = memmem(found, count - (found - (const char *)bytes), needle, needle_count);
  return found ? found - (const char *)bytes : -1;
}

void scrap_ignore_write_signals(void) {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

void scrap_on_first_interrupt(void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESETHAND};
  sigaction(SIGINT, &action, NULL);
}

struct sigaction scrap_catch_signal(int signal, void (*handler)(int), bool only_once) {
  struct sigaction old, action = {.sa_handler = handler, .sa_flags = SA_RESTART | (only_once ? SA_RESETHAND : 0)};
  sigaction(signal, NULL, &old);
  if (signal != SIGHUP || old.sa_handler != SIG_IGN) sigaction(signal, &action, NULL);
  return old;
}

#ifdef __linux__

int scrap_flush_volume(int descriptor) { return syncfs(descriptor); }

void scrap_start_writeback(int descriptor, int64_t offset, int64_t length) {
  sync_file_range(descriptor, offset, length, SYNC_FILE_RANGE_WRITE);
}

void scrap_reserve(int descriptor, int64_t offset, int64_t length) {
  fallocate(descriptor, FALLOC_FL_KEEP_SIZE, offset, length);
}

int scrap_bypass_cache(int descriptor, int bypasses) { return fcntl(descriptor, F_SETFL, bypasses ? O_DIRECT : 0); }

void scrap_drop_cache(int descriptor, int64_t offset, int64_t length) {
  posix_fadvise(descriptor, offset, length, POSIX_FADV_DONTNEED);
}

ssize_t scrap_copy_range(int from, int64_t from_offset, int to, int64_t to_offset, size_t length) {
  return copy_file_range(from, &from_offset, to, &to_offset, length, 0);
}

void scrap_release_memory(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

#else

void scrap_release_memory(void) {}
int scrap_flush_volume(int descriptor) { return sync(), scrap_flush(descriptor); }
void scrap_start_writeback(int descriptor, int64_t offset, int64_t length) {}
void scrap_reserve(int descriptor, int64_t offset, int64_t length) {}
int scrap_bypass_cache(int descriptor, int bypasses) { return errno = ENOSYS, -1; }
void scrap_drop_cache(int descriptor, int64_t offset, int64_t length) {}
ssize_t scrap_copy_range(int from, int64_t from_offset, int to, int64_t to_offset, size_t length) {
  return errno = ENOSYS, -1;
}

#endif
