/// The outcome of merging three text files, ready to be written with any choice for its clashes.
struct MergedLines {
  let encoding: TextFile.Encoding
  private let ending: TextFile.Ending
  /// Whether the lines are JSON without their commas, which depend on what ends up next to what.
  private let lacksCommas: Bool
  private var pieces: [LineMerge.Piece]

  /// Fails if the result would mix encodings.
  init?(base: TextFile, ours: TextFile, theirs: TextFile) {
    guard let encoding = settle(base: base.encoding, ours: ours.encoding, theirs: theirs.encoding) else { return nil }
    var files: [TextFile] = [base, ours, theirs]
    let isJSON: Bool = files.allSatisfy { Structure.isJSON($0.content) }
    let bare: [[TextFile.Line]] = isJSON ? files.compactMap { Structure.removingCommas(from: $0.lines) } : []
    lacksCommas = bare.count == files.count
    for index in files.indices where lacksCommas { files[index].lines = bare[index] }
    let merge: LineMerge = LineMerge(base: files[0], ours: files[1], theirs: files[2], isJSON: isJSON)
    (self.encoding, ending, pieces) = (encoding, merge.ending, merge.pieces)

    let repeats: Int = [ours, theirs].reduce(0) { $0 + Structure.repeatedKeyCount(in: $1.content, isJSON: isJSON) }
    let isBroken: Bool = [text(.ours)[...], text(.theirs)[...]].contains {
      (isJSON && !Structure.isJSON($0)) || Structure.repeatedKeyCount(in: $0, isJSON: isJSON) > repeats
    }
    if isBroken {
      pieces = Self.oneClash(ours: files[1].lines, theirs: files[2].lines)
    }
    func isUTF8(_ text: Text) -> Bool { String(validating: text, as: UTF8.self) != nil }
    let wasConverted: Bool =
      !isUTF8(base.content) && [ours, theirs].contains { $0.content.contains { $0 >= 0x80 } && isUTF8($0.content) }
    if encoding.isWide || wasConverted, !isUTF8(text(.both)[...]) { return nil }
  }

  /// The clashes, with those on neighbouring lines taken together.
  var clashes: [LineMerge.Clash] {
    var clashes: [LineMerge.Clash] = []
    var follows: Bool = false
    for piece in pieces {
      guard case .clash(let clash) = piece else {
        follows = false
        continue
      }
      if follows, let last = clashes.indices.last, clashes[last].place.upperBound == clash.place.lowerBound {
        clashes[last].ours += clash.ours
        clashes[last].theirs += clash.theirs
        clashes[last].place = clashes[last].place.lowerBound..<clash.place.upperBound
      } else {
        clashes.append(clash)
      }
      follows = true
    }
    return clashes
  }

  func join(_ lines: [TextFile.Line]) -> Bytes { TextFile.join(lines, ending: ending) }

  /// The merged text, without a byte order mark and with UTF-8 for UTF-16.
  func text(_ choice: TextMerge.Choice) -> Bytes {
    var lines: [TextFile.Line] = []
    // Their half of a clash waits until ours is over, so that neither side's paragraph is torn apart.
    var waiting: [TextFile.Line]?
    for piece in pieces {
      switch piece {
      case .clash(let clash):
        lines += choice == .theirs ? clash.theirs : clash.ours
        guard choice == .both else { continue }
        if waiting == nil { waiting = [] }
        waiting?.append(contentsOf: clash.theirs)
      case .line(let line, .theirs?) where waiting != nil:
        waiting?.append(line)
      case .line(let line, let side):
        if side == nil { lines += waiting.take() ?? [] }
        lines.append(line)
      }
    }
    lines += waiting ?? []
    return join(lacksCommas ? Structure.restoringCommas(to: lines) : lines)
  }

  /// Everything between the lines that both sides start and end with, as a single clash.
  private static func oneClash(ours: [TextFile.Line], theirs: [TextFile.Line]) -> [LineMerge.Piece] {
    let head: Int = zip(ours, theirs).prefix { $0.text == $1.text }.count
    let tail: Int = zip(ours[head...].reversed(), theirs[head...].reversed()).prefix { $0.text == $1.text }.count
    let place: Range<Int> = head..<ours.count - tail
    let clash: LineMerge.Clash = LineMerge.Clash(
      ours: Array(ours[place]), theirs: Array(theirs[head...].dropLast(tail)), place: place)
    return ours[..<head].map { .line($0, addedBy: nil) } + [.clash(clash)]
      + ours.suffix(tail).map { .line($0, addedBy: nil) }
  }
}
