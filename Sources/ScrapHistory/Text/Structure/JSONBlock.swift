/// Two edits of a fenced code block that holds JSON, merged.
///
/// Such a block goes through the line merge folded into one line. So it is paired, moved and deleted as a whole, and no
/// other line can end up inside it.
struct JSONBlock {
  let choosingOurs: Text
  let choosingTheirs: Text
  /// With lines counted from the opening fence.
  let clashes: [ShownClash]
  private(set) var joinedLines: [Int] = []

  /// A folded block, taken apart again.
  private struct Parts {
    /// With its line end.
    let opening: Text
    let content: Text
    let closing: Text

    init?(_ block: TextFile.Line) {
      let lines: [Text] = block.text.lines(endingIn: block.text.contains(0x0A) ? 0x0A : 0x0D)
      guard block.height > 1, lines.count > 1, let first = lines.first, let last = lines.last else { return nil }
      opening = first
      content = block.text[first.endIndex..<last.startIndex]
      closing = last
    }
  }

  /// The lines, with each block that is labelled as JSON or holds JSON folded into one.
  static func folding(_ lines: [TextFile.Line], ends: LineEnds) -> [TextFile.Line] {
    var folded: [TextFile.Line] = []
    var position: Int = 0
    for block in Fence.blocks(in: lines, from: FrontMatterSyntax.length(in: lines)) {
      let isLabelled: Bool = Fence(lines[block.lowerBound].text).map { $0.isJSON || $0.isCompressedJSON } ?? false
      var inner: [TextFile.Line] = lines[block].map(ends.converted)
      inner[inner.count - 1].ending = nil
      let whole = TextFile.Line(
        text: ends.join(inner)[...], ending: lines[block.upperBound].ending, height: block.count)
      guard isLabelled || Parts(whole).map({ JSONTree.accepts($0.content) }) == true else {
        continue
      }
      folded += lines[position..<block.lowerBound] + [whole]
      position = block.upperBound + 1
    }
    return folded + lines[position...]
  }

  /// Fails if the blocks clash as a whole.
  init?(base: TextFile.Line, ours: TextFile.Line, theirs: TextFile.Line) {
    guard let old = Parts(base), let mine = Parts(ours), let yours = Parts(theirs),
      let opening = mergeWhole(base: old.opening, ours: mine.opening, theirs: yours.opening),
      let closing = mergeWhole(base: old.closing, ours: mine.closing, theirs: yours.closing)
    else { return nil }
    let contents: [Text]
    if let content = mergeWhole(base: old.content, ours: mine.content, theirs: yours.content) {
      contents = [content, content]
      clashes = []
    } else if let merge = JSONMerge(base: old.content, ours: mine.content, theirs: yours.content) {
      contents = [merge.text(choosing: .ours)[...], merge.text(choosing: .theirs)[...]]
      clashes = merge.clashes.map { $0.shifted(by: 1) }
    } else {
      // A sample with comments or gaps is only text, but two edits of compressed data never add up.
      let files: [TextFile] = [old, mine, yours].compactMap { TextFile(Bytes($0.content)) }
      guard files.count == 3, Fence(opening)?.isCompressedJSON == false else { return nil }
      let merge = MergedLines(base: files[0], ours: files[1], theirs: files[2], foldsBlocks: false)
      contents = [merge.text(.ours)[...], merge.text(.theirs)[...]]
      joinedLines = merge.joinedLines.map { $0 + 1 }
      clashes = merge.clashes.map { $0.shifted(by: 1) }
    }
    choosingOurs = opening + contents[0] + closing
    choosingTheirs = opening + contents[1] + closing
  }
}
