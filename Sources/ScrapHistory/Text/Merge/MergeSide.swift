/// One side of a merge, and what it did with each line of the base.
struct MergeSide {
  /// Where a line of the base is now. The line there may have been edited.
  struct Fate {
    var line: Int
    var isMoved: Bool = false
    var isGuess: Bool = false
  }

  let lines: [TextFile.Line]
  let gists: [Text]
  private let baseGists: [Text]
  /// For each line of the base; `nil` if it was deleted.
  private(set) var fates: [Fate?]
  /// For each line here, the line of the base that it comes from; `nil` if it is new.
  private(set) var origins: [Int?]

  /// What is worked out once for each of a merge's three files.
  struct Index {
    let lines: [TextFile.Line]
    fileprivate let numbers: [Int]
    let gists: [Text]
    /// The lines that have words, and a number for the gist of each.
    fileprivate let worded: [Int]
    fileprivate let gistNumbers: [Int]

    init(_ lines: [TextFile.Line], vocabulary: inout Vocabulary) {
      let gists: [Text] = lines.map { Likeness.gist(of: $0.text) }
      self.lines = lines
      self.gists = gists
      numbers = vocabulary.numbers(of: lines.map(\.text))
      worded = gists.indices.filter { !gists[$0].isEmpty }
      gistNumbers = vocabulary.numbers(of: worded.map { gists[$0] })
    }

    fileprivate func candidate(_ line: Int) -> LinePairing.Line {
      LinePairing.Line(
        index: line, number: numbers[line], isBlank: lines[line].text.isBlank, likeness: Likeness(gist: gists[line]))
    }
  }

  init(_ new: Index, of old: Index) {
    lines = new.lines
    gists = new.gists
    baseGists = old.gists
    fates = Array(repeating: nil, count: old.lines.count)
    origins = Array(repeating: nil, count: new.lines.count)
    let exact = SequenceDiff(old: old.numbers, new: new.numbers)
    let anchors: [Match] = linkUniqueLines(new, of: old)
    extendMoves(exact)
    for gap in exact.whole.gaps(around: anchors) {
      // Likeness costs too much for a long stretch, so there equal lines go first.
      let equal: [Match] =
        gap.old.count * gap.new.count <= LinePairing.mostCells
        ? [] : exact.matches(in: gap).filter { fates[$0.old] == nil && origins[$0.new] == nil }
      for match in equal { link(match) }
      for rest in gap.gaps(around: equal) where !rest.old.isEmpty && !rest.new.isEmpty {
        let pairing = LinePairing(
          old: rest.old.filter { fates[$0] == nil }.map(old.candidate),
          new: rest.new.filter { origins[$0] == nil }.map(new.candidate))
        for pair in pairing.pairs() { link(pair.match, isGuess: pair.isGuess) }
      }
    }
    linkRepeatedMoves(new, of: old)
  }

  /// The lines that were put before each line of the base, and last those at the end. Moved lines are among them.
  func insertions() -> [[Int]] {
    var insertions: [[Int]] = Array(repeating: [], count: fates.count + 1)
    var gap: Int = 0
    for line in lines.indices {
      if let origin = origins[line], fates[origin]?.isMoved == false {
        gap = origin + 1
      } else {
        insertions[gap].append(line)
      }
    }
    return insertions
  }

  /// Whether one of this side's lines is new, or has little to do with the line of the base that it replaced.
  func isRewritten(_ line: Int) -> Bool {
    guard let origin = origins[line] else { return true }
    return Likeness(gist: gists[line]).compared(to: Likeness(gist: baseGists[origin])) < Likeness.threshold
  }

  /// Whether a line came or went beside this one of the base, as when it is split or joined.
  func hasNewNeighbor(_ line: Int) -> Bool {
    guard let here = fates[line]?.line else { return false }
    return [-1, 1].contains { step in
      (fates.indices.contains(line + step) && fates[line + step] == nil)
        || (origins.indices.contains(here + step) && origins[here + step] == nil)
    }
  }

  /// Rereads insertions that fall inside a stretch that the other side deleted as lying before it, where equal lines
  /// allow that. A new paragraph then keeps the blank line above it.
  mutating func liftInsertions(outOf other: MergeSide, base: [TextFile.Line]) {
    let insertions: [[Int]] = insertions()
    for gap in fates.indices.dropFirst() where other.fates[gap] == nil && !insertions[gap].isEmpty {
      guard let above = fates[gap - 1]?.line, insertions[gap].allSatisfy({ origins[$0] == nil }) else { continue }
      let count: Int = insertions[gap].count
      for (line, here) in zip((0..<gap).reversed(), (0...above).reversed()) {
        guard other.fates[line] == nil, fates[line]?.line == here, fates[line]?.isMoved == false,
          lines[here].text == base[line].text, lines[here + count].text == base[line].text
        else { break }
        origins[here] = nil
        link(Match(old: line, new: here + count))
      }
    }
  }

  private mutating func link(_ match: Match, isMoved: Bool = false, isGuess: Bool = false) {
    fates[match.old] = Fate(line: match.new, isMoved: isMoved, isGuess: isGuess)
    origins[match.new] = match.old
  }

  /// Links lines whose gist occurs once in each file, and returns those that kept their order. The others moved.
  private mutating func linkUniqueLines(_ new: Index, of old: Index) -> [Match] {
    let diff = SequenceDiff(old: old.gistNumbers, new: new.gistNumbers)
    let inOrder: Set<Int> = Set(diff.matches(in: diff.whole).map(\.old))
    return diff.uniqueMatches().compactMap { unique in
      let match = Match(old: old.worded[unique.old], new: new.worded[unique.new])
      link(match, isMoved: !inOrder.contains(unique.old))
      return inOrder.contains(unique.old) ? match : nil
    }
  }

  /// Blank and repeated lines that follow a moved line in both files moved with it.
  private mutating func extendMoves(_ exact: SequenceDiff) {
    for line in fates.indices.dropFirst() where fates[line] == nil {
      guard let above = fates[line - 1], above.isMoved, above.line + 1 < lines.count else { continue }
      if origins[above.line + 1] == nil, exact.old[line] == exact.new[above.line + 1] {
        link(Match(old: line, new: above.line + 1), isMoved: true)
      }
    }
  }

  /// A line that is not unique also moved if just one like it was deleted and just one added.
  private mutating func linkRepeatedMoves(_ new: Index, of old: Index) {
    let gone: [Int] = old.worded.filter { fates[$0] == nil }
    let added: [Int] = new.worded.filter { origins[$0] == nil }
    for match in SequenceDiff(old: gone.map { old.numbers[$0] }, new: added.map { new.numbers[$0] }).uniqueMatches() {
      link(Match(old: gone[match.old], new: added[match.new]), isMoved: true)
    }
  }
}
