// Gumbo, which parses HTML as browsers do. Each of its functions that is used here needs a line in Packaging/deferred.c.
#ifndef SCRAP_HTML_BRIDGE_H
#define SCRAP_HTML_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>

/// Each handler is given `context`. Texts are UTF-8, and last as long as the call.
typedef struct {
  void *context;
  /// Starts an element. Only a title has a text.
  void (*element)(void *context, const char *name, const char *text);
  /// An attribute of the element that was started last.
  void (*attribute)(void *context, const char *name, const char *value);
} scrap_html_handlers;

/// Passes on the `title`, `meta`, `link` and `base` elements of a page in UTF-8, in order and wherever they stand.
///
/// Gumbo aborts on some malformed pages, and its time grows with the square of the nesting. So it runs in a child
/// process, with two seconds of processor time. If that fails, nothing is passed on and the result is false.
bool scrap_html_read_head(const char *page, size_t count, scrap_html_handlers handlers);

/// The UTF-8 that one character reference, such as "&vert;" or "&#146;", stands for, or the reference if it is unknown.
///
/// Between "&" and ";" it may have only letters, digits and "#". The caller frees the result, which may be NULL.
char *scrap_html_resolve(const char *reference);

#endif
