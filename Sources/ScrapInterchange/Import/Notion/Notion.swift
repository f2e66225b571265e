/// Notion's export: a Markdown or HTML file for each page and a CSV file for each database, each named with its id.
///
/// A folder of the same name, with or without the id, holds the pages, rows and attachments inside it.
struct Notion: TreeReader {
  static let format: ImportFormat = .notion

  /// The file of a page or a database.
  private struct Item {
    let file: SourceFile
    let id: Note.ID
    /// The title as far as the file's name has room for it.
    let shortTitle: String
    /// The two paths that its folder may have.
    let folders: [String]

    init?(_ file: SourceFile) {
      let stem: String = Notion.stem(of: file.path)
      guard Notion.suffixes.contains(file.suffix), let id = Notion.id(endingName: stem) else { return nil }
      let title: String = Notion.withoutID(stem)
      self.file = file
      self.id = id
      shortTitle = title
      folders = [stem, title].map { file.path.parent.appending($0).description }
    }

    var isDatabase: Bool { file.suffix == "csv" }
  }

  private static let suffixes: Set<String> = ["md", "html", "csv"]

  /// All other files, by their paths as text, which ignores how accents are composed.
  private var assets: [String: SourceFile] = [:]
  private var assetsByFolder: [String: [SourceFile]] = [:]
  /// The names of a database's columns, by its folder.
  private var columns: [String: Set<String>] = [:]
  /// The pages that have been read, by folder and title.
  private var pages: [String: [String: [Note.ID]]] = [:]

  /// Whether a file is one of the archives that Notion's download holds.
  static func isPart(_ file: SourceFile) -> Bool {
    file.suffix == "zip" && file.path.name.containsBytes("Export") && file.path.name.containsBytes("-Part-")
  }

  static func read(among files: [SourceFile], isNamed: Bool, into intake: inout Intake) throws {
    let items: [Item] = files.compactMap(Item.init)
    let itemPaths: Set<TreePath> = Set(items.map(\.file.path))
    let others: [SourceFile] = files.filter { !itemPaths.contains($0.path) }
    let folders: Set<String> = Set(items.flatMap(\.folders))
    // Other notes beside the pages may link to them by the names that they have now.
    let isAmongNotes: Bool = others.contains { $0.suffix == "md" && !folders.contains($0.path.parent.description) }
    guard !items.isEmpty, isNamed || !isAmongNotes else { return }
    intake.claimed.formUnion(itemPaths.union(others.filter(isIndex).map(\.path)))

    var export = Notion()
    for file in others { export.assets[file.path.description] = file }
    export.assetsByFolder = Dictionary(grouping: others, by: \.path.parent.description)
    // Beside the columns of one view, "_all" has every column and row.
    let tables: [Item] = items.filter { item in
      item.isDatabase && !itemPaths.contains(item.file.path.parent.appending(item.file.path.stem + "_all.csv"))
    }
    var grids: [TreePath: CSV.Grid] = [:]
    for table in tables {
      try intake.attempt(table.file.name) { intake in
        let grid: CSV.Grid = CSV.grid(in: try table.file.text(for: &intake))
        if let line = grid.unclosedQuote {
          intake.leaveOut("line \(line) of \(table.file.name)", because: Cause.unclosedQuote)
        }
        grids[table.file.path] = grid
        for folder in table.folders { export.columns[folder, default: []].formUnion(grid.rows.first ?? []) }
      }
    }
    // A database that has a page of its own keeps its table as an attachment of that.
    let tablesByID: [Note.ID: [Item]] = Dictionary(grouping: tables, by: \.id)
    var pageIDs: Set<Note.ID> = []
    for (index, item) in items.enumerated() where !item.isDatabase {
      try intake.report(index, of: items.count)
      try intake.attempt(item.file.name) { intake in
        let page: NotionPage = try export.page(in: item, for: &intake)
        try export.add(page, from: item, with: tablesByID[item.id, default: []].map(\.file), to: &intake)
        pageIDs.insert(item.id)
      }
    }
    for table in tables where !pageIDs.contains(table.id) {
      guard let grid = grids[table.file.path] else { continue }
      let page = NotionPage(table: grid) { title in
        let found: [Note.ID] = table.folders.flatMap { export.pages[$0]?[title] ?? [] }
        return found.count == 1 ? found[0].description.replacingBytes("-", with: "") + ".md" : nil
      }
      try intake.attempt(table.file.name) { try export.add(page, from: table, with: [], to: &$0) }
    }
  }

  private func page(in item: Item, for intake: inout Intake) throws -> NotionPage {
    let text: String = try item.file.text(for: &intake)
    guard item.file.suffix == "html" else {
      return NotionPage(markdown: text, columns: columns[item.file.path.parent.description] ?? [])
    }
    return NotionPage(html: MarkupNode(try Markup.html(text, file: item.file.name), limits: intake.limits))
  }

  private mutating func add(_ page: NotionPage, from item: Item, with tables: [SourceFile], to intake: inout Intake)
    throws
  {
    var draft: NoteDraft = page.draft
    draft.id = item.id
    draft.title = draft.title.nonEmpty ?? item.shortTitle
    draft.modified = item.file.modified
    let folders: [String] = item.file.folders.filter { !Self.isWrapper($0) }.map(Self.withoutID)
    var note = ImportedNote(draft, folders: folders)
    note.hasOwnID = true
    intake.drop(page.dropped, of: note.name)

    var files: [(reference: String, file: SourceFile)] = []
    var missing: Set<String> = []
    var text = NoteText(draft.body, limits: intake.limits)
    text.relink { destination, address in
      let reference: String = ImportedNote.reference(destination, address)
      if let asset = address.flatMap({ item.file.path.parent.resolving($0.path) }).flatMap({ assets[$0.description] }) {
        files.append((reference, asset))
      } else if let id = Self.id(linkedBy: destination) {
        note.linkedIDs[reference] = id
      } else if let address, !address.path.isEmpty {
        missing.insert(TreePath(address.path).name)
      }
      return nil
    }
    for name in missing.sorted() { intake.leaveOut(note.name, because: Cause.missingAttachment(name)) }
    let linked: Set<TreePath> = Set(files.map(\.file.path))
    let inside: [SourceFile] = item.folders.flatMap { assetsByFolder[$0] ?? [] } + tables
    files += inside.filter { !linked.contains($0.path) }.map { ("\0" + $0.path.description, $0) }
    for (reference, file) in files {
      intake.claimed.insert(file.path)
      // Notion percent-encodes the names of some files themselves.
      let name: String =
        String(validating: ArraySlice(file.path.name.utf8).percentDecoded, as: UTF8.self) ?? file.path.name
      try intake.attempt(note.name) { _ in
        note.attachments.append(.init(reference: reference, name: name, content: try file.content.verified()))
      }
    }
    pages[item.file.path.parent.description, default: [:]][draft.title, default: []].append(item.id)
    intake.add(note)
  }

  /// The page or database that a link leads to, by its file in the export or by its address on the web.
  static func id(linkedBy destination: String) -> Note.ID? {
    let path = TreePath(String(utf8: destination.utf8.prefix { !$0.isOne(of: "?#") }))
    guard WebAddress.isValid(destination) else {
      return suffixes.contains(path.extension) ? Note.ID(hex: stem(of: path).utf8.suffix(32)) : nil
    }
    let host: String = "." + (path.components.dropFirst().first ?? "")
    guard [".notion.so", ".notion.site", ".notion.com"].contains(where: host.hasSuffix) else { return nil }
    return Note.ID(hex: path.name.utf8.suffix(32))
  }

  private static func stem(of path: TreePath) -> String {
    path.name.hasSuffix("_all.csv") ? String(path.stem.dropLast(4)) : path.stem
  }

  private static func id(endingName name: String) -> Note.ID? {
    name.utf8.dropLast(32).last == 32 ? Note.ID(hex: name.utf8.suffix(32)) : nil
  }

  private static func withoutID(_ name: String) -> String {
    id(endingName: name) == nil ? name : String(utf8: name.utf8.dropLast(33)).trimmed.nonEmpty ?? "Untitled"
  }

  /// Whether a folder is the one around a whole export, such as "Export-" and a UUID.
  private static func isWrapper(_ name: String) -> Bool {
    name.hasPrefix("Export") && Note.ID(uuid: String(name.drop { $0 != "-" }.dropFirst().prefix(36))) != nil
  }

  /// Whether a file is the list of all pages, which says nothing that the folders do not.
  private static func isIndex(_ file: SourceFile) -> Bool {
    file.path.name == "index.html" && (try? file.start())?.containsBytes("id=\"id::") == true
  }
}
