// libedit behind an interface that Swift can call: its own is variadic, and needs signal handlers and a locale.
// All text is UTF-8, whatever the user's locale.
#ifndef SCRAP_CLINEEDITOR_H
#define SCRAP_CLINEEDITOR_H

#include <stdbool.h>

typedef struct scrap_editor scrap_editor;

/// Called for Tab with the text before the cursor. Returns whether there was anything to offer.
typedef bool (*scrap_completer)(void *context, const char *text);

/// An editor on standard input, or NULL if there is no terminal to edit on.
scrap_editor *scrap_editor_open(scrap_completer completer, void *context);
void scrap_editor_close(scrap_editor *editor);

void scrap_editor_remember(scrap_editor *editor, const char *line);
void scrap_editor_forget_all(scrap_editor *editor);

/// A line with its line end, valid until the next call, or NULL after Ctrl-C or at the end of the input.
/// If the line is part of a text, Ctrl-D at its end ends both, so the next call for that text gives NULL.
const char *scrap_editor_read(scrap_editor *editor, const char *prompt, bool is_text, bool *is_interrupted);

/// Drops what has been pasted or typed ahead, and returns whether there was any.
bool scrap_editor_drop_input(void);

/// For a completer: replaces so many Unicode scalars before the cursor.
void scrap_editor_replace(scrap_editor *editor, int count, const char *text);

/// For a completer: shows text below the line, and the line again below that.
void scrap_editor_show(scrap_editor *editor, const char *text);

/// For a completer: the width of the window, and of a text in it.
int scrap_editor_columns(scrap_editor *editor);
int scrap_editor_width(const char *text);

#endif
