// How texts are related, where no step tells.

extension LineProfile {
  /// How many of a file's latest versions are searched for the one from which a text descends.
  static let mostCandidates: Int = 500

  /// The place of the text that differs in the fewest lines, if any shares one. Of equals, the first wins.
  func closest(among texts: [Bytes]) -> Int? {
    var best: (place: Int, distance: Int)?
    for (place, other) in texts.lazy.map(LineProfile.init).enumerated() where other.likeness(to: self) > 0 {
      if other.distance(to: self) < best?.distance ?? .max { best = (place, other.distance(to: self)) }
    }
    return best?.place
  }
}

extension Bytes {
  /// Whether this text has a change already, so that making it would do nothing.
  func includes(changeFrom before: Bytes, to after: Bytes) -> Bool {
    let merge: TextMerge = TextMerge(base: before, ours: self, theirs: after)
    return merge.isClean && merge.text(.ours) == self
  }

  /// The lines of this text that another has too.
  func lines(alsoIn other: Bytes) -> Bytes {
    let kept: Set<ArraySlice<UInt8>> = Set(other.split(separator: 10, omittingEmptySubsequences: false))
    return Bytes(split(separator: 10, omittingEmptySubsequences: false).filter(kept.contains).joined(separator: [10]))
  }

  /// Whether this text lacks a word of an earlier one. Marks as short as a tick do not count.
  func dropsWords(of earlier: Bytes) -> Bool {
    func words(_ text: Bytes) -> Set<ArraySlice<UInt8>> { Set(text.split { $0 <= 32 }.filter { $0.count > 3 }) }
    return !words(earlier).isSubset(of: words(self))
  }
}
