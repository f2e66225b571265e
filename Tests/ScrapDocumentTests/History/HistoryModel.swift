/// Plays a seeded game against a document, and holds every move to plain snapshots.
final class HistoryModel {
  struct Snapshot: Equatable {
    /// Each file's permissions and text, or a link's target.
    var files: [TreePath: String] = [:]
    var folders: Set<TreePath> = []

    var words: Set<Substring> { Set(files.values.flatMap { $0.split(separator: "\n") }.filter { $0.first == "w" }) }
  }

  private struct Turn {
    let step: Step
    let before: Snapshot
    let after: Snapshot
  }

  private let fixture: HistoryFixture
  /// Outside steps say nothing of folders, so those are compared only in games without them.
  private let hasOutsiders: Bool
  private var edits: RandomEdits
  private var turns: [Turn] = []
  private var undoable: [Turn] = []
  private var redoable: [Turn] = []
  private var moments: [Moment: Snapshot] = [:]
  private var now = Snapshot()
  /// What was played, for the report of a failure.
  private(set) var log: [String] = []

  private var document: Document { fixture.document }

  init(seed: Int, form: HistoryFixture.Form) throws {
    fixture = try HistoryFixture(["a.md": "one\ntwo\n", "b.md": "three\n", "y/b.md": "four\n"], as: form)
    (edits, hasOutsiders) = (RandomEdits(seed: seed), seed % 2 == 0)
    now = try fixture.stored(snapshot)
    moments[.start] = now
  }

  func play(moves: Int) throws {
    for _ in 0..<moves {
      switch edits.random.below(20) {
      case 0...5: try command()
      case 6...8: try turnBack(.undo, count: edits.random.pick([1, 1, 2, 4]))
      case 9, 10: try turnBack(.redo, count: edits.random.pick([1, 1, 3]))
      case 11, 12: try revert()
      case 13: try restore(turns.isEmpty ? .start : .step(edits.random.pick(turns).step.id))
      case 14: try group()
      case 15: try mark()
      case 16: try reopen()
      default: if hasOutsiders { try outside() } else { try command() }
      }
      try #require(try fixture.stored(snapshot) == now)
      try #require(try document.undoName == undoable.last?.step.name)
      try #require(try document.redoName == redoable.last?.step.name)
    }
    try reopen()
    try #require(try document.history().steps.reversed().map(\.id) == turns.map(\.step.id))
    let all = [.start, .mark("m0"), .mark("m1")].filter { moments[$0] != nil } + turns.map { Moment.step($0.step.id) }
    for moment in all { try #require(try document.read(at: moment, snapshot) == moments[moment]) }
    try document.batch { for moment in all.shuffled(using: &edits.random) { try restore(moment) } }
    try #require(try fixture.stored(snapshot) == now)
    try trim()
    let expected = ["is overridden", "is left as it is", "two edits were joined"]
    try #require(fixture.warnings.take().filter { warning in !expected.contains(where: warning.contains) } == [])
  }

  /// Every state from the cut onwards can still be read, also without a cache.
  private func trim() throws {
    let cut = edits.random.below(turns.count)
    try #require(try document.trim(before: .step(turns[cut].step.id)).count == cut)
    try fixture.reopen(usesCache: false)
    try #require(try read(at: .start) == turns[cut].before)
    let later = edits.random.pick(Array(turns[cut...]))
    try #require(try read(at: .step(later.step.id)) == later.after)
  }

  private func command() throws {
    let (before, name) = (now, "Command \(log.count)")
    record(try edit(name), from: before)
  }

  /// Performs a few random edits, and expects the files that the command itself saw at its end.
  private func edit(_ name: String) throws -> Step? {
    try document.perform(name) { files in
      for _ in 0..<edits.random.pick([1, 2, 2, 5]) { try edits.command(on: &files) }
      now = try snapshot(of: files)
    }
  }

  private func group() throws {
    let before = now
    log.append("group")
    try document.beginGroup("Group \(log.count)")
    _ = try edit("Outer")
    let middle = now
    try document.beginGroup("Inner")
    _ = try edit("Inner")
    if edits.random.below(2) == 0 {
      try document.endGroup()
    } else {
      try document.cancelGroup()
      now = middle
    }
    try #require(try fixture.stored(snapshot) == before)
    if edits.random.below(4) > 0 { return record(try document.endGroup(), from: before) }
    try document.cancelGroup()
    now = before
  }

  private func turnBack(_ kind: Step.Kind, count: Int) throws {
    let targets = Array((kind == .undo ? undoable : redoable).suffix(count).reversed())
    log.append("\(kind) \(targets.map(\.step.label))")
    guard !targets.isEmpty else { return }
    let before = now
    let steps = try takeBack(targets) {
      try kind == .undo ? document.undo(count, force: $0) : document.redo(count, force: $0)
    }
    try #require(steps.isEmpty || steps.count == targets.count)
    var previous = before
    for (step, target) in zip(steps, targets) {
      let after = try step == steps.last ? now : reversal(of: target, from: previous) ?? read(at: .step(step.id))
      add(Turn(step: step, before: previous, after: after))
      previous = after
    }
  }

  private func revert() throws {
    guard !turns.isEmpty else { return }
    let (target, before) = (edits.random.pick(turns), now)
    log.append("revert \(target.step.label)")
    let steps = try takeBack([target]) { try document.revert(target.step.id, force: $0).map { [$0] } ?? [] }
    record(steps.first, from: before)
  }

  /// Steps whose files are as they left them go back exactly. Others are refused or keep every later word.
  private func takeBack(_ targets: [Turn], by action: (_ force: Bool) throws -> [Step]) throws -> [Step] {
    let expected = targets.reduce(Optional(now)) { state, target in state.flatMap { reversal(of: target, from: $0) } }
    var kept = targets.reduce(now.words) { $0.subtracting($1.after.words) }
    let steps: [Step]
    do {
      steps = try action(false)
    } catch let error as ScrapError where error.code == .conflict && expected == nil {
      log.append("\(error)")
      try #require(!"\(error)".hasSuffix("another program") && !"\(error)".contains("arrived"))
      try #require(try fixture.stored(snapshot) == now)
      guard edits.random.below(2) == 0 else { return [] }
      (steps, kept) = (try action(true), [])
    }
    let isExact = now == targets[0].after && targets.count == 1
    now = try fixture.stored(snapshot)
    try #require(now.words.isSuperset(of: kept))
    if let expected { try #require(now.files == expected.files) }
    if isExact { try #require(now == targets[0].before) }
    return steps
  }

  /// The files with a step taken back, if that needs no merge and nothing is in the way.
  private func reversal(of turn: Turn, from state: Snapshot) -> Snapshot? {
    if state == turn.after { return turn.before }
    guard hasOutsiders, turn.step.paths.allSatisfy({ state.files[$0] == turn.after.files[$0] }) else { return nil }
    var result = state
    for path in turn.step.paths { result.files[path] = turn.before.files[path] }
    let folders =
      result.files.keys.flatMap(\.ancestors)
      + turn.step.changes.compactMap(\.before?.path).filter {
        turn.before.files[$0] == nil
      }
    return folders.contains { result.files[$0] != nil } ? nil : result
  }

  private func restore(_ moment: Moment) throws {
    let before = now
    now = try #require(moments[moment])
    record(try document.restore(moment), from: before)
    try #require(try read(at: nil) == now)
  }

  private func mark() throws {
    let name = "m\(edits.random.below(2))"
    try document.mark(name)
    moments[.mark(name)] = now
  }

  private func reopen() throws {
    let usesCache = edits.random.below(2) == 0
    log.append("reopen, cache \(usesCache)")
    try fixture.reopen(usesCache: usesCache)
  }

  private func outside() throws {
    try document.refresh()
    let before = now
    try fixture.outside { try edits.outside(on: &$0) }
    now = try fixture.stored(snapshot)
    let steps = try document.history().steps
    try #require(steps.count == turns.count + (now == before ? 0 : 1))
    if now != before { record(steps.first, from: before) }
  }

  private func record(_ step: Step?, from before: Snapshot) {
    if let step { add(Turn(step: step, before: before, after: now)) }
  }

  private func add(_ turn: Turn) {
    let changes = turn.step.changes.map { "\($0.before?.path ?? "")>\($0.after?.path ?? "")" }
    log.append("\(turn.step.label) \(turn.step.kind) \(turn.step.name) \(changes)")
    turns.append(turn)
    moments[.step(turn.step.id)] = turn.after
    switch turn.step.kind {
    case .command: (undoable, redoable) = (undoable + [turn], [])
    case .undo: (undoable, redoable) = (undoable.dropLast(), redoable + [turn])
    case .redo: (undoable, redoable) = (undoable + [turn], redoable.dropLast())
    default: break
    }
  }

  private func read(at moment: Moment?) throws -> Snapshot { try document.read(at: moment, snapshot) }

  private func snapshot(of files: FileTree) throws -> Snapshot {
    var result = Snapshot()
    for file in try files.walk(where: { !$0.path.isHidden && $0.path != "manifest.json" }) {
      switch file.entry.kind {
      case .folder: if !hasOutsiders { result.folders.insert(file.path) }
      case .link(let target): result.files[file.path] = "link to \(target)"
      case .file(let content):
        // New files get the bits that the umask leaves, so only the owner's and everyone's are compared.
        let permissions = String((file.entry.permissions ?? 0o644) & 0o704, radix: 8)
        result.files[file.path] = "\(permissions)\n\(String(utf8: try content.bytes()))"
      }
    }
    return result
  }
}
