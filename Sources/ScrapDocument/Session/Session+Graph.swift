/// The past of some files, and where in it each of them is now.
struct FileHistories {
  let graph: VersionGraph
  let present: WorkingCopy
}

// Asks the version graph about the files as they are.
extension Session {
  /// The past of the files at some paths, and of any that have had those paths.
  func histories(of paths: some Sequence<TreePath>) throws -> FileHistories {
    var histories: (graph: VersionGraph, files: [FileVersion]) = try graph(of: paths)
    let present = WorkingCopy(histories.files, in: &histories.graph)
    return FileHistories(graph: histories.graph, present: present)
  }

  /// Every file that history tells of.
  package func allFileHistories() throws -> [FileHistory] {
    try noticeAll()
    let all: FileHistories = try histories(of: index.paths())
    return all.present.histories(in: all.graph).filter { !$0.changes.isEmpty }
  }

  /// The path that a file has now, given the one that it had at a position, or `nil` if it is gone.
  func follow(_ path: TreePath, from position: Position) throws -> TreePath? {
    guard try index.hasDeparture(from: path) else { return path }
    let all: FileHistories = try histories(of: [path])
    let now: Version.ID? = all.present.files[path]?.tips.first
    guard let then = all.graph.version(at: path, seenFrom: Viewpoint(position: position), present: now) else {
      return path
    }
    return all.present.successor(of: then, in: all.graph)?.state.path
  }

  /// The file or link at a path as it is saved, with its digest if that is known without reading.
  func presentFile(at path: TreePath) throws -> PlacedEntry? {
    guard var entry = try state.saved.entry(at: path), !entry.isFolder else { return nil }
    if var content = entry.content, let known = try seen.file(at: path), known.isCurrent(for: entry) {
      content.knownDigest = known.version.digest
      entry.kind = .file(content)
    }
    return PlacedEntry(path, entry)
  }

  /// A version that a step tells of, with its content from history.
  package func entry(for version: FileVersion, in step: Step.ID?) throws -> PlacedEntry {
    try seal()
    return try state.history.entry(for: version, in: step)
  }

  func history(of path: TreePath?) throws -> History {
    try noticeAll()
    try seal()
    var standings: [Step.ID: UndoStack.Standing] = [:]
    try index.readStandings { id, standing, _ in
      standings[id] = standing
      return true
    }
    return History(
      steps: try (path.map(steps(changing:)) ?? index.visibleSteps()).reversed(),
      nextUndo: try next(.undoable, count: 1).first, nextRedo: try next(.redoable, count: 1).first,
      standings: standings,
      marks: Dictionary(grouping: try state.history.marks(), by: \.position.id).mapValues { $0.map(\.name) })
  }

  /// The steps that changed the file at a path, or the files that were there last, oldest first.
  private func steps(changing path: TreePath) throws -> [Step] {
    let all: FileHistories = try histories(of: [path])
    let versions: [Version] = all.present.files(goingBy: path, in: all.graph).flatMap(all.graph.versions(of:))
      .map { all.graph[$0] }.filter { $0.cause == nil && $0.record?.change.isAboutFile == true }
    return try Set(versions.map(\.position)).sorted().compactMap { try index.step($0.id) }
  }

  /// The graph around some paths, and the files that are at any path in it, once outside edits to those are recorded.
  func graph(of paths: some Sequence<TreePath>) throws -> (graph: VersionGraph, files: [FileVersion]) {
    var family: StepIndex.Family = try index.family(of: paths)
    let last: Position? = try index.last()
    try notice(Array(family.paths))
    if try index.last() != last { family = try index.family(of: family.paths) }
    let files: [FileVersion] = try family.paths.compactMap { try presentFile(at: $0).map(FileVersion.init) }
    return (VersionGraph(family.changes, steps: try index.stepGraph()), files)
  }
}
