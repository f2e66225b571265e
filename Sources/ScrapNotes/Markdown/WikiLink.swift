/// A link written as `[[target#heading|alias]]`, or an embed, which has "!" in front.
package struct WikiLink: Equatable, Sendable {
  /// The name or path of a file. Empty for a heading of the same note.
  package var target: String
  package var heading: String?
  /// The text to show instead, or an embedded picture's size.
  package var alias: String?
  package var isEmbed: Bool
  /// The whole link in the source.
  package var range: Range<Int>
  package var targetRange: Range<Int>
  var headingRange: Range<Int>?

  /// What a reader sees.
  package var label: String {
    if let alias, !alias.isEmpty, !isEmbed { return alias }
    return [target, heading ?? ""].filter { !$0.isEmpty }.joined(separator: " > ")
  }

  /// All that is written like a wiki link in a range, whether or not it lies in code.
  static func candidates(in source: Bytes, range: Range<Int>) -> [WikiLink] {
    var links: [WikiLink] = []
    var offset: Int = range.lowerBound
    var counted: Int = offset
    var isInCode: Bool = false
    while let open = source.firstOffset(of: "[", in: offset..<range.upperBound) {
      offset = open + 1
      guard source[safe: offset] == "[", source[safe: open - 1] != "\\" else { continue }
      let inside: ArraySlice<UInt8> = source[min(open + 2, range.upperBound)..<range.upperBound]
        .prefix { $0 != "[" && $0 != "]" && !$0.isLineEnd }
      let end: Int = inside.endIndex + 2
      // "[[1]](page)" is an ordinary link whose text has brackets.
      guard end <= range.upperBound, source[end - 2] == "]", source[end - 1] == "]", source[safe: end] != "(",
        !inside.trimmed.isEmpty
      else { continue }
      if inside.offset(of: "`") != nil {
        // Backticks belong to the link only if they neither close a code span nor leave one open.
        for byte in source[counted..<open] { isInCode = byte.isLineEnd ? false : isInCode != (byte == "`") }
        counted = open
        if isInCode || !inside.count(where: { $0 == "`" }).isMultiple(of: 2) { continue }
      }
      links.append(WikiLink(inside: inside, isEmbed: open > range.lowerBound && source[open - 1] == "!"))
      offset = end
    }
    return links
  }

  private init(inside: ArraySlice<UInt8>, isEmbed: Bool) {
    var name: ArraySlice<UInt8> = inside
    if let bar = name.offset(of: "|") {
      let words = Bytes(name[(bar + 1)...])
      let marks: [Int] = words.offsets(of: "%%", from: 0)
      let comments: [Splice] = stride(from: 1, to: marks.count, by: 2).map {
        Splice(removing: marks[$0 - 1]..<marks[$0] + 2)
      }
      alias = String(utf8: words.applying(comments)[...].trimmed)
      // In a table the bar is escaped.
      name = name[..<bar].dropLast(name[..<bar].last == "\\" ? 1 : 0)
    }
    if let hash = name.offset(of: "#") {
      heading = String(utf8: name[(hash + 1)...].trimmed)
      headingRange = name[(hash + 1)...].trimmed.indices
      name = name[..<hash]
    }
    target = String(utf8: name.trimmed)
    targetRange = name.trimmed.indices
    range = inside.startIndex - (isEmbed ? 3 : 2)..<inside.endIndex + 2
    self.isEmbed = isEmbed
  }
}
