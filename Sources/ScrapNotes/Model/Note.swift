/// A Markdown file of a notebook, as a value.
///
/// ```swift
/// var note = try Note(at: "Packing.md", in: files)
/// note.tags.append("travel")
/// try document.perform(SaveNote(note))
/// ```
///
/// A value remembers the text that it was read from and what has been saved of it, so it can be changed and saved again.
/// It never shows what others changed, and does not follow a rename. An editor wants a ``Notebook/Draft``.
public struct Note: Codable, Hashable, Identifiable, Sendable {
  /// The id of a note.
  public typealias ID = Identifier<Note>

  /// The `id` of the front matter, or else one derived from the path.
  public package(set) var id: ID
  /// Where the file was when it was read.
  public let path: TreePath
  /// The `title` of the front matter, else a leading heading or a text file's first line, else the file's name.
  public var title: String { didSet { revision?.trail.advance() } }
  /// All the text below the front matter.
  public var body: String { didSet { revision?.trail.advance() } }
  /// The tags of the front matter and of the text, without "#".
  public var tags: [String] { didSet { revision?.trail.advance() } }
  /// The `created` date of the front matter, or else ``modified``.
  public let created: Date
  /// When the file last changed.
  public let modified: Date
  /// Whether the note is left out of listings.
  public var isArchived: Bool { didSet { revision?.trail.advance() } }
  /// Whether the note comes first in listings.
  public var isPinned: Bool { didSet { revision?.trail.advance() } }
  /// The address that makes the note a ``Bookmark``.
  public var url: String? { didSet { revision?.trail.advance() } }
  /// The first words after the title, as plain text on one line.
  public let preview: String
  /// The note's task lines.
  public var checklist: Checklist { didSet { revision?.trail.advance() } }
  private(set) var revision: Revision?

  static let extensions: [String] = ["md", "markdown", "txt"]

  /// Whether a file is a note: visible, outside `attachments/`, and named `.md`, `.markdown` or `.txt`.
  public static func isNote(_ path: TreePath) -> Bool {
    extensions.contains(path.extension.lowercased()) && !path.isHidden && !path.isInside(.attachments)
  }

  /// Reads the note at a path.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no file is at the path, `invalid` if it is not a note, or
  ///   `limitExceeded` if it is too large.
  public init(at path: TreePath, in files: FileTree) throws {
    self.init(try files.noteText(at: path), modified: try files.entry(at: path)?.modified ?? Date())
  }

  package init(_ text: NoteText, modified: Date) {
    let outline: Outline = text.outline()
    id = text.id
    path = text.path
    title = text.title(outline)
    body = String(utf8: text.body)
    tags = text.tags(outline)
    created = text.created ?? modified
    self.modified = modified
    isArchived = text.frontMatter.flag("archived")
    isPinned = text.frontMatter.flag("pinned")
    url = text.frontMatter.string("url")
    preview = outline.preview
    checklist = Checklist(text, outline: outline)
    revision = checklist.revision?.withOwnTrail
  }
}
