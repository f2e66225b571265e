// md4c's stream of events, for CommonMark with tables, strikethrough and task lists.
#ifndef SCRAP_MARKDOWN_BRIDGE_H
#define SCRAP_MARKDOWN_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  SCRAP_MD_PARAGRAPH,
  SCRAP_MD_DOCUMENT,
  SCRAP_MD_QUOTE,
  SCRAP_MD_BULLET_LIST,
  SCRAP_MD_NUMBERED_LIST,
  SCRAP_MD_ITEM,
  SCRAP_MD_RULE,
  SCRAP_MD_HEADING,
  SCRAP_MD_CODE_BLOCK,
  SCRAP_MD_HTML_BLOCK,
  SCRAP_MD_TABLE,
  SCRAP_MD_TABLE_HEAD,
  SCRAP_MD_TABLE_BODY,
  SCRAP_MD_ROW,
  SCRAP_MD_HEADER_CELL,
  SCRAP_MD_CELL
} scrap_md_block_type;

typedef enum {
  SCRAP_MD_EMPHASIS,
  SCRAP_MD_STRONG,
  SCRAP_MD_STRIKETHROUGH,
  SCRAP_MD_CODE_SPAN,
  SCRAP_MD_LINK,
  SCRAP_MD_IMAGE
} scrap_md_span_type;

typedef enum {
  SCRAP_MD_PROSE,
  SCRAP_MD_CODE,
  SCRAP_MD_HTML,
  SCRAP_MD_ENTITY,
  SCRAP_MD_NULL_CHARACTER,
  SCRAP_MD_SOFT_BREAK,
  SCRAP_MD_HARD_BREAK
} scrap_md_text_type;

typedef enum { SCRAP_MD_UNALIGNED, SCRAP_MD_LEFT, SCRAP_MD_CENTER, SCRAP_MD_RIGHT } scrap_md_alignment;

/// Text outside the flow, such as a link's destination. It lasts as long as the call that passes it.
typedef struct scrap_md_attribute scrap_md_attribute;

typedef struct {
  scrap_md_block_type type;
  /// A list's first number, a heading's level, or a table's columns.
  unsigned number;
  bool is_tight, is_task, is_checked;
  unsigned task_mark_offset;
  scrap_md_alignment alignment;
  const scrap_md_attribute *language;
} scrap_md_block;

typedef struct {
  scrap_md_span_type type;
  const scrap_md_attribute *destination, *title;
} scrap_md_span;

typedef struct {
  scrap_md_text_type type;
  const void *start;
  size_t count;
} scrap_md_text;

/// Each handler is given `context`, and stops the parser by returning anything but 0.
typedef struct {
  void *context;
  int (*enter_block)(void *context, scrap_md_block block);
  int (*leave_block)(void *context);
  int (*enter_span)(void *context, scrap_md_span span);
  int (*leave_span)(void *context);
  int (*text)(void *context, scrap_md_text text);
} scrap_md_handlers;

/// Returns whether the whole text was read.
bool scrap_md_parse(const void *text, unsigned count, scrap_md_handlers handlers);

/// Gives the parts of an attribute, for indices from 0 up. Returns false at the first that is past the end.
bool scrap_md_attribute_part(const scrap_md_attribute *attribute, size_t index, scrap_md_text *part);

#endif
