/// A kind of file that ``Import`` reads. Later releases may add kinds.
public struct ImportFormat: Hashable, Sendable {
  /// The name that `--from` takes.
  public let name: String

  /// Markdown and text files, folders of them, Obsidian vaults and Scrap documents, taken byte for byte.
  public static let markdown: ImportFormat = ImportFormat(known: "markdown")
  /// TextBundle, TextPack and Bear's backups.
  public static let textBundle: ImportFormat = ImportFormat(known: "textbundle")
  /// Evernote's export.
  public static let enex: ImportFormat = ImportFormat(known: "enex")
  /// Google Keep's Takeout.
  public static let keep: ImportFormat = ImportFormat(known: "keep")
  /// The bookmark HTML of browsers and of Pocket.
  public static let bookmarks: ImportFormat = ImportFormat(known: "bookmarks")
  /// A table of bookmarks, such as Pocket's and Instapaper's.
  public static let csv: ImportFormat = ImportFormat(known: "csv")
  /// A todo.txt list.
  public static let todoText: ImportFormat = ImportFormat(known: "todotxt")
  /// Notes and checklists as `JSONEncoder` writes them, Scrap's own included.
  public static let json: ImportFormat = ImportFormat(known: "json")
  /// Joplin's export, as a JEX file or a RAW folder.
  public static let jex: ImportFormat = ImportFormat(known: "jex")
  /// Notion's export, as Markdown with CSV or as HTML.
  public static let notion: ImportFormat = ImportFormat(known: "notion")
  /// Simplenote's export.
  public static let simplenote: ImportFormat = ImportFormat(known: "simplenote")
  /// Pinboard's JSON.
  public static let pinboard: ImportFormat = ImportFormat(known: "pinboard")

  /// Every format.
  public static let all: [ImportFormat] = [
    markdown, textBundle, enex, keep, bookmarks, csv, todoText, json, jex, notion, simplenote, pinboard,
  ]

  private static let aliases: [String: ImportFormat] = [
    "obsidian": markdown, "textpack": textBundle, "bear": textBundle, "evernote": enex, "todo.txt": todoText,
    "instapaper": csv, "joplin": jex,
  ]

  /// All that ``init(name:)`` takes.
  package static let names: [String] = all.map(\.name) + aliases.keys.sorted()

  /// The format with a name, or that of an app such as "evernote", in any letter case.
  public init?(name: String) {
    let name: String = name.lowercased()
    guard let format = Self.all.first(where: { $0.name == name }) ?? Self.aliases[name] else { return nil }
    self = format
  }

  private init(known name: String) { self.name = name }
}
