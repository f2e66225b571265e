// libyaml's stream of events.
#ifndef SCRAP_YAML_BRIDGE_H
#define SCRAP_YAML_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct scrap_yaml scrap_yaml;

typedef enum {
  SCRAP_YAML_OTHER,
  SCRAP_YAML_STREAM_END,
  SCRAP_YAML_DOCUMENT_START,
  SCRAP_YAML_MAPPING_START,
  SCRAP_YAML_MAPPING_END,
  SCRAP_YAML_SEQUENCE_START,
  SCRAP_YAML_SEQUENCE_END,
  SCRAP_YAML_SCALAR
} scrap_yaml_type;

typedef enum {
  SCRAP_YAML_BLOCK,
  SCRAP_YAML_PLAIN,
  SCRAP_YAML_SINGLE_QUOTED,
  SCRAP_YAML_DOUBLE_QUOTED
} scrap_yaml_style;

typedef struct {
  scrap_yaml_type type;
  /// Where the event stands, in characters.
  size_t start, end;
  /// Whether a sequence is written in brackets.
  bool is_flow;
  /// A scalar's style and text, which lasts until the next event.
  scrap_yaml_style style;
  const uint8_t *text;
  size_t count;
} scrap_yaml_event;

/// A reader of UTF-8 that must stay in place, or NULL without memory.
scrap_yaml *scrap_yaml_new(const uint8_t *text, size_t count);
void scrap_yaml_free(scrap_yaml *reader);

/// Returns false on an error, or past the end.
bool scrap_yaml_next(scrap_yaml *reader, scrap_yaml_event *event);
/// The cause of the error, or NULL.
const char *scrap_yaml_problem(scrap_yaml *reader);

#endif
