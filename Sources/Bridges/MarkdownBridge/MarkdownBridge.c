#include "MarkdownBridge.h"

#include <md4c.h>

static const scrap_md_attribute *opaque(const MD_ATTRIBUTE *attribute) { return (const scrap_md_attribute *)attribute; }

static scrap_md_alignment alignment_of(const MD_BLOCK_TD_DETAIL *cell) {
  switch (cell->align) {
    case MD_ALIGN_LEFT: return SCRAP_MD_LEFT;
    case MD_ALIGN_CENTER: return SCRAP_MD_CENTER;
    case MD_ALIGN_RIGHT: return SCRAP_MD_RIGHT;
    default: return SCRAP_MD_UNALIGNED;
  }
}

static scrap_md_block block_of(MD_BLOCKTYPE type, const void *detail) {
  const MD_BLOCK_UL_DETAIL *bullets = detail;
  const MD_BLOCK_OL_DETAIL *numbers = detail;
  const MD_BLOCK_LI_DETAIL *item = detail;
  const MD_BLOCK_H_DETAIL *heading = detail;
  const MD_BLOCK_CODE_DETAIL *code = detail;
  const MD_BLOCK_TABLE_DETAIL *table = detail;
  switch (type) {
    case MD_BLOCK_DOC: return (scrap_md_block){SCRAP_MD_DOCUMENT};
    case MD_BLOCK_QUOTE: return (scrap_md_block){SCRAP_MD_QUOTE};
    case MD_BLOCK_UL: return (scrap_md_block){SCRAP_MD_BULLET_LIST, .is_tight = bullets->is_tight};
    case MD_BLOCK_OL:
      return (scrap_md_block){SCRAP_MD_NUMBERED_LIST, .number = numbers->start, .is_tight = numbers->is_tight};
    case MD_BLOCK_LI:
      return (scrap_md_block){SCRAP_MD_ITEM, .is_task = item->is_task, .is_checked = item->task_mark != ' ',
                              .task_mark_offset = item->task_mark_offset};
    case MD_BLOCK_HR: return (scrap_md_block){SCRAP_MD_RULE};
    case MD_BLOCK_H: return (scrap_md_block){SCRAP_MD_HEADING, .number = heading->level};
    case MD_BLOCK_CODE: return (scrap_md_block){SCRAP_MD_CODE_BLOCK, .language = opaque(&code->lang)};
    case MD_BLOCK_HTML: return (scrap_md_block){SCRAP_MD_HTML_BLOCK};
    case MD_BLOCK_TABLE: return (scrap_md_block){SCRAP_MD_TABLE, .number = table->col_count};
    case MD_BLOCK_THEAD: return (scrap_md_block){SCRAP_MD_TABLE_HEAD};
    case MD_BLOCK_TBODY: return (scrap_md_block){SCRAP_MD_TABLE_BODY};
    case MD_BLOCK_TR: return (scrap_md_block){SCRAP_MD_ROW};
    case MD_BLOCK_TH: return (scrap_md_block){SCRAP_MD_HEADER_CELL, .alignment = alignment_of(detail)};
    case MD_BLOCK_TD: return (scrap_md_block){SCRAP_MD_CELL, .alignment = alignment_of(detail)};
    default: return (scrap_md_block){SCRAP_MD_PARAGRAPH};
  }
}

static scrap_md_span span_of(MD_SPANTYPE type, const void *detail) {
  const MD_SPAN_A_DETAIL *link = detail;
  const MD_SPAN_IMG_DETAIL *image = detail;
  switch (type) {
    case MD_SPAN_A: return (scrap_md_span){SCRAP_MD_LINK, opaque(&link->href), opaque(&link->title)};
    case MD_SPAN_IMG: return (scrap_md_span){SCRAP_MD_IMAGE, opaque(&image->src), opaque(&image->title)};
    case MD_SPAN_STRONG: return (scrap_md_span){SCRAP_MD_STRONG};
    case MD_SPAN_DEL: return (scrap_md_span){SCRAP_MD_STRIKETHROUGH};
    case MD_SPAN_CODE: return (scrap_md_span){SCRAP_MD_CODE_SPAN};
    default: return (scrap_md_span){SCRAP_MD_EMPHASIS};
  }
}

static scrap_md_text_type text_type_of(MD_TEXTTYPE type) {
  switch (type) {
    case MD_TEXT_CODE: return SCRAP_MD_CODE;
    case MD_TEXT_HTML: return SCRAP_MD_HTML;
    case MD_TEXT_ENTITY: return SCRAP_MD_ENTITY;
    case MD_TEXT_NULLCHAR: return SCRAP_MD_NULL_CHARACTER;
    case MD_TEXT_SOFTBR: return SCRAP_MD_SOFT_BREAK;
    case MD_TEXT_BR: return SCRAP_MD_HARD_BREAK;
    default: return SCRAP_MD_PROSE;
  }
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
  scrap_md_handlers *handlers = data;
  return handlers->enter_block(handlers->context, block_of(type, detail));
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data) {
  scrap_md_handlers *handlers = data;
  return handlers->leave_block(handlers->context);
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data) {
  scrap_md_handlers *handlers = data;
  return handlers->enter_span(handlers->context, span_of(type, detail));
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data) {
  scrap_md_handlers *handlers = data;
  return handlers->leave_span(handlers->context);
}

static int pass_text(MD_TEXTTYPE type, const MD_CHAR *start, MD_SIZE count, void *data) {
  scrap_md_handlers *handlers = data;
  return handlers->text(handlers->context, (scrap_md_text){text_type_of(type), start, count});
}

bool scrap_md_parse(const void *text, unsigned count, scrap_md_handlers handlers) {
  MD_PARSER parser = {
      .flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS,
      .enter_block = enter_block,
      .leave_block = leave_block,
      .enter_span = enter_span,
      .leave_span = leave_span,
      .text = pass_text,
  };
  return md_parse(text, count, &parser, &handlers) == 0;
}

bool scrap_md_attribute_part(const scrap_md_attribute *attribute, size_t index, scrap_md_text *part) {
  const MD_ATTRIBUTE *raw = (const MD_ATTRIBUTE *)attribute;
  if (!raw || !raw->text || raw->size == 0 || raw->substr_offsets[index] >= raw->size) return false;
  MD_OFFSET start = raw->substr_offsets[index];
  part->type = text_type_of(raw->substr_types[index]);
  part->start = raw->text + start;
  part->count = raw->substr_offsets[index + 1] - start;
  return true;
}
