#define _DEFAULT_SOURCE
#include "HTMLBridge.h"

#include <errno.h>
#include <gumbo.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void *allocate(void *unused, size_t size) { return malloc(size); }
static void deallocate(void *unused, void *memory) { free(memory); }

// Errors are not kept, since each holds a copy of all open elements.
static const GumboOptions options = {
    .allocator = allocate, .deallocator = deallocate, .tab_stop = 8, .max_errors = 0, .fragment_context = GUMBO_TAG_LAST};

/// Memory that the child shares with its parent. A record is a kind, then a name and a text that each end in a NUL.
typedef struct {
  bool is_whole;
  size_t count, capacity;
  char records[];
} findings;

enum { ELEMENT = 'e', ATTRIBUTE = 'a' };

static void record(findings *found, char kind, const char *name, const char *text) {
  size_t size = strlen(name) + strlen(text) + 3;
  if (size > found->capacity - found->count) _exit(1);
  char *next = found->records + found->count;
  *next = kind;
  strcpy(stpcpy(next + 1, name) + 1, text);
  found->count += size;
}

static const char *name_if_wanted(GumboTag tag) {
  switch (tag) {
    case GUMBO_TAG_TITLE: return "title";
    case GUMBO_TAG_META: return "meta";
    case GUMBO_TAG_LINK: return "link";
    case GUMBO_TAG_BASE: return "base";
    default: return NULL;
  }
}

/// Records an element if it is wanted, and returns its first child that a browser would take as part of the page.
static const GumboNode *visit(const GumboNode *node, findings *found) {
  // A template is a kind of node of its own.
  if (node->type != GUMBO_NODE_ELEMENT || node->v.element.tag == GUMBO_TAG_NOSCRIPT) return NULL;
  const GumboElement *element = &node->v.element;
  const GumboNode *first = element->children.length ? element->children.data[0] : NULL;
  const char *name = element->tag_namespace == GUMBO_NAMESPACE_HTML ? name_if_wanted(element->tag) : NULL;
  if (!name) return first;
  record(found, ELEMENT, name, first && first->type == GUMBO_NODE_TEXT ? first->v.text.text : "");
  for (unsigned index = 0; index < element->attributes.length; index++) {
    const GumboAttribute *attribute = element->attributes.data[index];
    record(found, ATTRIBUTE, attribute->name, attribute->value);
  }
  return NULL;
}

/// The node after all that `node` holds, or NULL at the end of `root`.
static const GumboNode *following(const GumboNode *node, const GumboNode *root) {
  for (; node != root; node = node->parent) {
    const GumboVector *siblings = &node->parent->v.element.children;
    if (node->index_within_parent + 1 < siblings->length) return siblings->data[node->index_within_parent + 1];
  }
  return NULL;
}

static _Noreturn void parse_as_child(const char *page, size_t count, findings *found) {
  // A crash is expected: it prints nothing, leaves no core and runs no handler of the parent's.
  close(STDERR_FILENO);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_CPU, &(struct rlimit){2, 2});
  signal(SIGABRT, _exit);
  signal(SIGSEGV, _exit);
  const GumboNode *root = gumbo_parse_with_options(&options, page, count)->root;
  for (const GumboNode *node = root; node;) {
    const GumboNode *child = visit(node, found);
    node = child ? child : following(node, root);
  }
  found->is_whole = true;
  _exit(0);
}

bool scrap_html_read_head(const char *page, size_t count, scrap_html_handlers handlers) {
  // Gumbo may be loaded at its first use, which is not safe after a fork.
  gumbo_destroy_output(&options, gumbo_parse_with_options(&options, "", 0));
  // A byte that is not UTF-8 grows to three. Only the pages that are written take memory.
  size_t size = sizeof(findings) + 4 * count;
  findings *found = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (found == MAP_FAILED) return false;
  found->capacity = 4 * count;
  pid_t child = fork();
  if (child == 0) parse_as_child(page, count, found);
  while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {}
  bool is_whole = found->is_whole;
  for (const char *next = found->records; is_whole && next < found->records + found->count;) {
    const char *name = next + 1, *text = name + strlen(name) + 1;
    (*next == ELEMENT ? handlers.element : handlers.attribute)(handlers.context, name, text);
    next = text + strlen(text) + 1;
  }
  munmap(found, size);
  return is_whole;
}

char *scrap_html_resolve(const char *reference) {
  // In an attribute, a known name is not looked for at the start of an unknown one.
  char page[80];
  int count = snprintf(page, sizeof page, "<html a='%s'>", reference);
  if (count < 0 || (size_t)count >= sizeof page) return NULL;
  GumboOutput *output = gumbo_parse_with_options(&options, page, count);
  const GumboVector *attributes = &output->root->v.element.attributes;
  char *text = attributes->length ? strdup(((const GumboAttribute *)attributes->data[0])->value) : NULL;
  gumbo_destroy_output(&options, output);
  return text;
}
