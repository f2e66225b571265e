extension NoteListResult: Reportable {
  func report(_ request: Request) -> Report {
    if let deletions { return report(deletedBy: deletions) }
    let today: String = Date().localDay
    let rows = Generated(count: notes.count) { row($0 + 1, notes[$0], today: today) }
    return Report(json: notes, rows: rows) { terminal in
      // A wide window keeps more for the tags and the preview, or else one long title would take all of it.
      let spare: Int = max(terminal.columns - 80, 0)
      return [
        .init(alignment: .right), .init(minimumWidth: 24), .init(minimumWidth: 8 + spare / 6, isOptional: true),
        .init(alignment: .right), .init(alignment: .right), .init(minimumWidth: 12 + spare / 3, isOptional: true),
      ]
    }.noting(archivedCount == 0 ? "No notes." : "No notes but archived ones, which --all includes.", if: notes.isEmpty)
  }

  private func report(deletedBy steps: [String]) -> Report {
    Report(
      [
        .init(alignment: .right), .init(alignment: .right), .init(minimumWidth: 24),
        .init(minimumWidth: 12, isOptional: true),
      ],
      rows: zip(steps, notes).map {
        [
          StyledText("step \($0)", .cyan), StyledText($1.modified.brief, .dim), StyledText($1.path.description, .bold),
          StyledText($1.preview, .dim),
        ]
      }, json: zip(steps, notes).map { Fields($1) + ["step": $0] }
    ).noting(
      notes.isEmpty
        ? "No deleted notes." : "\"revert STEP\" brings back what a step deleted, and -n NOTE only one note.")
  }

  private func row(_ number: Int, _ note: NoteRecord, today: String) -> [StyledText] {
    let date: Date = order == .created ? note.created : note.modified
    return [
      StyledText(String(number), .cyan), note.label, note.tagLine,
      note.itemCount == 0
        ? "" : StyledText("\(note.doneCount)/\(note.itemCount)", note.doneCount == note.itemCount ? .green : .plain),
      StyledText(date.brief(today: today), .dim), StyledText(note.briefURL ?? note.preview, .dim),
    ]
  }
}

extension MatchListResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(json: matches.map { Fields($0.note) + ["snippet": $0.snippet.map(\.text).joined()] }) { terminal in
      let indent: Int = String(matches.count).count + 2
      var lines: [StyledText] = []
      for (number, match) in zip(1..., matches) {
        lines.append(StyledText("\(number)", .cyan).padded(to: indent) + match.note.label)
        let snippet: StyledText = match.snippet.map { StyledText($0.text, $0.isMarked ? [.bold, .red] : .plain) }
          .joined()
        if !snippet.isEmpty { lines.append(.repeating(" ", indent) + snippet) }
      }
      guard terminal.isInteractive else { return lines }
      let width: Int = terminal.columns
      return lines.map { $0.truncated(to: width) }
    }.noting("No matches.", if: matches.isEmpty)
  }
}

extension TagListResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      [.init(alignment: .right), .init()],
      rows: tags.map { [StyledText("\($0.count)", .dim), StyledText($0.name, .magenta)] }, json: tags
    ).noting("No tags.", if: tags.isEmpty)
  }
}

extension LinkListResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      [.init(minimumWidth: 20), .init(minimumWidth: 20)],
      rows: links.map { [StyledText($0.text, .bold), target(of: $0)] }, json: links
    ).noting("No links.", if: links.isEmpty)
  }

  private func target(of link: Link) -> StyledText {
    if let target = link.target { return StyledText(target.name) + target.place }
    if let url = link.url { return StyledText(url, [.blue, .link(url)]) }
    return StyledText("\(link.destination) (missing)", .red)
  }
}

extension BacklinkListResult: Reportable {
  func report(_ request: Request) -> Report {
    Report(
      [.init(alignment: .right), .init(minimumWidth: 24), .init(minimumWidth: 10, isOptional: true)],
      rows: zip(1..., notes).map(row), json: notes.map { ["path": $0.path, "texts": $0.texts] as Fields }
    ).noting("No note links to it.", if: notes.isEmpty)
  }

  private func row(_ number: Int, _ note: Source) -> [StyledText] {
    [
      StyledText("\(number)", .cyan), StyledText(note.path.name, .bold) + note.path.place,
      StyledText(note.texts.joined(separator: ", "), .dim),
    ]
  }
}
