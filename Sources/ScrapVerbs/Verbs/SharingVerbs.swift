extension AnyParameter {
  fileprivate static let cursor = Parameter<String?>(
    option: "--cursor", value: "CURSOR", summary: "The \"next\" of the part before.")
  fileprivate static let text = Parameter<String>("TEXT", summary: "The whole file, with any front matter.")
  fileprivate static let version = Parameter<String>(
    "VERSION", summary: "The version that the text is an edit of, from \"read\" or from the last \"write\".")
  fileprivate static let step = Parameter<String?>("STEP", summary: "One of your steps. The default is the newest.")
}

// Reading, writing and undoing for a program that edits beside others, and holds no lock between its calls.
extension Verb {
  package static let read = Verb(
    "read", .requiredNoteName, summary: "Read a note's whole file, a long one in parts.", options: [.cursor]
  ) { input, context in
    let path: TreePath = try context.note(input)
    let present: Bytes = try context.notebook.read { try $0.bytes(at: path) }
    guard let cursor = input[.cursor] else { return try TextPart(of: present, at: path) }
    guard let version = TextVersion(cursor), let offset = version.offset,
      let file = try context.file(version, of: path, present: present)
    else { throw TextVersion.notACursor }
    return try TextPart(of: file, at: path, from: offset)
  }

  package static let writeBack = Verb(
    "write", .requiredNoteName, .text, .version, summary: "Replace a note's whole file, keeping others' edits.",
    effect: .writes
  ) { input, context in
    // A note that was renamed since it was read is found by its old name.
    let path: TreePath = try context.note(input, mayBeDeleted: true)
    let present: Bytes = try context.notebook.read { try $0.bytes(at: path) }
    let version: TextVersion? = TextVersion(input[.version])
    guard version?.offset == nil else {
      throw UsageError(
        "only a part of \(path) was read, and writing would drop the rest",
        hint: "read on to the last part and give its version, or use \"replace\" or \"append\"")
    }
    guard let base = try version.flatMap({ try context.file($0, of: path, present: present) }) else {
      throw StaleWrite(description: "\(path) has no such version", present: try TextPart(of: present, at: path))
    }
    let command = MergeText(input[.text], editing: base, of: path, limits: context.options.files.limits)
    let change: ChangeResult
    do { change = try context.perform(command, input) } catch let error as ScrapError where error.code == .conflict {
      throw StaleWrite(description: error.description, present: try TextPart(of: present, at: path))
    }
    // The next write will be an edit of the client's own text. Based on the merged one, it would drop others' edits.
    let given: Bytes = command.unmergedFile
    let isMerged: Bool = try context.notebook.read { try $0.bytes(at: path) } != given
    if isMerged { context.state.unmergedFiles[path] = given }
    return WriteResult(change: change, version: TextVersion(of: given).description, isMerged: isMerged)
  }

  package static let undoOwn = Verb(
    "undo", .step, summary: "Take back one of the author's own steps, and keep all others.", effect: .writes
  ) { input, context in
    let wanted: Step.ID? = try input[.step].map { try context.document.step(labelled: $0).id }
    var undone: String = ""
    let change: ChangeResult = try context.perform(named: "Undo", input) { transaction in
      let taken: (performed: Performed, step: Step) = try transaction.reverting.takeBackOwn(wanted)
      undone = taken.step.label
      return taken.performed
    }
    return TakeBackResult(change: change, undone: undone)
  }
}

extension Context {
  /// A version of one note. No other file's is ever found, so a wrong or guessed name shows and changes nothing.
  fileprivate func file(_ version: TextVersion, of note: TreePath, present: Bytes) throws -> Bytes? {
    let atHand: [Bytes] = [present, state.unmergedFiles[note]].compactMap(\.self)
    return try atHand.first { version.names(Digest(of: $0)) }
      ?? document.withTransaction { try $0.fileHistories.earlierText(of: note, where: version.names) }
  }
}
