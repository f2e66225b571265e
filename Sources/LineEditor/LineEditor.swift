import CLineEditor
import CSystem

/// Reads lines from a person, with Emacs keys, history, Ctrl-R and completion.
///
/// The terminal's modes and the signal handlers are changed only while ``read(prompt:)`` runs. Without a terminal, lines
/// are read as they come.
package final class LineEditor {
  package enum Input: Equatable, Sendable {
    /// A line, without its line end.
    case line(String)
    /// Ctrl-C, which drops what was typed.
    case interrupted
    /// Ctrl-D on an empty line, or the end of the input.
    case end
  }

  /// What Tab offers: the UTF-8 offset where the word begins, and the texts that could replace it.
  package var complete: (_ lineBeforeCursor: String) -> (start: Int, candidates: [String]) = { _ in (0, []) }

  /// Whether the lines are one text. Ctrl-D at the end of a line then gives that line, and ``Input/end`` after it.
  package var readsText: Bool = false

  /// Earlier lines, oldest first.
  package var history: [String] {
    get { lines }
    set {
      lines = []
      if let editor { scrap_editor_forget_all(editor) }
      for line in newValue { remember(line) }
    }
  }

  private var lines: [String] = []
  private var editor: OpaquePointer?

  package init() {
    editor = scrap_editor_open(
      { context, text in
        guard let context, let text else { return false }
        return Unmanaged<LineEditor>.fromOpaque(context).takeUnretainedValue().completeWord(in: String(cString: text))
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    if let editor { scrap_editor_close(editor) }
  }

  /// Adds a line to the history, unless it is blank or repeats the last one.
  package func remember(_ line: String) {
    guard !line.allSatisfy(\.isWhitespace), line != lines.last else { return }
    lines.append(line)
    if let editor { scrap_editor_remember(editor, line) }
  }

  /// Shows a prompt, which must hold no control codes, and waits for a line.
  package func read(prompt: String) -> Input {
    guard let editor else {
      _ = write(STDERR_FILENO, prompt, prompt.utf8.count)
      return readLine().map(Input.line) ?? .end
    }
    var isInterrupted: Bool = false
    guard let text = scrap_editor_read(editor, prompt, readsText, &isInterrupted) else {
      return isInterrupted ? .interrupted : .end
    }
    let line = String(cString: text)
    return .line(line.last == "\n" ? String(line.dropLast()) : line)
  }

  /// Drops what has been pasted or typed ahead, and returns whether there was any.
  package func dropWaitingInput() -> Bool { scrap_editor_drop_input() }

  /// Returns whether there was anything to offer.
  private func completeWord(in line: String) -> Bool {
    let offer: (start: Int, candidates: [String]) = complete(line)
    let word = String(decoding: line.utf8.dropFirst(max(offer.start, 0)), as: UTF8.self)
    let completion = Completion(of: word, candidates: offer.candidates)
    guard let editor, !completion.candidates.isEmpty else { return false }
    if let replacement = completion.replacement {
      scrap_editor_replace(editor, Int32(word.unicodeScalars.count), replacement)
    } else {
      let columns = Int(scrap_editor_columns(editor))
      scrap_editor_show(editor, completion.listing(columns: columns) { Int(scrap_editor_width($0)) })
    }
    return true
  }
}
