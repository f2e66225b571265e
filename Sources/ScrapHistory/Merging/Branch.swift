/// The versions of a file that only one side of a merge includes, and what they are evidence of.
struct Branch {
  /// Oldest first, as are the other lists.
  let versions: [Version.ID]
  /// The side's text now.
  let tip: TextParts
  /// The versions that are known to have been made from their parents, by somebody who meant what they did.
  var trusted: [Version.ID] = []
  /// The versions that may have begun from another text than their parent's.
  var doubted: [Version.ID] = []
  /// Whether some of its changes may have been overtaken by changes that no step tells of.
  var hasLostGround: Bool = false

  /// Those of some parts that a trusted version removed.
  func removals(of parts: Set<TextParts.ID>, texts: VersionTexts) -> Set<TextParts.ID> {
    texts.standingRemovals(of: parts, by: trusted, unless: trusted)
  }

  /// The parts that a merge left out. It had its own reasons, so their absence is no evidence of anybody's wish.
  func droppedByMerges(texts: VersionTexts) -> Set<TextParts.ID> {
    versions.filter { texts.graph[$0].origin == .merge }.reduce(into: []) { dropped, merge in
      guard let left = texts.parts(of: merge)?.ids else { return }
      dropped.formUnion(texts.inherited(by: merge).subtracting(left))
    }
  }

  /// The parts that this side must once have had, because it has what was written after them.
  func witnessed(among common: [Version.ID], texts: VersionTexts) -> Set<TextParts.ID> {
    var witnessed: Set<TextParts.ID> = []
    var earlier: Set<TextParts.ID> = []
    for version in common.suffix(Fork.mostCandidates) {
      guard let ids = texts.parts(of: version)?.ids else { continue }
      let inherited: Set<TextParts.ID> = texts.inherited(by: version)
      let written: Set<TextParts.ID> = ids.subtracting(earlier).subtracting(inherited)
      earlier.formUnion(ids)
      // What seems new in a merge, an undo or a revert was written earlier, in steps that are lost.
      let writes: Bool = texts.graph[version].origin != .merge && texts.graph[version].record?.step.target == nil
      guard writes, 2 * written.intersection(tip.ids).count > written.count else { continue }
      // Another program may have saved several times before anybody looked.
      witnessed.formUnion(texts.graph[version].origin == .command ? ids : ids.intersection(inherited))
    }
    return witnessed
  }
}

/// Looks among a side's new parts for what has become of old ones.
struct Rewordings {
  enum Fate {
    /// A new part has all its words.
    case extended
    /// A new part has at least half of them.
    case reworded
    case gone
  }

  /// Comparing parts pair by pair stops after this many pairs.
  private static let mostComparisons: Int = 2_000_000

  private var candidates: [Set<Text>]
  private var comparisons: Int = 0

  init(_ new: [TextParts.Part]) { candidates = new.map(\.text.words) }

  /// Each new part stands for one old one at most.
  mutating func take(for old: TextParts.Part) -> Fate {
    let words: Set<Text> = old.text.words
    comparisons += candidates.count
    guard !words.isEmpty, comparisons <= Self.mostComparisons else { return .gone }
    let shares: [Int] = candidates.map { words.intersection($0).count }
    guard let best = shares.max(), 2 * best >= words.count, let place = shares.firstIndex(of: best) else {
      return .gone
    }
    candidates.remove(at: place)
    return best == words.count ? .extended : .reworded
  }
}
