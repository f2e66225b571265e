/// Reads the versions of one file for a merge, and remembers the latest few.
final class VersionTexts {
  private static let mostRemembered: Int = 64

  let graph: VersionGraph
  let isProse: Bool
  private let read: (FileVersion) -> Bytes?
  private var remembered: [FileVersion.Value: TextParts] = [:]

  init(in graph: VersionGraph, isProse: Bool, read: @escaping (FileVersion) -> Bytes?) {
    self.graph = graph
    self.isProse = isProse
    self.read = read
  }

  /// `nil` for a deletion, for what is not text, and for content that is missing.
  func text(of version: Version.ID) -> Bytes? { graph[version].state.flatMap(read) }

  func parts(in text: Bytes) -> TextParts { TextParts(text, isProse: isProse) }

  func parts(of version: Version.ID) -> TextParts? {
    guard let value = graph[version].state?.value else { return nil }
    if let known = remembered[value] { return known }
    if remembered.count == Self.mostRemembered { remembered = [:] }
    remembered[value] = text(of: version).map(parts(in:))
    return remembered[value]
  }

  /// The parts that a version's parents had. A file that comes back has those with which it was deleted, but not those
  /// that an echo saw go: that may have been a rival, which lives on in a conflict copy.
  func inherited(by version: Version.ID) -> Set<TextParts.ID> {
    graph.parents(of: version)
      .flatMap { graph[$0].isDeletion ? graph[$0].cause.map { [$0] } ?? graph[$0].parents : [$0] }
      .reduce(into: []) { $0.formUnion(parts(of: $1)?.ids ?? []) }
  }
}
