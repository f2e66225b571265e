#include "SQLiteBridge.h"

#include <sqlite3.h>

#include "PageChecksums.h"

#define CONNECTION ((sqlite3 *)connection)
#define STATEMENT ((sqlite3_stmt *)statement)

const int scrap_sql_ok = SQLITE_OK;
const int scrap_sql_row = SQLITE_ROW;
const int scrap_sql_done = SQLITE_DONE;
const int scrap_sql_corrupt = SQLITE_CORRUPT;

bool scrap_sql_is_passing(int code) {
  return code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_BUSY || code == SQLITE_CANTOPEN ||
         code == SQLITE_READONLY || code == SQLITE_NOMEM;
}

void scrap_sql_skip_statistics(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }

int scrap_sql_open(const char *path, scrap_sql_connection **connection) {
  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
  sqlite3 *opened = NULL;
  int code = sqlite3_open_v2(path, &opened, flags, scrap_checksum_file_system());
  *connection = (scrap_sql_connection *)opened;
  return code;
}

void scrap_sql_close(scrap_sql_connection *connection) { sqlite3_close_v2(CONNECTION); }

int scrap_sql_reserve_checksums(scrap_sql_connection *connection, const char *schema) {
  int count = SCRAP_CHECKSUM_SIZE;
  return sqlite3_file_control(CONNECTION, schema, SQLITE_FCNTL_RESERVE_BYTES, &count);
}

void scrap_sql_set_patience(scrap_sql_connection *connection, int milliseconds) {
  sqlite3_busy_timeout(CONNECTION, milliseconds);
}

int scrap_sql_execute(scrap_sql_connection *connection, const char *statements) {
  return sqlite3_exec(CONNECTION, statements, NULL, NULL, NULL);
}

const char *scrap_sql_message(scrap_sql_connection *connection) { return sqlite3_errmsg(CONNECTION); }
int64_t scrap_sql_last_row(scrap_sql_connection *connection) { return sqlite3_last_insert_rowid(CONNECTION); }

int scrap_sql_prepare(scrap_sql_connection *connection, const char *text, scrap_sql_statement **statement) {
  sqlite3_stmt *prepared = NULL;
  int code = sqlite3_prepare_v2(CONNECTION, text, -1, &prepared, NULL);
  *statement = (scrap_sql_statement *)prepared;
  return code;
}

int scrap_sql_step(scrap_sql_statement *statement) { return sqlite3_step(STATEMENT); }

void scrap_sql_reset(scrap_sql_statement *statement) {
  sqlite3_reset(STATEMENT);
  sqlite3_clear_bindings(STATEMENT);
}

void scrap_sql_finalize(scrap_sql_statement *statement) { sqlite3_finalize(STATEMENT); }

int scrap_sql_bind_null(scrap_sql_statement *statement, int index) { return sqlite3_bind_null(STATEMENT, index); }

int scrap_sql_bind_int(scrap_sql_statement *statement, int index, int64_t value) {
  return sqlite3_bind_int64(STATEMENT, index, value);
}

int scrap_sql_bind_double(scrap_sql_statement *statement, int index, double value) {
  return sqlite3_bind_double(STATEMENT, index, value);
}

int scrap_sql_bind_text(scrap_sql_statement *statement, int index, const char *text, size_t count) {
  return sqlite3_bind_text64(STATEMENT, index, text, count, SQLITE_TRANSIENT, SQLITE_UTF8);
}

int scrap_sql_bind_blob(scrap_sql_statement *statement, int index, const void *bytes, size_t count) {
  // An empty buffer may have no address, which SQLite would take for NULL.
  if (count == 0) return sqlite3_bind_zeroblob(STATEMENT, index, 0);
  return sqlite3_bind_blob64(STATEMENT, index, bytes, count, SQLITE_TRANSIENT);
}

bool scrap_sql_column_is_null(scrap_sql_statement *statement, int column) {
  return sqlite3_column_type(STATEMENT, column) == SQLITE_NULL;
}

int scrap_sql_column_named(scrap_sql_statement *statement, const char *name) {
  for (int column = 0; column < sqlite3_column_count(STATEMENT); column++) {
    if (sqlite3_stricmp(sqlite3_column_name(STATEMENT, column), name) == 0) return column;
  }
  return -1;
}

int64_t scrap_sql_column_int(scrap_sql_statement *statement, int column) {
  return sqlite3_column_int64(STATEMENT, column);
}

double scrap_sql_column_double(scrap_sql_statement *statement, int column) {
  return sqlite3_column_double(STATEMENT, column);
}

const void *scrap_sql_column_bytes(scrap_sql_statement *statement, int column, size_t *count) {
  const void *bytes = sqlite3_column_blob(STATEMENT, column);
  *count = bytes ? (size_t)sqlite3_column_bytes(STATEMENT, column) : 0;
  return bytes;
}
