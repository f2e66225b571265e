/// A stretch of text that is marked or not: as changed in a diff, or as a match in a snippet.
///
/// Unlike offsets, spans mean the same in every encoding of strings.
package struct TextSpan: Codable, Equatable, Sendable {
  package let text: String
  package let isMarked: Bool

  /// Cuts UTF-8 at the ends of some ranges, which must be in order.
  static func cutting<Text: Collection<UInt8>>(_ text: Text, at marks: [Range<Text.Index>]) -> [TextSpan] {
    var spans: [TextSpan] = []
    var reached: Text.Index = text.startIndex
    func advance(to end: Text.Index, isMarked: Bool) {
      guard end > reached else { return }
      spans.append(TextSpan(text: String(decoding: text[reached..<end], as: UTF8.self), isMarked: isMarked))
      reached = end
    }
    for mark in marks {
      advance(to: mark.lowerBound, isMarked: false)
      advance(to: mark.upperBound, isMarked: true)
    }
    advance(to: text.endIndex, isMarked: false)
    return spans
  }
}
