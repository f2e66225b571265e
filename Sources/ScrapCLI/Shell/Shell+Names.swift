// Turns what people call notes, items and moments into the things themselves.
extension Shell {
  /// The one note that a command is about: its operand, `-n`, or the open note.
  func note(_ arguments: Arguments, mayBeDeleted: Bool = false) throws -> TreePath {
    guard let note = try optionalNote(arguments, mayBeDeleted: mayBeDeleted) ?? openNote else {
      throw UsageError("no note is open", hint: "name one with -n NOTE, or \"open\" one first")
    }
    return note
  }

  /// The note that the operand or `-n` names, if either is there.
  func optionalNote(_ arguments: Arguments, mayBeDeleted: Bool = false) throws -> TreePath? {
    let operand: String? = arguments.optional(Operand.note.name)
    if operand != nil && arguments.has(.note) { throw UsageError.conflicting("NOTE", "-n") }
    guard let name = operand ?? arguments[.note] else { return nil }
    let isAtPrompt: Bool = prompter != nil
    if isAtPrompt, let number = Int(name), number > 0, number <= state.listing.count {
      return state.listing[number - 1]
    }
    do {
      return try mayBeDeleted
        ? notebook.path(ofPresentOrDeletedNoteNamed: name, allowsPrefix: isAtPrompt)
        : notebook.path(ofNoteNamed: name, allowsPrefix: isAtPrompt)
    } catch let error as ScrapError where error.code == .notFound && Int(name) != nil {
      let listing: String =
        isAtPrompt ? "the last one had \(state.listing.count.counting("note"))" : "only at the prompt"
      throw ScrapError(error.code, error.description, hint: "a number picks from a listing, but \(listing)")
    }
  }

  /// The notes that a command is about: every match of `--where`, or else one.
  func notes(_ arguments: Arguments) throws -> [TreePath] {
    guard let query = arguments[.matching] else { return [try note(arguments)] }
    if arguments.has(.note) || arguments.optional(Operand.note.name) != nil {
      throw UsageError.conflicting("a note", "--where")
    }
    guard !query.allSatisfy(\.isWhitespace) else {
      throw UsageError("--where needs a query", hint: "in:/ matches every note")
    }
    let notes: [TreePath] = try notebook.notes(matching: Query(query)).map(\.path)
    if notes.isEmpty { console.warnAgain("no note matches \(query)") }
    return notes
  }

  /// The open note, unless it has been deleted. Undoing that opens it again.
  var openNote: TreePath? {
    get throws {
      try state.openNote.flatMap { path in try notebook.read { try $0.entry(at: path) == nil ? nil : path } }
    }
  }

  func checklist(_ arguments: Arguments) throws -> Checklist {
    let path: TreePath = try note(arguments)
    return try notebook.read { try Checklist(at: path, in: $0) }
  }

  /// The items that ITEM names. Several words are one item if they are all part of one.
  func items(_ arguments: Arguments, in note: TreePath) throws -> [Checklist.Item] {
    let (list, words): (Checklist, [String]) = (
      try notebook.read { try Checklist(at: note, in: $0) }, arguments.words("ITEM")
    )
    if words.count > 1, words.contains(where: { Int($0) == nil }),
      let item = try? list.item(matching: arguments["ITEM"])
    {
      return [item]
    }
    var seen: Set<Checklist.Item.ID> = []
    return try words.map(list.item(matching:)).filter { seen.insert($0.id).inserted }
  }

  /// A step, a mark, a date or time, or an age.
  func moment(named name: String) throws -> Moment {
    if name == "0" { return .start }
    if Self.isStepLabel(name) { return .step(try document.step(labelled: name).id) }
    if try document.marks().contains(name) { return .mark(name) }
    guard let date = Date(dateOrAge: name) else {
      throw ScrapError(
        .notFound, "\"\(name)\" is not a step, a mark or a time",
        hint: "write a step such as 12, a mark's name, 2026-03-09T14:30, or an age such as 10m")
    }
    return .date(date)
  }

  static func isStepLabel(_ name: String) -> Bool { UInt(name.prefix { $0 != "." }) != nil }

  /// The attachments of a note, or of the whole document.
  func attachments(of note: TreePath?) throws -> [TreePath] {
    try notebook.read { files in
      try note.map { try Note(at: $0, in: files).attachments(in: files) }
        ?? files.walk { !$0.path.isHidden }.filter { $0.entry.content != nil }.map(\.path).filter(Note.isAttachment)
    }
  }

  /// The attachment with a path or a file name: among a note's own if it has one, else among all.
  func attachment(named name: String, of note: TreePath?) throws -> TreePath {
    let rules: [(TreePath) -> Bool] = [
      { $0 == TreePath(name) }, { $0.name == name }, { Folding.key($0.name) == Folding.key(name) },
    ]
    for candidates in try [note.map(attachments), attachments(of: nil)].compactMap(\.self) {
      guard let matches = rules.map({ candidates.filter($0) }).first(where: { !$0.isEmpty }) else { continue }
      guard matches.count == 1 else {
        throw ScrapError(
          .ambiguous, "\"\(name)\" could be \(matches.map(\.description).joined(separator: ", "))",
          hint: "give the path")
      }
      return matches[0]
    }
    throw ScrapError(.notFound, "there is no attachment \"\(name)\"", hint: "\"attachments --all\" lists them")
  }
}
