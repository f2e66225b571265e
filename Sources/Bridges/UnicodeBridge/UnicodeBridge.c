#include "UnicodeBridge.h"

#include <utf8proc.h>

ptrdiff_t scrap_unicode_fold_and_compose(const uint8_t *text, ptrdiff_t count, uint8_t **result) {
  return utf8proc_map(text, count, result, UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
}

ptrdiff_t scrap_unicode_read(const uint8_t *text, ptrdiff_t count, int32_t *scalar) {
  return utf8proc_iterate(text, count, scalar);
}

ptrdiff_t scrap_unicode_fold_and_decompose(int32_t scalar, int32_t *parts, ptrdiff_t capacity) {
  int boundary = 0;
  utf8proc_option_t options = UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT;
  return utf8proc_decompose_char(scalar, parts, capacity, options, &boundary);
}

bool scrap_unicode_is_nonspacing_mark(int32_t scalar) { return utf8proc_category(scalar) == UTF8PROC_CATEGORY_MN; }
