// What only those who show a note need: nothing here changes its title, tags, links or items.
extension Markdown {
  /// The events without HTML comments, and with `==text==` as a highlight.
  package static func displayed(_ events: ArraySlice<Event>) -> [Event] { highlighting(withoutComments(events)) }

  private static func withoutComments(_ events: ArraySlice<Event>) -> [Event] {
    var (result, isInComment): ([Event], Bool) = ([], false)
    for event in events {
      guard case .text(let text) = event, text.kind == .html else {
        // A comment that is never closed ends with its block, which is dropped if it held nothing else.
        if case .leaveBlock = event { isInComment = false }
        if case .leaveBlock(.html) = event, let start = result.lastIndex(where: { !$0.isBlank }),
          case .enterBlock(.html) = result[start]
        {
          result.removeSubrange(start...)
        } else {
          result.append(event)
        }
        continue
      }
      let source: Bytes = Bytes(text.bytes)
      var start: Int = 0
      while start < source.count {
        let mark: Bytes = Bytes((isInComment ? "-->" : "<!--").utf8)
        let found: Int? = source.firstOffset(of: mark, from: start)
        let passed: ArraySlice<UInt8> = source[start..<(found ?? source.count)]
        if !isInComment && !passed.isEmpty { result.append(.text(Text(kind: .html, bytes: passed))) }
        guard let found else { break }
        (start, isInComment) = (found + mark.count, !isInComment)
      }
    }
    return result
  }

  /// A mark is just two equals signs. It opens before a word and closes after one, within the same span.
  private static func highlighting(_ events: [Event]) -> [Event] {
    var result: [Event] = []
    // For the block and each span in it, where in `result` the mark stands that waits for its partner.
    var (openers, literalDepth): ([Int?], Int?) = ([nil], nil)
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
          let (before, after): (UInt8?, UInt8?) = (bytes[..<mark].last, bytes[(mark + 2)...].first)
          if let opener = openers[openers.count - 1], !(before ?? events[index - 1].edge(\.last)).isSpace {
            emit(to: mark)
            (result[opener], openers[openers.count - 1], start) = (.enterSpan(.highlight), nil, mark + 2)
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
  private static func marks(in text: ArraySlice<UInt8>) -> [Int] {
    text.split { $0 != "=" }.filter { $0.count == 2 }.map(\.startIndex)
  }
}

extension Markdown.Event {
  fileprivate var isBlank: Bool { if case .text(let text) = self { text.bytes.allSatisfy(\.isSpace) } else { false } }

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
    case .wikiLink: true
    case .link(let destination, _): destination.utf8.contains { $0 == "=" }
    default: false
    }
  }
}
