import Synchronization

/// The files that `Document.read` handed out. They stay as they were when it returned, in a directory too: what has
/// changed on disk since then is looked up in history.
final class Snapshot: FileSource {
  private struct End {
    let time: Date
    let position: Position
  }

  /// A file's time may lag the clock by a tick. Looking up too much costs only time.
  private static let tick: TimeInterval = 0.02

  private let files: FileTree
  private let root: String
  private let document: Document
  private let end: Mutex<End?> = Mutex(nil)

  init(of files: FileTree, in root: String, document: Document) {
    self.files = files
    self.root = root
    self.document = document
  }

  /// From now on the lock no longer keeps the files still.
  func release(at position: Position) { end.withLock { $0 = End(time: Date(), position: position) } }

  func entry(at path: TreePath) throws -> FileEntry? {
    guard let end = end.withLock({ $0 }), try mayHaveChanged(path, since: end), !files.touches(path) else {
      return try files.entry(at: path)
    }
    return try past(at: end) { try $0.entry(at: path) }
  }

  func children(of folder: TreePath) throws -> [PlacedEntry] {
    let present: [PlacedEntry] = try files.children(of: folder)
    guard let end = end.withLock({ $0 }),
      try mayHaveChanged(folder, since: end) || present.contains(where: { isRecent($0.entry.stamp, end) })
    else { return present }
    return try past(at: end) { try $0.children(of: folder) }.filter { !files.touches($0.path) }
      + present.filter { files.touches($0.path) }
  }

  private func mayHaveChanged(_ path: TreePath, since end: End) throws -> Bool {
    try Disk.status(of: "\(root)/\(path)").map { isRecent($0.stamp(at: Date()), end) } ?? true
  }

  private func isRecent(_ stamp: Stamp?, _ end: End) -> Bool {
    stamp.flatMap(\.changed).map { $0 > end.time - Self.tick } ?? false || stamp?.isSettled == false
  }

  private func past<Value>(at end: End, _ body: (FileTree) throws -> Value) throws -> Value {
    try document.withTransaction { transaction in
      try transaction.scanner.noticeAll()
      var viewpoint = Viewpoint(position: end.position)
      viewpoint.later = try transaction.index.outsideSteps(after: end.position, madeBy: end.time - Self.tick)
      return try body(EarlierState(of: transaction, at: viewpoint).files())
    }
  }
}
