/// Merges two edits of one line.
enum WordMerge {
  private struct Edit: Equatable {
    var range: Range<Int>
    var words: [Text]
  }

  /// The merged line, or `nil` if the edits clash. With `keepingApart`, edits that merely touch clash too.
  static func merge(base: Text, ours: Text, theirs: Text, keepingApart: Bool = false) -> Text? {
    if let agreed = mergeWhole(base: base, ours: ours, theirs: theirs) { return agreed }
    if let base = InlineList(base), let ours = InlineList(ours), let theirs = InlineList(theirs) {
      return InlineList.merge(base: base, ours: ours, theirs: theirs)
    }
    let words: [Text] = Words.split(base)
    let sides: [[Edit]] = [ours, theirs].map { edits(from: words, to: Words.split($0)) }
    // What a rewritten line still shares with the old one is chance, and no place to put the other side's words.
    let gists: [Text] = [base, ours, theirs].map(Likeness.gist)
    let isRewritten: Bool = zip(sides, gists[1...]).contains { edits, gist in
      edits.count > 1 && Likeness(gist: gist).compared(to: Likeness(gist: gists[0])) < Likeness.threshold
    }
    if isRewritten, !gists[1...].contains(gists[0]) { return nil }
    if repeatsPassage(sides[0], sides[1]) { return nil }
    // An added or removed word can take the space on either side of it, and only one reading may fit.
    for sides in [sides, sides.map { movedEarlier($0, in: words) }] {
      guard !splitsRewording(sides[0], sides[1], in: words), !splitsRewording(sides[1], sides[0], in: words),
        let merged = apply(sides[0] + sides[1], to: words, keepingApart: keepingApart),
        !zip(merged, merged.dropFirst()).contains(where: Words.wouldFuse)
      else { continue }
      return Text(merged.joined())
    }
    return nil
  }

  /// Merges the elements of a list, where removals never clash with each other.
  static func merge(base: [Text], ours: [Text], theirs: [Text]) -> [Text]? {
    let edits: [Edit] = [ours, theirs].flatMap { Self.edits(from: base, to: $0) }.flatMap { edit in
      edit.words.isEmpty ? edit.range.map { Edit(range: $0..<$0 + 1, words: []) } : [edit]
    }
    return apply(edits, to: base, keepingApart: false)
  }

  private static func edits(from old: [Text], to new: [Text]) -> [Edit] {
    SequenceDiff(from: old, to: new).changes().map { Edit(range: $0.old, words: Array(new[$0.new])) }
  }

  private static func movedEarlier(_ edits: [Edit], in base: [Text]) -> [Edit] {
    var floor: Int = 0
    return edits.map { edit in
      defer { floor = edit.range.upperBound + 1 }
      let before: Int = edit.range.lowerBound - 1
      guard before >= floor, base[before].isBlank, edit.range.isEmpty || edit.words.isEmpty,
        base[before] == edit.words.last ?? base[edit.range.upperBound - 1]
      else { return edit }
      return Edit(
        range: edit.range.shifted(by: -1), words: edit.words.isEmpty ? [] : [base[before]] + edit.words.dropLast())
    }
  }

  /// Whether both sides add much the same words, other than by one edit that holds the other at the same place.
  private static func repeatsPassage(_ ours: [Edit], _ theirs: [Edit]) -> Bool {
    Passage.alike(ours.map { Passage($0.words) }, theirs.map { Passage($0.words) }).contains { match in
      let mine: Edit = ours[match.old]
      let yours: Edit = theirs[match.new]
      return mine.range != yours.range || !(mine.words.holds(yours.words) || yours.words.holds(mine.words))
    }
  }

  /// Whether one side inserts between two words that the other both replaced.
  private static func splitsRewording(_ inserting: [Edit], _ rewording: [Edit], in base: [Text]) -> Bool {
    let places: Set<Int> = Set(inserting.filter(\.range.isEmpty).map(\.range.lowerBound))
    return zip(rewording, rewording.dropFirst()).contains { first, second in
      let space: Int = first.range.upperBound
      return !first.range.isEmpty && !second.range.isEmpty && second.range.lowerBound == space + 1
        && base[space].isBlank && !Words.startsWithBox(base[space - 1])
        && (places.contains(space) || places.contains(space + 1))
    }
  }

  private static func apply(_ edits: [Edit], to base: [Text], keepingApart: Bool) -> [Text]? {
    let edits: [Edit] = edits.sorted { left, right in
      left.range == right.range
        ? left.words.joined().lexicographicallyPrecedes(right.words.joined())
        : (left.range.lowerBound, left.range.upperBound) < (right.range.lowerBound, right.range.upperBound)
    }
    var merged: [Text] = []
    var previous: Edit?
    for edit in edits where edit != previous {
      let position: Int = previous?.range.upperBound ?? 0
      guard position <= edit.range.lowerBound else { return nil }
      if let previous, position == edit.range.lowerBound {
        if keepingApart, previous.range != edit.range { return nil }
        // Of two insertions, or an insertion and a replacement, one may already hold the other.
        if edit.range.isEmpty, previous.words.holds(edit.words) { continue }
        if previous.range.isEmpty, edit.words.holds(previous.words) { merged.removeLast(previous.words.count) }
      }
      merged += base[position..<edit.range.lowerBound] + edit.words
      previous = edit
    }
    return merged + base[(previous?.range.upperBound ?? 0)...]
  }
}

extension [Text] {
  /// Whether this starts or ends with all of `other`.
  func holds(_ other: [Text]) -> Bool { starts(with: other) || reversed().starts(with: other.reversed()) }
}
