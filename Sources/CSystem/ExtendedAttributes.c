#include "CSystem.h"

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>

static const char access_list[] = "system.posix_acl_access";

/// Whether a failure says only that an attribute is not there, or is not this user's or this volume's to have.
static int is_refusal(int code) {
  return code == ENOTSUP || code == ENOSYS || code == EPERM || code == EACCES || code == ENODATA || code == ENOENT ||
         code == EINVAL;
}

/// These vouch for the old content, and the kernel too drops or renews them when a file is written.
static int is_tied_to_content(const char *name) {
  return !strcmp(name, "security.capability") || !strcmp(name, "security.ima") || !strcmp(name, "security.evm");
}

static int copy_attribute(const char *from, int to, const char *name, char *value) {
  ssize_t size = lgetxattr(from, name, value, XATTR_SIZE_MAX);
  return (size >= 0 && fsetxattr(to, name, value, size, 0) == 0) || is_refusal(errno) ? 0 : -1;
}

static int copy_attributes(const char *from, int to, char *names, char *value) {
  ssize_t length = llistxattr(from, names, XATTR_LIST_MAX);
  if (length < 0) return is_refusal(errno) ? 0 : -1;
  int has_access_list = 0;
  for (const char *name = names; name < names + length; name += strlen(name) + 1) {
    if (!strcmp(name, access_list)) has_access_list = 1;
    else if (!is_tied_to_content(name) && copy_attribute(from, to, name, value)) return -1;
  }
  // The ACL comes last, since it may take away the right to set the others.
  if (has_access_list) return copy_attribute(from, to, access_list, value);
  // One that the new file inherited from its folder could let in people whom the old file kept out.
  return fremovexattr(to, access_list) == 0 || is_refusal(errno) ? 0 : -1;
}

int scrap_copy_extended_attributes(const char *from, int to) {
  char *buffer = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX);
  if (!buffer) return -1;
  int result = copy_attributes(from, to, buffer, buffer + XATTR_LIST_MAX);
  int code = errno;
  free(buffer);
  return errno = code, result;
}

#else

int scrap_copy_extended_attributes(const char *from, int to) { return errno = ENOSYS, -1; }

#endif
