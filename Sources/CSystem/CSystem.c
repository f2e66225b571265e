#define _GNU_SOURCE
#include "CSystem.h"

#ifdef __linux__
#include <sys/inotify.h>
#include <sys/vfs.h>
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
  const char *found = count ? memmem(bytes, count, needle, needle_count) : NULL;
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

int scrap_watch_open(void) { return inotify_init1(IN_NONBLOCK | IN_CLOEXEC); }

/// Whether every change to a kind of volume passes through this kernel. A kind that is not known here may be shared.
static int is_local(uint32_t kind) {
  static const uint32_t kinds[] = {
      0xEF53,      // ext2, ext3 and ext4
      0x58465342,  // XFS
      0x9123683E,  // Btrfs
      0x2FC12FC1,  // ZFS
      0xF2F52010,  // F2FS
      0xCA451A4E,  // bcachefs
      0x01021994,  // tmpfs
      0x794C7630,  // overlayfs
      0x4D44,      // FAT
      0x2011BAB0,  // exFAT
      0x7366746E,  // NTFS, by the kernel's driver
  };
  for (size_t index = 0; index < sizeof kinds / sizeof *kinds; index++) {
    if (kinds[index] == kind) return 1;
  }
  return 0;
}

int scrap_watch_add(int queue, const char *folder) {
  struct statfs volume;
  if (statfs(folder, &volume)) return -1;
  if (!is_local((uint32_t)volume.f_type)) return errno = ENOTSUP, -1;
  uint32_t events = IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF;
  return inotify_add_watch(queue, folder, events | IN_ONLYDIR | IN_DONT_FOLLOW);
}

int scrap_watch_drain(int queue, int *folders, int capacity) {
  char buffer[16384] __attribute__((aligned(__alignof__(struct inotify_event))));
  int count = 0, is_lost = 0;
  ssize_t length;
  while ((length = read(queue, buffer, sizeof buffer)) > 0) {
    const struct inotify_event *event;
    for (char *next = buffer; next < buffer + length; next += sizeof *event + event->len) {
      event = (const struct inotify_event *)next;
      if (event->len && event->name[0] == '.') continue;
      if (event->mask & (IN_Q_OVERFLOW | IN_ISDIR | IN_MOVE_SELF | IN_IGNORED) || count == capacity) is_lost = 1;
      else if (count == 0 || folders[count - 1] != event->wd) folders[count++] = event->wd;
    }
  }
  return is_lost || errno != EAGAIN ? -1 : count;
}

int scrap_mounts_open(void) { return open("/proc/self/mounts", O_RDONLY | O_CLOEXEC); }

int scrap_mounts_changed(int mounts) {
  struct pollfd change = {.fd = mounts, .events = POLLPRI};
  return poll(&change, 1, 0) != 0;
}

#else

int scrap_flush_volume(int descriptor) { return sync(), scrap_flush(descriptor); }
void scrap_start_writeback(int descriptor, int64_t offset, int64_t length) {}
void scrap_reserve(int descriptor, int64_t offset, int64_t length) {}
int scrap_bypass_cache(int descriptor, int bypasses) { return errno = ENOSYS, -1; }
void scrap_drop_cache(int descriptor, int64_t offset, int64_t length) {}
ssize_t scrap_copy_range(int from, int64_t from_offset, int to, int64_t to_offset, size_t length) {
  return errno = ENOSYS, -1;
}
int scrap_watch_open(void) { return errno = ENOSYS, -1; }
int scrap_watch_add(int queue, const char *folder) { return errno = ENOSYS, -1; }
int scrap_watch_drain(int queue, int *folders, int capacity) { return errno = ENOSYS, -1; }
int scrap_mounts_open(void) { return errno = ENOSYS, -1; }
int scrap_mounts_changed(int mounts) { return 0; }

#endif
