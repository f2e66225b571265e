// SQLite, with a checksum on every page. Each function that returns an int gives one of SQLite's result codes.
#ifndef SCRAP_SQLITE_BRIDGE_H
#define SCRAP_SQLITE_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct scrap_sql_connection scrap_sql_connection;
typedef struct scrap_sql_statement scrap_sql_statement;

extern const int scrap_sql_ok, scrap_sql_row, scrap_sql_done, scrap_sql_corrupt;

/// Whether a failure says that the file is out of reach for now, rather than beyond use.
bool scrap_sql_is_passing(int code);

/// Stops SQLite from counting its memory, under a lock, in the whole process. It has no effect after the first use.
void scrap_sql_skip_statistics(void);

/// Opens or makes a database. The connection must be closed even if this fails.
int scrap_sql_open(const char *path, scrap_sql_connection **connection);
void scrap_sql_close(scrap_sql_connection *connection);

/// Has a database that is still empty leave room for the checksum on each page.
int scrap_sql_reserve_checksums(scrap_sql_connection *connection, const char *schema);

void scrap_sql_set_patience(scrap_sql_connection *connection, int milliseconds);
int scrap_sql_execute(scrap_sql_connection *connection, const char *statements);
const char *scrap_sql_message(scrap_sql_connection *connection);
int64_t scrap_sql_last_row(scrap_sql_connection *connection);

int scrap_sql_prepare(scrap_sql_connection *connection, const char *text, scrap_sql_statement **statement);
int scrap_sql_step(scrap_sql_statement *statement);
/// Makes a statement ready to run again, without its values.
void scrap_sql_reset(scrap_sql_statement *statement);
void scrap_sql_finalize(scrap_sql_statement *statement);

/// Texts and blobs are copied.
int scrap_sql_bind_null(scrap_sql_statement *statement, int index);
int scrap_sql_bind_int(scrap_sql_statement *statement, int index, int64_t value);
int scrap_sql_bind_double(scrap_sql_statement *statement, int index, double value);
int scrap_sql_bind_text(scrap_sql_statement *statement, int index, const char *text, size_t count);
int scrap_sql_bind_blob(scrap_sql_statement *statement, int index, const void *bytes, size_t count);

/// The number of the first column with a name, or -1.
int scrap_sql_column_named(scrap_sql_statement *statement, const char *name);
bool scrap_sql_column_is_null(scrap_sql_statement *statement, int column);
int64_t scrap_sql_column_int(scrap_sql_statement *statement, int column);
double scrap_sql_column_double(scrap_sql_statement *statement, int column);
/// The bytes last until the next step.
const void *scrap_sql_column_bytes(scrap_sql_statement *statement, int column, size_t *count);

#endif
