/// A note's Markdown, parted into its title and the rest, so that the title is not shown twice.
struct NoteBody {
  /// What the leading heading holds, if that gave the title.
  private(set) var heading: ArraySlice<Markdown.Event>?
  private(set) var rest: ArraySlice<Markdown.Event>

  init(_ note: Note, limits: Limits) throws {
    let line: Substring.UTF8View = note.body.utf8.prefix { !$0.isLineEnd }
    let isTitle: Bool = note.path.extension.lowercased() == "txt" && String(utf8: line).trimmed == note.title
    let text: String = isTitle ? String(utf8: note.body.utf8[line.endIndex...]) : note.body
    rest = try Markdown.events(in: text, file: note.path.description, limits: limits)[...]
    if case .enterBlock(.heading) = rest.first, case let inside = rest.dropFirst().enclosed,
      inside.plainText == note.title.singleSpaced
    {
      heading = inside
      rest = rest.dropFirst(inside.count + 2)
    }
  }
}

extension ArraySlice<Markdown.Event> {
  /// The events before the end of the block or span that was entered just ahead of this slice.
  var enclosed: ArraySlice<Markdown.Event> {
    var depth: Int = 1
    return prefix { event in
      switch event {
      case .enterBlock, .enterSpan: depth += 1
      case .leaveBlock, .leaveSpan: depth -= 1
      case .text: break
      }
      return depth > 0
    }
  }

  var plainText: String {
    String(utf8: flatMap { event in if case .text(let text) = event { text.bytes } else { Bytes()[...] } }).singleSpaced
  }
}
