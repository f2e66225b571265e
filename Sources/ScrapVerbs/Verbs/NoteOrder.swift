/// What a listing is sorted by.
package enum NoteOrder: String, CaseIterable, Codable, ParameterValue, Sendable {
  case title, created, modified

  package static var kind: ValueKind { .text }

  /// The indices of notes in this order. Dates go newest first.
  func places(of notes: [NoteSummary], isReversed: Bool) -> [Int] {
    var order: [Int] = Array(notes.indices)
    if self == .title {
      let keys: [Bytes] = notes.map { Self.sortKey(for: $0.title) }
      order.sort { keys[$0].lexicographicallyPrecedes(keys[$1]) }
    } else {
      let keys: [Date] = notes.map { self == .created ? $0.created : $0.modified }
      order.sort { keys[$0] > keys[$1] }
    }
    return isReversed ? order.reversed() : order
  }

  /// A folded title in which each number has its length in front, so that "Note 2" comes before "Note 10".
  private static func sortKey(for title: String) -> Bytes {
    var rest: ArraySlice<UInt8> = Folding.fold(Bytes(title.utf8))[...]
    var key: Bytes = []
    while !rest.isEmpty {
      let words: ArraySlice<UInt8> = rest.prefix { !$0.isDigit }
      let digits: ArraySlice<UInt8> = rest[words.endIndex...].prefix(while: \.isDigit)
      let number: ArraySlice<UInt8> = digits.drop { $0 == UInt8(ascii: "0") }
      key += words
      if !digits.isEmpty { key += [UInt8(ascii: "0"), UInt8(clamping: number.count)] + number }
      rest = rest[digits.endIndex...]
    }
    return key
  }
}
