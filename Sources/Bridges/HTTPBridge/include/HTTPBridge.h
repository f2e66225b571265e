// An HTTP server on the loopback address, from libevent.
#ifndef SCRAP_HTTP_BRIDGE_H
#define SCRAP_HTTP_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct scrap_http scrap_http;
typedef struct scrap_http_request scrap_http_request;

typedef struct {
  ptrdiff_t header_bytes;
  ptrdiff_t body_bytes;
  /// A connection is closed at once if the process has this many files open.
  int descriptors;
  /// A connection is closed if it neither sends nor takes anything for this long.
  int idle_seconds;
} scrap_http_limits;

/// Gets each request once it has arrived in full. It must be answered once, with `scrap_http_reply`.
typedef void (*scrap_http_handler)(scrap_http_request *request, void *context);

/// Listens on 127.0.0.1, on any free port for 0. Returns NULL and sets errno if it cannot.
scrap_http *scrap_http_listen(uint16_t port, scrap_http_limits limits);

uint16_t scrap_http_port(const scrap_http *server);

/// Serves on the calling thread until `stop` can be read.
void scrap_http_run(scrap_http *server, int stop, scrap_http_handler handler, void *context);

/// Sends what replies it can without waiting, and closes all connections. No reply may follow.
void scrap_http_close(scrap_http *server);

// These are for the handler alone.
bool scrap_http_is_post(scrap_http_request *request);
const char *scrap_http_target(scrap_http_request *request);
const char *scrap_http_header(scrap_http_request *request, const char *name);
size_t scrap_http_body_size(scrap_http_request *request);
void scrap_http_take_body(scrap_http_request *request, void *bytes, size_t count);

/// Answers, from any thread. `headers` holds names and values in turn, each ended by a NUL, and then an empty name.
void scrap_http_reply(scrap_http *server, scrap_http_request *request, int status, const char *headers,
                      const void *body, size_t count);

#endif
