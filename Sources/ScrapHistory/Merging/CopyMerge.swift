/// Pairs the files of two copies of a document, and finds for each pair what to merge it from.
package struct CopyMerge {
  /// One copy: its history, and its files as they are.
  package struct Side {
    package let steps: [Step]
    package let tombstones: [Tombstone]
    package let files: [FileVersion]

    package init(steps: [Step], tombstones: [Tombstone], files: [FileVersion]) {
      self.steps = steps
      self.tombstones = tombstones
      self.files = files
    }
  }

  /// A file for which their copy has news.
  package struct Pair {
    package let ours: FileVersion?
    package let theirs: FileVersion?
    /// `nil` for a file that is new here.
    package let base: Ancestor?
    /// Their versions that the merge takes in.
    package let joins: [Version.ID]
    package var isProved: Bool = true
  }

  /// Something that the steps leave open.
  package struct Doubt: Sendable {
    package enum Kind: Sendable {
      /// Both have the file, and what they began from is not proved.
      case base
      /// Only they have it. It is brought, although it may have been deleted here.
      case brought
      /// Only this copy has it. It stays, although they may have deleted it.
      case stays
      /// They have a version that was forgotten here. It is left out.
      case forgotten
      /// Only one has it, and it may be another file, renamed and rewritten at once. The other copy changed that file.
      case renamed(from: TreePath)
      /// One copy has the file at another path too, and each place is merged on its own.
      case alsoAt(TreePath)
      /// It keeps a line that a step had removed.
      case revival(Revival)
    }

    package let path: TreePath
    package let kind: Kind
  }

  package let graph: VersionGraph
  package internal(set) var pairs: [Pair] = []
  package internal(set) var doubts: [Doubt] = []

  let ours: Knowledge
  let theirs: Knowledge
  let ourFiles: WorkingCopy
  let theirFiles: WorkingCopy
  /// Where steps are lost, the contents that several files have had. Those steps may have made one file of them.
  private(set) var sharedContents: Set<FileVersion.Value> = []
  private(set) var circumstances = MergeBase.Circumstances()
  let read: (FileVersion) -> Bytes?

  /// `theirCopy` is the digest of where their copy is, and `read` gives the text of a version of either.
  package init(ours: Side, theirs: Side, theirCopy: Digest?, read: @escaping (FileVersion) -> Bytes?) {
    let steps: [Step] = Self.union(ours.steps, theirs.steps)
    let held: Set<Step.ID> = Set(steps.map(\.id))
    let own = Knowledge(of: ours, amongSteps: held)
    let other = Knowledge(of: theirs, amongSteps: held)
    let order = StepGraph(steps.map(\.node).including(forgottenBy: ours.tombstones + theirs.tombstones))
    // Copies that sync hold each other's steps without a merge. In others, the same text was written twice.
    var graph = VersionGraph(steps.flatMap(\.recordedChanges), steps: order) { echo, cause in
      [own, other].contains { $0.holdsUnmerged(echo) && $0.holdsUnmerged(cause) }
    }
    graph.uniteRenamesSeenInHalves()
    // Most files are alike in both copies and have no past.
    let told: Set<TreePath> = Set(graph.paths)
    let alike: Set<FileChange.Outcome> = Set(ours.files.map(\.outcome)).intersection(theirs.files.map(\.outcome))
    let matters: (FileVersion) -> Bool = { told.contains($0.path) || !alike.contains($0.outcome) }
    ourFiles = WorkingCopy(ours.files.filter(matters), in: &graph, knowing: own.holds)
    theirFiles = WorkingCopy(theirs.files.filter(matters), in: &graph, knowing: other.holds)
    self.graph = graph
    self.ours = own
    self.theirs = other
    self.read = read
    circumstances.maySync = graph.versions.contains { $0.cause != nil }
    circumstances.theirCopy = theirCopy
    circumstances.hasLostSteps = own.hasLostSteps || other.hasLostSteps
    circumstances.oursBeganLater =
      (own.lostThrough, ours.steps.first?.time ?? .distantPast) > (
        other.lostThrough, theirs.steps.first?.time ?? .distantFuture
      )
    if circumstances.hasLostSteps { sharedContents = graph.contentsOfSeveralFiles }
    pairFiles()
  }

  private mutating func pairFiles() {
    var unpaired: [TreePath: WorkingCopy.File] = ourFiles.files
    var rest: [WorkingCopy.File] = theirFiles.files.values.sorted { $0.state.path < $1.state.path }
    // The same file at the same path, then at another, then namesakes that may be one file whose steps are lost.
    let rounds: [(WorkingCopy.File) -> [WorkingCopy.File]] = [
      { [self] file in counterparts(of: file).filter { $0.state.path == file.state.path } },
      { [self] file in counterparts(of: file) },
      { [self] file in [ourFiles.files[file.state.path]].compactMap(\.self).filter { mayBeOneFile($0, file) } },
    ]
    for candidates in rounds {
      rest = rest.filter { file in
        guard let own = candidates(file).first(where: { unpaired[$0.state.path] != nil }) else { return true }
        unpaired[own.state.path] = nil
        merge(own, with: file)
        return false
      }
    }
    for file in rest { bring(file) }
    for file in unpaired.values.sorted(by: { $0.state.path < $1.state.path }) { reconsider(file) }
  }

  func counterparts(of file: WorkingCopy.File) -> [WorkingCopy.File] {
    file.tips.prefix(1).flatMap { ourFiles.places(of: graph.file(of: $0)) }
  }

  private func mayBeOneFile(_ own: WorkingCopy.File, _ other: WorkingCopy.File) -> Bool {
    guard own.state.value != other.state.value else { return true }
    // A file that began under another name, or that either side deleted, is accounted for.
    let firstPaths: Set<TreePath> = Set((own.tips + other.tips).map { graph[graph.file(of: $0).first].path })
    return firstPaths.count == 1 && deletions(of: own, in: theirFiles, knownTo: theirs).isEmpty
      && deletions(of: other, in: ourFiles, knownTo: ours).isEmpty
      && !base(ours: own.tips, theirs: other.tips, at: own.state.path).wereMadeApart
  }

  private mutating func merge(_ own: WorkingCopy.File, with other: WorkingCopy.File) {
    guard own.state.outcome != other.state.outcome else { return }
    guard !isForgotten(other) else { return doubts.append(Doubt(path: own.state.path, kind: .forgotten)) }
    let base: MergeBase = base(ours: own.tips, theirs: other.tips, at: own.state.path)
    let isProved: Bool = base.isProved || own.state.value == other.state.value
    let included: Set<Version.ID> = graph.ancestors(of: own.tips)
    let isNews: Bool = base.ancestor.state?.outcome != other.state.outcome || base.ancestor.path != other.state.path
    // Its joins may be all that tells a merge from a command, so news has them even if ours seemed to include it.
    let joins: [Version.ID] = other.tips.filter { isNews || (!included.contains($0) && graph[$0].record != nil) }
    let isUnderway: Bool = isNews && mayBeUnderway(graph.ancestors(of: joins).subtracting(included), to: own)
    if !isProved || isUnderway { doubts.append(Doubt(path: own.state.path, kind: .base)) }
    if isNews { doubtOtherPlaces(of: other, besides: [own.state.path, other.state.path]) }
    guard isNews || !joins.isEmpty else { return }
    if isProved, !isUnderway, let revival = base.revival {
      doubts.append(Doubt(path: own.state.path, kind: .revival(revival)))
    }
    pairs.append(Pair(ours: own.state, theirs: other.state, base: base.ancestor, joins: joins, isProved: isProved))
  }

  /// Whether a sync may have had a hand in some of their versions that a file lacks: this copy's own steps include one,
  /// and yet the file has not been through those steps.
  private func mayBeUnderway(_ news: Set<Version.ID>, to file: WorkingCopy.File) -> Bool {
    let passed: Set<Version.ID> = graph.past(of: file.tips)
    let missed: [Version.ID] = file.tips.prefix(1).flatMap { graph.versions(of: graph.file(of: $0)) }.filter {
      !passed.contains($0) && graph[$0].cause == nil && ours.holdsUnmerged(graph[$0].position)
    }
    return !graph.ancestors(of: missed).isDisjoint(with: news)
  }

  private mutating func doubtOtherPlaces(of file: WorkingCopy.File, besides paths: [TreePath]) {
    guard let id = file.tips.first.map(graph.file(of:)), let path = paths.first else { return }
    let places: Set<TreePath> = Set((ourFiles.places(of: id) + theirFiles.places(of: id)).map(\.state.path))
    doubts += places.subtracting(paths).sorted().map { Doubt(path: path, kind: .alsoAt($0)) }
  }

  /// Whether their file is a version that this copy has had, and has forgotten.
  func isForgotten(_ file: WorkingCopy.File) -> Bool {
    ours.censor.covers(file.state) && file.tips.allSatisfy { graph[$0].record == nil || ours.hasForgotten(graph[$0]) }
  }

  func base(ours own: [Version.ID], theirs other: [Version.ID], at path: TreePath) -> MergeBase {
    func side(_ tips: [Version.ID], _ knowledge: Knowledge) -> MergeBase.Side {
      var side = MergeBase.Side(tips: tips, text: tips.first.flatMap { graph[$0].state }.flatMap(read))
      side.mayHaveHad = knowledge.mayHaveHad
      return side
    }
    var circumstances: MergeBase.Circumstances = circumstances
    // A file comes to be in two places by way of a sync.
    circumstances.hasRivals = own.prefix(1).map(graph.file(of:)).contains {
      max(ourFiles.places(of: $0).count, theirFiles.places(of: $0).count) > 1
    }
    return MergeBase(
      ours: side(own, ours), theirs: side(other, theirs), at: path, in: graph, circumstances: circumstances, read: read)
  }

  /// Each step once, with every change that either copy still has. Whether a step was merged differs between them.
  private static func union(_ ours: [Step], _ theirs: [Step]) -> [Step] {
    var steps: [Step.ID: Step] = [:]
    for var step in ours + theirs {
      step.mergedBy = nil
      if let other = steps[step.id], other.changes.count == step.changes.count {
        step.changes = zip(other.changes, step.changes).map { $0 == .forgotten ? $1 : $0 }
      }
      steps[step.id] = step
    }
    return Array(steps.values)
  }
}
