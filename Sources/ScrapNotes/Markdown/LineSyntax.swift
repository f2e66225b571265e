/// Finds all that is written like a footnote, a callout or a block id, whether or not it lies in code.
enum LineSyntax {
  typealias Token = MarkdownSource.Token

  /// The labels that start footnotes, and the references to those. Any other `[^a]` is text.
  static func footnotes(in text: Bytes, from start: Int) -> [Token] {
    var labels: [Token] = []
    var references: [(range: Range<Int>, name: String)] = []
    var names: Set<String> = []
    for open in text.offsets(of: "[^", from: start) where !text.isEscaped(at: open) {
      let inside: ArraySlice<UInt8> = text[(open + 2)...].prefix {
        !$0.isOne(of: "[]\r\n") && $0 != MarkdownSource.mask
      }
      let end: Int = inside.endIndex + 1
      guard !inside.isEmpty, text[safe: end - 1] == "]", text[safe: end] != "(" else { continue }
      let name: String = Folding.key(String(utf8: inside))
      if text[safe: end] == ":", text.startsLine(at: open) {
        names.insert(name)
        labels.append(Token(range: open..<withBlanks(end + 1, in: text), kind: .footnoteLabel(name)))
      } else {
        references.append((open..<end, name))
      }
    }
    return labels
      + references.filter { names.contains($0.name) }.map { Token(range: $0.range, kind: .footnoteReference($0.name)) }
  }

  /// Each `[!kind]` that a quote starts with.
  static func callouts(in text: Bytes, from start: Int) -> [Token] {
    text.offsets(of: "[!", from: start).compactMap { open in
      let inside: ArraySlice<UInt8> = text[(open + 2)...].prefix { !$0.isOne(of: "[]\r\n") }
      var end: Int = inside.endIndex + 1
      // What follows a bar is for themes.
      let kind: ArraySlice<UInt8> = inside.prefix { $0 != "|" }.trimmed
      guard !kind.isEmpty, !inside.contains(MarkdownSource.mask), text[safe: end - 1] == "]", text[safe: end] != "(",
        startsQuote(at: open, in: text, from: start)
      else { return nil }
      let fold: Markdown.Callout.Fold? = text[safe: end] == "-" ? .closed : text[safe: end] == "+" ? .open : nil
      if fold != nil { end += 1 }
      let callout = Markdown.Callout(kind: String(utf8: kind).lowercased(), fold: fold)
      return Token(range: open..<withBlanks(end, in: text), kind: .callout(callout))
    }
  }

  /// Each `^id` that ends a line, after a blank or a wiki link.
  static func blockIDs(in text: Bytes, from start: Int) -> [Token] {
    text.offsets(of: "^", from: start).compactMap { caret in
      let name: ArraySlice<UInt8> = text[(caret + 1)...].prefix { $0.isLetter || $0.isDigit || $0 == "-" }
      guard !name.isEmpty, text.endsLine(at: name.endIndex),
        caret == start || text[caret - 1].isSpace || text[caret - 1] == MarkdownSource.mask
      else { return nil }
      return Token(range: caret..<name.endIndex, kind: .blockID)
    }
  }

  private static func withBlanks(_ end: Int, in text: Bytes) -> Int { text[end...].drop(while: \.isBlank).startIndex }

  /// Whether the marks before an offset open a quote that the line above was not in.
  private static func startsQuote(at offset: Int, in text: Bytes, from start: Int) -> Bool {
    let line: Int = text[start..<offset].lastIndex { !$0.isDigit && !$0.isOne(of: "> \t-+*.)") }.map { $0 + 1 } ?? start
    let marks: ArraySlice<UInt8> = text[line..<offset]
    guard marks.trimmed.last == ">" else { return false }
    guard line > start else { return true }
    guard text[line - 1].isLineEnd else { return false }
    if marks.contains(where: { !$0.isBlank && $0 != ">" }) { return true }
    let above: ArraySlice<UInt8> = text[text.lineStart(at: text.previousLineEnd(before: line))..<line]
    return above.prefix { $0.isBlank || $0 == ">" }.count { $0 == ">" } < marks.count { $0 == ">" }
  }
}
