/// A todo.txt list, which becomes one checklist. Priorities, dates, projects and contexts stay in each item's text.
enum TodoText: FileReader {
  static let format: ImportFormat = .todoText
  static let isUnmistakable: Bool = false

  /// Any text is a valid list, so only the name can tell.
  static func recognizes(_ file: SourceFile, start: String) -> Bool { file.path.name.lowercased() == "todo.txt" }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let lines: [String] = try file.text(for: &intake).textLines.filter { !$0.trimmed.isEmpty }
    guard !lines.isEmpty else { return }
    let body: String = lines.map { line in
      // The format has no comments, but many lists are divided by them.
      if line.utf8.starts(with: "# ".utf8) { return "#" + line.trimmed }
      let isDone: Bool = line.utf8.starts(with: "x ".utf8)
      return MarkdownText.item(String(utf8: line.utf8.dropFirst(isDone ? 2 : 0)), isChecked: isDone)
    }.joined(separator: "\n")
    let draft = NoteDraft(
      id: intake.id(from: format.name, body), title: file.path.stem, body: body, modified: file.modified)
    intake.add(ImportedNote(draft, folders: file.folders))
  }
}
