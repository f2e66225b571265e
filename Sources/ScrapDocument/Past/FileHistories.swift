/// The past of some files, and where in it each of them is now.
struct PlacedGraph {
  let graph: VersionGraph
  let present: WorkingCopy
}

/// Asks the version graph about the files as they are.
package struct FileHistories: Operation {
  let transaction: Transaction

  /// The past of the files at some paths, and of any that have had those paths.
  func histories(of paths: some Sequence<TreePath>) throws -> PlacedGraph {
    var histories: (graph: VersionGraph, files: [FileVersion]) = try graph(of: paths)
    let present = WorkingCopy(histories.files, in: &histories.graph)
    return PlacedGraph(graph: histories.graph, present: present)
  }

  /// Every file that history tells of.
  package func all() throws -> [FileHistory] {
    try scanner.noticeAll()
    let past: PlacedGraph = try histories(of: index.paths())
    return past.present.histories(in: past.graph).filter { !$0.changes.isEmpty }
  }

  /// The path that a file has now, given the one that it had at a position, or `nil` if it is gone.
  package func follow(_ path: TreePath, from position: Position) throws -> TreePath? {
    guard try index.hasDeparture(from: path) else { return path }
    let past: PlacedGraph = try histories(of: [path])
    let now: Version.ID? = past.present.files[path]?.tips.first
    guard let then = past.graph.version(at: path, seenFrom: Viewpoint(position: position), present: now) else {
      return path
    }
    return past.present.successor(of: then, in: past.graph)?.state.path
  }

  /// The graph around some paths, and the files that are at any path in it, once outside edits to those are recorded.
  func graph(of paths: some Sequence<TreePath>) throws -> (graph: VersionGraph, files: [FileVersion]) {
    var family: StepIndex.Family = try index.family(of: paths)
    let last: Position? = try index.last()
    try scanner.notice(Array(family.paths))
    if try index.last() != last { family = try index.family(of: family.paths) }
    let files: [FileVersion] = try family.paths.compactMap(presentVersion(at:))
    return (VersionGraph(family.changes, steps: try index.stepGraph()), files)
  }

  func presentVersion(at path: TreePath) throws -> FileVersion? {
    try scanner.presentFile(at: path).map(FileVersion.init)
  }
}
