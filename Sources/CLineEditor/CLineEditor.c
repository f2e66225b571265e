#define _GNU_SOURCE
#include "CLineEditor.h"

#include <errno.h>
#include <fcntl.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

static const int signals[] = {SIGINT, SIGWINCH, SIGTSTP, SIGTERM, SIGHUP, SIGQUIT};
enum { signal_count = sizeof signals / sizeof *signals };

struct scrap_editor {
  EditLine *line;
  History *history;
  FILE *output;
  locale_t locale;
  scrap_completer completer;
  void *context;
  const char *prompt;
  bool is_interrupted;
  bool is_text;
  // Whether Ctrl-D ended the last line, and with it the text.
  bool has_text_ended;
  // How many of the waiting bytes arrived before this read began.
  int typed_ahead;
  struct sigaction previous[signal_count];
};

// Signals

// Handlers only write to this pipe, so a signal is never missed between two keys, whichever thread gets it.
static int signal_pipe[2] = {-1, -1};

static void note_signal(int number) {
  int saved = errno;
  unsigned char byte = (unsigned char)number;
  (void)!write(signal_pipe[1], &byte, 1);
  errno = saved;
}

static bool open_signal_pipe(void) {
  if (signal_pipe[0] >= 0) return true;
  if (pipe(signal_pipe) != 0) return false;
  for (int end = 0; end < 2; end++) {
    fcntl(signal_pipe[end], F_SETFD, FD_CLOEXEC);
    fcntl(signal_pipe[end], F_SETFL, O_NONBLOCK);
  }
  return true;
}

static void catch_signals(scrap_editor *editor) {
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
  for (int index = 0; index < signal_count; index++) sigaction(signals[index], &action, &editor->previous[index]);
}

static void release_signals(scrap_editor *editor) {
  for (int index = 0; index < signal_count; index++) sigaction(signals[index], &editor->previous[index], NULL);
}

static void handle_signal(scrap_editor *editor, int number) {
  if (number == SIGINT) {
    editor->is_interrupted = true;
    return;
  }
  if (number == SIGWINCH) {
    // The terminal has wrapped the line anew. Go back to its start and erase it.
    const LineInfoW *info = el_wline(editor->line);
    int width = scrap_editor_width(editor->prompt) + wcswidth(info->buffer, (size_t)(info->cursor - info->buffer));
    int rows = width / scrap_editor_columns(editor);
    if (rows > 0) fprintf(editor->output, "\033[%dA", rows);
    fputs("\r\033[J", editor->output);
  } else {
    // Stop or end as the program would have, with the terminal as it was found.
    el_set(editor->line, EL_PREP_TERM, 0);
    release_signals(editor);
    raise(number);
    catch_signals(editor);
    el_set(editor->line, EL_PREP_TERM, 1);
    fputs("\r", editor->output);
  }
  el_resize(editor->line);
  el_set(editor->line, EL_REFRESH);
}

// Callbacks of libedit

static scrap_editor *editor_of(EditLine *line) {
  void *editor = NULL;
  el_get(line, EL_CLIENTDATA, &editor);
  return editor;
}

static int waiting_bytes(void) {
  int count = 0;
  return ioctl(STDIN_FILENO, FIONREAD, &count) == 0 ? count : 0;
}

// Reads a byte at a time, so that what follows the line stays for the next reader.
static int read_character(EditLine *line, wchar_t *character) {
  scrap_editor *editor = editor_of(line);
  if (editor->is_interrupted) return -1;
  mbstate_t state = {0};
  while (!editor->is_interrupted) {
    struct pollfd waits[] = {{signal_pipe[0], POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
    if (poll(waits, 2, -1) < 0 && errno != EINTR) return -1;
    char byte;
    if (read(signal_pipe[0], &byte, 1) == 1) {
      handle_signal(editor, byte);
    } else if (waits[1].revents != 0) {
      ssize_t count = read(STDIN_FILENO, &byte, 1);
      if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
      if (count <= 0) return (int)count;
      // Linux hands over a Ctrl-D that was typed between two reads as a zero.
      if (editor->typed_ahead > 0 && editor->typed_ahead-- && byte == 0) byte = 4;
      const LineInfoW *info = el_wline(line);
      if (byte == 4 && editor->is_text && info->cursor == info->lastchar && info->cursor > info->buffer) {
        editor->has_text_ended = true;
        byte = '\n';
      }
      size_t length = mbrtowc(character, &byte, 1, &state);
      if (length == (size_t)-1) {
        // Drop the broken sequence, but not the key that showed it to be broken.
        state = (mbstate_t){0};
        length = mbrtowc(character, &byte, 1, &state);
        if (length == (size_t)-1) state = (mbstate_t){0};
      }
      if (length <= 1) return 1;
    }
  }
  // Ctrl-E first leaves any search and puts the cursor after the line.
  *character = 5;
  return 1;
}

static char *prompt_of(EditLine *line) { return (char *)editor_of(line)->prompt; }

static unsigned char complete(EditLine *line, int key) {
  (void)key;
  scrap_editor *editor = editor_of(line);
  const LineInfo *info = el_line(line);
  char *text = strndup(info->buffer, (size_t)(info->cursor - info->buffer));
  if (!text) return CC_ERROR;
  // A tab with more input right behind it was pasted, and is text unless it completes a word.
  bool is_pasted = waiting_bytes() > 0, is_indent = text[strspn(text, " \t")] == 0;
  bool is_handled = !(is_pasted && is_indent) && editor->completer(editor->context, text);
  free(text);
  if (!is_handled && is_pasted) el_insertstr(line, "\t");
  return is_handled || is_pasted ? CC_REFRESH : CC_REFRESH_BEEP;
}

// The interface

scrap_editor *scrap_editor_open(scrap_completer completer, void *context) {
  FILE *output = isatty(STDOUT_FILENO) ? stdout : stderr;
  if (!isatty(STDIN_FILENO) || !isatty(fileno(output)) || !open_signal_pipe()) return NULL;
  // Outside a UTF-8 locale, libedit drops all that is not ASCII.
  locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
  if (!locale) locale = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", NULL);
  if (!locale) return NULL;

  locale_t outer = uselocale(locale);
  scrap_editor *editor = calloc(1, sizeof *editor);
  EditLine *line = el_init("scrap", stdin, output, stderr);
  History *lines = history_init();
  if (!editor || !line || !lines) abort();
  *editor = (scrap_editor){
      .line = line, .history = lines, .output = output, .locale = locale, .completer = completer, .context = context};
  HistEvent event;
  history(lines, &event, H_SETSIZE, 100000);
  el_set(line, EL_CLIENTDATA, editor);
  el_set(line, EL_EDITOR, "emacs");
  el_set(line, EL_HIST, history, lines);
  el_set(line, EL_PROMPT, prompt_of);
  el_wset(line, EL_GETCFN, read_character);
  el_wset(line, EL_ADDFN, L"scrap-complete", L"Complete the word", complete);
  static const char *const keys[][2] = {
      {"^I", "scrap-complete"},     {"^R", "em-inc-search-prev"},      {"^W", "ed-delete-prev-word"},
      {"^U", "vi-kill-line-prev"},  {"\\e[3~", "ed-delete-next-char"}, {"\\e[1~", "ed-move-to-beg"},
      {"\\e[4~", "ed-move-to-end"}, {"\\e[1;5C", "em-next-word"},      {"\\e[1;5D", "ed-prev-word"},
  };
  // Otherwise libedit binds the terminal's own erase keys again whenever it sets the terminal up.
  el_set(line, EL_SETTY, "-d", "-werase", "-kill", "-reprint", NULL);
  for (size_t index = 0; index < sizeof keys / sizeof *keys; index++) {
    el_set(line, EL_BIND, keys[index][0], keys[index][1], NULL);
  }
  uselocale(outer);
  return editor;
}

void scrap_editor_close(scrap_editor *editor) {
  el_end(editor->line);
  history_end(editor->history);
  freelocale(editor->locale);
  free(editor);
}

void scrap_editor_remember(scrap_editor *editor, const char *line) {
  HistEvent event;
  history(editor->history, &event, H_ENTER, line);
}

void scrap_editor_forget_all(scrap_editor *editor) {
  HistEvent event;
  history(editor->history, &event, H_CLEAR);
}

const char *scrap_editor_read(scrap_editor *editor, const char *prompt, bool is_text, bool *is_interrupted) {
  bool has_ended = is_text && editor->has_text_ended;
  editor->is_text = is_text;
  editor->has_text_ended = *is_interrupted = false;
  if (has_ended) return NULL;
  locale_t outer = uselocale(editor->locale);
  editor->prompt = prompt;
  editor->is_interrupted = false;
  catch_signals(editor);
  el_resize(editor->line);
  // Before the prompt shows, so that no key is taken by the terminal's own line editing.
  el_set(editor->line, EL_PREP_TERM, 1);
  editor->typed_ahead = waiting_bytes();

  int count = 0;
  const char *text = el_gets(editor->line, &count);
  *is_interrupted = editor->is_interrupted;
  if (count <= 0 || editor->is_interrupted) text = NULL;
  if (!text) fputs(editor->is_interrupted ? "^C\n" : "\n", editor->output);
  fflush(editor->output);

  el_set(editor->line, EL_PREP_TERM, 0);
  release_signals(editor);
  // A signal that came after the last key is the program's.
  for (char number; read(signal_pipe[0], &number, 1) == 1;) raise(number);
  uselocale(outer);
  return text;
}

bool scrap_editor_drop_input(void) {
  struct termios found, raw;
  if (tcgetattr(STDIN_FILENO, &found) != 0) return false;
  raw = found;
  raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
  raw.c_cc[VMIN] = raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  // A long paste arrives in parts, so once there is any, it has ended only after a pause.
  bool was_waiting = false;
  struct pollfd wait = {STDIN_FILENO, POLLIN, 0};
  char bytes[4096];
  while (poll(&wait, 1, was_waiting ? 200 : 0) > 0 && read(STDIN_FILENO, bytes, sizeof bytes) > 0) was_waiting = true;
  tcsetattr(STDIN_FILENO, TCSANOW, &found);
  return was_waiting;
}

void scrap_editor_replace(scrap_editor *editor, int count, const char *text) {
  el_deletestr(editor->line, count);
  el_insertstr(editor->line, text);
}

void scrap_editor_show(scrap_editor *editor, const char *text) {
  fprintf(editor->output, "\n%s\n", text);
  el_set(editor->line, EL_REFRESH);
}

int scrap_editor_columns(scrap_editor *editor) {
  struct winsize window;
  return ioctl(fileno(editor->output), TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

int scrap_editor_width(const char *text) {
  int width = 0;
  wchar_t character;
  for (int length; (length = mbtowc(&character, text, MB_CUR_MAX)) > 0; text += length) {
    width += wcwidth(character) < 0 ? 1 : wcwidth(character);
  }
  return width;
}
