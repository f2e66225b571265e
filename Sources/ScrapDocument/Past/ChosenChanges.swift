/// What some steps did, file by file.
struct ChosenChanges {
  /// Changes to one file of which each began where the one before ended, taken as one.
  struct Stretch {
    let first: RecordedChange
    var last: RecordedChange
    var steps: [Step.ID] = []
    /// The version that `last` made.
    var version: Version.ID

    var changesNothing: Bool {
      first.change.before?.outcome == last.change.after?.outcome
        && first.change.before?.permissions == last.change.after?.permissions
    }
  }

  let past: PlacedGraph
  /// For each file its stretches, oldest first.
  private(set) var files: [[Stretch]] = []
  /// The first change to each folder that was made or removed.
  private(set) var folders: [FileChange] = []

  /// With a path, only the changes to the file that has it or had it last. `passedOver` is given a file's changes, oldest
  /// first, and names the steps to leave out there.
  init(
    of chosen: [Step], to path: TreePath?, in transaction: Transaction,
    passedOver: ([RecordedChange]) -> Set<Step.ID> = { _ in [] }
  ) throws {
    // The effect of a merged step is in its merge.
    let ids: Set<Step.ID> = Set(chosen.map(\.id))
    let records: [RecordedChange] = chosen.filter { $0.mergedBy.map { ids.contains($0.id) } != true }
      .sorted { $0.position < $1.position }.flatMap(\.recordedChanges)
    let ofFiles: [RecordedChange] = records.filter(\.change.isAboutFile)
    past = try transaction.fileHistories.histories(
      of: path.map { [$0] } ?? Set(ofFiles.flatMap(\.change.versions).map(\.path)))
    let graph: VersionGraph = past.graph
    let wanted: [VersionGraph.FileID]? = path.map { [past] path in
      let changed: Set<VersionGraph.FileID> = Set(
        ofFiles.compactMap { graph.version(madeBy: $0.id) }.map(graph.file(of:)))
      let named: [VersionGraph.FileID] = past.present.files(goingBy: path, in: graph)
      return changed.isDisjoint(with: named) ? past.present.deletedFiles(at: path, in: graph) : named
    }

    var stretches: [VersionGraph.FileID: [Stretch]] = [:]
    var leftOut: [VersionGraph.FileID: Set<Step.ID>] = [:]
    for record in ofFiles {
      guard let version = graph.version(madeBy: record.id), case let file = graph.file(of: version),
        wanted?.contains(file) != false
      else { continue }
      if leftOut[file] == nil { leftOut[file] = passedOver(graph.versions(of: file).compactMap { graph[$0].record }) }
      guard leftOut[file]?.contains(record.step.id) != true else { continue }
      let continues: Bool =
        stretches[file]?.last.map { $0.last.change.after?.outcome == record.change.before?.outcome } ?? false
      var stretch: Stretch =
        (continues ? stretches[file]?.popLast() : nil) ?? Stretch(first: record, last: record, version: version)
      stretch.last = record
      stretch.version = version
      stretch.steps.append(record.step.id)
      stretches[file, default: []].append(stretch)
    }
    files = stretches.values.sorted { ($0[0].path, $0[0].version) < ($1[0].path, $1[0].version) }

    var known: Set<TreePath> = []
    folders = records.map(\.change).filter { change in
      guard path == nil, let folder = change.versions.first, folder.value == nil else { return false }
      return known.insert(folder.path).inserted
    }
  }
}

extension ChosenChanges.Stretch {
  var path: TreePath { last.change.versions.last?.path ?? .root }

  /// The edit from before the first change to after the last, with content that is read when it is needed.
  func edit(in recorder: Recorder) throws -> FileEdit {
    FileEdit(
      before: try first.change.before.map { try recorder.entry(for: $0, in: first.step.id) },
      after: try last.change.after.map { try recorder.entry(for: $0, in: last.step.id) })
  }
}
