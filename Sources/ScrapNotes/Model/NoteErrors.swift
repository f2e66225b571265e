// The wording of errors about reading and editing notes.
extension ScrapError {
  /// Whether this is how a note fails that is too large, too deep, damaged, or written so that it cannot be edited.
  package var mayBeOneNotesFault: Bool { [.limitExceeded, .invalid, .damaged].contains(code) }

  static func notANote(_ path: TreePath) -> ScrapError {
    ScrapError(
      .invalid, "\(path) is not a note",
      hint: "notes are visible .md, .markdown and .txt files outside \(TreePath.attachments)/")
  }

  static func invalidFrontMatter(_ note: some CustomStringConvertible, _ problem: String) -> ScrapError {
    ScrapError(.invalid, "the front matter of \(note) is not valid YAML: \(problem)", hint: "correct it in an editor")
  }

  static func notABookmark(_ path: TreePath) -> ScrapError { ScrapError(.invalid, "\(path) has no url") }

  static func notANoteFolder(_ folder: TreePath) -> ScrapError {
    ScrapError(
      .invalid, "\(folder) cannot hold notes",
      hint: "choose a visible folder inside the document and outside \(TreePath.attachments)/")
  }

  static func badFolderSetting(_ folder: String, in file: TreePath) -> ScrapError {
    ScrapError(
      .invalid, "\(file) names \(Wording.quoted(folder)), which is no visible folder inside the document",
      hint: "correct it in an editor")
  }

  static func pathIsTaken(_ path: TreePath) -> ScrapError {
    ScrapError(.alreadyExists, "\(path) is there already", hint: "choose another name, or move that first")
  }

  static func notAnAttachment(_ path: TreePath, of note: TreePath?) -> ScrapError {
    ScrapError(.notFound, "\(path) is not an attachment" + (note.map { " of \($0)" } ?? ""))
  }

  /// `subject` is what needs text, such as "a title".
  static func empty(_ subject: String) -> ScrapError { ScrapError(.invalid, "\(subject) cannot be empty") }

  static func noSuchText(_ text: String, in notes: [TreePath]) -> ScrapError {
    ScrapError(.notFound, "there is no \(Wording.quoted(text)) in \(Wording.list(notes.map(\.description), "notes"))")
  }

  static func noSuchItem(_ query: String, in note: TreePath, count: Int) -> ScrapError {
    ScrapError(
      .notFound, "there is no item \(Wording.quoted(query)) in \(note), which has \(count == 0 ? "none" : "\(count)")")
  }

  static func ambiguousItem(_ query: String, in checklist: Checklist, matches: [Int]) -> ScrapError {
    let shown: [String] = matches.prefix(10).map { "\($0 + 1) \(Wording.quoted(checklist.items[$0].title))" }
    let candidates: String = shown.joined(separator: ", ") + (matches.count > shown.count ? ", …" : "")
    return ScrapError(
      .ambiguous, "\(Wording.quoted(query)) matches \(matches.count) items in \(checklist.path): \(candidates)",
      hint: "give the item's number")
  }

  static func movedIntoItself(_ title: String, in note: TreePath) -> ScrapError {
    ScrapError(.invalid, "cannot move \(Wording.quoted(title)) in \(note) among the items that are nested in it")
  }

  static func changedSinceRead(_ part: String, of note: TreePath) -> ScrapError {
    ScrapError(
      .conflict, "the \(part) of \(note) has changed since it was read", hint: "read it again and repeat the change")
  }

  static func cannotEdit(_ note: TreePath, _ obstacle: Obstacle) -> ScrapError {
    let reason: String =
      switch obstacle {
      case .encoding: "its UTF-16 is damaged"
      case .codePage: "it seems to be in a code page other than Windows-1252, and the new text would garble it"
      case .yamlLayout(let key): "\"\(key)\" cannot be changed in its front matter as that is written"
      case .toml: "its front matter is TOML, and Scrap writes only YAML"
      case .listLayout: "the change would alter other items, or lie in a comment, code or HTML block that is not closed"
      case .openBlock: "it ends in a comment, code or HTML block that is not closed"
      case .unspellableLink(let target): "a wiki link in it cannot spell \(target)"
      }
    let hint: String =
      if case .codePage = obstacle { "save it as UTF-8 in an editor" } else { "change it in an editor" }
    return ScrapError(.invalid, "cannot edit \(note): \(reason)", hint: hint)
  }

  static func nameWouldEndLink(in note: TreePath) -> ScrapError {
    ScrapError(
      .invalid, "cannot edit \(note): in its links, the new name would start or end code, a comment or a formula",
      hint: "choose a name without `, %% and $")
  }

  /// What keeps a change from being spliced in safely.
  enum Obstacle {
    case encoding, codePage, listLayout, openBlock, toml
    case yamlLayout(key: String)
    case unspellableLink(TreePath)
  }

  static func tooComplex(_ file: String) -> ScrapError {
    ScrapError(.limitExceeded, "the Markdown of \(file) is too large to read")
  }
}
