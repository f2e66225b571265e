/// Finds the net change over a stretch of history. Only the two ends of each file are read.
package struct Comparing: Operation {
  let transaction: Transaction

  /// How the files differ between a moment and another or the present: all, or the one that has a path or had it last.
  package func differences(from start: Moment, to end: Moment?, of path: TreePath?) throws -> [FileDifference] {
    try scanner.noticeAll()
    let before = try PastMoment(transaction.moments.viewpoint(of: start), in: index)
    let after: PastMoment? = try end.map { try PastMoment(transaction.moments.viewpoint(of: $0), in: index) }
    let moments: [PastMoment] = [before, after].compactMap(\.self)
    // One file may stand in two places, which only its whole past shows.
    let past: PlacedGraph =
      try path.map { try transaction.fileHistories.histories(of: [$0]) }
      ?? transaction.fileHistories.histories(of: moments.flatMap(\.touched), at: moments.map(\.viewpoint))
    let wanted: [VersionGraph.FileID]? = path.map { past.present.files(goingBy: $0, in: past.graph) }
    func state(at moment: PastMoment?) -> [TreePath: Version.ID] {
      (moment?.versions(in: past) ?? past.present.files.compactMapValues(\.tips.first)).filter {
        wanted?.contains(past.graph.file(of: $0.value)) != false
      }
    }
    let inTree: [FileVersion.Value?: TreePath] = Dictionary(
      past.present.files.map { ($1.state.value, $0) }, uniquingKeysWith: min)
    var lastRead: PlacedEntry?
    func entry(_ id: Version.ID?) throws -> PlacedEntry? {
      guard let id, let state = past.graph[id].state else { return nil }
      let content: FileContent? = try inTree[state.value].flatMap(scanner.presentFile(at:))?.entry.content
      if let content { return state.entry { _ in content.source } }
      lastRead = try recorder.entry(for: state, in: past.graph[id].record?.step.id, near: lastRead)
      return lastRead
    }
    let edits: [FileEdit] = try Self.pairs(from: state(at: before), to: state(at: after), in: past.graph)
      .map { FileEdit(before: try entry($0.old), after: try entry($0.new)) }
    return transaction.shown(edits.sorted { $0.path < $1.path })
  }

  /// What some steps did together: to all files, or to the one that has a path or had it last.
  package func differences(in steps: [Step], of path: TreePath?) throws -> [FileDifference] {
    let changes = try ChosenChanges(of: steps, to: path, in: transaction)
    return transaction.shown(try changes.files.joined().filter { !$0.changesNothing }.map { try $0.edit(in: recorder) })
  }

  private struct Pair {
    let old: Version.ID?
    let new: Version.ID?
  }

  /// Pairs each file with itself, and then one that is gone with a new one in its place.
  private static func pairs(from old: [TreePath: Version.ID], to new: [TreePath: Version.ID], in graph: VersionGraph)
    -> [Pair]
  {
    func isSame(_ one: Version.ID?, _ other: Version.ID?) -> Bool {
      guard let one = one.flatMap({ graph[$0].state }), let other = other.flatMap({ graph[$0].state }) else {
        return false
      }
      return one.outcome == other.outcome
        && (one.permissions ?? other.permissions) == (other.permissions ?? one.permissions)
    }
    var left: [TreePath: Version.ID] = old.filter { !isSame($0.value, new[$0.key]) }
    var places: [VersionGraph.FileID: [TreePath]] = Dictionary(grouping: left.sorted { $0.key < $1.key }) {
      graph.file(of: $0.value)
    }.mapValues { $0.map(\.key) }
    var pairs: [Pair] = []
    var created: [TreePath] = []
    for (path, version) in new.sorted(by: { $0.key < $1.key }) where !isSame(old[path], version) {
      let file: VersionGraph.FileID = graph.file(of: version)
      guard let source = places[file]?.contains(path) == true ? path : places[file]?.first else {
        created.append(path)
        continue
      }
      places[file]?.removeAll { $0 == source }
      pairs.append(Pair(old: left.removeValue(forKey: source), new: version))
    }
    pairs += created.map { Pair(old: left.removeValue(forKey: $0), new: new[$0]) }
    return pairs + left.values.map { Pair(old: $0, new: nil) }
  }
}
