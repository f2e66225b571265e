import ScrapFiles
import ScrapNotes

/// Lays Markdown out for reading in a terminal.
struct MarkdownRenderer {
  /// A quote or a list item, which puts a mark before its first line and another before the rest.
  private struct Indent {
    var next: StyledText
    let rest: StyledText
  }

  private struct List {
    var number: Int?
    let isTight: Bool
    var isAtStart: Bool = true
  }

  private let width: Int
  private var output: [StyledText] = []
  private var inline: InlineText
  private var indents: [Indent] = []
  private var lists: [List] = []
  private var table = Table([])
  /// The text of the open block of code.
  private var code: Bytes?
  private var taskCount: Int = 0
  /// The blank line that the next block will be set off by.
  private var gap: StyledText?

  /// With `isPlain`, what only a style could show is spelled out, such as a link's address.
  ///
  /// Text that nests beyond the limits is shown as it is written.
  static func lines(_ markdown: Bytes, width: Int, isPlain: Bool = false, limits: Limits = Limits()) -> [StyledText] {
    var renderer = MarkdownRenderer(width: width, inline: InlineText(isPlain: isPlain))
    do {
      let start: Int = markdown.starts(with: "\u{FEFF}".utf8) ? 3 : 0
      var events: [Markdown.Event] = []
      try Markdown.parse(markdown, from: start, file: "the note", limits: limits) { events.append($0) }
      for event in Markdown.displayed(events[...]) { renderer.handle(event) }
      return renderer.output
    } catch {
      return StyledText.lines(of: String(utf8: markdown)).flatMap { $0.wrapped(to: width) }
    }
  }

  private init(width: Int, inline: InlineText) {
    self.width = width
    self.inline = inline
  }

  /// Deep nesting overflows the width rather than leaving no room to read.
  private var room: Int { max(width - indents.reduce(0) { $0 + $1.rest.width }, min(width, 12), 1) }

  private mutating func handle(_ event: Markdown.Event) {
    switch event {
    case .enterBlock(let block): enter(block)
    case .leaveBlock(let block): leave(block)
    case .enterSpan(let span): inline.enter(span)
    case .leaveSpan(let span): inline.leave(span)
    case .text(let text) where code != nil: code? += text.bytes
    case .text(let text): inline.append(text)
    }
  }

  private mutating func enter(_ block: Markdown.Block) {
    // The text of a tight item has no paragraph to end it.
    emitText()
    switch block {
    case .quote:
      indents.append(Indent(next: StyledText("│ ", .dim), rest: StyledText("│ ", .dim)))
    case .calloutTitle(let callout):
      let bar = StyledText("┃ ", callout.tone.style)
      if !indents.isEmpty { indents[indents.count - 1] = Indent(next: bar, rest: bar) }
    case .footnote(let label):
      indents.append(Indent(next: StyledText("[\(label)] ", .dim), rest: "    "))
    case .code:
      code = []
    case .list(let start, let isTight):
      // A list hangs under its task's box, as lining up with the text would use up the width in a few levels.
      if !lists.isEmpty, let item = indents.last, item.next == item.rest, item.rest.width > 3 {
        indents[indents.count - 1] = Indent(next: "   ", rest: "   ")
      }
      lists.append(List(number: start, isTight: isTight))
    case .item(let task):
      let marker: StyledText = nextMarker(task: task)
      indents.append(Indent(next: marker, rest: .repeating(" ", marker.width)))
      inline.baseStyle = task?.isChecked == true ? .dim : .plain
    case .table:
      table = Table([])
      table.wrapsCells = true
    case .row:
      table.rows.append([])
    case .cell(_, let alignment) where table.rows.last?.count == table.columns.count:
      let side: Table.Alignment = alignment == .right ? .right : alignment == .center ? .center : .left
      table.columns.append(Table.Column(alignment: side, minimumWidth: 3))
    default: break
    }
  }

  private mutating func leave(_ block: Markdown.Block) {
    switch block {
    case .paragraph, .html:
      guard emitText() else { return }
    case .heading(let level):
      emitHeading(level: level)
    case .calloutTitle(let callout):
      let words: StyledText = inline.take().joined(separator: " ")
      let name: String = callout.kind == "details" ? "" : callout.name + (words.isEmpty ? "" : ": ")
      return emit((StyledText(name) + words).styled([.bold, callout.tone.style]).wrapped(to: room))
    case .footnote:
      emitText()
      indents.removeLast()
    case .code(let language):
      let parts: [CodeColouring.Part] = CodeColouring.parts(of: code.take() ?? [], language: language)
      for part in parts { inline.appendCode(part.bytes, part.role?.style ?? .plain) }
      // Wrapped first, so that a continued line is told from a new one.
      for line in inline.take() {
        let parts: [StyledText] = line.styled(.cyan).wrapped(to: room - 2)
        emit(parts.enumerated().map { $1.isEmpty ? $1 : StyledText($0 == 0 ? "  " : "↪ ", .dim) + $1 })
      }
    case .rule:
      emit([.repeating("─", room, .dim)])
    case .quote:
      indents.removeLast()
    case .item:
      emitText()
      if let indent = indents.last, indent.next != indent.rest { emit([""]) }
      indents.removeLast()
      inline.baseStyle = .plain
      return
    case .list:
      lists.removeLast()
      if lists.last?.isTight == true { return }
    case .cell:
      return table.rows[table.rows.count - 1].append(inline.take().joined(separator: " "))
    case .tableHead:
      table.header = table.rows.popLast()
      return
    case .table:
      emit(table.lines(width: room))
    case .row, .tableBody: return
    }
    let bars: StyledText = indents.map(\.rest).joined()
    gap = output.isEmpty ? nil : bars.plain.allSatisfy { $0 == " " } ? "" : bars
  }

  /// A task shows the number that commands know it by, in place of its list's.
  private mutating func nextMarker(task: Markdown.TaskMark?) -> StyledText {
    guard let list = lists.last else { return "" }
    lists[lists.count - 1] = List(number: list.number.map { $0 + 1 }, isTight: list.isTight, isAtStart: false)
    if list.isTight, !list.isAtStart { gap = nil }
    guard let task else {
      return list.number.map { "\($0). " } ?? "\(lists.count.isMultiple(of: 2) ? "◦" : "•") "
    }
    taskCount += 1
    let box: StyledText =
      task.isChecked ? StyledText("[x]", .green) : StyledText("[\(Unicode.Scalar(task.character))]", .plain)
    return "\(taskCount < 10 ? " " : "")\(taskCount, .dim) \(box) "
  }

  private mutating func emitHeading(level: Int) {
    let title: StyledText = inline.take().joined(separator: " ").styled(.bold)
    guard level <= 2 else { return emit((.repeating("#", level, .dim) + " " + title).wrapped(to: room)) }
    let lines: [StyledText] = title.wrapped(to: room)
    emit(lines + [.repeating(level == 1 ? "═" : "─", lines.map(\.width).max() ?? 0, .dim)])
  }

  /// Returns whether there was any text.
  @discardableResult
  private mutating func emitText() -> Bool {
    let lines: [StyledText] = inline.take().filter { !$0.plain.allSatisfy(\.isWhitespace) }
    emit(lines.flatMap { $0.wrapped(to: room) })
    return !lines.isEmpty
  }

  private mutating func emit(_ lines: [StyledText]) {
    for line in lines {
      if let gap = gap.take() { output.append(gap) }
      output.append(indents.map(\.next).joined() + line)
      for index in indents.indices { indents[index].next = indents[index].rest }
    }
  }
}

extension Markdown.Callout.Tone {
  fileprivate var style: Style {
    switch self {
    case .note: .blue
    case .tip: .cyan
    case .success: .green
    case .warning: .yellow
    case .danger: .red
    case .example: .magenta
    case .quote: .plain
    }
  }
}

extension CodeColouring.Role {
  fileprivate var style: Style {
    switch self {
    case .comment: .dim
    case .string, .added: .green
    case .number: .yellow
    case .keyword: .magenta
    case .name: .blue
    case .removed: .red
    }
  }
}
