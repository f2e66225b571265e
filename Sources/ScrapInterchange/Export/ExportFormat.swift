/// A format that an ``Export`` can be written in. Later releases may add formats.
public struct ExportFormat: Hashable, Sendable {
  /// A folder of the files as they are.
  public static let markdown: ExportFormat = ExportFormat("markdown", MarkdownExport.make)
  /// A folder of web pages that needs no server.
  public static let html: ExportFormat = ExportFormat("html", SiteExport.make)
  /// A TextBundle, or a folder of them for several notes.
  public static let textBundle: ExportFormat = ExportFormat("textbundle", TextBundleExport.makeFolder)
  /// A zip of TextBundles.
  public static let textPack: ExportFormat = ExportFormat("textpack", TextBundleExport.makeArchive)
  /// The bookmarks, as the one HTML file that browsers import.
  public static let bookmarks: ExportFormat = ExportFormat("bookmarks", BookmarksExport.make)
  /// One file that holds the notes as an array of `Note`.
  public static let json: ExportFormat = ExportFormat("json", JSONExport.make)

  /// Every format.
  public static let all: [ExportFormat] = [markdown, html, textBundle, textPack, bookmarks, json]

  /// The name on a command line, in lower case.
  public let name: String
  let make: @Sendable (ExportJob) throws -> ExportProduct

  /// The format with a name, in any letter case.
  public init?(name: String) {
    guard let format = Self.all.first(where: { $0.name == name.lowercased() }) else { return nil }
    self = format
  }

  private init(_ name: String, _ make: @escaping @Sendable (ExportJob) throws -> ExportProduct) {
    self.name = name
    self.make = make
  }

  /// Whether two formats are the same.
  public static func == (left: ExportFormat, right: ExportFormat) -> Bool { left.name == right.name }
  /// Hashes the name.
  public func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
