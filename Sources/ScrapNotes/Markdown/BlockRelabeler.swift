/// Holds blocks back until their first content, which may show that an item is a footnote, or a heading a callout's title.
struct BlockRelabeler {
  private struct Open {
    enum State { case held, sent, skipped }

    var block: Markdown.Block
    var state: State = .held
  }

  private let visit: (Markdown.Event) throws -> Void
  private var open: [Open] = []
  /// No block before this index is held.
  private var firstHeld: Int = 0

  init(visit: @escaping (Markdown.Event) throws -> Void) { self.visit = visit }

  var depth: Int { open.count }

  mutating func enter(_ block: Markdown.Block) {
    // A list goes on after a footnote.
    if open.last?.state == .skipped {
      open[open.count - 1].state = .held
      firstHeld = open.count - 1
    }
    open.append(Open(block: block))
  }

  /// Returns the block, if one was open.
  mutating func leave() throws -> Markdown.Block? {
    try flush()
    guard let last = open.popLast() else { return nil }
    firstHeld = open.count
    if last.state == .sent { try visit(.leaveBlock(last.block)) }
    return last.block
  }

  /// Passes on a span or a text.
  mutating func send(_ event: Markdown.Event) throws {
    try flush()
    try visit(event)
  }

  /// Makes a footnote of the item that has just begun, and returns whether there is one.
  mutating func beginFootnote(_ label: String) throws -> Bool {
    let item: Int = open.count - (open.last?.block == .paragraph ? 2 : 1)
    guard item > 0, open[item].state == .held, open[item].block == .item(task: nil) else { return false }
    if open[item - 1].state == .sent { try visit(.leaveBlock(open[item - 1].block)) }
    open[item - 1].state = .skipped
    open[item].block = .footnote(label: label)
    return true
  }

  /// Makes a callout's title of the heading that has just begun, and returns whether there is one at the start of a quote.
  mutating func beginCallout(_ callout: Markdown.Callout) -> Bool {
    guard open.count > 1, case let last = open.count - 1, case .heading = open[last].block, open[last].state == .held
    else { return false }
    let startsQuote: Bool = open[last - 1].block == .quote && open[last - 1].state == .held
    open[last].block = startsQuote ? .calloutTitle(callout) : .paragraph
    return startsQuote
  }

  private mutating func flush() throws {
    while firstHeld < open.count {
      defer { firstHeld += 1 }
      guard open[firstHeld].state == .held else { continue }
      open[firstHeld].state = .sent
      try visit(.enterBlock(open[firstHeld].block))
    }
  }
}
