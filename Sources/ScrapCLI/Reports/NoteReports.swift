extension NoteSummary {
  var fields: Fields {
    let common: Fields = [
      "id": id, "path": path, "title": title, "tags": tags, "created": created.wholeSeconds,
      "modified": modified.wholeSeconds,
      "archived": isArchived, "pinned": isPinned, "items": itemCount, "done": doneCount, "preview": preview,
    ]
    return url.map { common + ["url": $0] } ?? common
  }

  /// The address without the start that most addresses share, so that a narrow column shows the site.
  var briefURL: String? {
    url.map { url in String(url.dropFirst(["https://www.", "https://"].first(where: url.hasPrefix)?.count ?? 0)) }
  }

  /// The title, with its folder and a sign for a pinned or archived note.
  var label: StyledText {
    let sign: StyledText = isPinned ? StyledText("★ ", .yellow) : isArchived ? StyledText("▪ ", .dim) : ""
    return sign + StyledText(title, isArchived ? .plain : .bold)
      + path.place
  }
}

extension TreePath {
  /// The folder, as it follows a name. A cut at the window's edge then loses the folder rather than the name.
  var place: StyledText { parent.isRoot ? "" : StyledText(" in \(parent)", .dim) }
}

extension Checklist.Item {
  func row(number: Int) -> [StyledText] {
    [
      StyledText("\(number)", .cyan), isChecked ? " \("[x]", .green)" : " [ ]",
      StyledText(title, isChecked ? .dim : .plain),
    ]
  }

  func fields(number: Int) -> Fields { ["number": number, "id": id, "title": title, "isChecked": isChecked] }
}

extension Report {
  init(notes: [NoteSummary], date: KeyPath<NoteSummary, Date>) {
    func row(_ number: Int, _ note: NoteSummary) -> [StyledText] {
      [
        StyledText("\(number)", .cyan), note.label,
        StyledText(note.tags.map { "#" + $0 }.joined(separator: " "), .magenta),
        note.itemCount == 0
          ? "" : StyledText("\(note.doneCount)/\(note.itemCount)", note.doneCount == note.itemCount ? .green : .plain),
        StyledText(note[keyPath: date].brief, .dim), StyledText(note.briefURL ?? note.preview, .dim),
      ]
    }
    self.init(json: notes.map(\.fields)) { terminal in
      // A wide window keeps more for the tags and the preview, or else one long title would take all of it.
      let spare: Int = max(terminal.columns - 80, 0)
      let columns: [Table.Column] = [
        .init(alignment: .right), .init(minimumWidth: 24), .init(minimumWidth: 8 + spare / 6, isOptional: true),
        .init(alignment: .right), .init(alignment: .right), .init(minimumWidth: 12 + spare / 3, isOptional: true),
      ]
      return Table(columns, rows: zip(1..., notes).map(row)).lines(
        width: terminal.isInteractive ? terminal.columns : nil)
    }
  }

  init(results: [SearchResult]) {
    func snippet(_ result: SearchResult) -> StyledText {
      var (line, reached): (StyledText, String.Index) = ("", result.snippet.startIndex)
      for match in result.highlights {
        line += StyledText(String(Substring(result.snippet.utf8[reached..<match.lowerBound])))
        line += StyledText(String(Substring(result.snippet.utf8[match])), [.bold, .red])
        reached = match.upperBound
      }
      return line + StyledText(String(Substring(result.snippet.utf8[reached...])))
    }
    self.init(json: results.map { $0.note.fields + ["snippet": $0.snippet] }) { terminal in
      let digits: Int = String(results.count).count
      let lines: [StyledText] = zip(1..., results).flatMap { number, result in
        [StyledText("\(number)", .cyan).padded(to: digits + 2) + result.note.label]
          + (result.snippet.isEmpty ? [] : [.repeating(" ", digits + 2) + snippet(result)])
      }
      let width: Int? = terminal.isInteractive ? terminal.columns : nil
      return width.map { width in lines.map { $0.truncated(to: width) } } ?? lines
    }
    if results.isEmpty { notices = ["No matches."] }
  }

  /// A note as people read it.
  init(showing note: Note, onPaper: Bool, limits: Limits) {
    self.init(json: NoteSummary(note).fields + ["body": note.body]) { terminal in
      let width: Int = min(terminal.columns, 88)
      let textWidth: Int = onPaper ? Paper.textWidth(in: width) : width
      let isPlain: Bool = note.path.extension.lowercased() == "txt"
      var lines: [StyledText] =
        isPlain
        ? StyledText.lines(of: note.body).flatMap { $0.wrapped(to: textWidth) }
        : MarkdownRenderer.lines(Bytes(note.body.utf8), width: textWidth, isPlain: !terminal.usesColor, limits: limits)
      let opening: Substring = note.body.drop(while: \.isWhitespace).prefix { !$0.isNewline }
      let showsTitle: Bool =
        opening.drop { $0 == "#" || $0 == " " }.hasPrefix(note.title) && (isPlain || opening.first == "#")
      let facts: [StyledText] =
        [note.url.map { StyledText($0, [.blue, .link($0)]) }].compactMap(\.self)
        + (note.tags.isEmpty ? [] : [StyledText(note.tags.map { "#" + $0 }.joined(separator: " "), .magenta)])
      if !showsTitle {
        lines = StyledText(note.title, .bold).wrapped(to: textWidth) + (lines.isEmpty ? [] : [""] + lines)
      }
      if !facts.isEmpty { lines += [""] + facts.flatMap { $0.wrapped(to: textWidth) } }
      return onPaper ? Paper.lines(lines, width: width) : lines
    }
  }

  /// A file's exact bytes. A terminal and JSON get its text instead.
  init(content: FileContent, at path: TreePath, limits: Limits) {
    func text() throws -> String {
      guard content.size <= limits.textSize else {
        throw ScrapError.overLimit(path.description, limit: "text-size", value: limits.textSize)
      }
      let text: String = TextEncoding.text(of: try content.bytes())
      guard Note.isNote(path) || !text.utf8.contains(0) else {
        throw ScrapError(.invalid, "\(path) is not text", hint: "send its bytes to a file or a pipe, without --json")
      }
      return text
    }
    self.init(json: ["path": path, "size": content.size, "text": try text()] as Fields) { _ in
      StyledText.lines(of: try text())
    }
    self.content = content
  }
}
