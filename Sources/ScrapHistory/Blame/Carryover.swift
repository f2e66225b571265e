/// What one version of a text took over from another: lines, wherever they moved, and words of lines that changed.
///
/// Every line of both must end in a line feed. That byte is taken over only with its whole line, so it stands for the line.
struct Carryover {
  /// Bytes of the new text, and how much further on they lie in the old one.
  struct Run {
    var new: Range<Int>
    let shift: Int
  }

  /// Fewer words in a row are taken for chance, in a passage that was mostly rewritten.
  private static let shortestPhrase: Int = 3

  private let old: Bytes
  private let new: Bytes
  /// In the order of the new text.
  private(set) var runs: [Run] = []

  init(from old: Bytes, to new: Bytes) {
    self.old = old
    self.new = new
    let stretch = ChangedStretch(from: old, to: new)
    let ends: [Run] = [
      Run(new: 0..<stretch.new.lowerBound, shift: 0),
      Run(new: stretch.new.upperBound..<new.count, shift: old.count - new.count),
    ]
    let middle: [Run] =
      stretch.old.isEmpty || stretch.new.isEmpty
      ? [] : Self.matches(from: old[stretch.old].lines(), to: new[stretch.new].lines())
    for run in [ends[0]] + middle.sorted(by: { $0.new.lowerBound < $1.new.lowerBound }) + [ends[1]] { append(run) }
  }

  private static func matches(from oldLines: [Text], to newLines: [Text]) -> [Run] {
    let diff = SequenceDiff(from: oldLines, to: newLines)
    var lines: [Match] = diff.matches(in: diff.whole)
    let changes: [Region] = diff.whole.gaps(around: lines)

    var removed: [Int: [Int]] = [:]
    for line in changes.flatMap(\.old).reversed() where !oldLines[line].isBlank {
      removed[diff.old[line], default: []].append(line)
    }
    let moves: [Match] = changes.flatMap(\.new).compactMap { line in
      removed[diff.new[line]]?.popLast().map { Match(old: $0, new: line) }
    }
    lines += moves
    let movedAway: Set<Int> = Set(moves.map(\.old))
    let movedIn: Set<Int> = Set(moves.map(\.new))
    var runs: [Run] = lines.map { run(from: oldLines[$0.old], to: newLines[$0.new]) }
    var lost: [Text] = []
    var gained: [Text] = []
    for change in changes {
      let before: [Text] = change.old.filter { !movedAway.contains($0) }.map { oldLines[$0] }
      let after: [Text] = change.new.filter { !movedIn.contains($0) }.map { newLines[$0] }
      let words: [Run] = wordMatches(from: before, to: after, isInPlace: true)
      runs += words
      guard words.isEmpty else { continue }
      lost += before
      gained += after
    }
    // A line may have been changed as it moved.
    return runs + wordMatches(from: lost, to: gained, isInPlace: false)
  }

  private static func wordMatches(from oldLines: [Text], to newLines: [Text], isInPlace: Bool) -> [Run] {
    guard !oldLines.isEmpty, !newLines.isEmpty else { return [] }
    let oldWords: [Text] = oldLines.flatMap(Words.split).filter { !$0.isBlank }
    let newWords: [Text] = newLines.flatMap(Words.split).filter { !$0.isBlank }
    let diff = SequenceDiff(from: oldWords, to: newWords)
    let matches: [Match] = diff.matches(in: diff.whole)
    var phrases: [[Match]] = []
    for match in matches {
      if phrases.last?.last.map({ $0.old + 1 == match.old && $0.new + 1 == match.new }) != true { phrases.append([]) }
      phrases[phrases.count - 1].append(match)
    }
    let length: Int = isInPlace ? min(oldWords.count, newWords.count) : max(oldWords.count, newWords.count)
    let isRewritten: Bool = 2 * matches.count < length
    return phrases.filter { !isRewritten || $0.count >= shortestPhrase }.joined().map {
      run(from: oldWords[$0.old], to: newWords[$0.new])
    }
  }

  private static func run(from old: Text, to new: Text) -> Run {
    Run(new: new.indices, shift: old.startIndex - new.startIndex)
  }

  /// Joins a run to the one before, if nothing or only an unchanged space lies between them.
  private mutating func append(_ run: Run) {
    guard !run.new.isEmpty else { return }
    guard let last = runs.last, last.shift == run.shift, case let gap = last.new.upperBound..<run.new.lowerBound,
      gap.allSatisfy({ new[$0].isBlank && new[$0] == old[$0 + run.shift] })
    else { return runs.append(run) }
    runs[runs.count - 1].new = last.new.lowerBound..<run.new.upperBound
  }
}
