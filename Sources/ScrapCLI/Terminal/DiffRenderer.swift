/// Shows a diff in the unified form, in colour and with the changed words marked.
enum DiffRenderer {
  private static let noEnd: String = "\\ No newline at end of file"

  static func lines(_ hunks: [DiffHunk]) -> [StyledText] {
    hunks.flatMap { hunk in
      // A carriage return is noise, unless it may be what changed.
      let showsReturn: Bool = Set(hunk.lines.map(endLength)).isSuperset(of: [1, 2])
      return [StyledText(header(of: hunk), .cyan)] + hunk.lines.flatMap { lines(for: $0, showsReturn: showsReturn) }
    }
  }

  /// The same for programs, with every character as it is.
  static func text(_ hunks: [DiffHunk]) -> String {
    var text: String = ""
    for hunk in hunks {
      text += header(of: hunk) + "\n"
      for line in hunk.lines {
        text += sign(of: line) + line.spans.map(\.text).joined()
        if endLength(of: line) == 0 { text += "\n\(noEnd)\n" }
      }
    }
    return text
  }

  private static func header(of hunk: DiffHunk) -> String { "@@ -\(span(hunk.old)) +\(span(hunk.new)) @@" }

  private static func sign(of line: DiffHunk.Line) -> String {
    line.kind == .added ? "+" : line.kind == .removed ? "-" : " "
  }

  private static func span(_ lines: Range<Int>) -> String {
    "\(lines.lowerBound + (lines.isEmpty ? 0 : 1))" + (lines.count == 1 ? "" : ",\(lines.count)")
  }

  /// The bytes of a line's end: 2 for CRLF, 1 for LF, and 0 if it has none.
  private static func endLength(of line: DiffHunk.Line) -> Int {
    let end: Bytes = line.spans.suffix(2).flatMap { $0.text.utf8.suffix(2) }.suffix(2)
    return end == [0x0D, 0x0A] ? 2 : end.last == 0x0A ? 1 : 0
  }

  private static func lines(for line: DiffHunk.Line, showsReturn: Bool) -> [StyledText] {
    let style: Style = line.kind == .added ? .green : line.kind == .removed ? .red : .plain
    let end: Int = showsReturn ? min(endLength(of: line), 1) : endLength(of: line)
    var remaining: Int = line.spans.reduce(0) { $0 + $1.text.utf8.count } - end
    var text = StyledText(sign(of: line), style)
    for span in line.spans where remaining > 0 {
      text += StyledText(String(utf8: span.text.utf8.prefix(remaining)), span.isMarked ? [style, .inverse] : style)
      remaining -= span.text.utf8.count
    }
    return end > 0 ? [text] : [text, StyledText(noEnd, .dim)]
  }
}
