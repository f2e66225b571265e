import Synchronization

/// A path as a volume sees it that ignores case and Unicode composition in the last name.
struct FoldedPath: Hashable, Sendable {
  let folder: TreePath
  private let name: String

  /// Strings already compare equal across composition. Going through upper case also folds "ß" and final sigma.
  init(_ path: TreePath) {
    let name: String = path.name
    let isASCII: Bool = name.utf8.allSatisfy { $0 < 0x80 }
    folder = path.parent
    self.name = isASCII ? String(utf8: name.utf8.map(\.asciiLowercased)) : name.uppercased().lowercased()
  }
}

/// The paths in a tree's storage by their folded names. A folder is listed once, for all copies of the tree.
final class StoredNames: Sendable {
  private let folders: Mutex<[TreePath: [FoldedPath: [TreePath]]]> = Mutex([:])

  func paths(like path: FoldedPath, in source: any FileSource) throws -> [TreePath] {
    try folders.withLock { folders in
      if folders[path.folder] == nil {
        folders[path.folder] = Dictionary(
          grouping: try source.children(of: path.folder).map(\.path), by: FoldedPath.init)
      }
      return folders[path.folder]?[path] ?? []
    }
  }
}

extension FileTree {
  /// The entries at a path, in any letter case and composition.
  package func namesakes(of path: TreePath) throws -> [TreePath] { try paths(like: FoldedPath(path)) }

  /// Whether a name, in any letter case, is taken in some folder that differs from the storage beneath all layers.
  package func hasInTouchedFolder(_ name: String) throws -> Bool {
    try overlay.keys.contains { try !namesakes(of: $0.appending(name)).isEmpty }
      || (base as? FileTree)?.hasInTouchedFolder(name) == true
  }

  /// The entries whose names differ from one in case or composition at most.
  func paths(like path: FoldedPath) throws -> [TreePath] {
    let stored: [TreePath] =
      try (base as? FileTree)?.paths(like: path) ?? base.map { try storedNames.paths(like: path, in: $0) } ?? []
    guard let slots = overlay[path.folder] else { return stored }
    return stored.filter { slots[$0] == nil } + touchedNames[path, default: []].filter { slots[$0]?.after != nil }
  }
}
