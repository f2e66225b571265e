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

  init(_ text: NoteText, outline: Outline) {
    let note: Note.ID = text.id
    var occurrences: [ArraySlice<UInt8>: Int] = [:]
    id = note
    path = text.path
    items = outline.tasks.map { task in
      let bytes: ArraySlice<UInt8> = text.bytes[text.titleRange(of: task)]
      let (title, earlier): (String, Int) = (String(utf8: bytes), occurrences[bytes, default: 0])
      occurrences[bytes] = earlier + 1
      return Item(id: Item.ID(hashing: "\(note)\n\(title)\n\(earlier)"), title: title, isChecked: task.isChecked)
    }
  }
}

extension Checklist.Item {
  /// An item to add to a checklist. It gets its lasting id when it is saved.
  public init(title: String, isChecked: Bool = false) { self.init(id: ID(), title: title, isChecked: isChecked) }
}
