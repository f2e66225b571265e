/// Two edits of a JSON text, merged by structure. Whichever side is chosen, the result is JSON.
struct JSONMerge {
  private let choosingOurs: Bytes
  private let choosingTheirs: Bytes
  /// In the order of our text.
  let clashes: [ShownClash]

  /// Fails unless both sides are JSON. If the base is not, they clash wherever they differ.
  init?(base: Text, ours: Text, theirs: Text) {
    var vocabulary = Vocabulary()
    guard let mine = JSONTree(ours, vocabulary: &vocabulary), let yours = JSONTree(theirs, vocabulary: &vocabulary)
    else { return nil }
    let old = JSONTree(base, vocabulary: &vocabulary)
    let transfers: JSONTransfers? = old.map { JSONTransfers(base: $0, ours: mine, theirs: yours) }
    func write(choosing side: Side) -> JSONWriter {
      JSONWriter(base: old, ours: mine, theirs: yours, transfers: transfers, choosing: side)
    }
    let writer: JSONWriter = write(choosing: .ours)
    choosingOurs = writer.output
    choosingTheirs = writer.clashes.isEmpty ? writer.output : write(choosing: .theirs).output

    let lineEnds: [Int] = mine.text[...].lines(endingIn: mine.text.contains(0x0A) ? 0x0A : 0x0D).map(\.endIndex)
    func line(at offset: Int) -> Int { lineEnds.partitionPoint { $0 > offset } }
    func shown(_ value: JSONValue?) -> Bytes { value.map { Bytes($0.bytesWithKey) + [0x0A] } ?? [] }
    clashes = writer.clashes.sorted { $0.place.lowerBound < $1.place.lowerBound }.map { clash in
      let first: Int = line(at: clash.place.lowerBound)
      let last: Int = clash.place.last.map(line) ?? first
      return ShownClash(ours: shown(clash.ours), theirs: shown(clash.theirs), lines: first..<last + 1)
    }
  }

  func text(choosing side: Side) -> Bytes { side == .ours ? choosingOurs : choosingTheirs }
}
