/// Steps that are written out by hand, with the texts that they tell of.
struct Story {
  private(set) var steps: [Step] = []
  private var texts: [FileVersion.Value?: Bytes] = [:]

  /// A file, spelled "A.md: one two" for the lines "one" and "two". An empty string is no file.
  mutating func file(_ spelling: String) -> FileVersion? {
    let words = spelling.split(separator: " ")
    guard let name = words.first else { return nil }
    let text = Bytes(words.dropFirst().map { $0 + "\n" }.joined().utf8)
    texts[.file(Digest(of: text))] = text
    return FileVersion(
      path: TreePath(String(name.dropLast())), value: .file(Digest(of: text)), size: text.count, permissions: nil,
      modified: nil)
  }

  func read(_ version: FileVersion) -> Bytes? { texts[version.value] }

  /// Adds a step with one change.
  @discardableResult
  mutating func step(
    _ before: String, _ after: String, after parents: [Step] = [], _ kind: Step.Kind = .command, joins: [Step] = [],
    target: Step? = nil
  ) -> Step {
    var change = FileChange(before: file(before), after: file(after))
    change.joins = joins.map { FileChange.ID(step: $0.id, change: 0) }
    var step = Step(
      id: Step.ID("step \(100 + steps.count)"), number: (parents.map(\.number).max() ?? 0) + 1,
      parents: parents.map(\.id),
      kind: kind, name: "", time: .distantPast, changes: [change])
    step.target = target?.id
    steps.append(step)
    return step
  }

  /// The lines of the base for merging the files that two steps left, and whether it is proved.
  func base(_ ours: Step, _ theirs: Step, without lost: [Step] = [], hasRivals: Bool = false) -> (String, Bool) {
    let base = mergeBase(ours, theirs, without: lost, hasRivals: hasRivals)
    return (String(utf8: base.ancestor.text ?? []).split(separator: "\n").joined(separator: " "), base.isProved)
  }

  func mergeBase(_ ours: Step, _ theirs: Step, without lost: [Step] = [], hasRivals: Bool = false) -> MergeBase {
    let graph = VersionGraph(steps.filter { !lost.contains($0) })
    let sides = [ours, theirs].map { step in
      MergeBase.Side(tips: [graph.version(of: step)], text: step.changes[0].after.flatMap(read))
    }
    var circumstances = MergeBase.Circumstances()
    circumstances.hasRivals = hasRivals
    circumstances.maySync = hasRivals
    return MergeBase(ours: sides[0], theirs: sides[1], at: "A.md", in: graph, circumstances: circumstances, read: read)
  }
}

extension VersionGraph {
  func version(of step: Step) -> Version.ID { version(madeBy: FileChange.ID(step: step.id, change: 0)) ?? -1 }
  func file(of step: Step) -> FileID { file(of: version(of: step)) }
}
