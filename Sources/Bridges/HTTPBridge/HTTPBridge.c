#include "HTTPBridge.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <event2/thread.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

struct scrap_http {
  struct event_base *base;
  struct evhttp *http;
  uint16_t port;
  intptr_t descriptors;
  scrap_http_handler handler;
  void *context;
};

/// Something that the loop is to do next. A reply has a request, and a new connection has a stream.
struct errand {
  scrap_http *server;
  struct bufferevent *stream;
  struct evhttp_request *request;
  int status;
  struct evbuffer *headers;
  struct evbuffer *body;
};

static struct evhttp_request *inner(scrap_http_request *request) { return (struct evhttp_request *)request; }

static void say_nothing(int severity, const char *message) {}

static void schedule(struct errand errand, event_callback_fn work) {
  struct errand *copy = malloc(sizeof errand);
  if (!copy) abort();
  *copy = errand;
  if (event_base_once(errand.server->base, -1, EV_TIMEOUT, work, copy, NULL) != 0) abort();
}

// libevent 2.1 does not count connections. The system hands out the lowest free descriptor, which bounds them too.
static void admit(evutil_socket_t unused, short what, void *argument) {
  struct errand *errand = argument;
  evutil_socket_t descriptor = bufferevent_getfd(errand->stream);
  if (descriptor >= errand->server->descriptors) shutdown(descriptor, SHUT_RDWR);
  bufferevent_decref(errand->stream);
  free(errand);
}

static struct bufferevent *make_stream(struct event_base *base, void *server) {
  struct bufferevent *stream = bufferevent_socket_new(base, -1, 0);
  if (!stream) return NULL;
  bufferevent_incref(stream);
  schedule((struct errand){.server = server, .stream = stream}, admit);
  return stream;
}

static void receive(struct evhttp_request *request, void *argument) {
  scrap_http *server = argument;
  if (!server->handler) return evhttp_send_error(request, HTTP_SERVUNAVAIL, NULL);
  server->handler((scrap_http_request *)request, server->context);
}

scrap_http *scrap_http_listen(uint16_t port, scrap_http_limits limits) {
  event_set_log_callback(say_nothing);
  scrap_http *server = evthread_use_pthreads() == 0 ? calloc(1, sizeof *server) : NULL;
  if (!server) return NULL;
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t length = sizeof address;
  unsigned options = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
  struct evconnlistener *listener = NULL;
  if (!(server->base = event_base_new()) || !(server->http = evhttp_new(server->base)) ||
      !(listener = evconnlistener_new_bind(server->base, NULL, NULL, options, 128, (struct sockaddr *)&address, length)) ||
      !evhttp_bind_listener(server->http, listener) ||
      getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address, &length) != 0) {
    int cause = errno;
    scrap_http_close(server);
    errno = cause;
    return NULL;
  }
  setsockopt(evconnlistener_get_fd(listener), IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  server->port = ntohs(address.sin_port);
  server->descriptors = limits.descriptors;
  evhttp_set_allowed_methods(server->http, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
  evhttp_set_max_headers_size(server->http, limits.header_bytes);
  evhttp_set_max_body_size(server->http, limits.body_bytes);
  evhttp_set_timeout(server->http, limits.idle_seconds);
  evhttp_set_bevcb(server->http, make_stream, server);
  evhttp_set_gencb(server->http, receive, server);
  return server;
}

uint16_t scrap_http_port(const scrap_http *server) { return server->port; }

static void leave(evutil_socket_t unused, short what, void *base) { event_base_loopbreak(base); }

void scrap_http_run(scrap_http *server, int stop, scrap_http_handler handler, void *context) {
  server->handler = handler;
  server->context = context;
  if (event_base_once(server->base, stop, EV_READ, leave, server->base, NULL) == 0) event_base_dispatch(server->base);
  server->handler = NULL;
}

void scrap_http_close(scrap_http *server) {
  // One turn queues the replies, and the next writes them.
  for (int turn = 0; server->base && turn < 2; turn++) event_base_loop(server->base, EVLOOP_NONBLOCK | EVLOOP_ONCE);
  if (server->http) evhttp_free(server->http);
  if (server->base) event_base_free(server->base);
  free(server);
}

bool scrap_http_is_post(scrap_http_request *request) {
  return evhttp_request_get_command(inner(request)) == EVHTTP_REQ_POST;
}

const char *scrap_http_target(scrap_http_request *request) { return evhttp_request_get_uri(inner(request)); }

const char *scrap_http_header(scrap_http_request *request, const char *name) {
  return evhttp_find_header(evhttp_request_get_input_headers(inner(request)), name);
}

size_t scrap_http_body_size(scrap_http_request *request) {
  return evbuffer_get_length(evhttp_request_get_input_buffer(inner(request)));
}

void scrap_http_take_body(scrap_http_request *request, void *bytes, size_t count) {
  evbuffer_remove(evhttp_request_get_input_buffer(inner(request)), bytes, count);
}

static void send_reply(evutil_socket_t unused, short what, void *argument) {
  struct errand *errand = argument;
  for (const char *name = (const char *)evbuffer_pullup(errand->headers, -1); *name;) {
    const char *value = name + strlen(name) + 1;
    evhttp_add_header(evhttp_request_get_output_headers(errand->request), name, value);
    name = value + strlen(value) + 1;
  }
  // If the client has gone, this only frees the request.
  evhttp_send_reply(errand->request, errand->status, NULL, errand->body);
  evbuffer_free(errand->headers);
  evbuffer_free(errand->body);
  free(errand);
}

void scrap_http_reply(scrap_http *server, scrap_http_request *request, int status, const char *headers,
                      const void *body, size_t count) {
  struct errand errand = {server, NULL, inner(request), status, evbuffer_new(), evbuffer_new()};
  const char *end = headers;
  while (*end) {
    end += strlen(end) + 1;
    end += strlen(end) + 1;
  }
  if (!errand.headers || !errand.body || evbuffer_add(errand.headers, headers, end - headers + 1) != 0) abort();
  if (count > 0 && evbuffer_add(errand.body, body, count) != 0) errand.status = HTTP_INTERNAL;
  schedule(errand, send_reply);
}
