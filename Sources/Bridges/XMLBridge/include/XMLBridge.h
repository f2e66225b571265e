// libxml2's events for HTML and XML. Each of its functions that is used here needs a line in Packaging/deferred.c.
#ifndef SCRAP_XML_BRIDGE_H
#define SCRAP_XML_BRIDGE_H

#include <stdbool.h>
#include <stdint.h>

/// Each handler is given `context`. Texts are UTF-8, and last as long as the call.
typedef struct {
  void *context;
  /// `attributes` is NULL, or has a name and a value for each, up to a NULL name. Returning false stops the parser.
  bool (*start)(void *context, const uint8_t *name, const uint8_t **attributes);
  void (*end)(void *context, const uint8_t *name);
  void (*text)(void *context, const uint8_t *text, int count);
} scrap_xml_handlers;

/// Reads UTF-8, whatever encoding it declares. Returns false without memory, or for XML that is not well-formed.
///
/// The handlers through which libxml2 would load a DTD or look up an entity are left out, so nothing is ever fetched
/// or expanded.
bool scrap_xml_parse(const char *text, int count, bool is_html, scrap_xml_handlers handlers);

/// The character that an entity of HTML 4 stands for, or 0.
uint32_t scrap_xml_entity(const char *name);

#endif
