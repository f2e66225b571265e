/// The outcome of merging three text files by line, ready to be written with any choice for its clashes.
struct MergedLines {
  private let ends: LineEnds
  private var pieces: [MergePiece] = []
  /// Our lines, from 0, in which two different edits were joined.
  private(set) var joinedLines: [Int] = []
  /// For each of our folded lines and for their end, the line of our file at which it starts.
  private var starts: [Int] = [0]

  init(base: TextFile, ours: TextFile, theirs: TextFile, foldsBlocks: Bool = true) {
    let ends = LineEnds(base: base, ours: ours, theirs: theirs)
    self.ends = ends
    let files: [[TextFile.Line]] = [base, ours, theirs].map { file in
      foldsBlocks ? JSONBlock.folding(file.lines, ends: ends) : file.lines
    }
    for line in files[1] { starts.append(starts[starts.count - 1] + line.height) }
    let frontMatter: [Int] = files.map(FrontMatterSyntax.length)

    // Where merging would break the structure, more and more of the file is one clash. All of it is always sound.
    let soundness = Soundness(ours: ours, theirs: theirs)
    for lengths in [[0, 0, 0], frontMatter, files.map(\.count)] {
      merge(files, clashingIn: lengths)
      if soundness.isKept(by: text(.ours)), isClean || soundness.isKept(by: text(.theirs)) { break }
    }
    guard !isClean else { return }
    for limits in [frontMatter, files.map(\.count)] where !soundness.isKept(by: text(.both)) {
      makeExclusive { $0.index < limits[$0.side == .ours ? 1 : 2] }
    }
    // JSON that one side broke is merged as text, but it is no prose in which two versions can follow each other.
    if JSONTree.accepts(base.content), JSONTree.accepts(ours.content) || JSONTree.accepts(theirs.content) {
      makeExclusive { _ in true }
    }
  }

  private var isClean: Bool { pieces.allSatisfy { if case .line = $0 { true } else { false } } }

  /// The clashes in the order of the result, with those on neighbouring lines taken together.
  var clashes: [ShownClash] {
    var clashes: [ShownClash] = []
    var follows: Bool = false
    for piece in pieces {
      guard case .clash(let clash) = piece else {
        follows = false
        continue
      }
      let lines: Range<Int> = starts[clash.place.lowerBound]..<starts[clash.place.upperBound]
      let ours: Bytes = ends.join(clash.ours.map(\.content))
      let theirs: Bytes = ends.join(clash.theirs.map(\.content))
      if !clash.details.isEmpty {
        clashes += clash.details.map { $0.shifted(by: lines.lowerBound) }
      } else if follows, let last = clashes.indices.last, let joint = clashes[last].lines.joined(with: lines) {
        clashes[last].ours += ours
        clashes[last].theirs += theirs
        clashes[last].lines = joint
      } else {
        clashes.append(ShownClash(ours: ours, theirs: theirs, lines: lines))
      }
      follows = clash.details.isEmpty
    }
    return clashes
  }

  var canKeepBoth: Bool { !pieces.contains { if case .clash(let clash) = $0 { clash.isExclusive } else { false } } }

  /// The merged text, without a byte order mark and with UTF-8 for UTF-16.
  func text(_ choice: TextMerge.Choice) -> Bytes {
    var lines: [TextFile.Line] = []
    // Their half of a clash waits until ours is over, so that neither side's paragraph is torn apart.
    var waiting: [TextFile.Line] = []
    var isInClash: Bool = false
    for piece in pieces {
      switch piece {
      case .clash(let clash):
        lines += (choice == .theirs ? clash.theirs : clash.ours).map(\.content)
        guard choice == .both, !clash.isExclusive else { continue }
        waiting += clash.theirs.filter { !$0.isEcho }.map(\.content)
        isInClash = true
      case .line(let line) where isInClash && line.isInserted && line.source?.side == .theirs:
        waiting.append(line.content)
      case .line(let line):
        if isInClash, !line.isInserted {
          lines += waiting
          waiting = []
          isInClash = false
        }
        lines.append(line.content)
      }
    }
    return ends.join(lines + waiting)
  }

  /// Makes one clash of all that differs in the first so many lines of each file, and merges the rest.
  private mutating func merge(_ files: [[TextFile.Line]], clashingIn lengths: [Int]) {
    func head(_ file: Int) -> [MergePiece.Line] {
      files[file].prefix(lengths[file]).map { MergePiece.Line(content: ends.converted($0)) }
    }
    let ours: [MergePiece.Line] = head(1)
    let theirs: [MergePiece.Line] = head(2)
    let before: Int = zip(ours, theirs).prefix { $0.content == $1.content }.count
    let after: Int = zip(ours[before...].reversed(), theirs[before...].reversed()).prefix { $0.content == $1.content }
      .count
    let place: Range<Int> = before..<ours.count - after
    let clash = MergePiece.Clash(
      ours: Array(ours[place]), theirs: theirs[before...].dropLast(after), place: place, isExclusive: true)
    pieces = ours.map(MergePiece.line)
    if !clash.ours.isEmpty || !clash.theirs.isEmpty { pieces.replaceSubrange(place, with: [.clash(clash)]) }

    let rests: [[TextFile.Line]] = zip(files, lengths).map { Array($0.dropFirst($1)) }
    let rest = LineMerge(base: rests[0], ours: rests[1], theirs: rests[2], ends: ends)
    joinedLines = rest.joined.map { starts[$0.line + ours.count] + $0.offset }.sorted()
    pieces += rest.pieces.map { piece in
      guard case .clash(var clash) = piece else { return piece }
      clash.place = clash.place.shifted(by: ours.count)
      return .clash(clash)
    }
  }

  private mutating func makeExclusive(where isInside: (MergePiece.Source) -> Bool) {
    for (index, piece) in pieces.enumerated() {
      guard case .clash(var clash) = piece, piece.lines.contains(where: { $0.source.map(isInside) ?? true }) else {
        continue
      }
      clash.isExclusive = true
      pieces[index] = .clash(clash)
    }
  }
}

extension Range<Int> {
  /// The lines of both, if the other follows directly or either has none.
  fileprivate func joined(with next: Range<Int>) -> Range<Int>? {
    if upperBound == next.lowerBound { return lowerBound..<next.upperBound }
    return next.isEmpty ? self : isEmpty ? next : nil
  }
}
