import CSystem

/// The place of a file in a tree: names joined by "/", relative to the root.
///
/// Paths compare as bytes, so names that only look alike stay apart. Any text can be written as a path; a tree
/// refuses one that could lead outside it.
public struct TreePath: Sendable, CustomStringConvertible, ExpressibleByStringInterpolation {
  /// The path as text, such as "Trips/Packing.md".
  public let description: String

  /// The path with this text.
  public init(_ text: String) {
    var text: String = text
    text.makeContiguousUTF8()
    description = text
  }

  /// The path with this text.
  public init(stringLiteral text: String) { self.init(text) }

  /// The tree's top folder.
  public static let root: TreePath = ""

  /// The last component.
  public var name: String { lastSlash.map { text(from: utf8.index(after: $0), to: utf8.endIndex) } ?? description }

  /// The folder that holds this path. The root is its own parent.
  public var parent: TreePath { lastSlash.map { TreePath(text(from: utf8.startIndex, to: $0)) } ?? .root }

  /// The name without its extension.
  public var stem: String { lastDot.map { TreePath(text(from: utf8.startIndex, to: $0)).name } ?? name }

  /// What follows the last dot of the name, or "" if only a leading dot or none is there.
  public var `extension`: String { lastDot.map { text(from: utf8.index(after: $0), to: utf8.endIndex) } ?? "" }

  /// The path of something in this folder.
  public func appending(_ name: String) -> TreePath { TreePath(isRoot ? name : description + "/" + name) }

  /// Whether this path lies below `folder`, at any depth.
  public func isInside(_ folder: TreePath) -> Bool {
    folder.isRoot ? !isRoot : utf8.starts(with: folder.utf8) && utf8.dropFirst(folder.utf8.count).first == Self.slash
  }

  package var isRoot: Bool { description.isEmpty }

  package var components: [String] { utf8.split(separator: Self.slash).map { String(utf8: $0) } }

  /// The folders above this path, outermost first, without the root.
  package var ancestors: [TreePath] {
    utf8.indices.filter { utf8[$0] == Self.slash }.map { TreePath(text(from: utf8.startIndex, to: $0)) }
  }

  /// Whether any component starts with a dot.
  package var isHidden: Bool { utf8.split(separator: Self.slash).contains { $0.first == Self.dot } }

  /// This path as seen from `folder`, which must hold it.
  package func relative(to folder: TreePath) -> TreePath {
    folder.isRoot ? self : TreePath(String(utf8: utf8.dropFirst(folder.utf8.count + 1)))
  }

  /// Where a relative reference such as "../a.png" leads from this folder, or `nil` if it leaves the tree.
  package func resolving(_ reference: String) -> TreePath? {
    guard reference.utf8.first != Self.slash else { return nil }
    var result: TreePath = self
    for name in TreePath(reference).components where name != "." {
      if name == ".." && result.isRoot { return nil }
      result = name == ".." ? result.parent : result.appending(name)
    }
    return result
  }

  /// Throws unless the path names something inside a tree, in exactly one way.
  package func validate(_ limits: Limits) throws {
    let names: [Substring.UTF8View] = utf8.split(separator: Self.slash, omittingEmptySubsequences: false)
    if utf8.first == Self.slash || names.contains(where: { $0.elementsEqual("..".utf8) }) {
      throw ScrapError.invalidPath(self, "leads outside the document")
    }
    if utf8.contains(0) || names.contains(where: { $0.isEmpty || $0.elementsEqual(".".utf8) }) {
      throw ScrapError.invalidPath(self, "is not a valid name")
    }
    if names.count > limits.pathDepth {
      throw ScrapError.overLimit("the path \(description.prefix(80))", limit: "path-depth", value: limits.pathDepth)
    }
  }

  /// Whether a symbolic link here with this target stays inside the tree, whatever other links there are.
  ///
  /// ".." may only lead the target: after a name it could climb out of another link.
  package func keepsInside(linkTo target: String) -> Bool {
    let climbsLater: Bool = TreePath(target).components.drop { $0 == ".." || $0 == "." }.contains("..")
    return !target.isEmpty && !target.utf8.contains(0) && !climbsLater && parent.resolving(target) != nil
  }

  private static let slash: UInt8 = UInt8(ascii: "/")
  private static let dot: UInt8 = UInt8(ascii: ".")
  private var utf8: String.UTF8View { description.utf8 }
  private var lastSlash: String.Index? { utf8.lastIndex(of: Self.slash) }

  private var lastDot: String.Index? {
    let start: String.Index = lastSlash.map(utf8.index(after:)) ?? utf8.startIndex
    return utf8[start...].dropFirst().lastIndex(of: Self.dot)
  }

  private func text(from start: String.Index, to end: String.Index) -> String { String(Substring(utf8[start..<end])) }

  private func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
    var text: String = description
    return text.withUTF8(body)
  }

  private func compare(to other: TreePath) -> Int {
    withBytes { left in
      other.withBytes { right in
        guard let first = left.baseAddress, let second = right.baseAddress else { return left.count - right.count }
        let order: Int32 = memcmp(first, second, min(left.count, right.count))
        return order != 0 ? Int(order) : left.count - right.count
      }
    }
  }
}

extension TreePath: Hashable, Comparable, Codable {
  /// Whether two paths are the same bytes.
  public static func == (left: TreePath, right: TreePath) -> Bool { left.compare(to: right) == 0 }
  /// Orders paths by their bytes.
  public static func < (left: TreePath, right: TreePath) -> Bool { left.compare(to: right) < 0 }
  /// Hashes the path's bytes.
  public func hash(into hasher: inout Hasher) { withBytes { hasher.combine(bytes: UnsafeRawBufferPointer($0)) } }
  /// Decodes a path from its text.
  public init(from decoder: any Decoder) throws { self.init(try String(from: decoder)) }
  /// Encodes the path as its text.
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
