/// A note as its readers see it, parted into its title, its footnotes and the rest, so that nothing is shown twice.
struct NoteBody {
  typealias Events = ArraySlice<Markdown.Event>

  /// What the leading heading holds, if that gave the title.
  private(set) var heading: Events?
  private(set) var rest: Events
  /// In the order of the text.
  private(set) var footnotes: [(label: String, events: Events)] = []

  init(_ note: Note, limits: Limits) throws {
    let line: Substring.UTF8View = note.body.utf8.prefix { !$0.isLineEnd }
    let isTitle: Bool = note.path.extension.lowercased() == "txt" && String(utf8: line).trimmed == note.title
    let text: String = isTitle ? String(utf8: note.body.utf8[line.endIndex...]) : note.body
    let events: [Markdown.Event] = Markdown.displayed(
      try Markdown.events(in: text, file: note.path.description, limits: limits)[...])
    // What is being gathered: the main text, and the footnotes that are open within it.
    var open: [[Markdown.Event]] = [[]]
    for event in events {
      switch event {
      case .enterBlock(.footnote): open.append([])
      case .leaveBlock(.footnote(let label)): footnotes.append((label, open.removeLast()[...]))
      default: open[open.count - 1].append(event)
      }
    }
    rest = open[0][...]
    if case .enterBlock(.heading) = rest.first, case let inside = rest.dropFirst().enclosed,
      // A title keeps the marks of a highlight.
      [note.title, note.title.replacingBytes("==", with: "")].map(\.singleSpaced).contains(inside.plainText)
    {
      heading = inside
      rest = rest.dropFirst(inside.count + 2)
    }
  }

  var headings: Headings { Headings(in: rest, title: heading) }

  /// All that it shows, on one line, without the title and the names of pictures.
  var words: String {
    var words: Bytes = []
    var events: Events = rest + footnotes.flatMap { [.enterBlock(.paragraph)] + $0.events }
    while let event = events.popFirst() {
      switch event {
      case .text(let text): words += text.bytes
      case .enterSpan(.image): events.removeFirst(events.enclosed.count)
      case .enterBlock: words.append(32)
      default: break
      }
    }
    return String(utf8: words).singleSpaced
  }

  /// From the heading that starts at an index of ``rest`` up to the next one that is as high.
  func section(at start: Int) -> Events {
    guard case .enterBlock(.heading(let level)) = rest[start] else { return [] }
    var end: Int = rest.element(at: start).endIndex
    while end < rest.endIndex {
      switch rest[end] {
      case .enterBlock(.heading(...level)), .leaveBlock: return rest[start..<end]
      case .enterBlock, .enterSpan: end = rest.element(at: end).endIndex
      case .text, .leaveSpan: end += 1
      }
    }
    return rest[start...]
  }

  /// The block that an id such as "^a1" names: the item or paragraph that it ends or, if it stands alone, the block above.
  func block(named id: String) -> Events? {
    var open: [Int] = []
    var lastClosed: Int?
    for index in rest.indices {
      switch rest[index] {
      case .enterBlock: open.append(index)
      case .leaveBlock: lastClosed = open.popLast()
      case .enterSpan(.anchor(let name)) where name.lowercased() == id.lowercased():
        guard let inner = open.last else { return nil }
        if rest.element(at: inner).count == 4, let above = lastClosed.map(rest.element(at:)), above.endIndex == inner {
          return above
        }
        // The innermost item, in a list of its own. Else the whole quote or table.
        for (outer, start) in zip(open, open.dropFirst()).reversed() {
          guard case .enterBlock(.item) = rest[start], case .enterBlock(let list) = rest[outer] else { continue }
          return [.enterBlock(list)] + rest.element(at: start) + [.leaveBlock(list)]
        }
        return rest.element(at: open[0])
      default: break
      }
    }
    return nil
  }
}

extension ArraySlice<Markdown.Event> {
  var plainText: String { String(utf8: textBytes).singleSpaced }
}
