/// Hands out paths that are free in a tree, also on a volume that ignores case and Unicode composition.
///
/// A tree lists each stored folder once, so a claim costs the same however many names there are.
package struct UniqueNames {
  private static let longestName: Int = 255
  /// Up to this number, a name gets the lowest that is free.
  private static let mostTriedInTurn: Int = 32
  private let files: FileTree
  private var claimed: Set<FoldedPath> = []
  private var released: Set<TreePath> = []
  private var lastNumbers: [FoldedPath: Int] = [:]

  package init(in files: FileTree) { self.files = files }

  /// Counts an existing file's name as free, for when that file is about to move.
  package mutating func release(_ path: TreePath) { released.insert(path) }

  /// `path`, or the same with a number before its extension, cut to the longest name that volumes take.
  package mutating func claim(_ path: TreePath) throws -> TreePath {
    let key = FoldedPath(path)
    let number: Int = try freeNumber(for: path, after: lastNumbers[key] ?? 0)
    let free: TreePath = Self.numbered(path, number)
    lastNumbers[key] = number
    claimed.insert(FoldedPath(free))
    return free
  }

  /// A free number that follows a taken one. The end of a long run is found by doubling the stride, then halving it.
  private func freeNumber(for path: TreePath, after last: Int) throws -> Int {
    var taken: Int = last
    var stride: Int = 1
    while try !isFree(Self.numbered(path, taken + stride)) {
      taken += stride
      // A tree may hold just the numbers that doubling meets, which must not lead to an overflow.
      if taken >= Self.mostTriedInTurn { stride = min(stride * 2, 1 << 20) }
    }
    var free: Int = taken + stride
    while free - taken > 1 {
      let middle: Int = (taken + free) / 2
      if try isFree(Self.numbered(path, middle)) { free = middle } else { taken = middle }
    }
    return free
  }

  private func isFree(_ path: TreePath) throws -> Bool {
    let key = FoldedPath(path)
    return try !claimed.contains(key) && files.paths(like: key).allSatisfy(released.contains)
  }

  private static func numbered(_ path: TreePath, _ number: Int) -> TreePath {
    let hasExtension: Bool = (1...32).contains(path.extension.utf8.count)
    let ending: String = (number == 1 ? "" : " \(number)") + (hasExtension ? "." + path.extension : "")
    return path.parent.appending(
      cut(hasExtension ? path.stem : path.name, to: longestName - ending.utf8.count) + ending)
  }

  private static func cut(_ stem: String, to length: Int) -> String {
    guard stem.utf8.count > length else { return stem }
    var scalars = String.UnicodeScalarView(stem.unicodeScalars.prefix(length))
    while String(scalars).utf8.count > length || scalars.last == " " || scalars.last == "." { scalars.removeLast() }
    return scalars.isEmpty ? "_" : String(scalars)
  }
}
