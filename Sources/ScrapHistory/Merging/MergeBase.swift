/// What to merge two versions of a file from. `merge` and `resolve` both ask this.
///
/// The graph proposes the nearest common ancestor. A base that is too new would lose lines, so each line that it
/// would drop must have been removed by a step that can be trusted. Any other is left out of the base, and so stays.
package struct MergeBase {
  /// One of the two versions.
  package struct Side {
    package var tips: [Version.ID]
    /// `nil` for a deletion, or for what is not text.
    package var text: Bytes?
    /// Whether this side may once have had a version, although its history no longer shows that.
    package var mayHaveHad: (Version) -> Bool = { _ in false }

    package init(tips: [Version.ID], text: Bytes?) {
      self.tips = tips
      self.text = text
    }
  }

  /// What is known besides the graph.
  package struct Circumstances {
    /// Whether a sync tool has been swapping in rivals, each of which looks like another program's edit.
    package var hasRivals: Bool = false
    /// Whether there is any sign of a sync, so that another program's edit may be a late arrival.
    package var maySync: Bool = false
    /// Whether steps have been lost, so that a file's oldest known version need not be its first.
    package var hasLostSteps: Bool = false
    /// Whether, if neither side's beginning is known, ours lost the later steps.
    package var oursBeganLater: Bool = false
    /// The digest of where their copy is, by which an earlier merge of its hand edits is known.
    package var theirCopy: Digest?

    package init() {}
  }

  package private(set) var ancestor: Ancestor
  /// Whether the steps vouch for the base. If not, it is chosen to lose nothing, and people must be told.
  package private(set) var isProved: Bool = true
  /// Whether the two have a past in common.
  package let areRelated: Bool
  /// Whether each goes back to a creation of its own, so that they only share a name.
  package let wereMadeApart: Bool

  private let sides: [Side]
  private let fork: Fork
  private let texts: VersionTexts
  private let circumstances: Circumstances
  private var graph: VersionGraph { texts.graph }

  /// `read` gives the text of a version, or `nil` if it is not text or cannot be had.
  package init(
    ours: Side, theirs: Side, at path: TreePath, in graph: VersionGraph, circumstances: Circumstances,
    read: @escaping (FileVersion) -> Bytes?
  ) {
    let texts = VersionTexts(in: graph, isProse: path.isProse, read: read)
    var fork = Fork(ours: ours.tips, theirs: theirs.tips, in: graph)
    if fork.common.isEmpty, let guess = fork.likelyLink(oursBeganLater: circumstances.oursBeganLater, texts: texts) {
      fork = Fork(ours: ours.tips, theirs: theirs.tips, in: graph, guess: guess)
    }
    sides = [ours, theirs]
    self.fork = fork
    self.texts = texts
    self.circumstances = circumstances
    wereMadeApart = fork.wereMadeApart
    let nearest = Ancestor(merging: fork.bases, texts: texts)
    areRelated = nearest != nil
    guard let nearest else {
      let shared: Bytes? = theirs.text.flatMap { ours.text?.lines(alsoIn: $0) }
      ancestor = Ancestor(path: path, text: texts.isProse ? shared : nil)
      isProved = false
      return
    }
    ancestor = nearest
    let branches: [Branch] = [
      branch(fork.ours, of: ours, against: theirs), branch(fork.theirs, of: theirs, against: ours),
    ]
    isProved = fork.guess?.isCertain != false && !branches.contains(where: \.hasLostGround)
    // A rival that equals an older version was taken back to it, by steps that are missing.
    if circumstances.hasRivals,
      fork.guess != nil || zip(branches, branches.reversed()).contains(where: mayHaveOvertaken)
    {
      isProved = false
    }
    guard ours.text != nil, theirs.text != nil, nearest.text != nil else {
      judgeWhole(branches, isDeletion: (ours.tips + theirs.tips).contains { graph[$0].isDeletion })
      return
    }
    for branch in branches { stepBack(for: branch) }
    let corrected: Set<TextParts.ID> = takeInEarlierSighting(of: branches[1])
    takeInRepeats(of: branches)
    dropOnEvidence(branches, corrected: corrected)
  }

  /// A line that only one side has and that is new to this base, although a step removed it.
  package var revival: Revival? {
    let parts: [TextParts] = sides.map { texts.parts(in: $0.text ?? []) }
    let inBoth: Set<TextParts.ID> = parts[0].ids.intersection(parts[1].ids)
    let settled: Set<TextParts.ID> = inBoth.union(texts.parts(in: ancestor.text ?? []).ids)
    return Revival(
      among: parts.flatMap { $0.except(settled) }, of: sides.flatMap(\.tips), maySync: circumstances.maySync,
      texts: texts)
  }

  private func branch(_ versions: [Version.ID], of side: Side, against other: Side) -> Branch {
    var branch = Branch(versions: versions, tip: texts.parts(in: side.text ?? []))
    let known: Set<Step.ID> = Set(
      side.tips.prefix(1).flatMap { graph.versions(of: graph.file(of: $0)) }.map { graph[$0].position.id })
    for id in versions {
      let version: Version = graph[id]
      let isOverlooked: Bool = version.record != nil && other.mayHaveHad(version)
      // Taken for the older version that it equals, it may yet have been put back on purpose.
      let isSetBack: Bool = version.origin == .presumed && version.parents != version.sources
      if version.cause == nil, isOverlooked || isSetBack || joinsLostVersion(id) {
        branch.hasLostGround = true
      }
      guard version.cause == nil, !isOverlooked else { continue }
      switch version.origin {
      // The undo of a missing step may be that of a merge, which only sets lines aside.
      case .command: if version.record.map({ known.contains($0.step.command) }) == true { branch.trusted.append(id) }
      case .outside where !circumstances.hasRivals && !(graph.mayBeSwap(id) && !texts.inherited(by: id).isEmpty):
        branch.trusted.append(id)
      case .outside, .presumed: branch.doubted.append(id)
      case .merge, .unrecorded: break
      }
    }
    if let guess = fork.guess, !guess.isCertain, versions.contains(guess.version) {
      branch.trusted.removeAll { $0 == guess.version }
      branch.doubted.insert(guess.version, at: 0)
    }
    return branch
  }

  /// Whether a merge took in a version whose step is lost, and so has ancestors that the graph does not show.
  private func joinsLostVersion(_ id: Version.ID) -> Bool {
    circumstances.hasLostSteps && graph[id].record?.change.joins.contains { graph.version(madeBy: $0) == nil } == true
  }

  /// Whether a side may have had one of its rival's earlier versions, and gone on from it in steps that have yet to arrive.
  private func mayHaveOvertaken(_ branch: Branch, rival: Branch) -> Bool {
    !branch.doubted.isEmpty && rival.versions.count { graph[$0].cause == nil } > 1
  }

  /// Without lines to go by, a doubtful base is none, unless history keeps what gives way and nothing speaks against it.
  private mutating func judgeWhole(_ branches: [Branch], isDeletion: Bool) {
    let isGuess: Bool = !isProved
    if branches.contains(where: { !$0.doubted.isEmpty }) { isProved = false }
    if !isDeletion, isGuess || (!isProved && circumstances.hasRivals) { ancestor = ancestor.with(text: nil) }
  }

  /// A doubtful version may be a rival that began further back. Then it is more like that older version.
  private mutating func stepBack(for branch: Branch) {
    guard let last = branch.doubted.last, let text = ancestor.text, let seen = texts.parts(of: last)?.ids,
      !fork.ancestors(of: last).isDisjoint(with: fork.bases)
    else { return }
    let base: Set<TextParts.ID> = texts.parts(in: text).ids
    let target: Set<TextParts.ID> = seen.union(branch.removals(of: base.subtracting(seen), texts: texts))
    let candidates: [Version.ID] = fork.common.filter(fork.ancestors(of: last).contains)
    guard let closest = Fork.closest(to: target, among: candidates, texts: texts),
      let older = texts.parts(of: closest)?.ids, older != base,
      older.symmetricDifference(target).count <= base.symmetricDifference(target).count
    else { return }
    ancestor = ancestor.with(text: texts.text(of: closest))
    isProved = false
  }

  /// A copy that is edited by hand has no step for what an earlier merge took from it. If its text still has that, or
  /// reads as a correction of it, the base moves on to it. Returns the parts that the correction may drop.
  private mutating func takeInEarlierSighting(of theirs: Branch) -> Set<TextParts.ID> {
    // A copy that has since undone a merge has only set those lines aside.
    guard let copy = circumstances.theirCopy, let text = ancestor.text,
      !theirs.versions.contains(where: { graph[$0].origin == .merge && graph[$0].record?.step.kind == .undo }),
      let sighting = fork.ours.last(where: { graph[$0].record?.step.copy == copy }),
      let seen = texts.parts(of: sighting)
    else { return [] }
    let base: Set<TextParts.ID> = texts.parts(in: text).ids
    let taken: [TextParts.Part] = seen.except(base)
    let isIntact: Bool = taken.allSatisfy { theirs.tip.ids.contains($0.id) }
    guard !taken.isEmpty else { return [] }
    if !isIntact { isProved = false }
    let old: Set<Text> = Set(taken.flatMap(\.text.words))
    let new: Set<Text> = Set(theirs.tip.except(base).flatMap(\.text.words))
    guard isIntact || (!old.isDisjoint(with: new) && 2 * old.intersection(new).count >= min(old.count, new.count)),
      graph.ancestors(of: [sighting]).isSuperset(of: fork.bases)
    else { return [] }
    ancestor = ancestor.with(text: texts.text(of: sighting))
    return Set(taken.map(\.id))
  }

  /// Adds to the base the lines that were written once and recorded on both sides, in steps that know nothing of
  /// each other. Else such a line would be doubled, or would come back after one side removed it.
  private mutating func takeInRepeats(of branches: [Branch]) {
    let versions: [Version.ID] = branches.flatMap(\.versions)
    let disputed: Set<TextParts.ID> = branches[0].tip.ids.symmetricDifference(branches[1].tip.ids)
    // Two copies that do not sync may each have written the same text by hand.
    for case let cause? in versions.map({ graph[$0].cause })
    where !circumstances.hasRivals && graph[cause].origin != .command {
      if texts.parts(of: cause)?.ids.subtracting(texts.inherited(by: cause)).isDisjoint(with: disputed) == false,
        fork.common.contains(cause)
      {
        isProved = false
      }
    }
    guard branches.allSatisfy({ !$0.versions.isEmpty }), versions.contains(where: { graph[$0].origin != .command }),
      let text = ancestor.text
    else { return }
    let repeats = Repeats(branches.map(\.versions), base: text, texts: texts)
    if texts.isProse { ancestor = ancestor.with(text: repeats.added(to: text)) }
    if !repeats.doubtful.isDisjoint(with: disputed) { isProved = false }
  }

  /// Takes out of the base each part that one side has and the other lacks for no known reason.
  private mutating func dropOnEvidence(_ branches: [Branch], corrected: Set<TextParts.ID>) {
    guard let text = ancestor.text else { return }
    let base: TextParts = texts.parts(in: text)
    // With nothing but a guess at where the sides began, the other wording may be the newer one.
    let isDirectionKnown: Bool =
      fork.guess.map { $0.isCertain || (!circumstances.hasLostSteps && !fork.ours.isEmpty && !fork.theirs.isEmpty) }
      ?? true
    // Where steps are missing and rivals were swapped in, a line that seems new may have come from an older rival.
    let isOrderKnown: Bool = !circumstances.hasRivals || !circumstances.hasLostSteps
    // Another program may have had its lines from the very version that is only guessed to follow it.
    let witnesses: [Version.ID] = fork.common.filter { fork.guess?.isCertain != false || graph[$0].origin == .command }
    var kept: Set<Int> = []
    for (branch, other) in zip(branches, branches.reversed()) {
      var missing: Set<TextParts.ID> = base.ids.subtracting(branch.tip.ids).intersection(other.tip.ids)
      missing.subtract(corrected.union(branch.removals(of: missing, texts: texts)))
      guard !missing.isEmpty else { continue }
      var witnessed: Set<TextParts.ID> =
        branch.doubted.isEmpty || !isOrderKnown ? [] : branch.witnessed(among: witnesses, texts: texts)
      // A merge may have taken a rival's arrival for a removal.
      if circumstances.hasRivals, !witnessed.isEmpty { witnessed.subtract(branch.droppedByMerges(texts: texts)) }
      var successors = Rewordings(branch.tip.except(base.ids))
      for part in base.all where missing.contains(part.id) {
        let fate: Rewordings.Fate = successors.take(for: part)
        guard fate != .extended else { continue }
        isProved = false
        if !witnessed.contains(part.id), fate == .gone || !isDirectionKnown { kept.insert(part.line) }
      }
    }
    if !kept.isEmpty { ancestor = ancestor.with(text: texts.isProse ? text.removingLines(kept) : nil) }
  }
}
