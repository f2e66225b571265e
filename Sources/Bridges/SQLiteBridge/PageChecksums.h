// A file system for SQLite that ends each page of a database with a checksum.
//
// SQLite notices damage to its own structure but not to values, and a wrong value in the cache would be taken for a
// step's name or for another program's edit.
#ifndef SCRAP_PAGE_CHECKSUMS_H
#define SCRAP_PAGE_CHECKSUMS_H

enum { SCRAP_CHECKSUM_SIZE = 4 };

/// The name to open a database with. The first call registers it.
const char *scrap_checksum_file_system(void);

#endif
