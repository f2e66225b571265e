/// The task lines of a note, in order, nested ones included.
public struct Checklist: Codable, Hashable, Identifiable, Sendable {
  /// One task line.
  public struct Item: Codable, Hashable, Identifiable, Sendable {
    /// The id of an item.
    public typealias ID = Identifier<Item>

    /// Derived from the note's id, the title as it was read, and how many earlier items have that title.
    public let id: ID
    /// The Markdown after the box, to the end of the line.
    public var title: String
    /// Whether the box is ticked.
    public var isChecked: Bool
  }

  /// The id of the note.
  public let id: Note.ID
  /// The path of the note.
  public let path: TreePath
  /// The items.
  public var items: [Item]
  let revision: Revision?

  /// Reads the checklist of the note at a path.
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
    items = outline.tasks.map { task in
      let bytes: ArraySlice<UInt8> = text.bytes[text.titleRange(of: task)]
      let (title, earlier): (String, Int) = (String(utf8: bytes), occurrences[bytes, default: 0])
      occurrences[bytes] = earlier + 1
      return Item(id: Item.ID(hashing: "\(note)\n\(title)\n\(earlier)"), title: title, isChecked: task.isChecked)
    }
  }

  /// The item with a number, counted from 1, or the only one whose title holds some text, ignoring case and accents.
  ///
  /// A whole title wins over a part of one.
  public func item(matching query: String) throws -> Item {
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

  /// Where items stand, by their ids, each place once.
  func indices(of wanted: [Item]) throws -> [Int] {
    let places: [Item.ID: Int] = Dictionary(zip(items.map(\.id), 0...)) { first, _ in first }
    return try Set(
      wanted.map { item in
        guard let index = places[item.id] else { throw ScrapError.noSuchItem(item.title, in: path, count: items.count) }
        return index
      }
    ).sorted()
  }
}

extension Checklist.Item {
  /// An item to add to a checklist. It gets its lasting id when it is saved.
  public init(title: String, isChecked: Bool = false) { self.init(id: ID(), title: title, isChecked: isChecked) }
}
