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

  /// The runs of bytes between white space, other than the boxes of a checklist.
  var words: Set<Bytes> {
    Set(split { $0 <= 32 }.map(Bytes.init)).subtracting(["[", "]", "[x]", "[X]"].map { Bytes($0.utf8) })
  }

  /// The lines of this text that another has too.
  func lines(alsoIn other: Bytes) -> Bytes {
    let kept: Set<ArraySlice<UInt8>> = Set(other.split(separator: 10, omittingEmptySubsequences: false))
    return lines(where: kept.contains)
  }

  /// The lines of this text that have none of some words.
  func lines(without words: Set<Bytes>) -> Bytes { lines { Bytes($0).words.isDisjoint(with: words) } }

  private func lines(where isKept: (ArraySlice<UInt8>) -> Bool) -> Bytes {
    Bytes(split(separator: 10, omittingEmptySubsequences: false).filter(isKept).joined(separator: [10]))
  }
}
