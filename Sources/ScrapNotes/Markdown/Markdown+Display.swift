// What only those who show a note need: nothing here changes its title, tags, links or items.
extension Markdown {
  /// The events without HTML comments, and with `==text==` as a highlight.
  package static func displayed(_ events: ArraySlice<Event>) -> [Event] { highlighting(withoutComments(events)) }

  private static func withoutComments(_ events: ArraySlice<Event>) -> [Event] {
    var result: [Event] = []
    var run: [ArraySlice<UInt8>] = []
    for event in events {
      if case .text(let text) = event, text.kind == .html {
        run.append(text.bytes)
        continue
      }
      if !run.isEmpty { result += withoutComments(run: run) }
      run = []
      // A block that held nothing else is dropped.
      if case .leaveBlock(.html) = event, let start = result.lastIndex(where: { !$0.isBlank }),
        case .enterBlock(.html) = result[start]
      {
        result.removeSubrange(start...)
      } else {
        result.append(event)
      }
    }
    return result + withoutComments(run: run)
  }

  /// Texts of HTML that follow each other are read as one, since a tag or a comment may have several lines.
  private static func withoutComments(run: [ArraySlice<UInt8>]) -> [Event] {
    let html = Bytes(run.joined())
    var comments: ArraySlice<Range<Int>> = RawHTML(html[...]).comments[...]
    var result: [Event] = []
    var start: Int = 0
    var end: Int = 0
    func emit(to stop: Int) { if start < stop { result.append(.text(Text(kind: .html, bytes: html[start..<stop]))) } }
    for text in run {
      end += text.count
      while let comment = comments.first, comment.lowerBound < end {
        emit(to: comment.lowerBound)
        start = comments.removeFirst().upperBound
      }
      emit(to: end)
      start = max(start, end)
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
