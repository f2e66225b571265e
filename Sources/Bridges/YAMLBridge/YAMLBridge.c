#include "YAMLBridge.h"

#include <stdlib.h>
#include <yaml.h>

struct scrap_yaml {
  yaml_parser_t parser;
  yaml_event_t latest;
};

scrap_yaml *scrap_yaml_new(const uint8_t *text, size_t count) {
  scrap_yaml *reader = calloc(1, sizeof *reader);
  if (!reader || !yaml_parser_initialize(&reader->parser)) {
    free(reader);
    return NULL;
  }
  yaml_parser_set_input_string(&reader->parser, text, count);
  yaml_parser_set_encoding(&reader->parser, YAML_UTF8_ENCODING);
  return reader;
}

void scrap_yaml_free(scrap_yaml *reader) {
  yaml_event_delete(&reader->latest);
  yaml_parser_delete(&reader->parser);
  free(reader);
}

static scrap_yaml_type type_of(yaml_event_type_t type) {
  switch (type) {
    case YAML_STREAM_END_EVENT: return SCRAP_YAML_STREAM_END;
    case YAML_DOCUMENT_START_EVENT: return SCRAP_YAML_DOCUMENT_START;
    case YAML_MAPPING_START_EVENT: return SCRAP_YAML_MAPPING_START;
    case YAML_MAPPING_END_EVENT: return SCRAP_YAML_MAPPING_END;
    case YAML_SEQUENCE_START_EVENT: return SCRAP_YAML_SEQUENCE_START;
    case YAML_SEQUENCE_END_EVENT: return SCRAP_YAML_SEQUENCE_END;
    case YAML_SCALAR_EVENT: return SCRAP_YAML_SCALAR;
    default: return SCRAP_YAML_OTHER;
  }
}

static scrap_yaml_style style_of(yaml_scalar_style_t style) {
  switch (style) {
    case YAML_PLAIN_SCALAR_STYLE: return SCRAP_YAML_PLAIN;
    case YAML_SINGLE_QUOTED_SCALAR_STYLE: return SCRAP_YAML_SINGLE_QUOTED;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE: return SCRAP_YAML_DOUBLE_QUOTED;
    default: return SCRAP_YAML_BLOCK;
  }
}

bool scrap_yaml_next(scrap_yaml *reader, scrap_yaml_event *event) {
  yaml_event_t *raw = &reader->latest;
  yaml_event_delete(raw);
  if (!yaml_parser_parse(&reader->parser, raw) || raw->type == YAML_NO_EVENT) return false;
  *event = (scrap_yaml_event){.type = type_of(raw->type), .start = raw->start_mark.index, .end = raw->end_mark.index};
  if (raw->type == YAML_SEQUENCE_START_EVENT) {
    event->is_flow = raw->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
  } else if (raw->type == YAML_SCALAR_EVENT) {
    event->style = style_of(raw->data.scalar.style);
    event->text = raw->data.scalar.value;
    event->count = raw->data.scalar.length;
  }
  return true;
}

const char *scrap_yaml_problem(scrap_yaml *reader) { return reader->parser.problem; }
