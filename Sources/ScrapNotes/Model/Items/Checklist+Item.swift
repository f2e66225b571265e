extension Checklist {
  /// One task line.
  ///
  /// An item remembers the list that it was read from, so a command finds its line after other edits, or throws. An
  /// item that was decoded is found by its title and the number of earlier items with that title.
  public struct Item: Identifiable, Sendable {
    /// The id of an item.
    public typealias ID = Identifier<Item>

    struct Origin {
      let note: Note.ID
      let source: ItemSource
      let index: Int
    }

    /// Derived from the note's id, the title as it was read, and how many earlier items have that title.
    ///
    /// ``Checklist/keepingIDs(of:)`` carries ids over from one reading to the next.
    public let id: ID
    /// The Markdown after the box, to the end of the line.
    public var title: String
    /// Whether the box is ticked.
    public var isChecked: Bool
    /// How many items this one is nested in.
    public internal(set) var depth: Int = 0
    var isStruckOff: Bool = false
    /// The id that the item was read with, by which saving knows it.
    let key: ID
    let origin: Origin?

    /// Whether the box holds a dash. An item with any other mark, such as `[/]`, is open.
    public var isCancelled: Bool { isStruckOff && !isChecked }
    /// Whether the item is neither ticked nor cancelled.
    public var isOpen: Bool { !isChecked && !isStruckOff }
    /// The start, in the local zone, of the day that the title gives as in `📅 2031-03-09` or `due:2031-03-09`.
    public var due: Date? { dueDay.flatMap { Date(iso8601: $0, isLocal: true) } }
    package var dueDay: String? { DueDate.day(in: title) }

    init(id: ID? = nil, key: ID, title: String, isChecked: Bool, origin: Origin?) {
      self.id = id ?? key
      self.key = key
      self.title = title
      self.isChecked = isChecked
      self.origin = origin
    }

    /// The item with the id that it was read with.
    var asRead: Item { with(id: key) }

    func with(id: ID) -> Item {
      var item = Item(id: id, key: key, title: title, isChecked: isChecked, origin: origin)
      item.depth = depth
      item.isStruckOff = isStruckOff
      return item
    }

    /// An item to add to a checklist. It gets its lasting id when it is saved.
    public init(title: String, isChecked: Bool = false) {
      self.init(key: ID(), title: title, isChecked: isChecked, origin: nil)
    }
  }
}

extension Checklist.Item: Hashable {
  /// Whether two items have the same id, title, box and depth.
  public static func == (left: Checklist.Item, right: Checklist.Item) -> Bool {
    left.id == right.id && left.title == right.title && left.isChecked == right.isChecked
      && left.isCancelled == right.isCancelled && left.depth == right.depth
  }

  /// Hashes the id.
  public func hash(into hasher: inout Hasher) { hasher.combine(id) }
}

extension Checklist.Item: Codable {
  private enum CodingKeys: CodingKey { case id, title, isChecked, isCancelled, depth, key }

  /// Decodes an item.
  ///
  /// - Throws: `DecodingError` if the id, the title or the tick is missing.
  public init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    id = try container.decode(ID.self, forKey: .id)
    title = try container.decode(String.self, forKey: .title)
    isChecked = try container.decode(Bool.self, forKey: .isChecked)
    isStruckOff = try container.decodeIfPresent(Bool.self, forKey: .isCancelled) ?? false
    depth = try container.decodeIfPresent(Int.self, forKey: .depth) ?? 0
    key = try container.decodeIfPresent(ID.self, forKey: .key) ?? id
    origin = nil
  }

  /// Encodes the item.
  ///
  /// - Throws: What the encoder throws.
  public func encode(to encoder: any Encoder) throws {
    var container: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(id, forKey: .id)
    try container.encode(title, forKey: .title)
    try container.encode(isChecked, forKey: .isChecked)
    if isCancelled { try container.encode(true, forKey: .isCancelled) }
    if depth > 0 { try container.encode(depth, forKey: .depth) }
    if key != id { try container.encode(key, forKey: .key) }
  }
}
