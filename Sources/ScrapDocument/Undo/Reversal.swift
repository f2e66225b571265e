/// The edits that take one step back from the files as they are now.
struct Reversal {
  /// Naming the step in the way is a courtesy, which may cost two merges for each step that is looked at.
  private static let mostSuspects: Int = 200

  private let transaction: Transaction
  private let step: Step
  /// The step's changes, other than those that are forgotten or changed nothing, and the inverse of each.
  private let changes: [RecordedChange]
  private let inverse: [FileEdit]
  /// Read only if a file is not where the step left it, or does not take the change.
  private var histories: PlacedGraph?
  private(set) var replay: Replay

  /// Works the edits out as if forced. Where ``replay`` has no conflicts, that makes no difference.
  init(of step: Step, in transaction: Transaction) throws {
    self.transaction = transaction
    self.step = step
    changes = step.recordedChanges.filter { !$0.change.versions.isEmpty && !$0.change.isKept }
    inverse = try transaction.recorder.edits(of: step).map(\.inverse)
    replay = try Replay(inverse, on: transaction.files, policy: .override) {
      try step.mergedBy != nil || transaction.index.hasDeparture(from: $0) ? nil : $0
    }
    guard try !isInPlace() || step.changes.contains(where: \.isKept) else { return }
    let histories: PlacedGraph = try transaction.fileHistories.histories(
      of: step.changes.flatMap(\.versions).map(\.path))
    self.histories = histories
    let made: [TreePath: FileChange.ID] = Dictionary(
      changes.compactMap { record in record.change.after.map { ($0.path, record.id) } }
    ) { first, _ in first }
    replay = try Replay(inverse, on: transaction.files, policy: .override) { path in
      made[path].flatMap(histories.graph.version(madeBy:))
        .flatMap { histories.present.successor(of: $0, in: histories.graph) }?.state.path
    }
  }

  /// The files that the step merged without changing them, where they will be. Its undo must say so of them too.
  var keptPaths: [TreePath] {
    guard let histories else { return [] }
    return step.recordedChanges.filter(\.change.isKept).compactMap { histories.graph.version(madeBy: $0.id) }
      .compactMap { histories.present.successor(of: $0, in: histories.graph)?.state.path }
  }

  /// The files in which there is nothing to take back.
  var unchangedPaths: [TreePath] {
    replay.unchanged.sorted().filter { changes[$0].change.isAboutFile }.map {
      replay.destinations[$0] ?? inverse[$0].path
    }
  }

  /// A file that does not show the step's change, because it has never been through the step's version.
  var awaitedPath: TreePath? {
    guard let histories else { return nil }
    let clashing: Set<TreePath> = Set(replay.conflicts.map(\.path))
    return changes.indices.first { place in
      let paths: [TreePath] = inverse[place].paths + [replay.destinations[place]].compactMap(\.self)
      guard replay.unchanged.contains(place) || paths.contains(where: clashing.contains),
        let version = histories.graph.version(madeBy: changes[place].id)
      else { return false }
      return !histories.present.hasReceived(version, in: histories.graph)
    }
    .flatMap { changes[$0].change.versions.last?.path }
  }

  /// The later step that is in the way: going back, the first without which the step would fit.
  func obstacle(to conflict: Conflict) throws -> Step? {
    // Other programs' folders are not recorded, but the files in them are.
    let path: TreePath = try transaction.files.walk(conflict.path).first { !$0.entry.isFolder }?.path ?? conflict.path
    let all: PlacedGraph = try transaction.fileHistories.histories(of: step.paths + [path])
    let graph: VersionGraph = all.graph
    let own: [Version.ID?] = changes.map { graph.version(madeBy: $0.id) }
    var file: VersionGraph.FileID? = all.present.files[path]?.tips.first.map(graph.file(of:))
    if case .removed = conflict.reason {
      file = own.compactMap(\.self).first { graph[$0].state?.path == path }.map(graph.file(of:))
    }
    let reversal: FileEdit? = own.firstIndex { $0.map(graph.file(of:)) == file }.map { inverse[$0] }
    let later: [RecordedChange] = (file.map(graph.versions(of:)) ?? []).filter { graph[$0].cause == nil }
      .compactMap { graph[$0].record }.filter { $0.step.position > step.position && $0.step.mergedBy == nil }
    // A command and its undo cancel out.
    let suspects: [RecordedChange] = Dictionary(grouping: later, by: \.step.command).values
      .compactMap { $0.count.isMultiple(of: 2) ? nil : $0.last }.sorted { $0.step.position > $1.step.position }

    var text: Bytes? = try transaction.files.entry(at: path).flatMap { try PlacedEntry(path, $0).text() }
    let culprit: RecordedChange? = try suspects.prefix(Self.mostSuspects).first { suspect in
      let change: FileChange = suspect.change
      func side(_ version: FileVersion?) -> Bytes? {
        version.flatMap { try? transaction.recorder.entry(for: $0, in: suspect.step.id).text() }
      }
      switch conflict.reason {
      case .removed: return change.after == nil
      case .created: return change.before == nil || change.isMove
      case .moved: return change.isMove
      case .changed: return try change.before?.value == reversal?.before.map(FileVersion.init)?.value
      case .lines:
        if change.before?.value == change.after?.value { return false }
        guard let base = try? reversal?.before?.text(), let wanted = try? reversal?.after?.text(), let later = text,
          let after = side(change.after), let before = side(change.before)
        else { return true }
        let earlier: Bytes = TextMerge(base: after, ours: later, theirs: before).text(.theirs)
        text = earlier
        return TextMerge(base: base, ours: earlier, theirs: wanted).isClean
      }
    }
    return try (culprit ?? suspects.first ?? later.last).flatMap { try transaction.index.step($0.step.id) }
      ?? transaction.index.steps(touching: path).last { $0.position > step.position }
  }

  /// Whether every file was found, and took its change.
  private func isInPlace() throws -> Bool {
    replay.conflicts.isEmpty && !replay.unchanged.contains { changes[$0].change.isAboutFile }
  }
}
