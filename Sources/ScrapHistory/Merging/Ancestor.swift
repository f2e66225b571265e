/// A file as two sides last had it in common: one version, or several merged with each other.
package struct Ancestor: Sendable {
  /// Merges of merges of merge bases are followed this far.
  private static let mostLevels: Int = 12

  package var path: TreePath
  /// The version, if it is one as it was stored.
  package var state: FileVersion?
  /// The text, if there is one. With neither a version nor a text, nothing is known of the content.
  package var text: Bytes?

  init(path: TreePath, text: Bytes?) {
    self.path = path
    self.text = text
  }

  init(_ version: Version.ID, texts: VersionTexts) {
    path = texts.graph[version].path
    state = texts.graph[version].state
    text = texts.text(of: version)
  }

  /// Merges several bases with each other, as git does. Fails if there are none.
  init?(merging bases: [Version.ID], texts: VersionTexts) {
    var known: [[Version.ID]: Ancestor] = [:]
    guard let merged = Self.merge(bases, texts: texts, level: 0, known: &known) else { return nil }
    self = merged
  }

  /// The same file with other lines.
  func with(text other: Bytes?) -> Ancestor { other == text && other != nil ? self : Ancestor(path: path, text: other) }

  private static func merge(
    _ bases: [Version.ID], texts: VersionTexts, level: Int, known: inout [[Version.ID]: Ancestor]
  ) -> Ancestor? {
    guard let first = bases.first, level < mostLevels else { return nil }
    if let merged = known[bases] { return merged }
    var merged = Ancestor(first, texts: texts)
    for count in 1..<bases.count {
      let next = Ancestor(bases[count], texts: texts)
      guard next.state?.outcome != merged.state?.outcome else { continue }
      let fork = Fork(ours: Array(bases[..<count]), theirs: [bases[count]], in: texts.graph)
      merged.merge(next, from: merge(fork.bases, texts: texts, level: level + 1, known: &known))
    }
    known[bases] = merged
    return merged
  }

  private mutating func merge(_ other: Ancestor, from base: Ancestor?) {
    let start: TreePath = base?.path ?? path
    let place: TreePath = TreePath.merging(base: start, ours: path, theirs: other.path) ?? start
    if let ours = text, let theirs = other.text {
      let merge = TextMerge(base: base?.text ?? ours.lines(alsoIn: theirs), ours: ours, theirs: theirs)
      self = with(text: merge.text(.both))
    } else if base?.state?.value == state?.value {
      self = other
    } else if ![state?.value, base?.state?.value].contains(other.state?.value) {
      self = with(text: nil)
    }
    path = place
  }
}

extension TreePath {
  /// Merges the folder and the name apart, so that a move and a rename get along. Gives `nil` if they clash.
  static func merging(base: TreePath, ours: TreePath, theirs: TreePath) -> TreePath? {
    guard let folder = mergeWhole(base: base.parent, ours: ours.parent, theirs: theirs.parent),
      let name = mergeWhole(base: TreePath(base.name), ours: TreePath(ours.name), theirs: TreePath(theirs.name))
    else { return nil }
    return folder.appending(name.description)
  }
}
