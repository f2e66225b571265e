/// Takes back many steps as one, around the later edits of others.
package struct Reverting: Operation {
  /// One file, with the chosen changes taken back from it as if forced.
  private struct Outcome {
    var edit: FileEdit
    /// The newest of the steps, or the first one that did not fit.
    var step: Step
    let steps: [Step.ID]
    var conflicts: [Conflict] = []
    /// Why the file cannot be put back, other than a conflict.
    var problem: ScrapError?
    var joinedLines: [Int] = []
    var showsNothing: Bool = false

    var path: TreePath { edit.before?.path ?? edit.after?.path ?? conflicts.first?.path ?? .root }
    var isEmpty: Bool { edit.before == nil && edit.after == nil }
  }

  let transaction: Transaction

  /// With a path, only what the steps did to the file that has it or had it last.
  package func revert(_ chosen: [Step], only path: TreePath?, policy: RevertPolicy) throws -> (
    performed: Performed, skipped: [TreePath]
  ) {
    try scanner.noticeAll()
    // A confined client is shown only parts of steps.
    let chosen: [Step] = transaction.confinement == nil ? chosen : try chosen.compactMap { try index.step($0.id) }
    var known: Set<Step.ID> = []
    let steps: [Step] = chosen.filter { known.insert($0.id).inserted }.sorted { $0.position > $1.position }
    let undone: Set<Step.ID> = try index.undoneCommands(from: steps.last?.number ?? .max)
    // A command that has been undone stays so, unless its undo is to be taken back too.
    let turned: Set<Step.ID> = Set(steps.filter { $0.command != $0.id }.map(\.command))
    let inEffect: [Step] = steps.filter { !undone.contains($0.id) || turned.contains($0.id) }
    let void: Set<Step.ID> = undone.union(known)
    let changes = try ChosenChanges(of: inEffect, to: path, in: transaction) { Self.reverted(in: $0, ignoring: void) }
    var outcomes: [Outcome] = try changes.files.enumerated().compactMap { done, stretches in
      try transaction.options.files.report("Reverting", done, of: changes.files.count)
      return try outcome(of: stretches, in: changes.past)
    }
    let folders: [Replay.Target] = try targets(forFolders: changes.folders)

    var skipped: [Outcome] = []
    var replay: Replay
    // A file that is left alone may in turn be in the way of another.
    repeat {
      let isLeftOut: (Outcome) -> Bool = {
        policy == .force ? $0.edit.after?.entry.isMissingContent == true : $0.problem != nil || !$0.conflicts.isEmpty
      }
      skipped += outcomes.filter(isLeftOut)
      outcomes.removeAll(where: isLeftOut)
      replay = try Replay(
        outcomes.map { Replay.Target($0.edit, on: $0.edit.before) } + folders, on: files, policy: .override)
    } while try policy != .force && !replay.conflicts.isEmpty && charge(replay.conflicts, to: &outcomes, steps: steps)
    if policy == .refuse, let first = skipped.first { throw try refusal(first, among: skipped, chosen: known) }

    report(skipped: skipped, done: outcomes, overridden: replay.conflicts)
    var work = FileTree(over: files, limits: transaction.limits)
    try work.apply(policy == .force ? transaction.undoing.withoutUnreadable(replay.edits) : replay.edits)
    let details: StepDetails =
      steps.count == 1
      ? StepDetails(target: steps[0].id)
      : StepDetails(reverts: Dictionary(outcomes.map { ($0.edit.path, $0.steps) }, uniquingKeysWith: +))
    let performed: Performed = try transaction.perform(
      Self.name(of: steps, in: path), edits: work.finish(), details: details)
    return (performed, Set(skipped.map(\.path)).sorted())
  }

  /// The steps that earlier reverts have taken back from a file, given its changes. To do so again would undo what has
  /// been written since.
  private static func reverted(in changes: [RecordedChange], ignoring void: Set<Step.ID>) -> Set<Step.ID> {
    var reverted: Set<Step.ID> = []
    for record in changes.reversed() where record.step.kind == .command {
      guard !void.contains(record.step.id), !reverted.contains(record.step.id) else { continue }
      reverted.formUnion(record.change.reverts + [record.step.target].compactMap(\.self))
    }
    return reverted
  }

  /// `nil` if the changes cancel each other out.
  private func outcome(of all: [ChosenChanges.Stretch], in past: PlacedGraph) throws -> Outcome? {
    let stretches: [ChosenChanges.Stretch] = all.filter { !$0.changesNothing }
    guard let newest = stretches.last else { return nil }
    let present: PlacedEntry? = try past.present.successor(of: newest.version, in: past.graph).flatMap { file in
      try files.entry(at: file.state.path).map { PlacedEntry(file.state.path, $0) }
    }
    var outcome = Outcome(
      edit: FileEdit(before: present, after: present), step: newest.last.step, steps: all.flatMap(\.steps),
      showsNothing: true)
    var otherPlace: PlacedEntry?
    for stretch in stretches.reversed() {
      let inverse: FileEdit = try stretch.edit(in: recorder).inverse
      let current: PlacedEntry? = outcome.edit.after
      // A file that was deleted has come back already, or was in two places and is still in the other.
      if inverse.before == nil && current != nil {
        if !past.present.hasReceived(stretch.version, in: past.graph) { otherPlace = inverse.after }
        continue
      }
      // Only where the file ends up must there be room for it.
      let replay = try Replay([Replay.Target(inverse, on: current)], on: FileTree(), policy: .override)
      if !replay.conflicts.isEmpty || !replay.unchanged.isEmpty,
        !past.present.hasReceived(stretch.version, in: past.graph)
      {
        outcome.problem = outcome.problem ?? .notArrived("revert", stretch.last.step, path: stretch.path)
      }
      if outcome.conflicts.isEmpty && !replay.conflicts.isEmpty {
        outcome.step = stretch.last.step
        outcome.conflicts = replay.conflicts
      }
      if let edit = replay.edits.first { outcome.edit.after = edit.after }
      outcome.joinedLines += replay.joinedLines.values.joined()
      if replay.unchanged.isEmpty { outcome.showsNothing = false }
    }
    outcome.edit.after = outcome.edit.after ?? otherPlace
    if let lost = outcome.edit.after, lost.entry.isMissingContent {
      outcome.problem = outcome.problem ?? .notInHistory(lost.path).prefixed("cannot revert \(outcome.step.title)")
    }
    return outcome.isEmpty && outcome.problem == nil ? nil : outcome
  }

  /// A folder that was made goes if nothing is left in it, and one that was removed comes back if its place is free.
  private func targets(forFolders changes: [FileChange]) throws -> [Replay.Target] {
    try changes.compactMap { change in
      guard let folder = change.versions.first else { return nil }
      let now: PlacedEntry? = try files.entry(at: folder.path).map { PlacedEntry(folder.path, $0) }
      if change.before == nil {
        return now?.entry.isFolder == true ? Replay.Target(FileEdit(before: now, after: nil), on: now) : nil
      }
      guard now == nil, try folder.path.ancestors.allSatisfy({ try files.entry(at: $0)?.isFolder != false }) else {
        return nil
      }
      return Replay.Target(FileEdit(before: nil, after: folder.entry { _ in Bytes() }), on: nil)
    }
  }

  /// Notes each conflict over a path with the files that want to go there. Returns true, or throws if none does.
  private func charge(_ conflicts: [Conflict], to outcomes: inout [Outcome], steps: [Step]) throws -> Bool {
    let byPath: [TreePath: Conflict] = Dictionary(conflicts.map { ($0.path, $0) }) { first, _ in first }
    for place in outcomes.indices {
      guard let path = outcomes[place].edit.after?.path, path != outcomes[place].edit.before?.path else { continue }
      outcomes[place].conflicts = (path.ancestors + [path]).compactMap { byPath[$0] }
    }
    guard outcomes.allSatisfy(\.conflicts.isEmpty), let step = steps.first else { return true }
    throw ScrapError.conflict("revert", step, conflicts, obstacle: nil)
  }

  private func refusal(_ first: Outcome, among all: [Outcome], chosen: Set<Step.ID>) throws -> ScrapError {
    guard first.problem == nil, let conflict = first.conflicts.first else {
      return first.problem ?? .notInHistory(first.path)
    }
    var obstacle: Step? = try Reversal(of: first.step, in: transaction).obstacle(to: conflict)
    if obstacle.map({ chosen.contains($0.id) }) != false {
      obstacle = try transaction.listing.steps(matching: StepFilter(path: conflict.path))
        .first { !chosen.contains($0.id) && $0.position > first.step.position }
    }
    return .conflict("revert", first.step, all.flatMap(\.conflicts), obstacle: obstacle, canSkip: true)
  }

  private func report(skipped: [Outcome], done: [Outcome], overridden: [Conflict]) {
    for outcome in skipped {
      let reason: String =
        outcome.problem?.description
        ?? "\(outcome.conflicts.map(\.description).joined(separator: "; ")) since \(outcome.step.title)"
      warn("\(outcome.path) is left as it is: \(reason)")
    }
    for conflict in done.flatMap(\.conflicts) + overridden {
      warn("\(conflict) since; that is overridden, and stays in history")
    }
    let unchanged: [TreePath] = done.filter { $0.showsNothing && !$0.isEmpty }.map(\.path)
    if let first = unchanged.first {
      warn(
        "there was nothing left to take back in \(first)\(unchanged.count > 1 ? " and \(unchanged.count - 1) more" : "")"
      )
    }
    for outcome in done where !outcome.joinedLines.isEmpty {
      transaction.warnOfJoinedLines(Set(outcome.joinedLines).sorted(), of: outcome.edit.path)
    }
  }

  private static func name(of steps: [Step], in path: TreePath?) -> String {
    let place: String = path.map { " in \($0)" } ?? ""
    guard steps.count != 1 else { return "Revert \(steps[0].label)\(place): \(steps[0].name)" }
    let author: String? = Set(steps.map(\.by)).count == 1 ? steps[0].by : nil
    return "Revert \(steps.count) steps\(author.map { " by \($0)" } ?? "")\(place)"
  }
}
