/// Turns text that was never meant as Markdown into Markdown that reads the same, and that stays readable itself.
enum PlainText {
  /// A list that was typed by hand becomes a real one. Only a `#word` that is among `tags` stays a tag.
  static func markdown(_ text: String, tags: [String]) -> String {
    let lines: [String] = text.textLines
    let text: String = lines.joined(separator: "\n")
    var surroundings: MarkdownText.Surroundings = MarkdownText.Surroundings(line: text)
    surroundings.tags = Set(tags.map(Folding.key))
    let escaped: String = lines.indices.map {
      markdown(ofLine: lines[$0], startsParagraph: $0 == 0 || lines[$0 - 1].trimmed.isEmpty, in: surroundings)
    }.joined(separator: "\n")
    return escaped == text || readsAsItself(text, tags: surroundings.tags) ? text : escaped
  }

  private static func markdown(ofLine line: String, startsParagraph: Bool, in surroundings: MarkdownText.Surroundings)
    -> String
  {
    var indent: String = String(utf8: line.utf8.prefix(while: \.isBlank))
    var rest: String = String(utf8: line.utf8.drop(while: \.isBlank))
    // Such an indent would start code, in which every escape shows.
    if startsParagraph, !rest.isEmpty, case let width = indent.replacingBytes("\t", with: "    ").count, width >= 4 {
      indent = String(repeating: "\u{A0}", count: width)
    }
    var marker: String = ""
    if let end = rest.utf8.starts(with: "* ".utf8) ? 0 : MarkdownText.listMarkerEnd(in: rest),
      rest.utf8.dropFirst(end).contains(where: { !$0.isOne(of: "-*+.) ") })
    {
      marker = String(utf8: rest.utf8.prefix(end + 2))
      rest = String(utf8: rest.utf8.dropFirst(end + 2).drop(while: \.isBlank))
    }
    let parts: [String] = BareAddress.parts(of: rest, in: surroundings).map { text, link in
      guard let link else { return MarkdownText.escaped(text, in: surroundings, isLabel: false, isEmphasized: false) }
      return BareAddress.autolink(text, to: link) ?? MarkdownText.link(text, to: link)
    }
    return indent + marker + MarkdownText.escapingStart(of: parts.joined())
  }

  /// Whether every character would show, and none would make HTML or another tag.
  private static func readsAsItself(_ text: String, tags: Set<String>) -> Bool {
    guard let events = try? Markdown.events(in: text, file: "") else { return false }
    var shown: Bytes = []
    for case .text(let part) in Markdown.displayed(events[...]) {
      if part.kind == .html || part.kind == .code { return false }
      shown += part.bytes
    }
    let note: Note = Note(NoteText(Bytes(text.utf8), limits: Limits()), modified: .distantPast)
    return shown.filter { !$0.isSpace } == text.utf8.filter { !$0.isSpace }
      && tags.isSuperset(of: note.tags.map(Folding.key))
  }
}
