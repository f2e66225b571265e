/// Merges conflict copies into their files. Each copy is a version of its file, under another name.
struct Resolution {
  private let transaction: Transaction
  private let graph: VersionGraph
  private let present: WorkingCopy
  private let contents: VersionContents
  private var circumstances = MergeBase.Circumstances()
  private let unresolving: Set<Step.ID>
  /// The versions that each copy is.
  private var rivals: [TreePath: [Version.ID]] = [:]
  /// The versions that have been merged into each file so far.
  private var taken: [TreePath: [Version.ID]] = [:]
  /// The file that each copy has gone into so far.
  private var mergedInto: [TreePath: TreePath] = [:]
  private(set) var conflicts: [Conflict] = []

  var joins: [TreePath: [FileChange.ID]] {
    taken.mapValues { $0.compactMap { graph[$0].record?.id } }.filter { !$0.value.isEmpty }
  }

  init(of copies: [TreePath], in transaction: Transaction) throws {
    self.transaction = transaction
    var (graph, files) = try transaction.fileHistories.graph(of: copies + copies.map(Self.original(of:)))
    files.removeAll { ConflictCopy.original(of: $0.path) != nil }
    present = WorkingCopy(files, in: &graph)
    for copy in copies {
      guard let entry = try transaction.files.entry(at: copy) else { continue }
      files.append(try FileVersion(PlacedEntry(copy, entry)))
      rivals[copy] = graph.identify(rival: try FileVersion(PlacedEntry(Self.original(of: copy), entry)))
    }
    self.graph = graph
    unresolving = Self.stepsTakingBackMerges(in: graph)
    contents = VersionContents(transaction: transaction, own: files, other: nil)
    circumstances.hasRivals = true
    circumstances.maySync = true
    circumstances.hasLostSteps =
      try !transaction.recorder.history.tombstones().isEmpty || transaction.index.first()?.number ?? 1 > 1
      || transaction.index.latestGap() > 0
  }

  mutating func merge(_ copy: TreePath, into files: inout FileTree) throws {
    guard let entry = try files.entry(at: copy), let tips = rivals[copy] else { return }
    let original: TreePath = Self.original(of: copy)
    let file: WorkingCopy.File? =
      present.files[copy].flatMap { present.renamedRival(of: $0, in: graph) }
      ?? tips.first.flatMap { place(of: $0, named: original) }
    var path: TreePath = file?.state.path ?? original
    path = mergedInto[path] ?? path
    guard path != copy else { return }
    mergedInto[copy] = path
    guard let current = try files.entry(at: path).map({ PlacedEntry(path, $0) }) else {
      transaction.warn("\(original) is gone, so \(copy.name) takes its place; check that it was not deleted or renamed")
      taken[original] = tips
      return try files.move(copy, to: original)
    }
    let own: [Version.ID] = (present.files[path]?.tips ?? []) + taken[path, default: []]
    if try taken[path] == nil && current.entry.hasSameContent(as: entry) {
      return try dropEqual(copy, of: path, tips: own, from: &files)
    }
    // Each machine that held the losing version makes a copy of it.
    guard Set(tips).isDisjoint(with: taken[path] ?? []) else { return try files.remove(copy) }
    let theirs = PlacedEntry(original, entry)
    let base = MergeBase(
      ours: try side(own, current), theirs: try side(tips, theirs),
      at: original, in: graph, circumstances: circumstances, read: contents.text(of:))
    var ancestor: Ancestor = base.ancestor
    // The copy has the name that the file had, whatever it was called before.
    ancestor.path = original
    var replay = try Replay([contents.target(from: ancestor, to: theirs, on: current)], on: files, policy: .keepBoth)
    if base.wereMadeApart && !replay.conflicts.isEmpty {
      // Two files that only have the same name are joined if they fit, and else stay two.
      replay = try Replay([contents.target(from: nil, to: theirs, on: nil)], on: files, policy: .keepBoth)
    } else {
      taken[path, default: []] += tips
    }
    // A sync tool makes a copy only of a rival, so if one seems to follow from the other, steps are missing.
    let seemsInLine: Bool = try [current, theirs].contains { side in
      try base.ancestor.text.map { try $0 == side.text() } ?? (base.ancestor.state?.value == FileVersion(side).value)
    }
    if !base.isProved || seemsInLine {
      transaction.warn(
        "no step proves which version \(path) and \(copy.name) began from, so check that it merged as you meant")
    } else if let revival = base.revival {
      transaction.warn(revival.warning(about: path))
    }
    transaction.warnOfJoinedLines(in: replay)
    conflicts += replay.conflicts
    try files.apply(replay.edits)
    try files.remove(copy)
  }

  private func side(_ tips: [Version.ID], _ file: PlacedEntry) throws -> MergeBase.Side {
    var side = MergeBase.Side(tips: tips, text: try file.text())
    side.mayHaveHad = { [unresolving] in unresolving.contains($0.position.id) }
    return side
  }

  /// The commands that reverted a merge or a resolve, or made a conflict copy again. They only set lines aside.
  private static func stepsTakingBackMerges(in graph: VersionGraph) -> Set<Step.ID> {
    let merges: Set<Step.ID> = Set(graph.versions.filter { $0.origin == .merge }.map(\.position.id))
    let takenBack: [Version] = graph.versions.filter { version in
      guard version.origin == .command, !version.isDeletion, let record = version.record else { return false }
      let reverted: [Step.ID] = record.change.reverts + [record.step.target].compactMap(\.self)
      return ConflictCopy.original(of: version.path) != nil || !merges.isDisjoint(with: reverted)
    }
    return Set(takenBack.map(\.position.id))
  }

  /// A file that two machines renamed is in two places, and a copy belongs to the one whose name it has.
  private func place(of rival: Version.ID, named name: TreePath) -> WorkingCopy.File? {
    present.places(of: graph.file(of: rival)).first { $0.state.path == name && rivals[name] == nil }
      ?? present.successor(of: rival, in: graph)
  }

  /// The name that a copy's file had when the copy was made. One that a rename left behind still has that name.
  private static func original(of copy: TreePath) -> TreePath { ConflictCopy.original(of: copy) ?? copy }

  /// A copy that equals its file may have arrived ahead of the version that beat it, and then is all that will be left.
  private func dropEqual(_ copy: TreePath, of path: TreePath, tips: [Version.ID], from files: inout FileTree) throws {
    let newest: Version.ID? = tips.first.flatMap { tip in
      graph.versions(of: graph.file(of: tip)).last { id in
        graph[id].record != nil && graph[id].cause == nil && !tips.contains(id)
          && graph[id].record?.step.mergedBy == nil
          && graph[id].record?.step.isFromElsewhere == true
      }
    }
    if let newest, !present.hasReceived(newest, in: graph) {
      return transaction.warn("\(copy) stays for now: it is the same as \(path), whose other version has yet to arrive")
    }
    transaction.warn(
      "\(copy) was the same as \(path); if a sync is under way and replaces that, undo brings the copy back")
    try files.remove(copy)
  }
}
