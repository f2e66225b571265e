/// Turns text that was never meant as Markdown into Markdown that reads the same, and that stays readable itself.
enum PlainText {
  /// Lists and code that were typed by hand become real ones. Only a `#word` that is among `tags` stays a tag.
  ///
  /// Lines stay lines. With `hasBoxes`, one that starts with `- [ ]` is an item of a checklist.
  static func markdown(_ text: String, tags: [String], hasBoxes: Bool = false) -> String {
    var lines: [String] = text.textLines
    let text: String = lines.joined(separator: "\n")
    var surroundings = MarkdownText.Surroundings(line: text)
    surroundings.tags = Set(tags.map(Folding.key))
    let lastFence: Int = lines.lastIndex(of: "```") ?? 0
    var result: [String] = []
    var isInList: Bool = false
    var lastProse: Int?
    var breaks: [Int] = []
    while result.count < lines.count {
      let rest: ArraySlice<String> = lines[result.count...]
      let line: String = lines[rest.startIndex]
      let startsParagraph: Bool = result.last?.trimmed.isEmpty != false && !line.trimmed.isEmpty
      if startsParagraph && indent(of: line) == 0 { isInList = false }
      if rest.startIndex < lastFence, line.hasPrefix("```"), !line.dropFirst(3).contains("`"),
        let end = rest.dropFirst().firstIndex(where: { $0.trimmed.hasPrefix("```") }), lines[end] == "```"
      {
        result += rest[...end]
      } else if startsParagraph && indent(of: line) >= 4 && !isInList {
        result += rest.prefix { indent(of: $0) >= 4 }
      } else {
        // Below a list, an indent may or may not start code, in which every escape would show.
        let lead: String =
          startsParagraph && indent(of: line) >= 4
          ? String(repeating: "\u{A0}", count: indent(of: line)) : String(utf8: line.utf8.prefix(while: \.isBlank))
        let (marker, words): (String, String) = markdown(ofLine: line, in: surroundings, hasBoxes: hasBoxes)
        // Only a list that counts from one can start right below text.
        let startsItem: Bool = !marker.isEmpty && (isInList || Int(marker.dropLast(2)) ?? 1 == 1)
        if !line.trimmed.isEmpty {
          if let lastProse, lastProse == result.count - 1, !startsItem { breaks.append(lastProse) }
          lastProse = result.count
        }
        if startsItem || startsParagraph && !marker.isEmpty { isInList = true }
        result.append(lead + marker + words)
      }
    }
    for index in breaks where !lines[index].hasSuffix("  ") {
      lines[index] += "  "
      result[index] += "  "
    }
    let unescaped: String = lines.joined(separator: "\n")
    let isPlain: Bool = result == lines || [text, unescaped].allSatisfy { readsAsItself($0, tags: surroundings.tags) }
    return isPlain ? unescaped : result.joined(separator: "\n")
  }

  private static func indent(of line: String) -> Int {
    line.utf8.prefix(while: \.isBlank).reduce(0) { $0 + ($1 == 9 ? 4 : 1) }
  }

  /// A line without its indent: the marker of a list item, if it has one, and the rest with its escapes.
  private static func markdown(ofLine line: String, in surroundings: MarkdownText.Surroundings, hasBoxes: Bool) -> (
    String, String
  ) {
    var rest = String(utf8: line.utf8.drop(while: \.isBlank))
    var marker: String = ""
    if let end = rest.utf8.starts(with: "* ".utf8) ? 0 : MarkdownText.listMarkerEnd(in: rest),
      rest.utf8.dropFirst(end).contains(where: { !$0.isOne(of: "-*+.) ") })
    {
      marker = String(utf8: rest.utf8.prefix(end + 2))
      rest = String(utf8: rest.utf8.dropFirst(end + 2).drop(while: \.isBlank))
      // The box may be in a list that starts on the same line as the one around it.
      var inner: Substring = rest[...]
      while inner.hasPrefix("- ") { inner = inner.dropFirst(2) }
      if hasBoxes, ["[ ] ", "[x] ", "[X] "].contains(where: (inner + " ").hasPrefix) {
        marker += rest[..<inner.startIndex] + inner.prefix(4)
        rest = String(inner.dropFirst(4))
      }
    }
    let parts: [String] = BareAddress.parts(of: rest, in: surroundings).map { text, link in
      guard let link else { return MarkdownText.escaped(text, in: surroundings, isLabel: false, isEmphasized: false) }
      return BareAddress.autolink(text, to: link) ?? MarkdownText.link(text, to: link)
    }
    return (marker, MarkdownText.escapingStart(of: parts.joined()))
  }

  /// Whether every character would show, and none would make HTML or another tag.
  private static func readsAsItself(_ text: String, tags: Set<String>) -> Bool {
    guard let events = try? Markdown.events(in: text, file: "") else { return false }
    var shown: Bytes = []
    for case .text(let part) in Markdown.displayed(events[...]) {
      if part.kind == .html || part.kind == .code { return false }
      shown += part.bytes
    }
    let note = Note(NoteText(text, limits: Limits()), modified: .distantPast)
    return shown.filter { !$0.isSpace } == text.utf8.filter { !$0.isSpace }
      && tags.isSuperset(of: note.tags.map(Folding.key))
  }
}
