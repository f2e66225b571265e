/// Walks the base line by line, and applies what each side did there.
struct LineMerge {
  let base: [TextFile.Line]
  let ends: LineEnds
  let twins: Twins
  let frontMatterEnd: Int?
  var pieces: [MergePiece] = []
  /// Our lines in which two different edits were joined. The offset counts lines within a folded block.
  var joined: [(line: Int, offset: Int)] = []
  /// The first of our lines that is not yet behind.
  var position: Int = 0

  private let revisions: (ours: MergeSide, theirs: MergeSide)
  /// Each side's insertions by gap, and for each line of the base that the side moved, the gap that it went to.
  private var insertions: [Side: [[Int]]] = [:]
  private var destinations: [Side: [Int: Int]] = [:]
  /// New lines that go wherever the other side moved the line of the base above them.
  private var followers: [Int: [MergePiece.Source]] = [:]
  private var placed: Set<Int> = []

  subscript(side: Side) -> MergeSide { side == .ours ? revisions.ours : revisions.theirs }

  init(base: [TextFile.Line], ours: [TextFile.Line], theirs: [TextFile.Line], ends: LineEnds) {
    self.base = base
    self.ends = ends
    frontMatterEnd = FrontMatterSyntax.end(in: base.lazy.map(\.text))
    var vocabulary = Vocabulary()
    let index = MergeSide.Index(base, vocabulary: &vocabulary)
    var mine = MergeSide(MergeSide.Index(ours, vocabulary: &vocabulary), of: index)
    var yours = MergeSide(MergeSide.Index(theirs, vocabulary: &vocabulary), of: index)
    mine.liftInsertions(outOf: yours, base: base)
    yours.liftInsertions(outOf: mine, base: base)
    revisions = (mine, yours)
    twins = Twins(base: index, ours: mine, theirs: yours)
    for side in [Side.ours, .theirs] { locateInsertions(of: side) }
    walk()
    pieces = twins.keptOnce(in: pieces)
  }

  /// Adds one of a side's inserted lines, which if it was moved there brings the other side's changes along.
  mutating func place(_ line: Int, of side: Side) {
    guard let origin = self[side].origins[line] else { return pieces.append(.line(self.line(line, of: side))) }
    if let other = destinations[side.other]?[origin], other != destinations[side]?[origin] {
      addClash(ours: side == .ours ? [line] : [], theirs: side == .theirs ? [line] : [])
    } else if placed.insert(origin).inserted {
      merge(origin)
    }
    placeFollowers(of: origin)
  }

  mutating func placeFollowers(of origin: Int) {
    for source in followers.removeValue(forKey: origin) ?? [] { place(source.index, of: source.side) }
  }

  /// Adds a line that is from both sides, or from neither.
  mutating func add(_ line: TextFile.Line) { pieces.append(.line(MergePiece.Line(content: ends.converted(line)))) }

  mutating func addClash(ours: [Int], theirs: [Int]) {
    let place: Range<Int> = (ours.first ?? position)..<(ours.last.map { $0 + 1 } ?? position)
    var clash = MergePiece.Clash(
      ours: ours.map { clashingLine($0, of: .ours) }, theirs: theirs.map { clashingLine($0, of: .theirs) }, place: place
    )
    clash.isExclusive = [clash.ours, clash.theirs].allSatisfy { $0.contains { $0.content.height > 1 } }
    pieces.append(.clash(clash))
  }

  func line(_ index: Int, of side: Side) -> MergePiece.Line {
    MergePiece.Line(
      content: ends.converted(self[side].lines[index]), source: MergePiece.Source(side: side, index: index),
      isInserted: self[side].origins[index] == nil, position: position)
  }

  /// A line that both sides moved clashes only over its place. It has both sides' edits at either, and counts once.
  private func clashingLine(_ index: Int, of side: Side) -> MergePiece.Line {
    var line: MergePiece.Line = line(index, of: side)
    guard let origin = self[side].origins[index], let ours = revisions.ours.fates[origin],
      let theirs = revisions.theirs.fates[origin], ours.isMoved, theirs.isMoved,
      let text = mergedText(of: origin, ours: ours, theirs: theirs)
    else { return line }
    line.content.text = text
    line.isEcho = side == .theirs
    return line
  }

  private mutating func locateInsertions(of side: Side) {
    var gaps: [[Int]] = self[side].insertions()
    let mine: MergeSide = self[side]
    let other: MergeSide = self[side.other]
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
      let isShared: Bool =
        theirs == lines.map { mine.lines[$0].text }
        && other.origins[next...].prefix(lines.count).allSatisfy { $0 == nil }
      if !isShared { follow(gap - 1, with: lines, of: side) }
      gaps[gap] = []
    }
    insertions[side] = gaps
  }

  /// If both sides have followers for one line, bytes decide their order.
  private mutating func follow(_ origin: Int, with lines: [Int], of side: Side) {
    func bytes(_ run: [MergePiece.Source]) -> Bytes { run.flatMap { self[$0.side].lines[$0.index].text + [0x0A] } }
    let new: [MergePiece.Source] = lines.map { MergePiece.Source(side: side, index: $0) }
    let old: [MergePiece.Source] = followers[origin] ?? []
    followers[origin] = bytes(new).lexicographicallyPrecedes(bytes(old)) ? new + old : old + new
  }

  private mutating func walk() {
    let ours: [[Int]] = insertions[.ours] ?? []
    let theirs: [[Int]] = insertions[.theirs] ?? []
    let frames: Set<Int> = Set(framesInUse(by: .ours) + framesInUse(by: .theirs))
    for line in 0...base.count {
      insert(ours: ours[line], theirs: theirs[line], at: line)
      guard line < base.count else { return }
      let fates: [MergeSide.Fate] = [revisions.ours.fates[line], revisions.theirs.fates[line]].compactMap { $0 }
      if fates.count == 1, !fates[0].isMoved, frames.contains(line) {
        add(base[line])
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
      let text: Text = revision.lines[line].text
      let origin: Int? = revision.origins[line]
      if text.first?.isOne(of: " \t-") == false { key = origin }
      if let origin, InlineList.additions(to: base[origin].text, in: text) == nil { continue }
      frames += [0, end]
      if let key, key != origin { frames.append(key) }
    }
    return frames.filter { frame in revision.fates[frame].map { revision.lines[$0.line].text } == base[frame].text }
  }
}
