/// Runs commands that came as words in a ``Context``, and turns their results into reports.
final class Shell {
  let program: Program
  let console: Console
  let input: InputLines
  let client: TerminalClient
  let context: Context
  let printsJSON: Bool
  var hasQuit: Bool = false

  init(_ program: Program, _ arguments: Arguments, console: Console) throws {
    self.program = program
    self.console = console
    input = InputLines(console: console)
    client = TerminalClient(console: console, input: input)
    context = Context(client: client, options: try Self.options(from: arguments, console: console))
    context.author = console.variable("SCRAP_BY")
    printsJSON = arguments.has(.json)
  }

  private static func options(from arguments: Arguments, console: Console) throws -> Document.Options {
    var options = Document.Options()
    options.files.limits = try Limits(settings: arguments.words(of: .limit)?.map(\.text) ?? [])
    options.files.threadCount = console.variable("SCRAP_THREADS").flatMap { Int($0) }
    options.files.onProgress = { progress in
      try console.checkInterruption()
      console.progress.update(progress)
    }
    options.files.onWait = { console.notice("Waiting for \($0), which is using the document…") }
    options.onWarning = console.warn
    let cacheHome: String? = console.variable("XDG_CACHE_HOME") ?? console.variable("HOME").map { $0 + "/.cache" }
    options.cacheFolder = arguments.has(.noCache) ? nil : cacheHome.map { $0 + "/scrap" }
    return options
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
    let input: Input = self.input(of: verb, from: arguments)
    context.wantsSummaries = !printsJSON && !arguments.has(.json)
    client.printsJSON = printsJSON || arguments.has(.json)
    let result: any VerbResult = try context.run(verb, input)
    if verb.resultType == QuitResult.self { hasQuit = true }
    var report = try Report(result, for: Request(program: program, input: input, limits: context.options.files.limits))
    report.isOfWrite = verb.effect == .writes && !input[.dryRun]
    return report
  }

  func input(of verb: Verb, from arguments: Arguments) -> Input {
    arguments.input(for: verb) { program.hasPrompt ? expand($0) : $0 }
  }

  /// A path with a leading "~/" replaced, which no shell has done for a line at the prompt.
  func expand(_ path: String) -> String {
    path.hasPrefix("~/") ? console.variable("HOME").map { $0 + path.dropFirst() } ?? path : path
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
