/// Hands out paths that are free in a tree, also on a volume that ignores case and Unicode composition.
///
/// Each folder is listed once, so claiming many names costs no more than claiming one each.
package struct UniqueNames {
  private static let longestName: Int = 255
  private let files: FileTree
  private var taken: [TreePath: Set<String>] = [:]
  private var nextNumber: [String: Int] = [:]

  package init(in files: FileTree) { self.files = files }

  /// Counts an existing file's name as free, for when that file is about to move.
  package mutating func release(_ path: TreePath) throws {
    taken[path.parent] = Set(
      try files.children(of: path.parent).filter { $0.path != path }.map { Self.key($0.path.name) })
  }

  /// `path`, or the same with a number before its extension, cut to the longest name that volumes take.
  package mutating func claim(_ path: TreePath) throws -> TreePath {
    let folder: TreePath = path.parent
    if taken[folder] == nil { taken[folder] = Set(try files.children(of: folder).map { Self.key($0.path.name) }) }
    let hasExtension: Bool = (1...32).contains(path.extension.utf8.count)
    let (stem, suffix): (String, String) = hasExtension ? (path.stem, "." + path.extension) : (path.name, "")
    while true {
      let number: Int = nextNumber[Self.key(path.description), default: 1]
      nextNumber[Self.key(path.description)] = number + 1
      let ending: String = (number == 1 ? "" : " \(number)") + suffix
      let name: String = Self.cut(stem, to: Self.longestName - ending.utf8.count) + ending
      if taken[folder, default: []].insert(Self.key(name)).inserted { return folder.appending(name) }
    }
  }

  /// Strings already compare equal across composition. Going through upper case also folds "ß" and final sigma.
  private static func key(_ name: String) -> String { name.uppercased().lowercased() }

  private static func cut(_ stem: String, to length: Int) -> String {
    guard stem.utf8.count > length else { return stem }
    var scalars: String.UnicodeScalarView = String.UnicodeScalarView(stem.unicodeScalars.prefix(length))
    while String(scalars).utf8.count > length || scalars.last == " " || scalars.last == "." { scalars.removeLast() }
    return scalars.isEmpty ? "_" : String(scalars)
  }
}
