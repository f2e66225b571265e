// The one seam between Scrap and the operating system. Each function has a Linux path and a POSIX one,
// returns -1 and sets errno on failure, and fails with ENOSYS where the system has nothing like it.
#ifndef SCRAP_CSYSTEM_H
#define SCRAP_CSYSTEM_H

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <iconv.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/// `errno`, `open` and `fcntl`, which Swift cannot import from C: one is a macro, the others variadic.
static inline int scrap_errno(void) { return errno; }
static inline int scrap_open(const char *path, int flags, mode_t mode) { return open(path, flags, mode); }
static inline int scrap_duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

/// What `stat` says, with the same names on every system.
typedef struct {
  uint64_t device, inode, size, link_count;
  struct timespec modified, changed;
  uint32_t mode, owner, group;
} scrap_status;

/// Describes `name` under the folder `descriptor` without following a link, or the descriptor itself if `name` is NULL.
int scrap_stat(int descriptor, const char *name, scrap_status *status);

/// The next name in a folder other than "." and "..", or NULL at the end (errno is 0) or on failure.
const char *scrap_next_name(DIR *folder);

/// The next visible name in a folder that may itself be a folder, or NULL at the end. It reads no file's status.
const char *scrap_next_folder_name(DIR *folder);

/// Makes a pipe whose ends never block, and are not inherited.
int scrap_pipe(int ends[2]);

/// Gives freed memory back to the system. Only a hint.
void scrap_release_memory(void);

/// Renames, failing with EEXIST rather than replacing.
int scrap_rename_exclusive(const char *from, const char *to);

/// Puts one file or folder on stable storage.
int scrap_flush(int descriptor);

/// Puts the whole volume that holds the descriptor on stable storage.
int scrap_flush_volume(int descriptor);

/// Starts writing a range to disk without waiting, so that a later flush is short. A length of 0 means to the end.
void scrap_start_writeback(int descriptor, int64_t offset, int64_t length);

/// Sets aside room on disk for a range, without changing the file's size. Only a hint.
void scrap_reserve(int descriptor, int64_t offset, int64_t length);

/// Lets the system forget a range that it has cached. Only a hint.
void scrap_drop_cache(int descriptor, int64_t offset, int64_t length);

/// Sends a descriptor's writes straight to the disk, or stops that. They must then be whole, aligned blocks.
int scrap_bypass_cache(int descriptor, int bypasses);

/// Copies between files inside the kernel, and returns the number of bytes copied.
ssize_t scrap_copy_range(int from, int64_t from_offset, int to, int64_t to_offset, size_t length);

/// Gives an open file the extended attributes and ACLs of the one at a path, but for those that this user may not set.
int scrap_copy_extended_attributes(const char *from, int to);

/// The first place where `needle` occurs in `bytes`, or -1.
ssize_t scrap_find(const void *bytes, size_t count, const void *needle, size_t needle_count);

/// Makes a closed pipe or a limit on file size fail the write, instead of ending the process.
void scrap_ignore_write_signals(void);

/// Calls `handler` for the next SIGINT, which also interrupts a waiting read. The one after that ends the process.
void scrap_on_first_interrupt(void (*handler)(int));

/// Calls `handler` for a signal, and returns what was done with it before. A hang-up that is ignored stays so.
struct sigaction scrap_catch_signal(int signal, void (*handler)(int), bool only_once);

/// A non-blocking queue of changes to folders.
int scrap_watch_open(void);

/// Adds a folder to the queue, and returns the number that its events carry.
///
/// Fails with ENOTSUP on a volume that can change without this system's knowledge, such as NFS, SMB or FUSE.
int scrap_watch_add(int queue, const char *folder);

/// Adds a folder of which only its own move is to be heard.
int scrap_watch_add_place(int queue, const char *folder);

int scrap_watch_remove(int queue, int folder);

typedef enum {
  /// Events were dropped, or the volume went away.
  SCRAP_EVENT_LOST,
  SCRAP_EVENT_MADE,
  SCRAP_EVENT_WRITTEN,
  /// It was closed after writing, or moved into place.
  SCRAP_EVENT_FINISHED,
  /// Its permissions or times changed.
  SCRAP_EVENT_TOUCHED,
  /// It was removed or moved away.
  SCRAP_EVENT_LEFT,
} scrap_event_kind;

typedef struct {
  int folder;
  scrap_event_kind kind;
  bool is_about_folder;
  /// The entry that the event is about, or NULL for the watched folder itself.
  const char *name;
} scrap_event;

/// Passes some waiting events to `take`. Returns 1 if there were any, and otherwise 0.
int scrap_watch_read(int queue, void *context, void (*take)(void *context, scrap_event event));

/// A descriptor on which `poll` reports POLLPRI once when a volume has been mounted or unmounted.
int scrap_mounts_open(void);

#endif
