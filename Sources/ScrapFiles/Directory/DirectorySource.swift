import CSystem
import Synchronization

/// A directory as a base for a tree.
///
/// The first answer about each path is kept, so what a command read is what the save later checks against.
package final class DirectorySource: FileSource {
  /// What was at a path when it was first asked about.
  private struct Answer {
    let entry: FileEntry?
  }

  /// Files up to this size are read at once while their stamp cannot be trusted.
  private static let eagerSize: Int = 16 << 20

  package let root: String
  private let found: Mutex<[TreePath: Answer]> = Mutex([:])
  private let skipped: Mutex<Set<String>> = Mutex([])

  package init(root: String) { self.root = root }

  /// What listings have left out so far, each with the reason: a tree cannot hold it.
  package var omissions: [String] { skipped.withLock { $0.sorted() } }

  package func location(of path: TreePath) -> String { path.isRoot ? root : root + "/" + path.description }

  package func entry(at path: TreePath) throws -> FileEntry? {
    if let known = found.withLock({ $0[path] }) { return known.entry }
    var entry: FileEntry?
    if try isFolder(path.parent), let status = try Disk.status(of: location(of: path)),
      try isSpelledExactly(path, status)
    {
      entry = try makeEntry(at: path, status: status, now: Date())
    }
    if let content = entry?.content, entry?.stamp?.isSettled == false, content.size <= Self.eagerSize {
      entry?.kind = .file(FileContent(try content.bytes()))
    }
    found.withLock { $0[path] = Answer(entry: entry) }
    return entry
  }

  /// What is at a path now, as a listing of its folder would have it, rather than the first answer.
  package func currentEntry(at path: TreePath) throws -> FileEntry? {
    guard let status = try Disk.status(of: location(of: path)), try isSpelledExactly(path, status) else { return nil }
    return try makeEntry(at: path, status: status, now: Date())
  }

  package func children(of folder: TreePath) throws -> [PlacedEntry] {
    guard try isFolder(folder) else { return [] }
    var children: [PlacedEntry] = []
    let now = Date()
    try Disk.forEachEntry(in: location(of: folder)) { rawName, status in
      guard let name = String(validatingCString: rawName) else {
        return skip(folder.appending(String(cString: rawName)), "its name is not UTF-8")
      }
      let path: TreePath = folder.appending(name)
      guard let entry = try makeEntry(at: path, status: status, now: now) else {
        return skip(path, "it is not a file, a folder or a link")
      }
      children.append(PlacedEntry(path, entry))
    }
    return children
  }

  private func skip(_ path: TreePath, _ reason: String) { _ = skipped.withLock { $0.insert("\(path): \(reason)") } }

  private func isFolder(_ path: TreePath) throws -> Bool { try path.isRoot || entry(at: path)?.isFolder == true }

  /// A volume that ignores case finds "soup.md" as "Soup.md". Only there is the folder listed to make sure.
  private func isSpelledExactly(_ path: TreePath, _ status: FileStatus) throws -> Bool {
    let name: String = path.name
    let other: String = name == name.lowercased() ? name.uppercased() : name.lowercased()
    guard other != name, try Disk.status(of: location(of: path.parent.appending(other)))?.size == status.size else {
      return true
    }
    return try Disk.names(in: location(of: path.parent)).contains(name)
  }

  private func makeEntry(at path: TreePath, status: FileStatus, now: Date) throws -> FileEntry? {
    let kind: FileEntry.Kind
    if status.isFile {
      kind = .file(FileContent(size: status.size, source: DiskContent(path: location(of: path), status: status)))
    } else if status.isFolder {
      kind = .folder
    } else if status.isLink {
      kind = .link(target: try Disk.target(ofLink: location(of: path)))
    } else {
      return nil
    }
    var entry = FileEntry(kind, permissions: status.permissions, modified: status.modified)
    entry.stamp = status.stamp(at: now)
    return entry
  }
}
