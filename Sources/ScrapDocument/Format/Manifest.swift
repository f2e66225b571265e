/// What `manifest.json` says of a document. Keys of other apps stay in the file as they are.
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
  /// The version of your own type's schema, which ``Document/migrate(toSchemaVersion:_:)`` raises. It starts at 1.
  public let schemaVersion: Int
  /// How much of the attachments each machine keeps a copy of.
  private(set) var copyLimits = AttachmentCopies.Limits()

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
    var schemaVersion: Lenient?
    var copyFileLimit: Lenient?
    var copyTotalLimit: Lenient?
  }

  /// Before this key meant something to Scrap, an app may have used it for a value of its own.
  private struct Lenient: Codable {
    let number: Int?

    init(_ number: Int) { self.number = number }
    init(from decoder: any Decoder) { number = try? Int(from: decoder) }
    func encode(to encoder: any Encoder) throws { try number.encode(to: encoder) }
  }

  /// The manifest of a new document.
  public init(title: String, type: String) { self.init(title: title, type: type, schemaVersion: 1) }

  /// The manifest of a new document whose files follow a later version of your schema.
  public init(title: String, type: String, schemaVersion: Int) {
    self.init(
      id: UUID().uuidString.lowercased(), type: type, title: title, created: Date(), schemaVersion: schemaVersion)
  }

  init(id: String, type: String, title: String, created: Date, schemaVersion: Int = 1) {
    self.id = id
    self.type = type
    self.title = title
    self.created = Date(unixSeconds: created.unixSeconds)
    self.schemaVersion = schemaVersion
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
    self.init(
      id: value.id, type: value.type, title: value.title, created: value.created,
      schemaVersion: value.schemaVersion?.number ?? 1)
    copyLimits.file = value.copyFileLimit?.number ?? copyLimits.file
    copyLimits.total = value.copyTotalLimit?.number ?? copyLimits.total
  }

  func write(to files: inout FileTree) throws { try files.encode(stored, to: Layout.manifest) }

  /// The bytes of a manifest with another schema version, and every other key as it was.
  func setting(schemaVersion version: Int, in bytes: Bytes) throws -> Bytes {
    var new: Stored = stored
    new.schemaVersion = Lenient(version)
    return try TextMerge(base: JSON.encode(stored, pretty: true), ours: bytes, theirs: JSON.encode(new, pretty: true))
      .text(.theirs)
  }

  private var stored: Stored {
    Stored(
      format: Self.formatName, version: Self.currentVersion, id: id, type: type, title: title, created: created,
      schemaVersion: schemaVersion == 1 ? nil : Lenient(schemaVersion))
  }

  /// Whether some files have a manifest of Scrap's.
  package static func isAmong(_ files: FileTree) -> Bool {
    (try? files.decode(Header.self, from: Layout.manifest))?.format == formatName
  }

  /// The title that a document gets from its path: "Trip" for "Trip.scrap" and "Trip.scrap.zip".
  package static func title(for path: String) -> String {
    var name = TreePath(Disk.split((try? Disk.resolve(path)) ?? path).name)
    while ["zip", "scrap"].contains(name.extension.lowercased()) { name = TreePath(name.stem) }
    return name.description
  }
}
