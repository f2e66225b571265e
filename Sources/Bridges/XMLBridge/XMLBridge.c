#include "XMLBridge.h"

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <pthread.h>

typedef struct {
  scrap_xml_handlers handlers;
  xmlParserCtxtPtr parser;
} reading;

static void start_element(void *data, const xmlChar *name, const xmlChar **attributes) {
  reading *state = data;
  if (!state->handlers.start(state->handlers.context, name, attributes)) xmlStopParser(state->parser);
}

static void end_element(void *data, const xmlChar *name) {
  reading *state = data;
  state->handlers.end(state->handlers.context, name);
}

static void characters(void *data, const xmlChar *text, int count) {
  reading *state = data;
  state->handlers.text(state->handlers.context, text, count);
}

bool scrap_xml_parse(const char *text, int count, bool is_html, scrap_xml_handlers handlers) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, xmlInitParser);
  reading state = {handlers, is_html ? htmlNewParserCtxt() : xmlNewParserCtxt()};
  if (!state.parser) return false;
  // The first version of the interface is the one that both parsers share. Without handlers, errors are silent.
  *state.parser->sax = (xmlSAXHandler){
      .initialized = 1,
      .startElement = start_element,
      .endElement = end_element,
      .characters = characters,
      .ignorableWhitespace = characters,
      .cdataBlock = characters,
  };
  state.parser->userData = &state;
  // These options have the same values for HTML.
  int options = XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC;
  xmlFreeDoc((is_html ? htmlCtxtReadMemory : xmlCtxtReadMemory)(state.parser, text, count, NULL, "UTF-8", options));
  bool is_sound = is_html || state.parser->wellFormed;
  xmlFreeParserCtxt(state.parser);
  return is_sound;
}

uint32_t scrap_xml_entity(const char *name) {
  const htmlEntityDesc *entity = htmlEntityLookup((const xmlChar *)name);
  return entity ? entity->value : 0;
}
