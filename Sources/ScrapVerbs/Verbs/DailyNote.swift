/// The note of one day, named and begun as an Obsidian vault's settings say.
struct DailyNote {
  private static let dayPattern: String = "YYYY-MM-DD"

  let path: TreePath
  private let now: Date
  private let template: TreePath?

  init(at now: Date, in files: FileTree, warn: (String) -> Void) throws {
    let settings: VaultSettings.DailyNotes = try VaultSettings(in: files).dailyNotes()
    let pattern: String = settings.format.flatMap { $0.isEmpty ? nil : $0 } ?? Self.dayPattern
    let name: String? = DatePattern(pattern).text(for: now)
    let inFolder = TreePath((name ?? String(now.localTime.prefix(10))) + ".md")
    path = try inFolder.components.reduce(VaultSettings(in: files).dailyNoteFolder()) { $0.appending($1) }
    self.now = now
    guard Note.isNote(path) else {
      throw ScrapError(
        .invalid, "\(VaultSettings.DailyNotes.file) names the day's note \(path), and no note can have that path")
    }
    if name == nil {
      warn("Scrap cannot write dates as \(pattern), so Obsidian will not take \(path) for a daily note")
    }

    guard let setting = settings.template, !setting.isEmpty, try files.entry(at: path) == nil else {
      template = nil
      return
    }
    template = try [TreePath(setting + ".md"), TreePath(setting)].first {
      try Note.isNote($0) && files.entry(at: $0)?.content != nil
    }
    if template == nil { warn("the template \(setting), which \(VaultSettings.DailyNotes.file) names, is missing") }
  }

  /// Writes the note, unless it is there.
  func make(in files: inout FileTree) throws {
    guard try files.entry(at: path) == nil else { return }
    guard let template else { return try files.write("", to: path) }
    // The note keeps the template's encoding, whose code page may not be known.
    try files.write(FileContent(files.bytes(at: template)), to: path)
    var text: NoteText = try files.noteText(at: path)
    text.replaceAll(with: fill(String(utf8: text.bytes)))
    // A template that Scrap made has an id and a date of its own.
    if text.text(for: "id").flatMap({ UUID(uuidString: $0) }) != nil {
      try text.setText(nil, for: "id")
      try text.setText(nil, for: "created")
    }
    try files.save(text)
  }

  /// Replaces each `{{placeholder}}` that is known, and leaves the others to Obsidian's plugins.
  private func fill(_ template: String) -> String {
    let pieces: [Substring] = template.split(separator: "{{", omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(into: String(pieces[0])) { text, piece in
      let placeholder: Substring = piece.prefix { $0 != "}" }
      let rest: Substring = piece[placeholder.endIndex...]
      let filling: String? = rest.hasPrefix("}}") ? value(of: placeholder) : nil
      text += filling.map { $0 + rest.dropFirst(2) } ?? "{{\(piece)"
    }
  }

  private func value(of placeholder: Substring) -> String? {
    let parts: [String] = placeholder.split(separator: ":", maxSplits: 1).map(String.init)
    let pattern: String? = parts.dropFirst().first
    switch parts.first?.lowercased() {
    case "title": return path.stem
    case "date": return DatePattern(pattern ?? Self.dayPattern).text(for: now)
    case "time": return DatePattern(pattern ?? "HH:mm").text(for: now)
    default: return nil
    }
  }
}
