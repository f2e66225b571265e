extension NoteRecord {
  var tagLine: StyledText { StyledText(tags.map { "#" + $0 }.joined(separator: " "), .magenta) }

  /// The address without the start that most addresses share, so that a narrow column shows the site.
  var briefURL: String? {
    url.map { url in String(url.dropFirst(["https://www.", "https://"].first(where: url.hasPrefix)?.count ?? 0)) }
  }

  /// The title, with its folder and a sign for a pinned or archived note.
  var label: StyledText {
    var label: StyledText = isPinned ? StyledText("★ ", .yellow) : isArchived ? StyledText("▪ ", .dim) : StyledText()
    label += StyledText(title, isArchived ? .plain : .bold)
    label += path.place
    return label
  }
}

extension TreePath {
  /// The folder, as it follows a name. A cut at the window's edge then loses the folder rather than the name.
  var place: StyledText {
    let folder: TreePath = parent
    return folder.isRoot ? StyledText() : StyledText(" in " + folder.description, .dim)
  }
}

extension OpenResult: Reportable {
  func report(_ request: Request) -> Report { Report(json: ["path": path]) }
}

extension NoteResult: Reportable {
  /// A note as people read it.
  func report(_ request: Request) -> Report {
    let onPaper: Bool = request.input[.paper]
    return Report(json: Fields(note) + ["body": body]) { terminal in
      let width: Int = min(terminal.columns, 88)
      let textWidth: Int = onPaper ? Paper.textWidth(in: width) : width
      let isPlain: Bool = note.path.extension.lowercased() == "txt"
      var lines: [StyledText] =
        isPlain
        ? StyledText.lines(of: body).flatMap { $0.wrapped(to: textWidth) }
        : MarkdownRenderer.lines(
          Bytes(body.utf8), width: textWidth, isPlain: !terminal.usesColor, limits: request.limits)
      let opening: Substring = body.drop(while: \.isWhitespace).prefix { !$0.isNewline }
      let showsTitle: Bool =
        opening.drop { $0 == "#" || $0 == " " }.hasPrefix(note.title) && (isPlain || opening.first == "#")
        || opening.hasPrefix("%%") && lines.first?.plain.hasPrefix(note.title) == true
      let facts: [StyledText] =
        [note.url.map { StyledText($0, [.blue, .link($0)]) }].compactMap(\.self)
        + (note.tags.isEmpty ? [] : [note.tagLine])
      if !showsTitle {
        lines = StyledText(note.title, .bold).wrapped(to: textWidth) + (lines.isEmpty ? [] : [""] + lines)
      }
      if !facts.isEmpty { lines += [""] + facts.flatMap { $0.wrapped(to: textWidth) } }
      return onPaper ? Paper.lines(lines, width: width) : lines
    }
  }
}
