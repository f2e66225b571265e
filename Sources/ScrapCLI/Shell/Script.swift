/// Runs standard input, a command to a line, and stops at the first error.
///
/// Lines that are already waiting share one save, and their reports wait for it.
struct Script {
  private struct Numbered {
    let number: Int
    let line: Result<Line, any Error>
  }

  /// A batch holds the lock and keeps its steps in memory, so it is bounded both ways.
  private static let mostLines: Int = 1000
  private static let mostTime: Duration = .seconds(2)

  private let shell: Shell
  private var waiting: [Numbered] = []

  init(_ shell: Shell) { self.shell = shell }

  mutating func run() -> Int32 {
    do {
      while !shell.hasQuit {
        try readWaitingLines()
        guard let first = waiting.first else { break }
        let outcomes: [Result<Report, any Error>]
        do { outcomes = try runBatch() } catch { return shell.console.fail(error, at: "line \(first.number)") }
        for (entry, outcome) in zip(waiting, outcomes) {
          do {
            try shell.console.show(outcome.get(), asJSON: shell.printsJSON || entry.line.get().arguments.has(.json))
          } catch is ClosedPipe {
            // Nobody reads the reports any more, which is no reason to leave the script half done.
          } catch {
            shell.console.fail(error, at: "line \(entry.number)")
            for case (let later, .success(let report)) in zip(waiting, outcomes)
            where later.number > entry.number && report.isOfWrite {
              shell.console.tellUnprinted(report, cause: "line \(later.number) came after that")
            }
            return error is Interruption ? 130 : 1
          }
        }
        waiting.removeFirst(outcomes.count)
      }
      return 0
    } catch {
      return shell.console.fail(error)
    }
  }

  private mutating func readWaitingLines() throws {
    while waiting.count < Self.mostLines, try waiting.isEmpty || shell.input.hasWaitingLine(),
      let text = try shell.input.next()
    {
      let number: Int = shell.input.number
      do {
        guard var line = try Line(text, in: shell.program) else { continue }
        try line.gatherText { try shell.input.next().flatMap { $0 == "." ? nil : $0 } }
        waiting.append(Numbered(number: number, line: .success(line)))
      } catch let error as UsageError {
        waiting.append(Numbered(number: number, line: .failure(error)))
      }
    }
  }

  /// Runs some of the waiting lines, and returns once their steps are on disk. Only the last can have failed.
  private func runBatch() throws -> [Result<Report, any Error>] {
    let lines: ArraySlice<Numbered> = waiting.prefix { (try? $0.line.get().verb.waits) != true }
    guard !lines.isEmpty else { return [try run(waiting[0])] }
    return try shell.context.batch {
      shell.hasQuit = false
      let deadline: ContinuousClock.Instant = .now + Self.mostTime
      var outcomes: [Result<Report, any Error>] = []
      for line in lines {
        outcomes.append(try run(line))
        guard case .success = outcomes.last, !shell.hasQuit, .now < deadline else { break }
      }
      return outcomes
    }
  }

  private func run(_ entry: Numbered) throws -> Result<Report, any Error> {
    do {
      try shell.console.checkInterruption()
      let line: Line = try entry.line.get()
      return .success(try shell.run(line.verb, line.arguments))
    } catch let error where !Context.restartsBatch(error) {
      return .failure(error)
    }
  }
}
