/// What `manifest.json` says of a document. Keys of other apps stay in the file, which Scrap never rewrites.
public struct Manifest: Hashable, Sendable {
  /// The newest version of the format that this release reads.
  static let currentVersion: Int = 1
  /// The type of a document of notes, which is what a plain folder is taken for.
  public static let notebookType: String = "notebook"
  private static let formatName: String = "scrap"

  /// The document's permanent id, which all its copies share.
  public let id: String
  /// The kind of document, such as "notebook". Other apps choose their own, best in reverse-DNS form.
  public let type: String
  /// The document's title.
  public let title: String
  /// When the document was made.
  public let created: Date

  private struct Header: Decodable {
    let format: String?
    let version: Int?
  }

  private struct Stored: Codable {
    let format: String
    let version: Int
    let id: String
    let type: String
    let title: String
    let created: Date
  }

  /// The manifest of a new document.
  public init(title: String, type: String) {
    self.init(id: UUID().uuidString.lowercased(), type: type, title: title, created: Date())
  }

  init(id: String, type: String, title: String, created: Date) {
    (self.id, self.type, self.title, self.created) = (id, type, title, Date(unixSeconds: created.unixSeconds))
  }

  /// Reads the manifest of the document called `name`, and refuses a newer version or somebody else's file.
  init(in files: FileTree, name: String) throws {
    let file: String = "\(name)/\(Layout.manifest)"
    guard try files.entry(at: Layout.manifest) != nil else { throw ScrapError.notADocument(name) }
    let bytes: Bytes = try files.bytes(at: Layout.manifest)
    let stored: Result<Stored, any Error> = Result {
      try JSON.decode(Stored.self, from: bytes, file: file, limits: files.limits)
    }
    if case .failure = stored, ConflictMarkers.firstSide(of: bytes) != nil { throw ScrapError.conflictMarkers(file) }
    let header: Header =
      try (try? stored.get()).map { Header(format: $0.format, version: $0.version) }
      ?? JSON.decode(Header.self, from: bytes, file: file, limits: files.limits)
    guard header.format == Self.formatName else { throw ScrapError.foreignManifest(file) }
    if let version = header.version, version > Self.currentVersion {
      throw ScrapError.newerFormat(file, version: version)
    }
    let value: Stored = try stored.get()
    guard value.version >= 1 else { throw ScrapError.damaged(file, "there is no version \(value.version)") }
    self.init(id: value.id, type: value.type, title: value.title, created: value.created)
  }

  func write(to files: inout FileTree) throws {
    let stored: Stored = Stored(
      format: Self.formatName, version: Self.currentVersion, id: id, type: type, title: title, created: created)
    try files.encode(stored, to: Layout.manifest)
  }

  /// The title that a document gets from its path: "Trip" for "Trip.scrap" and "Trip.scrap.zip".
  package static func title(for path: String) -> String {
    var name: TreePath = TreePath(Disk.split((try? Disk.resolve(path)) ?? path).name)
    while ["zip", "scrap"].contains(name.extension.lowercased()) { name = TreePath(name.stem) }
    return name.description
  }
}
