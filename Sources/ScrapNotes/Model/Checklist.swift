/// The task lines of a note, in order, nested ones included.
public struct Checklist: Codable, Hashable, Identifiable, Sendable {
  /// The id of the note.
  public let id: Note.ID
  /// The path of the note.
  public let path: TreePath
  /// The items.
  public var items: [Item] { didSet { revision?.trail.advance() } }
  private(set) var revision: Revision?

  /// The list as it was read, unless it is empty or was decoded.
  var source: ItemSource? { items.lazy.compactMap(\.origin?.source).first }

  /// Reads the checklist of the note at a path.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no file is at the path, `invalid` if it is not a note, or
  ///   `limitExceeded` if it is too large or too deeply nested.
  public init(at path: TreePath, in files: FileTree) throws {
    let text: NoteText = try files.noteText(at: path)
    self.init(text, outline: try text.wholeOutline())
  }

  init(_ text: NoteText, outline: Outline) {
    let note: Note.ID = text.id
    var occurrences: [ArraySlice<UInt8>: Int] = [:]
    id = note
    path = text.path
    revision = Revision(of: text)
    let source = ItemSource(text, tasks: outline.tasks)
    items = outline.tasks.enumerated().map { index, task in
      let bytes: ArraySlice<UInt8> = text.bytes[text.titleRange(of: task)]
      let title = String(utf8: bytes)
      let earlier: Int = occurrences[bytes, default: 0]
      occurrences[bytes] = earlier + 1
      var item = Item(
        key: Item.ID(hashing: "\(note)\n\(title)\n\(earlier)"), title: title, isChecked: task.isChecked,
        origin: Item.Origin(note: note, source: source, index: index))
      item.depth = task.depth
      item.isStruckOff = task.isCancelled
      return item
    }
  }

  /// The item with an id, or a number counted from 1, or the only one whose title holds some text.
  ///
  /// Case and accents in a title are ignored. A whole title wins over a part of one.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no item matches, or `ambiguous` if several do.
  public func item(matching query: String) throws -> Item {
    if let item = items.first(where: { $0.id.description == query }) { return item }
    let number: Int? = Int(query)
    if let number, number > 0, number <= items.count { return items[number - 1] }
    let part: Bytes = Folding.fold(Bytes(query.utf8))
    let titles: [Bytes] = items.map { Folding.fold(Bytes($0.title.utf8)) }
    var matches: [Int] = titles.indices.filter { titles[$0] == part }
    if matches.isEmpty, number == nil, !part.isEmpty {
      matches = titles.indices.filter { titles[$0].firstOffset(of: part) != nil }
    }
    guard let match = matches.first else { throw ScrapError.noSuchItem(query, in: path, count: items.count) }
    guard matches.count == 1 else { throw ScrapError.ambiguousItem(query, in: self, matches: matches) }
    return items[match]
  }
}
