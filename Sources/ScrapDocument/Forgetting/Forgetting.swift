/// Takes things out of history for good.
package struct Forgetting: Operation {
  let transaction: Transaction

  /// Removes from history every change to the files that have one of these paths, or had it last.
  package func forget(_ paths: [TreePath]) throws -> [Step] {
    try prepare()
    let steps: [Step] = try index.allSteps()
    let histories: [FileHistory] = try transaction.fileHistories.all().forgotten(with: paths)
    var positions: [Step.ID: [Int]] = [:]
    for change in histories.flatMap(\.changes) { positions[change.step.id, default: []].append(change.index) }

    let parts: [Tombstone.Part] = Self.parts(of: steps, losing: positions)
    let affected: [Step] = try parts.compactMap { try index.step($0.step) }
    // Even if the steps have been trimmed, an index may still know the words.
    recorder.hasForgotten = true
    guard !parts.isEmpty else { return [] }

    // A file that is still there stays, and so its later edits are recorded like any others.
    let versions: [FileVersion] = try histories.flatMap { $0.changes.flatMap(\.change.versions) }.filter {
      try scanner.presentFile(at: $0.path).map(FileVersion.init)?.value != $0.value
    }
    // Editors start every file empty and under one name, so an empty version gets no fingerprint.
    let remnants = try Remnants(of: versions, stayingAt: histories.filter(\.exists).map(\.path), in: transaction)
    try transaction.atomically {
      try recorder.append(
        Record(Tombstone(number: index.last()?.number ?? 0, parts: parts, versions: versions.filter { $0.size > 0 })))
      try transaction.purge()
    }
    recorder.mustSave = true
    try remnants.warnings().forEach(warn)
    return affected
  }

  /// Brings history up to date, and warns if some of it is out of reach.
  func prepare() throws {
    try transaction.workspace.requireNoGroup(to: "forget")
    try scanner.noticeAll()
    try recorder.seal()
    // A damaged row could hide a text that is still stored, and so could a piece that has been left out.
    let listed: [TreePath] = try recorder.history.pieces().map(\.path)
    for path in listed { _ = try recorder.history.piece(at: path) }
    for path in try Set(StoredHistory.listing(in: recorder.history.files).keys).subtracting(listed).sorted() {
      warn("\(path) cannot be read, and may still hold what is forgotten; repair the document, and forget again")
    }
    if try !isHistoryWhole() {
      warn("some steps were trimmed or have yet to arrive; if a sync is under way, forget again when it has finished")
    }
  }

  /// What a tombstone says of the steps that lose changes, and of those that are named after them.
  static func parts(of steps: [Step], losing positions: [Step.ID: [Int]], keeping kept: Set<Step.ID> = []) -> [Tombstone
    .Part]
  {
    var parts: [Tombstone.Part] = []
    var emptied: Set<Step.ID> = []
    for step in steps {
      let isRelated: Bool = positions[step.id] != nil || step.target.map { positions[$0] != nil } == true
      guard isRelated else { continue }
      let forgotten: Set<Int> = Set(positions[step.id] ?? [])
      let hasMore: Bool = step.changes.indices.contains { step.changes[$0].isAboutFile && !forgotten.contains($0) }
      // An undo that changed nothing still has its command's name, and goes when that command does.
      let stays: Bool =
        hasMore || kept.contains(step.id) || !step.merged.isEmpty
        || (forgotten.isEmpty && step.target.map(emptied.contains) == false)
      if !stays { emptied.insert(step.id) }
      parts.append(Tombstone.Part(of: step, changes: stays ? forgotten.sorted() : nil))
    }
    return parts
  }

  /// Whether every step that another follows, or that was made here, is present or has been forgotten.
  private func isHistoryWhole() throws -> Bool {
    let steps: [StepGraph.Node] = try index.nodes(from: 0)
    let forgotten: [Step.ID] = try recorder.history.tombstones().flatMap(\.parts).map(\.step)
    let expected: [Step.ID] = try steps.flatMap(\.parents) + recorder.history.ownStepsThatVanished()
    return Set(steps.map(\.position.id) + forgotten).isSuperset(of: expected)
  }

  /// Drops the steps before a position, and the marks that only those led back to.
  func trim(before end: Position) throws -> [Step] {
    try transaction.workspace.requireNoGroup(to: "trim")
    let dropped: [Step] = try index.visibleSteps().filter { $0.position < end }
    guard let newest = dropped.last else { return [] }
    try transaction.atomically {
      try keepBorrowedTexts(from: end)
      // An empty tombstone keeps the numbers of dropped steps from being given out again.
      if let last = try index.last(), last < end {
        try recorder.append(Record(Tombstone(number: last.number, parts: [], versions: [])))
      }
      try recorder.seal()
      try recorder.history.rewrite(droppingMarksBefore: newest.position) { $0.position < end ? nil : $0 }
    }
    recorder.mustSave = true
    return dropped
  }

  /// A change that leaves a text as it is, such as a move, relies on an earlier step to hold it. Each such step from a
  /// position on is written again with its text, unless another of those steps holds that.
  private func keepBorrowedTexts(from start: Position) throws {
    try recorder.seal()
    let steps: [Step] = try index.allSteps().filter { $0.position >= start }
    let edits: [FileChange] = steps.flatMap(\.changes).filter { $0.before?.value != $0.after?.value }
    var held: Set<Digest> = Set(edits.flatMap(\.versions).compactMap(\.digest))
    for step in steps {
      let borrowed: [FileVersion] = step.changes.compactMap(\.after).filter { version in
        version.digest.map { held.insert($0).inserted } ?? false
      }
      let holders: [TreePath] = borrowed.isEmpty ? [] : try recorder.history.holders(of: step.id)
      if try borrowed.contains(where: { try text(of: $0, in: step).map { !holders.contains($0.piece.path) } == true }) {
        try writeAgain(step)
      }
    }
  }

  /// A piece stands alone, so it gets all the step's texts that can be read.
  private func writeAgain(_ step: Step) throws {
    func side(_ version: FileVersion?) throws -> (digest: Digest, text: Bytes)? {
      guard let version, let digest = version.digest, let source = try text(of: version, in: step) else { return nil }
      recorder.state.builder.restrict(to: source.piece.permissions)
      return (try? source.read()).map { (digest, $0) }
    }
    try recorder.append(Record(step))
    for change in step.changes {
      let before: (digest: Digest, text: Bytes)? = try side(change.before)
      let after: (digest: Digest, text: Bytes)? = try side(change.after)
      try recorder.state.builder.add(before: before, after: after)
    }
  }

  private func text(of version: FileVersion, in step: Step) throws -> PieceText? {
    try version.digest.flatMap { try recorder.history.source(of: $0, at: version.path, for: step.id) as? PieceText }
  }
}

extension [FileHistory] {
  /// The files that have one of some paths or had it last, with the backups and conflict copies made under any of
  /// their names.
  package func forgotten(with paths: [TreePath]) -> [FileHistory] {
    let chosen: Set<TreePath> = Set(paths)
    let names: Set<TreePath> = chosen.union(filter { chosen.contains($0.path) }.flatMap(\.paths))
    return filter { chosen.contains($0.path) || $0.path.copiedFile.map(names.contains) == true }
  }
}
