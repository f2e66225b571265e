/// Walks the base line by line, and applies what each side did there.
struct LineMerge {
  enum Side {
    case ours, theirs
    var other: Side { self == .ours ? .theirs : .ours }
  }

  struct Clash {
    var ours: [TextFile.Line]
    var theirs: [TextFile.Line]
    /// Where it is in our file, from 0. Empty if we have nothing there.
    var place: Range<Int>
  }

  enum Piece {
    case line(TextFile.Line, addedBy: Side?)
    case clash(Clash)
  }

  let base: [TextFile.Line]
  let isJSON: Bool
  /// The line end for a line that has none and needs one.
  let ending: TextFile.Ending
  var pieces: [Piece] = []
  /// The first of our lines that is not yet behind.
  var position: Int = 0
  let frontMatterEnd: Int?

  private let revisions: (ours: MergeSide, theirs: MergeSide)
  /// The line end that one side replaced throughout, which the other side's new lines must lose too.
  private let replacedEnding: TextFile.Ending?
  /// Each side's insertions by gap, and for each line of the base that the side moved, the gap that it went to.
  private var insertions: [Side: [[Int]]] = [:]
  private var destinations: [Side: [Int: Int]] = [:]
  /// New lines that go wherever the other side moved the line of the base above them.
  private var followers: [Int: (side: Side, lines: [Int])] = [:]
  private var placed: Set<Int> = []

  subscript(side: Side) -> MergeSide { side == .ours ? revisions.ours : revisions.theirs }

  init(base: TextFile, ours: TextFile, theirs: TextFile, isJSON: Bool) {
    (self.base, self.isJSON) = (base.lines, isJSON)
    frontMatterEnd = Structure.frontMatterEnd(base.lines.lazy.map(\.text))
    let usual: TextFile.Ending? = base.usualEnding
    let endings: [TextFile.Ending?] = [ours, theirs].map { $0.usualEnding ?? usual }
    let settled: TextFile.Ending? = settle(base: usual, ours: endings[0], theirs: endings[1]) ?? nil
    ending = settled ?? .lineFeed
    let isConverted: Bool = [ours, theirs].contains { file in
      file.usualEnding == settled && !file.lines.contains { $0.ending == usual }
    }
    replacedEnding = isConverted ? usual : nil

    var vocabulary: Vocabulary = Vocabulary()
    let index: MergeSide.Index = MergeSide.Index(base.lines, vocabulary: &vocabulary)
    var (mine, yours): (MergeSide, MergeSide) = (
      MergeSide(MergeSide.Index(ours.lines, vocabulary: &vocabulary), of: index),
      MergeSide(MergeSide.Index(theirs.lines, vocabulary: &vocabulary), of: index)
    )
    mine.liftInsertions(outOf: yours, base: base.lines)
    yours.liftInsertions(outOf: mine, base: base.lines)
    revisions = (mine, yours)
    for side in [Side.ours, .theirs] { locateInsertions(of: side) }
    walk()
  }

  /// Adds one of a side's inserted lines, which if it was moved there brings the other side's changes along.
  mutating func place(_ line: Int, of side: Side) {
    guard let origin = self[side].origins[line] else {
      return pieces.append(.line(converted(self[side].lines[line]), addedBy: side))
    }
    if let other = destinations[side.other]?[origin], other != destinations[side]?[origin] {
      addClash(ours: side == .ours ? [line] : [], theirs: side == .theirs ? [line] : [])
    } else if placed.insert(origin).inserted {
      merge(origin)
    }
    guard let followers = followers.removeValue(forKey: origin) else { return }
    pieces += followers.lines.map { .line(converted(self[followers.side].lines[$0]), addedBy: followers.side) }
  }

  mutating func addClash(ours: [Int], theirs: [Int]) {
    let place: Range<Int> = (ours.first ?? position)..<(ours.last.map { $0 + 1 } ?? position)
    pieces.append(
      .clash(
        Clash(
          ours: ours.map { converted(self[.ours].lines[$0]) },
          theirs: theirs.map { converted(self[.theirs].lines[$0]) },
          place: place)))
  }

  func converted(_ line: TextFile.Line) -> TextFile.Line {
    line.ending != nil && line.ending == replacedEnding ? TextFile.Line(text: line.text, ending: ending) : line
  }

  private mutating func locateInsertions(of side: Side) {
    var gaps: [[Int]] = self[side].insertions()
    let (mine, other): (MergeSide, MergeSide) = (self[side], self[side.other])
    func movedTogether(_ line: Int) -> Bool {
      guard line >= 0, line + 1 < base.count, let first = other.fates[line], let second = other.fates[line + 1] else {
        return false
      }
      return first.isMoved && second.isMoved && second.line == first.line + 1
    }
    for (gap, lines) in gaps.enumerated() where !lines.isEmpty {
      let origins: [Int] = lines.compactMap { mine.origins[$0] }
      for origin in origins { destinations[side, default: [:]][origin] = gap }
      let endsBlock: Bool = movedTogether(gap - 2) && !base[gap - 1].text.isBlank
      guard origins.isEmpty, movedTogether(gap - 1) || endsBlock else { continue }
      // If the other side has the same line there, this is one change made twice, and theirs is already in place.
      let next: Int = (other.fates[gap - 1]?.line ?? 0) + 1
      let theirs: [Text] = other.lines[next...].prefix(lines.count).map(\.text)
      let isShared: Bool = theirs == lines.map { mine.lines[$0].text } && other.origins[next] == nil
      if !isShared { followers[gap - 1] = (side, lines) }
      gaps[gap] = []
    }
    insertions[side] = gaps
  }

  private mutating func walk() {
    let (ours, theirs): ([[Int]], [[Int]]) = (insertions[.ours] ?? [], insertions[.theirs] ?? [])
    let frames: Set<Int> = Set(framesInUse(by: .ours) + framesInUse(by: .theirs))
    for line in 0...base.count {
      insert(ours: ours[line], theirs: theirs[line], at: line)
      guard line < base.count else { return }
      let fates: [MergeSide.Fate] = [revisions.ours.fates[line], revisions.theirs.fates[line]].compactMap { $0 }
      if fates.count == 1, !fates[0].isMoved, frames.contains(line) {
        pieces.append(.line(converted(base[line]), addedBy: nil))
      } else if !fates.contains(where: \.isMoved) {
        merge(line)
      }
      if let fate = revisions.ours.fates[line], !fate.isMoved { position = fate.line + 1 }
    }
  }

  /// The fences and keys of front matter under which a side added something. They stay even if the other side removed
  /// them, or what was added would end up in the body or under another key.
  private func framesInUse(by side: Side) -> [Int] {
    let revision: MergeSide = self[side]
    guard let end = frontMatterEnd, let first = revision.fates[0]?.line, let last = revision.fates[end]?.line,
      first < last
    else { return [] }
    var frames: [Int] = []
    var key: Int?
    for line in first + 1..<last {
      let (text, origin): (Text, Int?) = (revision.lines[line].text, revision.origins[line])
      if text.first?.isOne(of: " \t-") == false { key = origin }
      if let origin, InlineList.additions(to: base[origin].text, in: text) == nil { continue }
      frames += [0, end]
      if let key, key != origin { frames.append(key) }
    }
    return frames.filter { frame in revision.fates[frame].map { revision.lines[$0.line].text } == base[frame].text }
  }

  /// Adds what becomes of one line of the base.
  private mutating func merge(_ line: Int) {
    let old: TextFile.Line = base[line]
    let (ours, theirs): (MergeSide.Fate?, MergeSide.Fate?) = (revisions.ours.fates[line], revisions.theirs.fates[line])
    let (mine, yours): (TextFile.Line?, TextFile.Line?) = (
      ours.map { revisions.ours.lines[$0.line] }, theirs.map { revisions.theirs.lines[$0.line] }
    )
    guard let mine, let yours else {
      if let survivor = mine ?? yours, line < frontMatterEnd ?? 0,
        let rest = InlineList.additions(to: old.text, in: survivor.text)
      {
        return pieces.append(.line(converted(TextFile.Line(text: rest, ending: survivor.ending)), addedBy: nil))
      }
      // Trailing space is no text to lose, and some editors strip it from every line that they save.
      guard let survivor = mine ?? yours, !survivor.text.isBlank,
        survivor.text[..<survivor.text.trimmed.endIndex] != old.text[..<old.text.trimmed.endIndex]
      else { return }
      return addClash(ours: ours.map { [$0.line] } ?? [], theirs: theirs.map { [$0.line] } ?? [])
    }
    var text: Text? = settle(base: old.text, ours: mine.text, theirs: yours.text)
    if text == nil, ours?.isGuess == false, theirs?.isGuess == false {
      let mayBeSplit: Bool = revisions.ours.hasNewNeighbor(line) || revisions.theirs.hasNewNeighbor(line)
      text = WordMerge.merge(base: old.text, ours: mine.text, theirs: yours.text, keepingApart: mayBeSplit)
    }
    guard let text else { return addClash(ours: ours.map { [$0.line] } ?? [], theirs: theirs.map { [$0.line] } ?? []) }
    let end: TextFile.Ending? = settle(base: old.ending, ours: mine.ending, theirs: yours.ending) ?? ending
    pieces.append(.line(converted(TextFile.Line(text: text, ending: end)), addedBy: nil))
  }
}
