import Synchronization

/// Reads lines from a person. Only `scrap-repl` links the library that does it.
package protocol LineReader: AnyObject {
  var history: [String] { get set }
  /// Given the line up to the cursor, where the last word begins and what it could be.
  var complete: (String) -> (start: Int, candidates: [String]) { get set }
  /// Whether the lines are one text, which Ctrl-D ends after the last letter of a line too.
  var readsText: Bool { get set }
  /// A line, `nil` for Ctrl-D, or `.some(nil)` for Ctrl-C.
  func readLine(prompt: String) -> String??
  /// Drops what has been pasted or typed ahead, and returns whether there was any.
  func dropWaitingInput() -> Bool
}

/// The interactive prompt. Only the loss of its terminal or its document ends it unasked, and it holds no lock while it waits.
final class Prompt {
  private final class Inbox: Sendable { let steps: Mutex<[Step]> = Mutex([]) }

  private let shell: Shell
  private let path: String
  private let reader: any LineReader
  private let memory: PromptMemory
  private let inbox: Inbox = Inbox()
  private var console: Console { shell.console }
  private var title: String = ""
  /// The last line, if it could not be read.
  private var misread: String?

  init(_ shell: Shell, at path: String, reader: any LineReader) throws {
    (self.shell, self.reader, memory) = (shell, reader, PromptMemory(document: try shell.document))
    self.path = try Disk.resolve(path)
  }

  func run() throws {
    let document: Document = try shell.document
    title = try document.manifest.title
    let observation: Document.Observation = try document.observe { [inbox] step in
      inbox.steps.withLock { $0.append(step) }
    }
    defer { observation.cancel() }
    shell.prompter = { [reader] in try Self.read(from: reader, prompt: $0) }
    shell.state.openNote = try memory.openNote()
    if try memory.lines().isEmpty {
      console.notice(StyledText("\"help\" lists the commands, and Ctrl-D leaves.", .dim))
    }
    var wasWarned: Bool = false
    while true {
      console.expectInterruption()
      do { try turn(document) } catch {
        try checkPresence()
        console.fail(error)
        // The rest of a paste was meant as text, or else counted on this command.
        if reader.dropWaitingInput() { console.notice("The input that followed was dropped, not run.") }
      }
      guard shell.state.hasQuit else { continue }
      guard let group = document.openGroups.first, !wasWarned else { return }
      console.notice("The group \"\(group)\" is open: \"commit\" it, or quit again to drop it.")
      (wasWarned, shell.state.hasQuit) = (true, false)
    }
  }

  private func turn(_ document: Document) throws {
    var label: String = title
    do {
      try catchUp(document)
      reader.history = try memory.lines()
      label += (try shell.openNote.map { "/" + $0.stem } ?? "") + document.openGroups.map { " (\($0))" }.joined()
    } catch {
      try checkPresence()
      console.fail(error)
    }
    reader.complete = Completer(shell: shell).complete
    guard let input = reader.readLine(prompt: StyledText(label).truncated(to: 50).plain + "> ") else {
      shell.state.hasQuit = true
      return
    }
    guard let text = input, !text.allSatisfy(\.isWhitespace) else { return }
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
    try? catchUp(document)
    let report: Report = try shell.run(line.verb, line.arguments)
    inbox.steps.withLock { $0.removeAll { $0.kind != .outside && !$0.isFromElsewhere || report.steps.contains($0.id) } }
    try? memory.setOpenNote(shell.openNote)
    try console.show(report, asJSON: shell.printsJSON || line.arguments.has(.json))
  }

  private func gatherText(for line: inout Line) throws {
    // With nothing to complete, a pasted tab stays a tab.
    reader.complete = { _ in (0, []) }
    reader.readsText = true
    defer { reader.readsText = false }
    let (verb, arguments): (Verb, Arguments) = (line.verb, line.arguments)
    try line.gatherText {
      // The text is taken even then, since it may be on its way already.
      if verb.options.contains(where: { $0.name == Option.note.name }) {
        do { _ = try shell.notes(arguments) } catch { console.warnAgain("this text has nowhere to go: \(error)") }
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
  private func catchUp(_ document: Document) throws {
    shell.pointOut(conflictCopies: try document.conflictCopies())
    console.flushWarnings()
    let steps: [Step] = inbox.steps.withLock { exchange(&$0, with: []) }
    steps.forEach(shell.follow)
    for step in steps.suffix(5) { console.notice(StyledText("Meanwhile, step \(step.label): \(step.headline)", .dim)) }
    if steps.count > 5 {
      console.notice(StyledText("\(steps.count - 5) more steps came before those; see \"history\".", .dim))
    }
  }

  private static func read(from reader: any LineReader, prompt: String) throws -> String? {
    guard let input = reader.readLine(prompt: prompt) else { return nil }
    guard let line = input else { throw Interruption() }
    return line
  }
}
