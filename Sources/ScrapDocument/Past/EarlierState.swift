/// The version that stood at each path at a moment, and the edits that lead back to that from the files as they are.
struct EarlierState {
  private let transaction: Transaction
  private let viewpoint: Viewpoint
  private let graph: VersionGraph
  private let present: WorkingCopy
  private let folders: [TreePath: StepIndex.Side]
  private let versions: [TreePath: Version.ID]

  /// With `paths`, it knows only of the files that have had those.
  init(of transaction: Transaction, at viewpoint: Viewpoint, around paths: [TreePath]? = nil) throws {
    try self.init(of: transaction, at: PastMoment(viewpoint, in: transaction.index), around: paths)
  }

  init(of transaction: Transaction, at moment: PastMoment, around paths: [TreePath]? = nil) throws {
    self.transaction = transaction
    viewpoint = moment.viewpoint
    let histories: PlacedGraph = try transaction.fileHistories.histories(
      of: paths ?? Array(moment.touched), at: [viewpoint])
    graph = histories.graph
    present = histories.present
    folders = moment.folders
    versions = moment.versions(in: histories)
  }

  /// Where a file was, given the path that it has or had last, or `nil` if it was not there.
  func path(of path: TreePath) -> TreePath? {
    let files: [VersionGraph.FileID] =
      present.files(goingBy: path, in: graph) + present.deletedFiles(at: path, in: graph)
    guard !files.isEmpty else { return path }
    return files.lazy.compactMap { file in
      let places: [TreePath] = graph.versions(of: file).map { graph[$0].path }.filter {
        versions[$0].map(graph.file(of:)) == file
      }
      return places.contains(path) ? path : places.first
    }.first
  }

  /// The files as they were, as a layer over the present ones.
  func files() throws -> FileTree {
    var files = FileTree(over: transaction.workspace.saved, limits: transaction.limits)
    let targets: [Replay.Target] = try (folderEdits() + fileEdits()).map { Replay.Target($0, on: $0.before) }
    try files.apply(Replay(targets, on: files, policy: .override).edits)
    return files
  }

  /// A path at which the moment's own step is still waiting for its file to catch up.
  func awaitedPaths() -> [TreePath] {
    graph.versions.indices.filter { id in
      guard graph[id].position.id == viewpoint.step, !present.hasReceived(id, in: graph) else { return false }
      return graph.past(of: [id]).isSuperset(of: present.places(of: graph.file(of: id)).flatMap(\.tips))
    }
    .map { graph[$0].path }
  }

  private func fileEdits() throws -> [FileEdit] {
    let wanted: [TreePath: FileVersion] = versions.compactMapValues(state(of:))
    var leaving: [TreePath: WorkingCopy.File] = present.files.filter { path, file in
      guard let then = wanted[path], then.value == file.state.value else { return true }
      return versions[path].map { setsPermissions(of: $0, over: file) } == true
        && then.permissions ?? file.state.permissions != file.state.permissions
    }
    let arriving: [FileVersion] = wanted.values.filter { present.files[$0.path] == nil || leaving[$0.path] != nil }
    // An attachment that is still in the tree is not in history.
    let inTree: [FileVersion.Value?: TreePath] = Dictionary(
      present.files.map { ($1.state.value, $0) }, uniquingKeysWith: min)
    var edits: [FileEdit] = []
    for var state in arriving.sorted(by: { $0.path < $1.path }) {
      guard let version = versions[state.path] else { continue }
      let places: [WorkingCopy.File] = present.places(of: graph.file(of: version)).filter {
        leaving[$0.state.path] != nil
      }
      let source: WorkingCopy.File? = places.first { $0.state.path == state.path } ?? places.first
      if let source {
        leaving[source.state.path] = nil
        if !setsPermissions(of: version, over: source) { state.permissions = source.state.permissions }
      }
      let content: FileContent? = try inTree[state.value].flatMap(transaction.scanner.presentFile(at:))?.entry.content
      let after: PlacedEntry =
        try content.map { content in state.entry { _ in content.source } }
        ?? transaction.recorder.entry(for: state, in: graph[version].record?.step.id)
      let before: PlacedEntry? = try source.flatMap { try transaction.scanner.presentFile(at: $0.state.path) }
      edits.append(FileEdit(before: before, after: after).withKnownPermissions)
    }
    return edits
      + (try leaving.keys.sorted().map { FileEdit(before: try transaction.scanner.presentFile(at: $0), after: nil) })
  }

  /// A folder gives way to any file that stood at its path or above it.
  private func folderEdits() throws -> [FileEdit] {
    try folders.sorted { $0.key < $1.key }.compactMap { path, side in
      let now: FileEntry? = try transaction.workspace.saved.entry(at: path)
      guard !side.isAfter else {
        return now.flatMap { $0.isFolder ? FileEdit(before: PlacedEntry(path, $0), after: nil) : nil }
      }
      guard now?.isFolder != true, (path.ancestors + [path]).allSatisfy({ versions[$0] == nil }) else { return nil }
      return FileEdit(before: nil, after: side.version.entry { _ in Bytes() })
    }
  }

  /// A version as the next change found it, which unlike the one that made it knows its time and its permissions.
  private func state(of version: Version.ID) -> FileVersion? {
    let state: FileVersion? = graph[version].state
    return laterChanges(to: version).compactMap(\.before).first { $0.outcome == state?.outcome } ?? state
  }

  /// Permissions go back only if a step changed them, since no step records what `chmod` does.
  private func setsPermissions(of version: Version.ID, over file: WorkingCopy.File) -> Bool {
    file.tips.first.map(graph.file(of:)) != graph.file(of: version)
      || laterChanges(to: version).contains { $0.before?.permissions != $0.after?.permissions || $0.before == nil }
  }

  private func laterChanges(to version: Version.ID) -> [FileChange] {
    graph.versions(of: graph.file(of: version)).compactMap { graph[$0].record }
      .filter { !viewpoint.includes($0.step.position) && $0.step.mergedBy == nil }.map(\.change)
  }
}
