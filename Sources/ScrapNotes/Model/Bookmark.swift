/// A note that has a `url`. It is encoded as that note.
public struct Bookmark: Codable, Hashable, Identifiable, Sendable {
  /// The note, which has the body, the dates and the flags.
  public var note: Note

  /// The id of the note.
  public var id: Note.ID { note.id }

  /// The address.
  public var url: String {
    get { note.url ?? "" }
    set { note.url = newValue }
  }

  /// The title of the note.
  public var title: String {
    get { note.title }
    set { note.title = newValue }
  }

  /// The tags of the note.
  public var tags: [String] {
    get { note.tags }
    set { note.tags = newValue }
  }

  /// The bookmark that a note is.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if the note has no `url`.
  public init(_ note: Note) throws {
    guard note.url != nil else { throw ScrapError.notABookmark(note.path) }
    self.note = note
  }

  /// Reads the bookmark at a path.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no file is at the path, `invalid` if it is not a note or has no
  ///   `url`, or `limitExceeded` if it is too large.
  public init(at path: TreePath, in files: FileTree) throws { try self.init(Note(at: path, in: files)) }

  /// Decodes a note that has a `url`.
  ///
  /// - Throws: `DecodingError` if the data is not a note, or `ScrapError` with the code `invalid` if it has no `url`.
  public init(from decoder: any Decoder) throws { try self.init(Note(from: decoder)) }

  /// Encodes the note.
  ///
  /// - Throws: What the encoder throws.
  public func encode(to encoder: any Encoder) throws { try note.encode(to: encoder) }
}
