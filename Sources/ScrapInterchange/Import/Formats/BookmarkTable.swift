/// Bookmarks as CSV, from Pocket, Instapaper or anything else with a column of addresses. The header tells the columns.
enum BookmarkTable: FileReader {
  static let format: ImportFormat = .csv
  static let isUnmistakable: Bool = false

  private static let addresses: [String] = ["url", "link", "href", "uri"]
  private static let dates: [String] = ["timeadded", "timestamp", "created", "createdat", "dateadded", "added", "date"]
  private static let texts: [String] = ["selection", "description", "note", "excerpt"]
  /// The other columns that are read, and those that are only a service's bookkeeping.
  private static let others: [String] = [
    "title", "name", "tags", "labels", "folder", "status", "state", "archived", "favorite", "starred", "pinned",
    "private", "toread", "id", "cursor",
  ]

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    if file.suffix == "csv" || file.suffix == "tsv" { return CSV(start, withColumn: Set(addresses)) != nil }
    guard let table = CSV(start, withColumn: ["url"]), table.columns.contains("title") else { return false }
    return table.rows.first.flatMap { table[$0, ["url"]] }?.hasPrefix("http") == true && table.columns.first != ""
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    guard let table = CSV(try file.text(for: &intake), withColumn: Set(addresses)) else {
      throw ScrapError.noAddressColumn(file.name)
    }
    let reader = DateReader(samples: table.rows.compactMap { table[$0, dates] })
    for row in table.rows {
      guard let text = table[row, dates], reader.isAmbiguous(text) else { continue }
      throw ScrapError.ambiguousDate(text, in: file.name, line: row.line)
    }
    let known: Set<String> = Set(addresses + dates + texts + others)
    let unread: [Int] = table.columns.indices.filter { column in
      !known.contains(table.columns[column])
        && table.rows.contains { $0.fields.dropFirst(column).first?.trimmed.nonEmpty != nil }
    }
    intake.drop(unread.map { "column \($0 + 1), \"\(table.headings[$0].singleSpaced.prefix(64))\"," }, of: file.name)
    for (index, row) in table.rows.enumerated() {
      try intake.report(index, of: table.rows.count)
      let name: String = "line \(row.line) of \(file.name)"
      guard let url = table[row, addresses], url.containsBytes(":") || url.containsBytes(".") else {
        intake.leaveOut(name, because: Cause.noAddress)
        continue
      }
      // Instapaper's folder is either a state or a folder.
      let folder: String = table[row, ["folder"]] ?? ""
      let states: Set<String> = [folder.lowercased(), table[row, ["status", "state"]]?.lowercased() ?? ""]
      func flag(_ names: String...) -> Bool { LooseJSON.text(table[row, names] ?? "").isTrue }
      var draft = NoteDraft(
        title: table[row, ["title", "name"]] ?? "",
        body: texts.compactMap { table[row, [$0]] }.joined(separator: "\n\n"),
        created: intake.date(table[row, dates], of: name, reader: reader),
        tags: tags(in: table[row, ["tags", "labels"]] ?? ""),
        isArchived: !states.isDisjoint(with: ["archive", "archived"]) || flag("archived"),
        isPinned: states.contains("starred") || flag("favorite", "starred", "pinned"))
      draft.mark(isPrivate: flag("private"), isUnread: flag("toread"))
      let isState: Bool = ["", "unread", "archive", "starred"].contains(folder.lowercased())
      intake.add(bookmark: draft, url: url, folders: file.folders + (isState ? [] : [folder]))
    }
    if let line = table.unclosedQuote {
      intake.leaveOut("line \(line) of \(file.name)", because: Cause.unclosedQuote)
    }
  }

  /// Pocket separates tags with bars, Instapaper writes a JSON array, and others use commas.
  private static func tags(in text: String) -> [String] {
    if text.hasPrefix("["), let list = try? LooseJSON(Bytes(text.utf8), file: "", limits: Limits()) {
      return list.elements.compactMap(\.string)
    }
    return text.fields(separatedBy: text.containsBytes("|") ? "|" : ",")
  }
}
