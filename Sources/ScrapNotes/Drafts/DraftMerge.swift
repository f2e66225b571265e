/// An editor's text merged with the note's. It cannot fail, because typing must never be refused or lost.
struct DraftMerge {
  let text: String
  /// Whether the two clashed, so that the text has both versions of some lines.
  let keptBoth: Bool

  init(base: String, stored: String, typed: String) {
    let merge = TextMerge(base: Bytes(base.utf8), ours: Bytes(stored.utf8), theirs: Bytes(typed.utf8))
    keptBoth = !merge.isClean
    guard !merge.canKeepBoth else {
      text = String(utf8: merge.text(.both))
      return
    }
    // Where there is room for one side only, as in JSON, the typed one stays in place and the other goes to the end.
    var bytes: Bytes = merge.text(.theirs)
    for clash in merge.clashes where !clash.ours.isEmpty {
      bytes += (bytes.last?.isLineEnd == false ? "\n\n" : "\n").utf8
      bytes += clash.ours
    }
    text = String(utf8: bytes)
  }
}
