/// What a person did when asked for a line.
package enum TypedLine {
  case line(String)
  /// Ctrl-C.
  case interrupted
  /// Ctrl-D.
  case end
}

/// Reads lines from a person. Only `scrap-repl` links the library that does it.
package protocol LineReader: AnyObject {
  var history: [String] { get set }
  /// Given the line up to the cursor, where the last word begins and what it could be.
  var complete: (String) -> (start: Int, candidates: [String]) { get set }
  /// Whether the lines are one text, which Ctrl-D ends after the last letter of a line too.
  var readsText: Bool { get set }
  func readLine(prompt: String) -> TypedLine
  /// Drops what has been pasted or typed ahead, and returns whether there was any.
  func dropWaitingInput() -> Bool
}
