/// Makes a bookmark from an address and whatever is known of its page. It fetches nothing.
public struct NewBookmark: ReportingCommand, Sendable {
  /// The id that the bookmark gets.
  public let id: Note.ID = Note.ID()
  private let created: Date = Date(unixSeconds: Date().unixSeconds)
  private let url: String
  private let title: String
  private let description: String
  private let finalURL: String?
  private let pictures: [NewAttachment]
  private let folder: TreePath

  /// Describes the bookmark.
  ///
  /// - Parameters:
  ///   - url: The address as it was given.
  ///   - title: The title. Without one, the address gives it.
  ///   - description: Plain text for the body.
  ///   - finalURL: Where redirects led, which is kept as `final-url` if it differs.
  ///   - pictures: A preview, a screenshot or both, to attach and show.
  ///   - folder: The folder for the note.
  public init(
    url: String, title: String? = nil, description: String? = nil, finalURL: String? = nil,
    pictures: [NewAttachment] = [], in folder: TreePath = .root
  ) {
    self.url = url.singleLine
    self.title = title.flatMap { $0.singleLine.isEmpty ? nil : $0 } ?? Self.title(for: url)
    self.description = description ?? ""
    self.finalURL = finalURL
    self.pictures = pictures
    self.folder = folder
  }

  /// What history shows for the step.
  public var name: String { "Bookmark \(Wording.quoted(title))" }

  /// Makes the change.
  ///
  /// - Throws: What ``run(on:)`` throws.
  public func perform(on files: inout FileTree) throws { _ = try run(on: &files) }

  /// Makes the change, and returns the bookmark's path.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if the address is empty or the folder cannot hold notes.
  public func run(on files: inout FileTree) throws -> TreePath {
    guard !url.isEmpty else { throw ScrapError.empty("a bookmark's address") }
    let path: TreePath = try files.newNotePath(title: title, in: folder)
    var draft = NoteDraft(
      id: id, title: title, body: Markdown.escape(description), created: created, url: url)
    if let finalURL, finalURL != url { draft.extra = [("final-url", finalURL)] }
    try files.write(FileContent(draft.bytes(fileStem: path.stem)), to: path)
    if !pictures.isEmpty { try AttachFiles(pictures, to: [path]).perform(on: &files) }
    return path
  }

  /// An address's host and path, without its scheme, password, "www." and query.
  package static func title(for url: String) -> String {
    let bytes = Bytes(url.singleLine.utf8)
    var rest: ArraySlice<UInt8> = bytes[(bytes.firstOffset(of: Bytes("://".utf8)).map { $0 + 3 } ?? 0)...]
      .prefix { !$0.isOne(of: "?#") }
    if let at = rest.prefix(while: { $0 != "/" }).lastIndex(where: { $0 == "@" }) { rest = rest[(at + 1)...] }
    if rest.starts(with: "www.".utf8) { rest = rest.dropFirst(4) }
    while rest.last == "/" { rest = rest.dropLast() }
    return rest.isEmpty ? url.singleLine : String(utf8: rest.percentDecoded).singleLine
  }
}
