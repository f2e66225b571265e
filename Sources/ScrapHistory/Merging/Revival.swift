/// A line that a merge keeps, although one side lacks it and a step removed it.
///
/// This is a second opinion on every merge of a note. It asks only what steps did to lines and which step followed
/// which, so it still holds where the graph has mistaken an arrival for an edit, or one version's parents for another's.
package struct Revival: Sendable {
  private static let longestQuote: Int = 60

  private let line: Text

  /// Finds the first such line among those that are kept of some versions.
  ///
  /// A late arrival of the old text looks like any other program's edit. So such an edit writes no line again if it
  /// repeats what a command made, or with `maySync`.
  init?(among kept: [TextParts.Part], of tips: [Version.ID], maySync: Bool, texts: VersionTexts) {
    let graph: VersionGraph = texts.graph
    let lines: [TextParts.Part] = kept.filter { $0.text.contains(where: \.isWordPart) }
    guard texts.isProse, !lines.isEmpty else { return nil }
    // A merge only passes on what others did. An echo may be a mistake, unless it shows just what its cause does.
    let edits: [Version.ID] = graph.versions(atPathsOf: tips).suffix(Fork.mostCandidates).filter { id in
      graph[id].origin != .merge && graph[id].cause.map(graph.values(of:)) != graph.values(of: id)
    }
    let removed: Set<TextParts.ID> = texts.standingRemovals(
      of: Set(lines.map(\.id)), by: edits,
      unless: edits.filter { graph[$0].origin == .command || !(maySync || graph.repeatsCommand($0)) })
    guard let first = lines.first(where: { removed.contains($0.id) }) else { return nil }
    line = first.text.trimmed
  }

  package func warning(about path: TreePath) -> String {
    let text = String(utf8: Bytes(line))
    let quote: String = text.prefix(Self.longestQuote) + (text.count > Self.longestQuote ? "…" : "")
    return "\(path) keeps a line that had been removed, so check that it merged as you meant: \"\(quote)\""
  }
}

extension VersionGraph {
  /// The contents on both sides of the change that made a version.
  fileprivate func values(of id: Version.ID) -> [FileVersion.Value?] {
    [self[id].record?.change.before?.value, self[id].state?.value]
  }

  fileprivate func repeatsCommand(_ id: Version.ID) -> Bool {
    self[id].state.flatMap { makers[$0.outcome] }?.contains { $0 < id && self[$0].origin == .command } == true
  }

  /// Every version that has been where the files of these versions have been, oldest first. A file that was deleted with
  /// one of their contents counts as theirs, since it may have been renamed.
  fileprivate func versions(atPathsOf tips: [Version.ID]) -> [Version.ID] {
    let own: [Version.ID] = Set(tips.map(file(of:))).flatMap(versions(of:))
    let deleted: [Version.ID] = own.compactMap { self[$0].state }.filter { $0.size > 0 }.compactMap {
      $0.value.flatMap(deletion(of:))
    }
    let paths: Set<TreePath> = Set(Set((tips + deleted).map(file(of:))).flatMap(versions(of:)).map { self[$0].path })
    return Set(paths.flatMap { visitors[$0] ?? [] }).sorted()
  }
}
