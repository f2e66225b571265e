// Stands in for libarchive, libxml2 and Gumbo when the programs are linked, and loads each at its first use.
//
// With all that they bring along, ICU included, loading them would take a sixth of an edit, which needs none. A
// function that is missing here fails the link, and one with the wrong signature fails to compile.
#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <gumbo.h>
#include <libxml/HTMLparser.h>
#include <stdio.h>
#include <unistd.h>

static void *find(const char *library, const char *name) {
  void *handle = dlopen(library, RTLD_LAZY);
  void *function = handle ? dlsym(handle, name) : NULL;
  if (function) return function;
  fprintf(stderr, "error: %s\nhint: install the package that provides %s\n", dlerror(), library);
  _exit(1);
}

#define DEFER(library, Result, name, parameters, arguments) \
  Result name parameters { \
    static void *_Atomic function; \
    if (!function) function = find(library, #name); \
    return ((Result(*) parameters)function)arguments; \
  }

// ARCHIVE, XML2 and GUMBO are the libraries' names on this system, such as "libarchive.so.13".
#define OF_READER(Result, name) DEFER(ARCHIVE, Result, name, (struct archive * reader), (reader))
#define OF_ENTRY(Result, name) DEFER(ARCHIVE, Result, name, (struct archive_entry * entry), (entry))
#define PARSE(name) \
  DEFER(XML2, xmlDocPtr, name, \
        (xmlParserCtxtPtr parser, const char *text, int count, const char *url, const char *encoding, int options), \
        (parser, text, count, url, encoding, options))

DEFER(ARCHIVE, struct archive *, archive_read_new, (void), ())
DEFER(ARCHIVE, int, archive_read_open,
      (struct archive * reader, void *context, archive_open_callback *opens, archive_read_callback *reads,
       archive_close_callback *closes),
      (reader, context, opens, reads, closes))
DEFER(ARCHIVE, int, archive_read_open_fd, (struct archive * reader, int file, size_t block), (reader, file, block))
DEFER(ARCHIVE, int, archive_read_next_header, (struct archive * reader, struct archive_entry **entry), (reader, entry))
DEFER(ARCHIVE, la_ssize_t, archive_read_data, (struct archive * reader, void *to, size_t count), (reader, to, count))
DEFER(ARCHIVE, int, archive_read_add_passphrase, (struct archive * reader, const char *text), (reader, text))
DEFER(ARCHIVE, int, archive_read_set_options, (struct archive * reader, const char *text), (reader, text))
OF_READER(const char *, archive_error_string)
OF_READER(int, archive_read_free)
OF_READER(int, archive_read_has_encrypted_entries)
OF_READER(int, archive_read_support_filter_bzip2)
OF_READER(int, archive_read_support_filter_gzip)
OF_READER(int, archive_read_support_filter_xz)
OF_READER(int, archive_read_support_filter_zstd)
OF_READER(int, archive_read_support_format_7zip)
OF_READER(int, archive_read_support_format_tar)
OF_READER(int, archive_read_support_format_zip_streamable)
OF_ENTRY(mode_t, archive_entry_filetype)
OF_ENTRY(const char *, archive_entry_hardlink)
OF_ENTRY(time_t, archive_entry_mtime)
OF_ENTRY(int, archive_entry_mtime_is_set)
OF_ENTRY(const char *, archive_entry_pathname)
OF_ENTRY(mode_t, archive_entry_perm)
OF_ENTRY(const char *, archive_entry_symlink)

DEFER(XML2, void, xmlInitParser, (void), ())
DEFER(XML2, xmlParserCtxtPtr, xmlNewParserCtxt, (void), ())
DEFER(XML2, htmlParserCtxtPtr, htmlNewParserCtxt, (void), ())
DEFER(XML2, void, xmlStopParser, (xmlParserCtxtPtr parser), (parser))
DEFER(XML2, void, xmlFreeParserCtxt, (xmlParserCtxtPtr parser), (parser))
DEFER(XML2, void, xmlFreeDoc, (xmlDocPtr document), (document))
DEFER(XML2, const htmlEntityDesc *, htmlEntityLookup, (const xmlChar *name), (name))
PARSE(xmlCtxtReadMemory)
PARSE(htmlCtxtReadMemory)

DEFER(GUMBO, GumboOutput *, gumbo_parse_with_options, (const GumboOptions *options, const char *text, size_t count),
      (options, text, count))
DEFER(GUMBO, void, gumbo_destroy_output, (const GumboOptions *options, GumboOutput *output), (options, output))
