/// One file through every rename, deletion and return.
package struct FileHistory: Sendable {
  package let id: VersionGraph.FileID
  /// Where the file is, or where it was last.
  package let path: TreePath
  package let exists: Bool
  /// Oldest first, echoes included.
  package let changes: [RecordedChange]

  /// Every path that the file has had.
  package var paths: Set<TreePath> { Set(changes.flatMap(\.change.versions).map(\.path) + [path]) }
  /// The paths from which the file was moved.
  package var formerPaths: [TreePath] { changes.filter(\.change.isMove).compactMap(\.change.before?.path) }
}

extension WorkingCopy {
  /// Every file that the graph tells of.
  package func histories(in graph: VersionGraph) -> [FileHistory] {
    graph.files.map { file in
      let place: TreePath? = places(of: file).first?.state.path
      return FileHistory(
        id: file, path: place ?? graph.lastPath(of: file), exists: place != nil,
        changes: graph.versions(of: file).compactMap { graph[$0].record })
    }
  }
}

extension VersionGraph {
  /// Where a file was last put. An edit that was made elsewhere before a rename arrived does not move it back.
  func lastPath(of file: FileID) -> TreePath {
    let all: [Version] = versions(of: file).map { self[$0] }
    let placing: Version? = all.last { version in
      guard version.cause == nil, let change = version.record?.change else { return false }
      return change.before == nil || change.after == nil || change.isMove
    }
    return (placing ?? self[file.first]).path
  }
}
