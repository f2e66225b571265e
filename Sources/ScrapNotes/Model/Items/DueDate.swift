/// Finds the day on which an item falls due, in the spellings that other apps write.
enum DueDate {
  private static let markers: [Bytes] = ["due", "📅", "📆", "🗓"].map { Bytes($0.utf8) }
  /// Besides blanks and brackets, what may stand between a marker and its date: an emoji's variation selector.
  private static let gap: Bytes = Bytes(" \t:([\u{FE0F}".utf8)

  /// The first day after a marker, as in `📅 2031-03-09`, `due:2031-03-09`, `[due:: 2031-03-09]` or `@due(2031-03-09)`.
  static func day(in title: String) -> String? {
    let text: Bytes = title.utf8.map(\.asciiLowercased)
    for start in text.indices {
      guard let marker = markers.first(where: { text[start...].starts(with: $0) }),
        !marker[0].isLetter || text[safe: start - 1]?.isLetter != true
      else { continue }
      let rest: ArraySlice<UInt8> = text[(start + marker.count)...].drop(while: gap.contains)
      let day = String(utf8: rest.prefix(10))
      if rest.dropFirst(10).first?.isDigit != true, Date(iso8601: day) != nil { return day }
    }
    return nil
  }
}
