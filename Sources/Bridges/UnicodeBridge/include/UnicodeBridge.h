// Case folding and normalisation, from utf8proc.
#ifndef SCRAP_UNICODE_BRIDGE_H
#define SCRAP_UNICODE_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Folds the case of UTF-8 and composes it. Returns the length of `result`, which is to be freed, or less than 0.
ptrdiff_t scrap_unicode_fold_and_compose(const uint8_t *text, ptrdiff_t count, uint8_t **result);

/// Reads the first character of UTF-8. Returns its length, or less than 0 if it is not valid.
ptrdiff_t scrap_unicode_read(const uint8_t *text, ptrdiff_t count, int32_t *scalar);

/// Folds a character's case and takes it apart, compatibility forms too. Returns the number of parts, or less than 0.
ptrdiff_t scrap_unicode_fold_and_decompose(int32_t scalar, int32_t *parts, ptrdiff_t capacity);

bool scrap_unicode_is_nonspacing_mark(int32_t scalar);

#endif
