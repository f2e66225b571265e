/// Three copies of a document, in either form, of which none, two or all are synced. People do all that they can to
/// them and merge them in any order, and a ledger says what must have become of each line.
final class CopiesModel {
  typealias Texts = Ledger.Texts

  let machines: [Machine]
  /// The machines below this number are synced.
  let syncedCount: Int
  var tool: SyncTool
  var random: SeededGenerator
  var ledger = Ledger()
  /// For each machine, the steps that it made, with the files that they left.
  var states: [[(step: Step, texts: Texts)]] = [[], [], []]
  /// For each machine, whether there is a hand edit that it may not have seen, and whether it has lost what it saw.
  var hasUnseenEdit = [false, false, false]
  var hasLostCache = [false, false, false]
  /// For each machine, the last step before it missed an edit. Nothing knows how a file without steps was then.
  var blindThrough = [0, 0, 0]
  /// For each machine, whether it has been told to forget.
  var hasForgotten = [false, false, false]
  /// For each machine, the contents that it may lack because somebody threw away the steps that held them.
  var discarded: [Set<Digest>] = [[], [], []]

  /// The names that notes were given by hand.
  var handRenamed: Set<TreePath> = []

  init(seed: Int) throws {
    random = SeededGenerator(seed: seed)
    syncedCount = [0, 0, 2, 3][seed % 4]
    var texts: Texts = [:]
    for path in ["A.md", "B.md"] as [TreePath] { texts[path] = "\(ledger.write())\n\(ledger.write())\n" }
    var machines = [try Machine(texts)]
    for number in 1...2 {
      let form: FileTree.Form = number < syncedCount ? .directory : random.pick([.directory, .archive])
      machines.append(try Machine(copying: machines[0], as: form))
      try machines[number].document.refresh()
    }
    self.machines = machines
    tool = try SyncTool(Array(machines.prefix(syncedCount)))
    ledger.see(texts)
  }

  func play(actions: Int) throws {
    let eagerness = random.pick([3, 8, 20])
    for _ in 0..<actions {
      let number = random.below(3)
      try act(on: number)
      try finish(on: number)
      try deliver(random.below(eagerness))
    }
    try comeToRest()
    for number in machines.indices { try checkStates(on: number) }
  }

  /// Merges, and holds the result to what the two copies had.
  @discardableResult
  func merge(_ other: Int, into number: Int) throws -> (step: Step?, named: [String]) {
    let before = try machines[number].texts
    let theirs = try machines[other].texts
    // The other copy's cache is at hand only if both are on one machine.
    let source = try random.below(3) == 0 ? machines[other].document : Document(at: machines[other].path)
    tool.note("\(number) merges \(other)")
    try heedLateWarnings()
    let result = try machines[number].document.merge(source, force: true)
    let named = try excuse(result, on: number)
    let after = try machines[number].texts
    var lost = ledger.missing(from: after).intersection(Ledger.lines(in: before))
    if !hasForgotten.contains(true) {
      lost.formUnion(ledger.missing(from: after).intersection(Ledger.lines(in: theirs)))
    }
    // Under sync, a rival's lines are for a time in a conflict copy that has yet to arrive.
    if syncedCount == 0, !lost.isEmpty { try fail("merging lost \(lost)", on: number) }
    if syncedCount == 0, !ledger.doubled(in: after).isEmpty {
      try fail("doubled \(ledger.doubled(in: after))", on: number)
    }
    try finish(on: number)
    return (result.step, named)
  }

  func resolve(on number: Int) throws {
    let before = try machines[number].texts
    tool.note("\(number) resolves")
    try heedLateWarnings()
    let named = try excuse(machines[number].document.resolveConflictCopies(), on: number)
    let lost = try ledger.missing(from: machines[number].texts).intersection(Ledger.lines(in: before))
    if !lost.isEmpty { try fail("resolving lost \(lost)", on: number) }
    if !tool.isIdle {
      let dropped = before.filter { file in named.contains { $0.hasPrefix("\(file.key) was the same as") } }
      ledger.release(Ledger.lines(in: dropped))
    }
    try finish(on: number)
  }

  func finish(on number: Int) throws {
    try heedLateWarnings()
    let texts = try machines[number].texts
    ledger.see(texts)
    if hasUnseenEdit[number] && hasLostCache[number] { blindThrough[number] = states[number].last?.step.number ?? 0 }
    tool.note("  \(number) has \(Self.show(texts))")
    if number < syncedCount { try tool.scan(number) }
  }

  /// Lets the lines of each file that a merge named be back or doubled, and returns all that it said.
  private func excuse(_ result: MergeResult, on number: Int) throws -> [String] {
    let said =
      machines[number].warnings.take() + result.conflicts.flatMap { ["\($0)", "\($0.otherPath ?? "")"] }
    for line in said { tool.note("  says \(line)") }
    var named = try machines[number].texts.filter { file in said.contains { $0.contains(file.key.description) } }
    for change in result.step?.changes.filter(\.isMove) ?? [] {
      guard let from = change.before?.path, let to = change.after?.path else { continue }
      if said.contains(where: { $0.contains(from.description) }) { named[to] = try machines[number].texts[to] }
    }
    ledger.excuse(Ledger.lines(in: named))
    return said
  }

  /// Of what is said outside a merge, only a warning about an earlier merge excuses anything.
  private func heedLateWarnings() throws {
    for machine in machines {
      for line in machine.warnings.take() where line.contains("had arrived") {
        tool.note("  says \(line)")
        ledger.excuse(Ledger.lines(in: try machine.texts.filter { line.contains("check that \($0.key) merged") }))
      }
    }
  }

  private func deliver(_ count: Int) throws {
    for _ in 0..<count {
      guard let number = try tool.deliver(using: &random) else { return }
      ledger.see(try machines[number].texts)
      // The sync tool by itself brings back a file that one machine deleted and another edited or renamed.
      ledger.excuse(ledger.revived(in: tool.creations.take()))
      ledger.excuse(Ledger.lines(in: tool.survivors.take()))
      guard random.below(5) == 0 else { continue }
      try machines[number].document.refresh()
      try tool.scan(number)
    }
  }

  /// Syncs, resolves and merges until nothing changes. Then the copies are alike, but for what they keep warning of.
  private func comeToRest() throws {
    var said: [String] = []
    for round in 0... {
      if round == 12 { try fail("the copies never come to rest") }
      let start = try machines.map { try $0.texts }
      said = []
      for number in machines.indices {
        while !tool.isIdle { try deliver(8) }
        try resolve(on: number)
        for other in machines.indices where other != number && max(other, number) >= syncedCount {
          while !tool.isIdle { try deliver(8) }
          said += try merge(other, into: number).named
        }
      }
      // In the first round a copy may be merged before it has seen its own hand edits.
      if try round > 0 && tool.isIdle && machines.map({ try $0.texts }) == start { break }
    }
    let all = try machines.map { try $0.texts }
    let disputed = Set(all.flatMap(\.keys)).filter { path in all.contains { $0[path] != all[0][path] } }
    for path in disputed where !hasForgotten.contains(true) || !said.contains(where: { $0.contains(path.description) })
    {
      try fail("the copies differ in \(path)")
    }
    let lost = all.map(ledger.missing).reduce(ledger.living) { $0.intersection($1) }
    if !lost.isEmpty { try fail("\(lost) is missing") }
    try excuseTwinsOfUnseenRenames()
    for (number, texts) in all.enumerated() {
      if !ledger.revived(in: texts).isEmpty { try fail("\(ledger.revived(in: texts)) is back", on: number) }
      if !ledger.doubled(in: texts).isEmpty { try fail("\(ledger.doubled(in: texts)) is doubled", on: number) }
      if let problem = try Document.verify(at: machines[number].path).problems.first { try fail(problem, on: number) }
    }
  }

  /// If a note is renamed by hand while another machine changes it, the sync tool makes two. Where no look saw that
  /// rename, the second is like any copy that somebody made.
  private func excuseTwinsOfUnseenRenames() throws {
    let steps = try syncedCount == 0 ? [] : machines[0].steps.filter { $0.kind == .outside }
    let doubled = ledger.doubled(in: try machines[0].texts)
    for case let twin? in steps.flatMap(\.changes).filter({ $0.before == nil }).map(\.after)
    where handRenamed.contains(twin.path) {
      ledger.excuse(doubled.intersection(ledger.lines(of: twin)))
    }
  }

  /// Going back gives the files that a step left. Under sync its author's other files may have lagged behind its steps.
  func checkStates(on number: Int) throws {
    let document = try machines[number].document
    let history = try document.history()
    for (step, all) in states[number].shuffled(using: &random).prefix(4) {
      guard let held = history.steps.first(where: { $0.id == step.id }), !history.isMerged(held) else { continue }
      var texts = all
      let found = try document.read(at: .step(step.id)) { past in
        var past = past
        for file in try past.walk() {
          guard let content = file.entry.content, try mayLack(content.digest(), on: number) else { continue }
          do { _ = try content.bytes() } catch let error as ScrapError where error.code == .notFound {
            try past.remove(file.path)
            texts[file.path] = nil
          }
        }
        return try past.texts()
      }
      let isExact = number >= syncedCount && !hasForgotten[number] && step.number > blindThrough[number]
      let isRight =
        isExact
        ? found == texts
        : found.allSatisfy { ledger.hasExisted($1, at: $0) }
          && held.paths.allSatisfy { found[$0] == texts[$0] || isForgotten($0, of: step, in: held) }
      if !isRight { try fail("step \(held.label) left \(Self.show(texts)), not \(Self.show(found))", on: number) }
    }
  }

  /// Whether a step has lost its change that left a file at a path, although it still tells of that path.
  private func isForgotten(_ path: TreePath, of step: Step, in held: Step) -> Bool {
    zip(step.changes, held.changes).contains { $0.after?.path == path && $1 == .forgotten }
  }

  /// Whether going back may refuse to give a content: it was thrown away, or a sync has yet to bring its step.
  private func mayLack(_ content: Digest, on number: Int) -> Bool {
    discarded[number].contains(content) || (number < syncedCount && !tool.isIdle)
  }

  /// Notes that a machine took these steps out of its history, and so out of those that sync with it.
  func discard(_ steps: [Step], on number: Int) {
    for machine in number < syncedCount ? 0..<syncedCount : number..<number + 1 {
      discarded[machine].formUnion(steps.flatMap(\.changes).flatMap(\.versions).compactMap(\.digest))
    }
  }

  func fail(_ message: String, on number: Int = 0) throws {
    let steps = try machines[number].steps.map { step in
      let changes = step.changes.filter { !$0.versions.isEmpty }.map { change in
        [change.before, change.after].map { $0.map { "\($0.path) \($0.digest.brief)" } ?? "-" }.joined(separator: " > ")
          + change.joins.map { " +\($0.step.description.prefix(3))" }.joined()
      }
      let remarks = (step.isPresumed ? " presumed" : "") + (step.mergedBy.map { " merged by \($0.number)" } ?? "")
      return "\(step.number).\(step.id.description.prefix(3)) \(step.kind)\(remarks) \(step.name) \(changes)"
    }
    throw ScrapError(
      .invalid,
      (["on \(number): \(message)"] + tool.log + [Self.show(try machines[number].texts)] + steps).joined(
        separator: "\n"))
  }

  private static func show(_ texts: Texts) -> String {
    texts.sorted { $0.key < $1.key }.map { path, text in
      "\(path)(\(Optional(Digest(of: Bytes(text.utf8))).brief): \(text.split(separator: "\n").joined(separator: " ")))"
    }.joined(separator: " ")
  }
}
