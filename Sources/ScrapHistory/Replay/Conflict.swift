/// A place where an edit does not fit the file as it is now.
public struct Conflict: Sendable, CustomStringConvertible {
  package enum Reason: Sendable {
    case lines([ClosedRange<Int>])
    case changed, removed, created, moved
  }

  /// The file, by the path that it has now.
  public let path: TreePath
  /// Where the other version went, if both were kept as files of their own.
  public internal(set) var otherPath: TreePath?
  package let reason: Reason
  /// The two versions of each clashing passage of a text.
  package var clashes: [(ours: Bytes, theirs: Bytes)] = []

  package init(_ path: TreePath, _ reason: Reason) {
    self.path = path
    self.reason = reason
  }

  /// The lines that clash, counted from 1. Empty if the file clashes as a whole.
  public var lines: [ClosedRange<Int>] { if case .lines(let lines) = reason { lines } else { [] } }

  /// What happened to the file, such as "line 4 of Packing.md was changed".
  public var description: String {
    switch reason {
    case .lines(let ranges):
      let spans: [String] = ranges.prefix(5).map {
        $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)"
      }
      let list: String = spans.joined(separator: ", ") + (ranges.count > spans.count ? " and more" : "")
      return ranges.count == 1 && ranges[0].count == 1
        ? "line \(list) of \(path) was changed" : "lines \(list) of \(path) were changed"
    case .changed: return "\(path) was changed"
    case .removed: return "\(path) was deleted"
    case .created: return "another \(path) was created"
    case .moved: return "\(path) was renamed"
    }
  }
}
