// What only those who show a note need: nothing here changes its title, tags, links or items.
extension Markdown {
  /// The events without comments and markers, with harmless HTML as Markdown, and with highlights and inline footnotes.
  package static func displayed(_ events: ArraySlice<Event>) -> [Event] {
    let shown: [Event] = events.filter { if case .text(let text) = $0 { text.kind != .marker } else { true } }
    return highlighting(findingFootnotes(HTMLReader.events(for: stylingLabels(shown)[...])))
  }

  /// The words of a wiki link may have emphasis and code, as those of any other link.
  private static func stylingLabels(_ events: [Event]) -> [Event] {
    events.indices.flatMap { index -> ArraySlice<Event> in
      guard index > 0, case .enterSpan(.wikiLink(let link)) = events[index - 1], !link.isEmbed,
        link.label.utf8.contains(where: { $0 == "`" || link.alias != nil && $0.isOne(of: "*~") }),
        let label = try? Markdown.events(in: link.label, file: ""), case .enterBlock(.paragraph) = label.first
      else { return events[index...index] }
      return label.dropFirst().dropLast()
    }
  }

  /// An inline footnote reaches from "^[" to the bracket that matches, within the same span.
  private static func findingFootnotes(_ events: [Event]) -> [Event] {
    var result: [Event] = []
    // For the block and each span in it, where in `result` the opening stands, and how many brackets are open.
    var openers: [(index: Int, depth: Int)?] = [nil]
    for event in events {
      switch event {
      case .text(let text) where text.kind == .normal:
        let bytes: ArraySlice<UInt8> = text.bytes
        let level: Int = openers.count - 1
        var start: Int = bytes.startIndex
        func emit(to end: Int) {
          if start < end { result.append(.text(Text(kind: .normal, bytes: bytes[start..<end]))) }
          start = end
        }
        for offset in bytes.indices where bytes[offset] == "[" || bytes[offset] == "]" {
          guard let opener = openers[level] else {
            guard bytes[offset] == "[", bytes[start..<offset].last == "^" else { continue }
            emit(to: offset - 1)
            openers[level] = (result.count, 1)
            emit(to: offset + 1)
            continue
          }
          openers[level]?.depth += bytes[offset] == "[" ? 1 : -1
          guard openers[level]?.depth == 0 else { continue }
          emit(to: offset)
          start = offset + 1
          openers[level] = nil
          result[opener.index] = .enterSpan(.inlineFootnote)
          result.append(.leaveSpan(.inlineFootnote))
        }
        emit(to: bytes.endIndex)
        continue
      case .text: break
      case .enterSpan: openers.append(nil)
      case .leaveSpan: if openers.count > 1 { openers.removeLast() }
      case .enterBlock, .leaveBlock: openers = [nil]
      }
      result.append(event)
    }
    return result
  }

  /// A mark is just two equals signs. It opens before a word and closes after one, within the same span.
  private static func highlighting(_ events: [Event]) -> [Event] {
    var result: [Event] = []
    // For the block and each span in it, where in `result` the mark stands that waits for its partner.
    var openers: [Int?] = [nil]
    var literalDepth: Int?
    for (index, event) in events.enumerated() {
      switch event {
      case .text(let text) where text.kind == .normal && literalDepth == nil:
        let bytes: ArraySlice<UInt8> = text.bytes
        var start: Int = bytes.startIndex
        func emit(to end: Int) {
          if start < end { result.append(.text(Text(kind: .normal, bytes: bytes[start..<end]))) }
          start = end
        }
        for mark in marks(in: bytes) {
          let before: UInt8? = bytes[..<mark].last
          let after: UInt8? = bytes[(mark + 2)...].first
          if let opener = openers[openers.count - 1], !(before ?? events[index - 1].edge(\.last)).isSpace {
            emit(to: mark)
            result[opener] = .enterSpan(.highlight)
            openers[openers.count - 1] = nil
            start = mark + 2
            result.append(.leaveSpan(.highlight))
          } else if !(after ?? events.dropFirst(index + 1).first?.edge(\.first) ?? 32).isSpace {
            emit(to: mark)
            openers[openers.count - 1] = result.count
            emit(to: mark + 2)
          }
        }
        emit(to: bytes.endIndex)
        continue
      case .text(let text): if text.kind == .hardBreak { openers[openers.count - 1] = nil }
      case .enterSpan(let span):
        openers.append(nil)
        if literalDepth == nil && span.mayShowAnAddress { literalDepth = openers.count }
      case .leaveSpan:
        if literalDepth == openers.count { literalDepth = nil }
        if openers.count > 1 { openers.removeLast() }
      case .enterBlock, .leaveBlock: openers = [nil]
      }
      result.append(event)
    }
    return result
  }

  /// An escaped sign is a text of its own, and so makes no mark.
  static func marks(in text: ArraySlice<UInt8>) -> [Int] {
    text.split { $0 != "=" }.filter { $0.count == 2 }.map(\.startIndex)
  }
}

extension Markdown.Event {
  /// The byte at one end, as a mark beside it sees it: a block is like a space, and a span like punctuation.
  fileprivate func edge(_ end: (ArraySlice<UInt8>) -> UInt8?) -> UInt8 {
    switch self {
    case .text(let text): end(text.bytes) ?? 32
    case .enterBlock, .leaveBlock: 32
    case .enterSpan, .leaveSpan: UInt8(ascii: "*")
    }
  }
}

extension Markdown.Span {
  /// Whether equals signs in its text may be part of a name or an address.
  fileprivate var mayShowAnAddress: Bool {
    switch self {
    case .wikiLink, .code: true
    case .link(let destination, _): destination.utf8.contains { $0 == "=" }
    default: false
    }
  }
}
