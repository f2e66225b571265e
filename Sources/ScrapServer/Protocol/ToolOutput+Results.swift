// The results of the tools. Their keys are those of `--json` wherever that has the same facts.
extension ToolOutput {
  private static let noteKeys: Keys = [
    "id": string, "path": string, "title": string, "tags": strings, "created": string, "modified": string,
    "archived": flag, "pinned": flag, "items": integer, "done": integer, "preview": string, "url?": string,
  ]
  private static let itemKeys: Keys = [
    "number": integer, "id": string, "title": string, "isChecked": flag, "isCancelled": flag, "depth": integer,
    "due?": string,
  ]
  private static let changeKeys: Keys = ["step": stringOrNull, "name": string, "paths": strings]

  static let change = ToolOutput(changeKeys) { (result: ChangeResult) in value(of: result) }

  static let written = ToolOutput(changeKeys + ["version": string, "merged": flag]) { (result: WriteResult) in
    value(of: result.change).adding(["version": .text(result.version), "merged": .flag(result.isMerged)])
  }

  static let undone = ToolOutput(changeKeys + ["undone": string]) { (result: TakeBackResult) in
    value(of: result.change).adding(["undone": .text(result.undone)])
  }

  static let text = ToolOutput(["path": string, "text": string, "version": string, "next?": string]) {
    (result: TextPart) in try Wire(encoding: result)
  }

  static let notes = ToolOutput("notes", of: noteKeys) { (result: NoteListResult) in result.notes }

  static let matches = ToolOutput("notes", of: noteKeys + ["snippet": string]) { (result: MatchListResult) in
    result.matches.map { Row($0.note, adding: ["snippet": .text($0.snippet.map(\.text).joined())]) }
  }

  static let tags = ToolOutput("tags", of: ["name": string, "count": integer]) { (result: TagListResult) in
    result.tags
  }

  static let links = ToolOutput(
    "links", of: ["text": string, "destination": string, "target?": string, "url?": string, "isEmbed": flag]
  ) { (result: LinkListResult) in result.links }

  static let backlinks = ToolOutput("notes", of: ["path": string, "texts": strings]) { (result: BacklinkListResult) in
    result.notes
  }

  static let items = ToolOutput("items", of: itemKeys) { (result: ItemListResult) in result.items }

  static let openItems = ToolOutput("items", of: itemKeys + ["path": string]) { (result: TodoResult) in
    result.lists.flatMap { list -> [any Encodable] in
      list.items.map { Row($0, adding: ["path": .text(list.note.path.description)]) }
    }
  }

  static let steps = ToolOutput(
    "steps",
    of: [
      "step": string, "id": string, "kind": string, "name": string, "time": string, "by?": string, "paths": strings,
      "isFromElsewhere": flag, "undone": flag,
    ], countKey: "last"
  ) { (result: HistoryResult) in result.entries.map { Row($0.step, adding: ["undone": .flag($0.isUndone)]) } }

  static let differences = ToolOutput("changes", of: ["old": stringOrNull, "new": stringOrNull, "patch": string]) {
    (result: DiffResult) in result.files.flatMap(rows(of:)) as [Wire]
  }

  /// Without a step, the call changed nothing.
  private static func value(of change: ChangeResult) -> Wire {
    let paths: [Wire] = change.paths.map { .text($0.description) }
    let value: Wire = ["step": change.step.map(Wire.text) ?? .null, "name": .text(change.name), "paths": .array(paths)]
    return value.clipped
  }

  /// A file's unified diff, in as many rows as it takes to lose none of it.
  private static func rows(of file: FileDiff) -> [Wire] {
    func path(_ side: FileRecord?) -> Wire { side.map { .text($0.path.description) } ?? .null }
    var rest: ArraySlice<UInt8> = (file.kind == .other ? "(no text to compare)\n" : file.hunks.map(patch).joined())
      .utf8.map(\.self)[...]
    var rows: [Wire] = []
    repeat {
      let part: ArraySlice<UInt8> = rest.wholeLines(upTo: Wire.longestText)
      rows.append(["old": path(file.old), "new": path(file.new), "patch": .text(String(utf8: part))])
      rest = rest[part.endIndex...]
    } while !rest.isEmpty
    return rows
  }

  private static func patch(of hunk: DiffHunk) -> String {
    func span(_ lines: Range<Int>) -> String { "\(lines.lowerBound + (lines.isEmpty ? 0 : 1)),\(lines.count)" }
    let lines: [String] = hunk.lines.map { line in
      let text: String = line.spans.map(\.text).joined()
      return (line.kind == .added ? "+" : line.kind == .removed ? "-" : " ") + text + (text.utf8.last == 10 ? "" : "\n")
    }
    return "@@ -\(span(hunk.old)) +\(span(hunk.new)) @@\n" + lines.joined()
  }
}

/// A record with more keys. It is encoded only if it is on the page.
private struct Row<Base: Encodable>: Encodable {
  private let base: Base
  private let more: [String: Wire]

  init(_ base: Base, adding more: [String: Wire]) {
    self.base = base
    self.more = more
  }

  func encode(to encoder: any Encoder) throws { try Wire(encoding: base).adding(more).encode(to: encoder) }
}
