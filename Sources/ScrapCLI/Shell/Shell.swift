/// What verbs run in: the settings of the program, and the document and note that are open.
final class Shell {
  /// What one command leaves for the next.
  struct State {
    var openNote: TreePath?
    /// The notes of the last listing, by their numbers less one.
    var listing: [TreePath] = []
    var hasQuit: Bool = false
  }

  let program: Program
  let console: Console
  let input: InputLines
  let printsJSON: Bool
  var options: Document.Options = Document.Options()
  var state: State = State()
  /// Reads a line from the person at the prompt, if there is one.
  var prompter: ((String) throws -> String?)?
  private var opened: Notebook?
  /// The moment that the running command reads at.
  private var moment: Moment?

  init(_ program: Program, _ arguments: Arguments, console: Console) throws {
    (self.program, self.console, input, printsJSON) = (
      program, console, InputLines(console: console), arguments.has(.json)
    )
    options.files.limits = try Limits(settings: arguments.all(.limit))
    options.files.threadCount = console.variable("SCRAP_THREADS").flatMap { Int($0) }
    options.files.onProgress = { progress in
      try console.checkInterruption()
      console.progress.update(progress)
    }
    options.files.onWait = { console.notice("Waiting for \($0), which is using the document…") }
    options.onWarning = console.warn
    let cacheHome: String? = console.variable("XDG_CACHE_HOME") ?? console.variable("HOME").map { $0 + "/.cache" }
    options.cacheFolder = arguments.has(.noCache) ? nil : cacheHome.map { $0 + "/scrap" }
  }

  /// The open notebook, as it is or as `--at` asks for it.
  var notebook: Notebook {
    get throws {
      guard let opened else { throw UsageError("no document is open") }
      return moment.map(opened.at) ?? opened
    }
  }

  var document: Document { get throws { try notebook.document } }

  func open(_ document: Document) { opened = Notebook(document) }
  func open(_ path: String) throws { open(try document(at: path)) }

  func document(at path: String) throws -> Document {
    guard try Disk.status(of: path) != nil else {
      throw ScrapError(.notFound, "there is no document \(path)", hint: "\"scrap-pkg init\" makes one")
    }
    return try Document(unopenedAt: path, options: options)
  }

  /// From this look at a new document on, edits by other programs are recorded with the text that they replaced.
  func takeFirstLook(at path: String) throws {
    if options.cacheFolder != nil { try document(at: path).takeFirstLook() }
  }

  /// What `--version` or `--help` asks for, if either is there.
  func answer(_ arguments: Arguments, about verb: Verb?) -> Report? {
    if arguments.has(.version) {
      return Report("\(program.name) \(Program.version)", json: ["version": Program.version])
    }
    return arguments.has(.help) ? Help.report(on: verb, in: program) : nil
  }

  /// Runs one command. Its steps are on disk once this returns, or once the batch that it is part of ends.
  func run(_ verb: Verb, _ arguments: Arguments) throws -> Report {
    if let answer = answer(arguments, about: verb) { return answer }
    if let option = arguments.strayOption {
      console.warnAgain("\(option) is taken as text, since options end where text begins; put it first to use it")
    }
    var report: Report = try runInBatch(verb, arguments)
    report.isOfWrite = verb.effect == .writes && !arguments.has(.dryRun)
    return report
  }

  private func runInBatch(_ verb: Verb, _ arguments: Arguments) throws -> Report {
    guard let document = opened?.document, !verb.waits, verb.needs != .nothing else {
      return try verb.run(arguments, self)
    }
    let before: State = state
    return try document.batch {
      state = before
      defer { moment = nil }
      moment = try arguments[.at].map(moment(named:))
      return try verb.run(arguments, self)
    }
  }

  /// Makes the change that `body` makes and reports it or, with `--dry-run`, shows it as a diff and takes it back.
  func change(_ arguments: Arguments, _ body: () throws -> Report) throws -> Report {
    guard arguments.has(.dryRun) else { return try body() }
    let before: State = state
    defer { state = before }
    var report: Report?
    let preview: [FileDifference] = try document.preview { report = try body() }
    return try Report(preview: preview, of: report)
  }

  /// Performs a command, and keeps the open note open wherever it goes. With `opensResult`, a new note takes its place.
  func perform(_ command: some Command, _ arguments: Arguments, opensResult: Bool = false) throws -> Report {
    try change(arguments) {
      try document.withTransaction { transaction in
        let performed: Performed = try notebook.perform(command, in: transaction)
        let step: Step? = performed.step
        let edits: [FileEdit] = performed.edits
        follow(edits.map { ($0.before?.path, $0.after?.path) })
        if opensResult {
          state.openNote = edits.first { $0.before == nil && Note.isNote($0.path) }?.path ?? state.openNote
        }
        let removed: [TreePath] = edits.filter { $0.after == nil && $0.before?.entry.content != nil }.map(\.path)
        return Report(step: step, name: command.name, edits: edits).naming(removed: removed.filter(Note.isAttachment))
      }
    }
  }

  /// Reports a command that the document made by itself, such as a revert.
  func report(_ step: Step?, name: String, edits: [FileEdit] = []) throws -> Report {
    step.map(follow)
    return Report(step: step, name: name, edits: edits)
  }

  func follow(_ step: Step) { follow(step.changes.map { ($0.before?.path, $0.after?.path) }) }

  private func follow(_ moves: [(from: TreePath?, to: TreePath?)]) {
    var destinations: [TreePath: TreePath] = [:]
    for case (let from?, let to?) in moves where from != to { destinations[from] = to }
    guard !destinations.isEmpty else { return }
    state.openNote = state.openNote.map { destinations[$0] ?? $0 }
    state.listing = state.listing.map { destinations[$0] ?? $0 }
  }

  /// Throws unless a person is there and agrees.
  func confirm(_ warning: String) throws {
    guard InputLines.isTerminal else { throw ScrapError(.invalid, warning, hint: "add --yes to go ahead") }
    console.notice("\(warning.prefix(1).uppercased())\(String(warning.dropFirst())).")
    let question: String = "Go ahead? [y/N] "
    if prompter == nil { try console.errors.write(Bytes(question.utf8)) }
    let answer: String? = try prompter.map { try $0(question) } ?? input.next()
    guard answer?.lowercased() == "y" || answer?.lowercased() == "yes" else {
      throw ScrapError(.invalid, "not confirmed, so nothing was changed")
    }
  }
}

extension Limits {
  /// The default limits, changed by settings such as "entries=9000000".
  fileprivate init(settings: [String]) throws {
    self.init()
    let keys: [String: WritableKeyPath<Limits, Int>] =
      settings.isEmpty
      ? [:]
      : [
        "entries": \.entries, "path-depth": \.pathDepth, "text-size": \.textSize, "nesting": \.nesting,
      ]
    for setting in settings {
      let parts: [Substring] = setting.split(separator: "=")
      guard parts.count == 2, let key = keys[String(parts[0])], let value = Int(parts[1]), (1...1 << 40).contains(value)
      else {
        throw UsageError(
          "\"\(setting)\" does not set a limit",
          hint: "write NAME=NUMBER, with one of \(keys.keys.sorted().joined(separator: ", "))")
      }
      self[keyPath: key] = value
    }
  }
}
