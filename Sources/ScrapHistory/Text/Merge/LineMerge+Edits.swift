extension LineMerge {
  /// Adds what becomes of one line of the base.
  mutating func merge(_ origin: Int) {
    guard let ours = self[.ours].fates[origin], let theirs = self[.theirs].fates[origin] else {
      return mergeDeletion(of: origin)
    }
    let old: TextFile.Line = base[origin]
    let mine: TextFile.Line = self[.ours].lines[ours.line]
    let yours: TextFile.Line = self[.theirs].lines[theirs.line]
    let ending: TextFile.Ending? = mergeWhole(base: old.ending, ours: mine.ending, theirs: yours.ending) ?? ends.usual
    func merged(_ text: Text) -> MergePiece.Line {
      let content = TextFile.Line(text: text, ending: ending, height: max(mine.height, yours.height))
      return MergePiece.Line(content: ends.converted(content), position: position)
    }

    if let text = mergedText(of: origin, ours: ours, theirs: theirs) {
      var line: MergePiece.Line = merged(text)
      if text != mine.text, text != yours.text {
        joined.append((ours.line, 0))
      } else if mine.text != yours.text {
        let side: Side = text == mine.text ? .ours : .theirs
        line.source = MergePiece.Source(side: side, index: side == .ours ? ours.line : theirs.line)
      }
      pieces.append(.line(line))
    } else if !ours.isGuess, !theirs.isGuess, let block = JSONBlock(base: old, ours: mine, theirs: yours) {
      let clash = MergePiece.Clash(
        ours: [merged(block.choosingOurs)], theirs: [merged(block.choosingTheirs)], place: ours.line..<ours.line + 1,
        isExclusive: true, details: block.clashes)
      joined += block.joinedLines.map { (ours.line, $0) }
      pieces.append(block.clashes.isEmpty ? .line(merged(block.choosingOurs)) : .clash(clash))
    } else {
      addClash(ours: [ours.line], theirs: [theirs.line])
    }
  }

  /// A line of the base with the edits of both sides, if they go together. Blocks of JSON are not merged by word.
  func mergedText(of origin: Int, ours: MergeSide.Fate, theirs: MergeSide.Fate) -> Text? {
    let lines: [TextFile.Line] = [base[origin], self[.ours].lines[ours.line], self[.theirs].lines[theirs.line]]
    if let agreed = mergeWhole(base: lines[0].text, ours: lines[1].text, theirs: lines[2].text) { return agreed }
    guard !ours.isGuess, !theirs.isGuess, lines.allSatisfy({ $0.height == 1 }) else { return nil }
    let mayBeSplit: Bool = self[.ours].hasNewNeighbor(origin) || self[.theirs].hasNewNeighbor(origin)
    return WordMerge.merge(base: lines[0].text, ours: lines[1].text, theirs: lines[2].text, keepingApart: mayBeSplit)
  }

  private mutating func mergeDeletion(of origin: Int) {
    let side: Side = self[.ours].fates[origin] == nil ? .theirs : .ours
    guard let fate = self[side].fates[origin] else { return }
    let old: Text = base[origin].text
    let survivor: TextFile.Line = self[side].lines[fate.line]
    if origin < frontMatterEnd ?? 0, let rest = InlineList.additions(to: old, in: survivor.text) {
      return add(TextFile.Line(text: rest, ending: survivor.ending))
    }
    // Trailing space is no text to lose, and some editors strip it from every line that they save.
    guard !survivor.text.isBlank, survivor.text.trimmedAtEnd != old.trimmedAtEnd else { return }
    addClash(ours: side == .ours ? [fate.line] : [], theirs: side == .theirs ? [fate.line] : [])
  }
}
