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

  func parts(of version: Version.ID) -> TextParts? { graph[version].state.flatMap(parts(of:)) }

  func parts(of state: FileVersion) -> TextParts? {
    guard let value = state.value else { return nil }
    if let known = remembered[value] { return known }
    if remembered.count == Self.mostRemembered { remembered = [:] }
    remembered[value] = read(state).map(parts(in:))
    return remembered[value]
  }

  /// The parts that a version's parents had.
  func inherited(by version: Version.ID) -> Set<TextParts.ID> {
    graph.parents(of: version).reduce(into: []) {
      $0.formUnion(graph[$1].isDeletion ? removed(by: $1) : parts(of: $1)?.ids ?? [])
    }
  }

  /// The parts with which a file was deleted. What only an echo saw go may have been a rival, which lives on in a
  /// conflict copy, and what only its cause had may never have been there.
  private func removed(by deletion: Version.ID) -> Set<TextParts.ID> {
    let seen: Set<TextParts.ID> = graph[deletion].parents.reduce(into: []) { $0.formUnion(parts(of: $1)?.ids ?? []) }
    return graph[deletion].cause.map { seen.intersection(parts(of: $0)?.ids ?? []) } ?? seen
  }
}
