// Turns what people call notes, items and moments into the things themselves.
extension Context {
  /// The one note that a command is about: its operand, `-n`, or the open note.
  func note(_ input: Input, mayBeDeleted: Bool = false) throws -> TreePath {
    guard let note = try optionalNote(input, mayBeDeleted: mayBeDeleted) ?? openNote else {
      if let open = state.openNote, input.has(.at) { throw ScrapError.notThereThen(open) }
      throw UsageError("no note is open", hint: "name one with -n NOTE, or \"open\" one first")
    }
    return note
  }

  /// The note that the operand or `-n` names, if either is there.
  func optionalNote(_ input: Input, mayBeDeleted: Bool = false) throws -> TreePath? {
    let operand: String? = input[.noteName]
    if operand != nil && input.has(.note) { throw UsageError.conflicting("NOTE", "-n") }
    return try (operand ?? input[.note]).map { try note(named: $0, mayBeDeleted: mayBeDeleted) }
  }

  /// A path on this machine comes first if it starts with "/" or ".", and otherwise last.
  private func note(named name: String, mayBeDeleted: Bool = false) throws -> TreePath {
    let isPath: Bool = name.utf8.contains(UInt8(ascii: "/")) && Note.isNote(path(inDocument: name))
    do {
      return try note(inDocument: isPath ? path(inDocument: name).description : name, mayBeDeleted: mayBeDeleted)
    } catch let error as ScrapError where [.notFound, .ambiguous].contains(error.code) {
      guard let path = realPath(name), Note.isNote(path), try notebook.read({ try $0.entry(at: path) }) != nil else {
        throw error
      }
      return try note(inDocument: path.description, mayBeDeleted: mayBeDeleted)
    }
  }

  /// The notes that several numbers pick from the last listing, unless those are a note's name.
  private func listedNotes(_ name: String) throws -> [TreePath]? {
    let words: [String] = name.split { $0.isWhitespace || $0 == "," }.map(String.init)
    guard client.allowsShorthand, words.count > 1, words.allSatisfy({ UInt($0) != nil }) else { return nil }
    if let named = try? notebook.path(ofNoteNamed: name) {
      throw ScrapError(
        .ambiguous, "\"\(name)\" could be \(named), or notes from the last listing", hint: "give the path")
    }
    return try words.map { try note(inDocument: $0, mayBeDeleted: false) }
  }

  private func note(inDocument name: String, mayBeDeleted: Bool) throws -> TreePath {
    let allowsShorthand: Bool = client.allowsShorthand
    if allowsShorthand, let number = Int(name), number > 0, number <= state.listing.count {
      let listed: TreePath =
        try notebook.find { try $0.path(ofPresentNote: state.listing[number - 1]) } ?? state.listing[number - 1]
      do {
        guard case let named = try notebook.path(ofNoteNamed: name), named != listed else { return listed }
        throw ScrapError(
          .ambiguous, "\"\(name)\" could be \(named), or \(listed) from the last listing", hint: "give the path")
      } catch let error as ScrapError where error.code == .notFound { return listed }
    }
    do {
      return try mayBeDeleted
        ? notebook.find { try $0.presentOrLastPath(named: name, allowsPrefix: allowsShorthand) }
        : notebook.find { try $0.path(named: name, allowsPrefix: allowsShorthand) }
    } catch let error as ScrapError where error.code == .notFound && Int(name) != nil {
      let listing: String =
        allowsShorthand ? "the last one had \(state.listing.count.counting("note"))" : "only at the prompt"
      throw ScrapError(error.code, error.description, hint: "a number picks from a listing, but \(listing)")
    }
  }

  /// The notes that a command is about: every match of `--where`, several from a listing, or else one.
  package func notes(_ input: Input) throws -> [TreePath] {
    guard let matching = input[.matching] else { return try input[.noteName].flatMap(listedNotes) ?? [note(input)] }
    if input.has(.note) || input.has(.noteName) {
      throw UsageError.conflicting("a note", "--where")
    }
    guard !matching.parts.contains(where: { $0.allSatisfy(\.isWhitespace) }) else {
      throw UsageError("--where needs a query", hint: "in:/ matches every note")
    }
    let notes: [TreePath] = try notebook.notes(matching: query(matching)).map(\.path)
    if notes.isEmpty { client.warn("no note matches \(matching.parts.joined(separator: " "))") }
    return notes
  }

  /// Without a text, the query matches every note.
  func query(_ text: QueryText?) throws -> Query {
    try text?.parse { try !notebook.notes(matching: $0).isEmpty } ?? Query()
  }

  /// The open note, unless it has been deleted. Undoing that opens it again. With `--at`, it is where it was then.
  package var openNote: TreePath? {
    get throws { try state.openNote.flatMap { note in try notebook.find { try $0.path(ofPresentNote: note) } } }
  }

  func checklist(_ input: Input) throws -> Checklist {
    let path: TreePath = try note(input)
    return try notebook.read { try Checklist(at: path, in: $0) }
  }

  /// The items that ITEM names in each note that has any. Several words are one item if they are all part of one.
  ///
  /// An item must be in one of the notes, but need not be in all.
  func items(_ input: Input) throws -> [(note: TreePath, items: [Checklist.Item])] {
    let lists: [Checklist] = try input.has(.matching) ? checklists(of: notes(input)) : [checklist(input)]
    var names: [String] = input[.items]
    if names.contains(where: { Int($0) == nil }),
      lists.contains(where: { (try? $0.item(matching: input.joined(.items))) != nil })
    {
      names = [input.joined(.items)]
    }
    var missing: Set<String> = lists.isEmpty ? [] : Set(names)
    let found: [(note: TreePath, items: [Checklist.Item])] = try lists.map { list in
      var items: [Checklist.Item] = []
      for name in names {
        do { items.append(try list.item(matching: name)) } catch let error as ScrapError
          where error.code == .notFound && lists.count > 1
        {
          continue
        }
        missing.remove(name)
      }
      var seen: Set<Checklist.Item.ID> = []
      return (list.path, items.filter { seen.insert($0.id).inserted })
    }
    if let name = names.first(where: missing.contains) {
      throw ScrapError(.notFound, "there is no item \"\(name)\" in any of the \(lists.count) notes that match")
    }
    return found.filter { !$0.items.isEmpty }
  }

  /// A step, a mark, a date or time, or an age.
  func moment(named name: String) throws -> Moment {
    if name == "0" { return .start }
    if Self.isStepLabel(name) { return .step(try document.step(labelled: name).id) }
    if try document.marks().contains(name) { return .mark(name) }
    guard let date = Date(dateOrAge: name) else {
      throw ScrapError(
        .notFound, "\"\(name)\" is not a step, a mark or a time",
        hint: "write a step such as 12, a mark's name, 2026-03-09T14:30, yesterday, or an age such as 10m")
    }
    return .date(date)
  }

  static func isStepLabel(_ name: String) -> Bool { UInt(name.prefix { $0 != "." }) != nil }

  /// The attachments of a note, or of the whole document.
  package func attachments(of note: TreePath?) throws -> [TreePath] {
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
