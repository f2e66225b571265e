/// A stretch of one UTF-8 text, and what stands in its place in another. Both are slices of their whole texts.
struct ByteChange {
  let old: ArraySlice<UInt8>
  let new: ArraySlice<UInt8>

  /// The changes in order: the lines that differ, within those the words, and within those the characters.
  static func all(from old: Bytes, to new: Bytes) -> [ByteChange] { words(from: old, to: new).map(\.trimmed) }

  /// The changes in order, as whole words.
  static func words(from old: Bytes, to new: Bytes) -> [ByteChange] {
    ByteChange(old: old[...], new: new[...])
      .narrowed { previous, _ in previous == "\n" }
      .flatMap { $0.narrowed { previous, next in previous.isSpace != next.isSpace } }
  }

  /// Cuts both sides between the bytes that `isBoundary` accepts, and compares the pieces.
  private func narrowed(cuttingWhere isBoundary: (UInt8, UInt8) -> Bool) -> [ByteChange] {
    func cuts(in text: ArraySlice<UInt8>) -> [Int] {
      text.indices.filter { $0 == text.startIndex || isBoundary(text[$0 - 1], text[$0]) } + [text.endIndex]
    }
    // The diff compares lines, so each piece becomes one. 0xFF is in no UTF-8, and stands for a line feed within one.
    func lines(of text: ArraySlice<UInt8>, cutAt cuts: [Int]) -> Bytes {
      zip(cuts, cuts.dropFirst()).flatMap { start, end in text[start..<end].map { $0 == 10 ? 0xFF : $0 } + [10] }
    }
    let oldCuts: [Int] = cuts(in: old)
    let newCuts: [Int] = cuts(in: new)
    return TextDiff(from: lines(of: old, cutAt: oldCuts), to: lines(of: new, cutAt: newCuts), context: 0).hunks.map {
      ByteChange(
        old: old[oldCuts[$0.old.lowerBound]..<oldCuts[$0.old.upperBound]],
        new: new[newCuts[$0.new.lowerBound]..<newCuts[$0.new.upperBound]])
    }
  }

  /// Without the whole characters that both sides start and end with.
  private var trimmed: ByteChange {
    func sharedBytes(_ left: some Sequence<Character>, _ right: some Sequence<Character>) -> Int {
      zip(left, right).prefix { $0.utf8.elementsEqual($1.utf8) }.reduce(0) { $0 + $1.0.utf8.count }
    }
    let head: Int = sharedBytes(String(utf8: old), String(utf8: new))
    let oldRest: ArraySlice<UInt8> = old.dropFirst(head)
    let newRest: ArraySlice<UInt8> = new.dropFirst(head)
    let tail: Int = sharedBytes(String(utf8: oldRest).reversed(), String(utf8: newRest).reversed())
    return ByteChange(old: oldRest.dropLast(tail), new: newRest.dropLast(tail))
  }
}
