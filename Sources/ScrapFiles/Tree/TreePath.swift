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
  public var name: String { part { Self.nameStart(in: $0)..<$0.count } }

  /// The folder that holds this path. The root is its own parent.
  public var parent: TreePath { TreePath(part { 0..<max(Self.nameStart(in: $0) - 1, 0) }) }

  /// The name without its extension.
  public var stem: String { part { Self.nameStart(in: $0)..<Self.stemEnd(in: $0) } }

  /// What follows the last dot of the name, or "" if only a leading dot or none is there.
  public var `extension`: String { part { min(Self.stemEnd(in: $0) + 1, $0.count)..<$0.count } }

  /// The path of something in this folder.
  public func appending(_ name: String) -> TreePath { TreePath(isRoot ? name : description + "/" + name) }

  /// Whether this path lies below `folder`, at any depth.
  public func isInside(_ folder: TreePath) -> Bool {
    guard !folder.isRoot else { return !isRoot }
    return description.withBytes { path in
      folder.description.withBytes { path.count > $0.count && path[$0.count] == Self.slash && path.starts(with: $0) }
    }
  }

  package var isRoot: Bool { description.isEmpty }

  package var components: [String] { utf8.split(separator: Self.slash).map { String(utf8: $0) } }

  /// The folders above this path, outermost first, without the root.
  package var ancestors: [TreePath] {
    description.withBytes { path in
      path.indices.filter { path[$0] == Self.slash }.map { TreePath(String(utf8: path[..<$0])) }
    }
  }

  /// Whether any component starts with a dot.
  package var isHidden: Bool {
    description.withBytes { path in
      path.indices.contains { path[$0] == Self.dot && ($0 == 0 || path[$0 - 1] == Self.slash) }
    }
  }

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
    try description.withBytes { path in
      let names: [Slice<UnsafeBufferPointer<UInt8>>] = path.split(
        separator: Self.slash, omittingEmptySubsequences: false)
      if path.first == Self.slash || names.contains(where: { $0.elementsEqual("..".utf8) }) {
        throw ScrapError.invalidPath(self, "leads outside the document")
      }
      if path.contains(0) || names.contains(where: { $0.isEmpty || $0.elementsEqual(".".utf8) }) {
        throw ScrapError.invalidPath(self, "is not a valid name")
      }
      if names.count > limits.pathDepth {
        throw ScrapError.overLimit("the path \(description.prefix(80))", limit: "path-depth", value: limits.pathDepth)
      }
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

  private func part(_ range: (UnsafeBufferPointer<UInt8>) -> Range<Int>) -> String {
    description.withBytes { String(utf8: UnsafeBufferPointer(rebasing: $0[range($0)])) }
  }

  private static func nameStart(in path: UnsafeBufferPointer<UInt8>) -> Int {
    path.lastIndex(of: slash).map { $0 + 1 } ?? 0
  }

  private static func stemEnd(in path: UnsafeBufferPointer<UInt8>) -> Int {
    path[nameStart(in: path)...].dropFirst().lastIndex(of: dot) ?? path.count
  }

  private func compare(to other: TreePath) -> Int {
    description.withBytes { left in
      other.description.withBytes { right in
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
  public func hash(into hasher: inout Hasher) {
    description.withBytes { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
  }
  /// Decodes a path from its text.
  public init(from decoder: any Decoder) throws { self.init(try String(from: decoder)) }
  /// Encodes the path as its text.
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
