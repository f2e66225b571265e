/// Two sides of one file, divided into the versions that both include and those that only one does.
struct Fork {
  /// How many of a file's latest versions are searched for the one that a text is most like.
  static let mostCandidates: Int = 500

  /// A parent that no step gives, for a version whose own past is lost.
  struct Guess {
    let version: Version.ID
    let parent: Version.ID
    /// Whether the two are the same text, which the file has had only once.
    let isCertain: Bool
  }

  private let graph: VersionGraph
  let guess: Guess?
  /// Each of these is oldest first.
  let common: [Version.ID]
  let ours: [Version.ID]
  let theirs: [Version.ID]

  init(ours: [Version.ID], theirs: [Version.ID], in graph: VersionGraph, guess: Guess? = nil) {
    self.graph = graph
    self.guess = guess
    let own: Set<Version.ID> = Self.ancestors(of: ours, in: graph, guess: guess)
    let other: Set<Version.ID> = Self.ancestors(of: theirs, in: graph, guess: guess)
    common = own.intersection(other).sorted()
    self.ours = own.subtracting(other).sorted()
    self.theirs = other.subtracting(own).sorted()
  }

  /// The merge bases: the common versions, other than deletions, that no other includes.
  var bases: [Version.ID] {
    let living: [Version.ID] = common.filter { !graph[$0].isDeletion }
    let older: Set<Version.ID> = graph.ancestors(of: living.flatMap(graph.parents(of:)))
    return living.filter { !older.contains($0) }
  }

  /// Whether each side goes back to a creation of its own.
  var wereMadeApart: Bool { common.isEmpty && (ours + theirs).allSatisfy { graph[$0].record != nil } }

  func ancestors(of version: Version.ID) -> Set<Version.ID> { Self.ancestors(of: [version], in: graph, guess: guess) }

  /// For sides with nothing in common, the version on one side from which the other most likely began.
  ///
  /// `oursBeganLater` says which side to look at if either could have begun from the other.
  func likelyLink(oursBeganLater: Bool, texts: VersionTexts) -> Guess? {
    let directions: [[[Version.ID]]] =
      oursBeganLater ? [[ours, theirs], [theirs, ours]] : [[theirs, ours], [ours, theirs]]
    let options: [(start: Version.ID, candidates: [Version.ID])] = directions.flatMap { sides in
      sides[0].reversed().filter(isUnexplained).prefix(VersionGraph.mostTwins).map { ($0, sides[1]) }
    }
    // If each side began from a text that the other has had, it is open which came first.
    let exact: [(start: Version.ID, candidates: [Version.ID])] = options.filter { option in
      option.candidates.contains { graph[$0].state?.value == graph[option.start].state?.value }
    }
    let isMutual: Bool = Set(exact.map { graph[$0.start].state?.value }).count > 1
    for option in exact {
      let same: [Version.ID] = option.candidates.filter { graph[$0].state?.value == graph[option.start].state?.value }
      guard let first = same.first else { continue }
      // A rename or an echo repeats a text without going back to it.
      let isOnly: Bool = same.dropFirst().allSatisfy { graph.parents(of: $0).allSatisfy(same.contains) }
      let parent: Version.ID? = same.first { graph[$0].path == graph[option.start].path }
      // Whoever knew of later versions may have gone back to this text on purpose.
      let mayBeReturn: Bool = option.candidates.contains {
        $0 > same.last ?? first && graph.surelyFollows(option.start, $0)
      }
      return Guess(version: option.start, parent: parent ?? first, isCertain: isOnly && !isMutual && !mayBeReturn)
    }
    for option in options {
      guard let start = texts.parts(of: option.start),
        let parent = Self.closest(to: start.ids, among: option.candidates, texts: texts)
      else { continue }
      return Guess(version: option.start, parent: parent, isCertain: false)
    }
    return nil
  }

  /// The version that differs from a text in the fewest parts, if any shares one. Of equals, the oldest wins.
  static func closest(to target: Set<TextParts.ID>, among candidates: [Version.ID], texts: VersionTexts) -> Version.ID?
  {
    var best: Version.ID?
    var shortest: Int = .max
    for candidate in candidates.suffix(mostCandidates) {
      guard let ids = texts.parts(of: candidate)?.ids, !ids.isDisjoint(with: target) else { continue }
      let distance: Int = ids.symmetricDifference(target).count
      guard distance < shortest else { continue }
      best = candidate
      shortest = distance
    }
    return best
  }

  /// Whether a version is the first of its line, although Scrap did not create it.
  private func isUnexplained(_ version: Version.ID) -> Bool {
    !graph[version].isDeletion && graph[version].origin != .command && graph.parents(of: version).isEmpty
  }

  private static func ancestors(of tips: [Version.ID], in graph: VersionGraph, guess: Guess?) -> Set<Version.ID> {
    VersionGraph.reach(from: tips) { id in
      guess.flatMap { $0.version == id ? [$0.parent] : nil } ?? graph.parents(of: id)
    }
  }
}
