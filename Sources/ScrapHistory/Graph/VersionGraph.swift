/// The past of some files: every version that each has had, and the versions that each of those came from.
///
/// Undo, going back, merging and forgetting all ask this one graph which file is which, and what came from what. It
/// follows from the steps alone, by the rules in Spec/graph.md.
package struct VersionGraph: Sendable {
  /// A file through all its renames, deletions and returns. It means something only within its graph.
  package struct FileID: Hashable, Sendable {
    let first: Version.ID
  }

  /// Whether a step was known, to whoever made a version or holds a copy.
  package typealias Knows = (Position) -> Bool

  /// A state that recurs without end is compared with only this many of its neighbours.
  static let mostTwins: Int = 8

  package let steps: StepGraph
  package internal(set) var versions: [Version] = []
  /// The versions that left each outcome, oldest first.
  private(set) var makers: [FileChange.Outcome: [Version.ID]] = [:]
  /// The versions that came to each path or left it, oldest first.
  private(set) var visitors: [TreePath: [Version.ID]] = [:]
  private var byChange: [FileChange.ID: Version.ID] = [:]
  /// The versions that each merge made.
  private var merges: [Step.ID: [FileID: Version.ID]] = [:]
  /// The latest deletion of each content.
  private var deletions: [FileVersion.Value: Version.ID] = [:]
  /// The deletions that each step made.
  private var deletionsByStep: [Step.ID: [Version.ID]] = [:]
  /// The outside steps that found a new file with each content.
  private(set) var finders: [FileVersion.Value: Set<Step.ID>] = [:]
  /// For each version, an older one of the same file, or itself if it is the first.
  private var older: [Version.ID] = []
  /// The versions of each file, oldest first.
  private var members: [FileID: [Version.ID]] = [:]

  /// Give it, for each path that matters, all the changes at that path and at those that its files have also had.
  ///
  /// `mayHaveSynced` says whether the files of a command, the second step, can have reached the maker of the first.
  package init(
    _ changes: [RecordedChange], steps: StepGraph, mayHaveSynced: (Position, Position) -> Bool = { _, _ in true }
  ) {
    self.steps = steps
    let ofFiles: [RecordedChange] = changes.filter { $0.change.isAboutFile || $0.change.isKept }
    for (_, changes) in Dictionary(grouping: ofFiles, by: \.step.position).sorted(by: { $0.key < $1.key }) {
      // A step's changes happen at once, so each is judged by the graph as it was before any of them.
      let left: Set<TreePath> = Set(
        changes.lazy.filter { $0.change.after == nil || $0.change.isMove }.compactMap(\.change.before?.path))
      let drafts: [Draft] = changes.sorted { $0.index < $1.index }.compactMap { draft(for: $0, leaving: left) }
      for draft in drafts { add(draft) }
    }
    findEchoes(mayHaveSynced: mayHaveSynced)
  }

  /// The graph of all the files that these steps tell of.
  package init(_ steps: [Step]) { self.init(steps.flatMap(\.recordedChanges), steps: StepGraph(steps.map(\.node))) }

  package subscript(id: Version.ID) -> Version { versions[id] }

  /// The version that a change made.
  package func version(madeBy change: FileChange.ID) -> Version.ID? { byChange[change] }

  package func file(of version: Version.ID) -> FileID {
    var first: Version.ID = version
    while older[first] != first { first = older[first] }
    return FileID(first: first)
  }

  /// A file's versions, oldest first.
  package func versions(of file: FileID) -> [Version.ID] { members[file] ?? [] }

  package var files: [FileID] { members.keys.sorted { $0.first < $1.first } }
  package var paths: [TreePath] { Array(visitors.keys) }

  /// The versions that a file in this state is: several, if copies came to the same state apart. A state that no known
  /// step tells of is added to the graph. `isHere` says that the file is this copy's, and not that of a merged step.
  package mutating func identify(_ state: FileVersion, isHere: Bool = true, knowing knows: Knows = { _ in true })
    -> [Version.ID]
  {
    let known: [Version.ID] = latest(state.outcome, knowing: knows)
    guard known.isEmpty else { return (isHere ? ownVersions(like: known, knowing: knows) : []) + known }
    var found = Draft(Version(record: nil, state: state, path: state.path, origin: .unrecorded))
    if let last = visitors[state.path]?.last {
      let isKnown: Bool = versions[last].record == nil || knows(versions[last].position)
      if !isKnown || versions[last].state?.path == state.path {
        found.sameFile = [isKnown ? last : visitor(thatHad: state) ?? last]
        if isKnown { found.version.predecessors = [last] }
      } else {
        found.continueReturningFile(in: self, knowing: knows)
      }
    }
    return [add(found)]
  }

  /// If merged steps made all of some equal versions, the last such one that this copy's own file has been.
  private func ownVersions(like twins: [Version.ID], knowing knows: Knows) -> [Version.ID] {
    guard twins.allSatisfy({ versions[$0].record?.step.mergedBy != nil }),
      let outcome = twins.first.flatMap({ versions[$0].state?.outcome })
    else { return [] }
    return (makers[outcome] ?? []).reversed().filter(first: 1) { id in
      versions[id].record.map { $0.step.mergedBy == nil && knows($0.step.position) } == true
    }
  }

  /// Of the files that have been at a state's path, the last one that has had its content anywhere.
  private func visitor(thatHad state: FileVersion) -> Version.ID? {
    var tried: Set<FileID> = []
    return visitors[state.path]?.last { visitor in
      tried.insert(file(of: visitor)).inserted
        && versions(of: file(of: visitor)).contains { versions[$0].state?.value == state.value }
    }
  }

  /// The versions that a conflict copy is, given its content under its file's name. One that no step tells of is added
  /// as a version of the file that was at that path last, beside the others and not after them.
  package mutating func identify(rival state: FileVersion) -> [Version.ID] {
    let known: [Version.ID] = latest(state.outcome) { _ in true }
    guard known.isEmpty else { return known }
    var found = Draft(Version(record: nil, state: state, path: state.path, origin: .unrecorded))
    found.sameFile = [visitors[state.path]?.last].compactMap(\.self)
    return [add(found)]
  }

  /// The newest known version with an outcome, and those of the same file that were made apart from it.
  func latest(_ outcome: FileChange.Outcome, knowing knows: Knows) -> [Version.ID] {
    var found: [Version.ID] = []
    let known: [Version.ID] = (makers[outcome] ?? []).reversed().filter(first: Self.mostTwins) {
      versions[$0].record == nil || knows(versions[$0].position)
    }
    for id in known where versions[id].record != nil && found.allSatisfy({ areTwins($0, id) }) { found.append(id) }
    // No step says who had an unrecorded version, so any recorded one comes first.
    return found.isEmpty ? known.suffix(1) : found
  }

  /// The latest deletion of a file with this content, at any path.
  func deletion(of value: FileVersion.Value) -> Version.ID? { deletions[value] }

  func deletions(in step: Step.ID) -> [Version.ID] { deletionsByStep[step] ?? [] }

  /// The newest version of the file that a version belongs to.
  func newest(like version: Version.ID) -> Version.ID { members[file(of: version)]?.last ?? version }

  /// The version of a file that a merge made, if the step was one.
  func version(of file: FileID, mergedBy step: Step.ID) -> Version.ID? {
    guard let made = merges[step] else { return nil }
    return made[file] ?? made.values.first { self.file(of: $0) == file }
  }

  /// Makes one file of the files of two versions.
  mutating func unite(_ one: Version.ID, _ other: Version.ID) {
    let first = FileID(first: min(file(of: one).first, file(of: other).first))
    let second = FileID(first: max(file(of: one).first, file(of: other).first))
    guard first != second else { return }
    older[second.first] = first.first
    let moved: [Version.ID] = members.removeValue(forKey: second) ?? []
    let isInOrder: Bool = members[first]?.last ?? 0 < second.first
    members[first, default: []] += moved
    if !isInOrder { members[first]?.sort() }
  }

  private func areTwins(_ newer: Version.ID, _ other: Version.ID) -> Bool {
    file(of: newer) == file(of: other) && !steps.follows(versions[newer].position, versions[other].position)
  }

  @discardableResult
  private mutating func add(_ draft: Draft) -> Version.ID {
    let id: Version.ID = versions.count
    let version: Version = draft.version
    versions.append(version)
    older.append(id)
    members[FileID(first: id)] = [id]
    for other in draft.sameFile + version.predecessors + version.parents { unite(id, other) }

    let change: FileChange? = version.record?.change
    let outcomes: [FileChange.Outcome] =
      change?.isAboutFile == true ? change?.outcomes ?? [] : [version.state?.outcome].compactMap(\.self)
    for outcome in outcomes {
      makers[outcome, default: []].append(id)
      // Where one step takes a file from a path and brings another, the one that it brings is the last there.
      let last: Version? = visitors[outcome.path]?.last.map { versions[$0] }
      let isSecond: Bool = outcome.value == nil && last?.position == version.position
      visitors[outcome.path, default: []].append(id)
      if isSecond, let count = visitors[outcome.path]?.count { visitors[outcome.path]?.swapAt(count - 2, count - 1) }
    }
    guard let record = version.record else { return id }
    byChange[record.id] = id
    if version.origin == .merge { merges[record.step.id, default: [:]][file(of: id)] = id }
    if record.step.kind == .outside, record.change.before == nil, let value = version.state?.value {
      finders[value, default: []].insert(record.step.id)
    }
    if version.isDeletion, let value = record.change.before?.value {
      deletions[value] = id
      deletionsByStep[record.step.id, default: []].append(id)
    }
    return id
  }
}

extension Sequence {
  /// The first elements that meet a condition, without testing the rest.
  func filter(first count: Int, _ isIncluded: (Element) -> Bool) -> [Element] {
    var found: [Element] = []
    for element in self where isIncluded(element) {
      found.append(element)
      if found.count == count { break }
    }
    return found
  }
}
