#define _GNU_SOURCE
#include "CSystem.h"

#ifdef __linux__
#include <sys/inotify.h>
#include <sys/vfs.h>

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

int scrap_watch_add_place(int queue, const char *folder) {
  return inotify_add_watch(queue, folder, IN_MOVE_SELF | IN_ONLYDIR | IN_MASK_ADD);
}

int scrap_watch_remove(int queue, int folder) { return inotify_rm_watch(queue, folder); }

static scrap_event_kind kind_of(uint32_t mask) {
  if (mask & (IN_Q_OVERFLOW | IN_UNMOUNT)) return SCRAP_EVENT_LOST;
  if (mask & (IN_MOVE_SELF | IN_IGNORED | IN_DELETE | IN_MOVED_FROM)) return SCRAP_EVENT_LEFT;
  if (mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) return SCRAP_EVENT_FINISHED;
  return mask & IN_MODIFY ? SCRAP_EVENT_WRITTEN : mask & IN_CREATE ? SCRAP_EVENT_MADE : SCRAP_EVENT_TOUCHED;
}

int scrap_watch_read(int queue, void *context, void (*take)(void *context, scrap_event event)) {
  char buffer[16384] __attribute__((aligned(__alignof__(struct inotify_event))));
  ssize_t length = read(queue, buffer, sizeof buffer);
  if (length < 0) return errno == EAGAIN ? 0 : -1;
  const struct inotify_event *event;
  for (char *next = buffer; next < buffer + length; next += sizeof *event + event->len) {
    event = (const struct inotify_event *)next;
    take(context, (scrap_event){event->wd, kind_of(event->mask), event->mask & IN_ISDIR, event->len ? event->name : NULL});
  }
  return 1;
}

int scrap_mounts_open(void) { return open("/proc/self/mounts", O_RDONLY | O_CLOEXEC); }

#else

int scrap_watch_open(void) { return errno = ENOSYS, -1; }
int scrap_watch_add(int queue, const char *folder) { return errno = ENOSYS, -1; }
int scrap_watch_add_place(int queue, const char *folder) { return errno = ENOSYS, -1; }
int scrap_watch_remove(int queue, int folder) { return errno = ENOSYS, -1; }
int scrap_watch_read(int queue, void *context, void (*take)(void *, scrap_event)) { return errno = ENOSYS, -1; }
int scrap_mounts_open(void) { return errno = ENOSYS, -1; }

#endif
