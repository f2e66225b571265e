/// The files of one copy of a document, as versions in a graph.
package struct WorkingCopy: Sendable {
  /// A file that the copy holds.
  package struct File: Sendable {
    package let state: FileVersion
    /// The versions that it is. There are several if copies came to the same state apart.
    package let tips: [Version.ID]
  }

  package private(set) var files: [TreePath: File] = [:]
  private var paths: [VersionGraph.FileID: [TreePath]] = [:]

  /// Finds each state among the versions that the copy knows of, and adds the others to the graph.
  package init(
    _ states: [FileVersion], in graph: inout VersionGraph, knowing knows: VersionGraph.Knows = { _ in true }
  ) {
    for state in states.sorted(by: { $0.path < $1.path }) {
      let tips: [Version.ID] = graph.identify(state, knowing: knows)
      files[state.path] = File(state: state, tips: tips)
      for tip in tips.prefix(1) { paths[graph.file(of: tip), default: []].append(state.path) }
    }
  }

  /// Where the copy has a file. A sync tool leaves it in two places if one machine renamed it and another edited it.
  package func places(of file: VersionGraph.FileID) -> [File] { (paths[file] ?? []).compactMap { files[$0] } }

  /// For a file in two places, the one that it was last moved to, given the other.
  package func renamedRival(of file: File, in graph: VersionGraph) -> File? {
    guard let id = file.tips.first.map(graph.file(of:)) else { return nil }
    let versions: [Version] = graph.versions(of: id).map { graph[$0] }.filter { $0.record?.step.mergedBy == nil }
    guard let move = versions.last(where: { $0.record?.change.isMove == true }) else { return nil }
    // What Scrap has since put there, in going back or in a merge, is no sync tool's doing.
    let isPutThere: Bool = versions.contains { version in
      version.position >= move.position && version.path == file.state.path && version.record?.change.before == nil
        && version.record?.step.kind != .outside
    }
    guard !isPutThere else { return nil }
    return places(of: id).first { $0.state.path == move.path && $0.state.path != file.state.path }
  }

  /// What has become of a version, or `nil` if its file is gone.
  package func successor(of version: Version.ID, in graph: VersionGraph) -> File? {
    let places: [File] = places(of: graph.file(of: version))
    guard places.count > 1 else { return places.first }
    return places.first { graph.past(of: $0.tips).contains(version) } ?? places.first
  }

  /// Whether the copy's file has been through a version. If not, it is on its way, or a rival has taken its place.
  package func hasReceived(_ version: Version.ID, in graph: VersionGraph) -> Bool {
    let file: VersionGraph.FileID = graph.file(of: version)
    let places: [File] = places(of: file)
    // A file that was in two places may have been through the version in one that is gone.
    let deletions: [Version.ID] = graph.versions(of: file).filter { id in
      graph[id].isDeletion && !places.contains { $0.state.path == graph[id].path || id == version }
    }
    // An unrecorded version is only taken to follow the last known one. If that came by sync, it may well be older.
    let mayBeUnderway: Bool = graph[version].record?.step.isFromElsewhere == true
    return VersionGraph.reach(from: places.flatMap(\.tips) + deletions) { id in
      // A first look cannot tell which steps came by sync, nor an older state from one that was put back.
      if graph[id].origin == .presumed, graph.steps.showsSync { return graph.parents(of: id) }
      return mayBeUnderway && graph[id].record == nil ? [] : graph.forerunners(of: id)
    }
    .contains(version)
  }

  /// The file that is at a path or, if none is, those that were there last.
  package func files(goingBy path: TreePath, in graph: VersionGraph) -> [VersionGraph.FileID] {
    files[path]?.tips.prefix(1).map(graph.file(of:)) ?? deletedFiles(at: path, in: graph)
  }

  /// The files that are gone and had this path last, newest first.
  package func deletedFiles(at path: TreePath, in graph: VersionGraph) -> [VersionGraph.FileID] {
    var found: Set<VersionGraph.FileID> = []
    return (graph.visitors[path] ?? []).reversed().map(graph.file(of:)).filter { file in
      found.insert(file).inserted && paths[file] == nil && graph.lastPath(of: file) == path
    }
  }
}
