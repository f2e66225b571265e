/// Reads the parts of links from Markdown source.
enum LinkSyntax {
  /// The destination that comes next, without angle brackets, and the offset after it.
  static func destination(in source: Bytes, from offset: Int) -> (range: Range<Int>, end: Int) {
    var start: Int = source[offset...].drop(while: \.isBlank).startIndex
    if source[safe: start]?.isLineEnd == true { start = source[start...].drop { $0.isSpace || $0 == ">" }.startIndex }
    let isAngled: Bool = source[safe: start] == "<"
    if isAngled { start += 1 }
    var end: Int = start
    var depth: Int = 0
    while let byte = source[safe: end], !byte.isLineEnd {
      if isAngled ? byte == ">" : byte.isBlank || (byte == ")" && depth == 0) { break }
      depth += byte == "(" ? 1 : byte == ")" ? -1 : 0
      end += byte == "\\" && source[safe: end + 1]?.isSpace == false ? 2 : 1
    }
    return (start..<end, min(source.count, end + (isAngled ? 1 : 0)))
  }

  /// The backslashes in the Windows paths of inline links. Markdown would take the one in `..\..\a.png` for an escape.
  static func separators(in source: Bytes, from start: Int) -> [Int] {
    guard source.firstOffset(of: "\\", in: start..<source.count) != nil else { return [] }
    var found: [Int] = []
    var offset: Int = start
    while let bracket = source.firstOffset(of: Bytes("](".utf8), from: offset) {
      let range: Range<Int> = destination(in: source, from: bracket + 2).range
      if source[safe: bracket - 1] != "\\" { found += separators(in: source[range]) }
      offset = range.upperBound
    }
    return found
  }

  /// A path is from Windows if some backslash in it escapes nothing.
  private static func separators(in path: ArraySlice<UInt8>) -> [Int] {
    let all: [Int] = path.indices.dropLast().filter { path[$0] == "\\" && !path[$0 + 1].isOne(of: "()<>\\") }
    let isWindows: Bool = all.contains { path[$0 + 1].isLetter || path[$0 + 1].isDigit || path[$0 + 1] >= 0x80 }
    return isWindows && path.offset(of: "/") == nil ? all : []
  }

  /// Whether a destination that the parser reported is the one that is written there.
  static func spells(_ destination: String, as written: ArraySlice<UInt8>) -> Bool {
    var path: ArraySlice<UInt8> = written
    for offset in separators(in: written) { path[offset] = UInt8(ascii: "/") }
    return [Markdown.unescape(path), String(utf8: written)].contains { $0.isIdentical(to: destination) }
  }

  /// A destination up to its "#", which is not that of a numeric entity.
  static func path(of destination: Range<Int>, in source: Bytes) -> Range<Int> {
    destination.lowerBound..<(hash(in: destination, of: source) ?? destination.upperBound)
  }

  /// What follows a destination's "#".
  static func heading(of destination: Range<Int>, in source: Bytes) -> Range<Int>? {
    hash(in: destination, of: source).map { $0 + 1..<destination.upperBound }
  }

  private static func hash(in destination: Range<Int>, of source: Bytes) -> Int? {
    destination.first { source[$0] == "#" && source[safe: $0 - 1] != "&" }
  }

  /// The offset after any title and the closing parenthesis.
  static func endOfInlineLink(in source: Bytes, from offset: Int) -> Int {
    var end: Int = source[offset...].drop { $0.isSpace || $0 == ">" }.startIndex
    if let quote = source[safe: end], quote.isOne(of: "\"'(") {
      end += 1
      while let byte = source[safe: end], quote == "(" ? byte != ")" : byte != quote { end += byte == "\\" ? 2 : 1 }
      end = source[min(end + 1, source.count)...].drop { $0.isSpace || $0 == ">" }.startIndex
    }
    return min(end + 1, source.count)
  }

  /// The reference definition whose label ends before a colon, if it is one.
  static func definition(in source: Bytes, colon: Int) -> WrittenLink? {
    guard let open = source[..<(colon - 1)].lastIndex(where: { $0.isOne(of: "[]") }), source[open] == "[",
      source[open + 1] != "^", source[..<open].last(where: { !$0.isOne(of: " \t>-+*.)0123456789") })?.isLineEnd != false
    else { return nil }
    let written: Range<Int> = destination(in: source, from: colon + 1).range
    return WrittenLink(
      syntax: .definition, text: String(utf8: source[open + 1..<colon - 1]),
      destination: Markdown.unescape(source[written]), range: open..<source.lineEnd(at: written.upperBound),
      pathRange: path(of: written, in: source), headingRange: heading(of: written, in: source))
  }

  /// The attributes that name a file in a run of HTML, with or without quotes.
  static func htmlLinks(in source: Bytes, range: Range<Int>) -> [WrittenLink] {
    var links: [WrittenLink] = []
    var offset: Int = range.lowerBound
    while let equals = source.firstOffset(of: "=", in: offset..<range.upperBound) {
      let before: ArraySlice<UInt8> = source[offset..<equals].trimmedAtEnd
      let start: Int = before.lastIndex { !$0.isLetter }.map { $0 + 1 } ?? offset
      let name: String = String(utf8: before[start...]).lowercased()
      let rest: ArraySlice<UInt8> = source[equals + 1..<range.upperBound].drop(while: \.isSpace)
      offset = rest.startIndex
      guard ["src", "href", "poster", "data"].contains(name), let first = rest.first else { continue }
      let isQuoted: Bool = first.isOne(of: "\"'")
      let value: ArraySlice<UInt8> =
        isQuoted ? rest.dropFirst().prefix { $0 != first } : rest.prefix { !$0.isSpace && $0 != ">" }
      guard !isQuoted || value.endIndex < rest.endIndex else { continue }
      offset = value.endIndex + (isQuoted ? 1 : 0)
      links.append(
        WrittenLink(
          syntax: .html, text: "", isEmbed: name != "href", destination: Markdown.unescape(value),
          range: start..<offset, pathRange: path(of: value.indices, in: source),
          headingRange: heading(of: value.indices, in: source)))
    }
    return links
  }
}
