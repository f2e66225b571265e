/// What verbs ask of the person at the command line.
final class TerminalClient: Client {
  let console: Console
  let input: InputLines
  /// Whether the running verb was asked for JSON, which matters to one that prints as it goes.
  var printsJSON: Bool = false
  /// Reads a line from the person at the prompt, if there is one.
  var prompter: ((String) throws -> String?)?

  init(console: Console, input: InputLines) {
    self.console = console
    self.input = input
  }

  var allowsShorthand: Bool { prompter != nil }
  var sharesFileSystem: Bool { true }

  func warn(_ message: String) { console.warnAgain(message) }

  func warnOnce(_ message: String) { console.warn(message) }

  func confirm(_ erasure: ErasureResult) throws {
    for line in erasure.listing { console.notice(StyledText(line)) }
    let warning: String = erasure.warning
    guard InputLines.isTerminal else { throw ScrapError(.invalid, warning, hint: "add --yes to go ahead") }
    console.notice("\(warning.prefix(1).uppercased())\(String(warning.dropFirst())).")
    let question: String = "Go ahead? [y/N] "
    if prompter == nil { try console.errors.write(Bytes(question.utf8)) }
    let answer: String? = try prompter.map { try $0(question) } ?? input.next()
    guard answer?.lowercased() == "y" || answer?.lowercased() == "yes" else {
      throw ScrapError(.invalid, "not confirmed, so nothing was changed")
    }
  }

  /// Runs the user's editor on a draft, which is kept if it was changed and cannot be saved.
  func edit<Saved>(_ bytes: Bytes, of path: TreePath, keep: (Bytes) throws -> Void, save: (Bytes) throws -> Saved)
    throws -> Saved
  {
    let folder: String = "\(console.variable("TMPDIR") ?? "/tmp")/scrap-\(String.random(byteCount: 6))"
    let draft: String = "\(folder)/\(path.name)"
    try Disk.makeFolder(folder, permissions: 0o700)
    var keepsDraft: Bool = false
    defer { if !keepsDraft { try? Disk.removeAll(folder) } }
    try OpenFile(creating: draft, permissions: 0o600).write(FileContent(bytes))

    // The variable may hold arguments, so a shell reads it. The file's name only ever reaches it as "$1".
    let editor: String = console.variable("VISUAL") ?? console.variable("EDITOR") ?? "vi"
    var saves = DraftSaves(at: draft)
    let status: Int32 = try Subprocess("sh", ["-c", editor + " \"$1\"", "sh", draft]).run {
      // The editor has the screen, so a failure waits. If it lasts, the final save meets it too.
      do { try saves.next().map(keep) } catch { console.warn("a save of \(path) made no step of its own: \(error)") }
    }.status
    console.expectInterruption()
    let edited: Bytes = try FileContent(contentsOf: draft).bytes()
    do {
      guard status == 0 else {
        throw ScrapError(.system, "the editor (\(editor)) ended with status \(status), so \(path) was not changed")
      }
      return try save(edited)
    } catch let error as ScrapError where edited != bytes {
      keepsDraft = true
      throw ScrapError(error.code, error.description, hint: "your text is kept in \(draft)")
    }
  }

  /// The archive is finished first, so a failure sends nothing and a slow reader does not keep the document locked.
  func sendArchive<Value>(_ write: (OpenFile) throws -> Value) throws -> Value {
    guard !console.output.isInteractive else {
      throw UsageError("an archive cannot be written to a terminal", hint: "pipe it to a program, or name a file")
    }
    let file: OpenFile = try Spool.makeFile(named: "the archive's temporary file")
    let value: Value = try write(file)
    console.progress.clear()
    do {
      try FileContent(0..<file.status().size, of: file).stream { chunk in
        try console.checkInterruption()
        try console.output.write(Bytes(chunk))
      }
    } catch is ClosedPipe {
      throw ScrapError(.system, "the output was closed before the end of the archive")
    }
    return value
  }

  /// A zip's index is at its end, so all of it is set aside first.
  func receiveArchive() throws -> OpenFile {
    let name: String = "standard input"
    guard !InputLines.isTerminal else {
      throw UsageError("an archive cannot be read from a terminal", hint: "pipe one in, or name a file")
    }
    var spool = Spool()
    try input.streamRest { try spool.append($0, from: name) }
    return try spool.whole(named: name)
  }

  func willFetch(_ what: String, from url: String) {
    if console.errors.isInteractive { console.notice(StyledText("Fetching \(what): \(url)", .dim)) }
  }

  func didGiveUpFetch() { console.expectInterruption() }
}
