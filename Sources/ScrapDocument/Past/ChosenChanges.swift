/// What some steps did, file by file.
struct ChosenChanges {
  /// Changes to one file of which each began where the one before ended, taken as one.
  struct Stretch {
    let first: RecordedChange
    var last: RecordedChange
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

  /// With a path, only the changes to the file that has it or had it last.
  init(of chosen: [Step], to path: TreePath?, in transaction: Transaction) throws {
    // The effect of a merged step is in its merge.
    let ids: Set<Step.ID> = Set(chosen.map(\.id))
    let records: [RecordedChange] = chosen.filter { $0.mergedBy.map { ids.contains($0.id) } != true }
      .sorted { $0.position < $1.position }.flatMap(\.recordedChanges)
    let ofFiles: [RecordedChange] = records.filter(\.change.isAboutFile)
    past = try transaction.fileHistories.histories(
      of: path.map { [$0] } ?? Set(ofFiles.flatMap(\.change.versions).map(\.path)))
    let graph: VersionGraph = past.graph
    let wanted: [VersionGraph.FileID]? = path.map { [past] in past.present.files(goingBy: $0, in: graph) }

    var stretches: [VersionGraph.FileID: [Stretch]] = [:]
    for record in ofFiles {
      guard let version = graph.version(madeBy: record.id), case let file = graph.file(of: version),
        wanted?.contains(file) != false
      else { continue }
      var stretch = Stretch(first: record, last: record, version: version)
      if let previous = stretches[file]?.last, previous.last.change.after?.outcome == record.change.before?.outcome {
        stretches[file]?.removeLast()
        stretch = Stretch(first: previous.first, last: record, version: version)
      }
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
