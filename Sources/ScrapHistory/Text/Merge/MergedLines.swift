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
      pieces = Self.clashingStructure(of: files, isJSON: isJSON, merge: merge)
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

  /// One clash over all that differs in the JSON or the front matter. The text below front matter is still merged.
  private static func clashingStructure(of files: [TextFile], isJSON: Bool, merge: LineMerge) -> [LineMerge.Piece] {
    let ends: [Int?] = files.map { Structure.frontMatterEnd($0.lines.lazy.map(\.text)).map { $0 + 1 } }
    let isWhole: Bool = isJSON || ends[1] == nil || ends[2] == nil
    var bodies: [TextFile] = files
    for index in files.indices {
      bodies[index].lines.removeFirst(isWhole ? files[index].lines.count : ends[index] ?? 0)
    }
    let ours: [TextFile.Line] = files[1].lines.dropLast(bodies[1].lines.count).map(merge.converted)
    let theirs: [TextFile.Line] = files[2].lines.dropLast(bodies[2].lines.count).map(merge.converted)
    let head: Int = zip(ours, theirs).prefix(while: ==).count
    let tail: Int = zip(ours[head...].reversed(), theirs[head...].reversed()).prefix(while: ==).count
    let place: Range<Int> = head..<ours.count - tail
    var pieces: [LineMerge.Piece] = ours.map { .line($0, addedBy: nil) }
    let clash: LineMerge.Clash = .init(ours: Array(ours[place]), theirs: theirs[head...].dropLast(tail), place: place)
    pieces.replaceSubrange(place, with: [.clash(clash)])

    for piece in LineMerge(base: bodies[0], ours: bodies[1], theirs: bodies[2], isJSON: false).pieces {
      guard case .clash(var clash) = piece else {
        pieces.append(piece)
        continue
      }
      clash.place = clash.place.shifted(by: ours.count)
      pieces.append(.clash(clash))
    }
    return pieces
  }
}
