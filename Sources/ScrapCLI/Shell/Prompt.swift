/// The interactive prompt. Only the loss of its terminal or its document ends it unasked, and it holds no lock while it waits.
final class Prompt {
  private let shell: Shell
  private let path: String
  private let reader: any LineReader
  private let memory: PromptMemory
  private let inbox: StepInbox
  private var console: Console { shell.console }
  private let title: String
  /// The last line, if it could not be read.
  private var misread: String?

  init(_ shell: Shell, at path: String, reader: any LineReader) throws {
    self.shell = shell
    self.reader = reader
    self.path = try Disk.resolve(path)
    memory = PromptMemory(document: try shell.context.document)
    title = try shell.context.document.manifest.title
    inbox = try StepInbox(observing: shell.context.document)
  }

  func run() throws {
    let document: Document = try shell.context.document
    shell.client.prompter = { [reader] in try Self.read(from: reader, prompt: $0) }
    shell.context.state.openNote = try memory.openNote()
    if try memory.lines().isEmpty {
      console.notice(StyledText("\"help\" lists the commands, and Ctrl-D leaves.", .dim))
    }
    // What keeps a watcher from starting shows at the first turn.
    let watcher: Document.Watcher? = try? document.watch()
    defer { try? watcher?.stop() }
    var wasWarned: Bool = false
    while true {
      console.expectInterruption()
      do { try turn(document) } catch {
        try checkPresence()
        console.fail(error)
        // The rest of a paste was meant as text, or else counted on this command.
        if reader.dropWaitingInput() { console.notice("The input that followed was dropped, not run.") }
      }
      guard shell.hasQuit else { continue }
      guard let group = document.openGroups.first, !wasWarned else { return }
      console.notice("The group \"\(group)\" is open: \"commit\" it, or quit again to drop it.")
      wasWarned = true
      shell.hasQuit = false
    }
  }

  private func turn(_ document: Document) throws {
    var label: String = title
    do {
      try catchUp()
      reader.history = try memory.lines()
      label +=
        (try shell.context.openNote.map { "/" + $0.stem } ?? "") + document.openGroups.map { " (\($0))" }.joined()
    } catch {
      try checkPresence()
      console.fail(error)
    }
    reader.complete = Completer(shell: shell).complete
    let typed: TypedLine = reader.readLine(prompt: StyledText(label).truncated(to: 50).plain + "> ")
    if case .end = typed { shell.hasQuit = true }
    guard case .line(let text) = typed, !text.allSatisfy(\.isWhitespace) else { return }
    if let misread = exchange(&misread, with: nil), Line.seemsToWantText(misread, in: shell.program),
      InputLines.isReady(milliseconds: 20)
    {
      throw UsageError("the command before this paste failed, so the text has nowhere to go")
    }
    // A document that cannot be opened for now must not keep "quit" and "help" from working.
    try? memory.add(text)
    misread = text
    let parsed: Line? = try Line(text, in: shell.program)
    misread = nil
    guard var line = parsed else { return }
    try gatherText(for: &line)
    try? catchUp()
    let report: Report = try shell.run(line.verb, line.arguments)
    inbox.discard { $0.kind != .outside && !$0.isFromElsewhere || report.steps.contains($0.id.description) }
    try? memory.setOpenNote(shell.context.openNote)
    try console.show(report, asJSON: shell.printsJSON || line.arguments.has(.json))
  }

  private func gatherText(for line: inout Line) throws {
    // With nothing to complete, a pasted tab stays a tab.
    reader.complete = { _ in (0, []) }
    reader.readsText = true
    defer { reader.readsText = false }
    let verb: Verb = line.verb
    let input: Input = shell.input(of: verb, from: line.arguments)
    try line.gatherText {
      // The text is taken even then, since it may be on its way already.
      if verb.options.contains(where: { $0.name == AnyParameter.note.name }) {
        do { _ = try shell.context.notes(input) } catch { console.warnAgain("this text has nowhere to go: \(error)") }
        console.flushWarnings()
      }
      console.notice("Type or paste the text, then Ctrl-D or a line with only a dot. Ctrl-C drops it.")
    } _: {
      // A dot in the middle of a paste is part of it.
      try Self.read(from: reader, prompt: "… ").flatMap {
        $0 == "." && !InputLines.isReady(milliseconds: 20) ? nil : $0
      }
    }
  }

  private func checkPresence() throws {
    guard try Disk.status(of: path) == nil else { return }
    _ = reader.dropWaitingInput()
    throw ScrapError(.notFound, "\(path) has been moved or deleted", hint: "open it where it is now")
  }

  /// Says what other programs have done since the last look.
  private func catchUp() throws {
    try shell.context.pointOutConflictCopies()
    console.flushWarnings()
    let steps: [Step] = inbox.take()
    steps.forEach(shell.context.follow)
    for step in steps.suffix(5) {
      console.notice(StyledText("Meanwhile, step \(step.label): \(StepRecord(step).headline)", .dim))
    }
    if steps.count > 5 {
      console.notice(StyledText("\(steps.count - 5) more steps came before those; see \"history\".", .dim))
    }
  }

  private static func read(from reader: any LineReader, prompt: String) throws -> String? {
    switch reader.readLine(prompt: prompt) {
    case .line(let line): return line
    case .interrupted: throw Interruption()
    case .end: return nil
    }
  }
}
