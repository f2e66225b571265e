/// Points the links of an imported note to where their files have gone, and changes nothing else.
enum Relinker {
  private static let longest: Int = 2048

  /// The destinations that a text links to, without percent signs.
  static func references(in body: String, limits: Limits) -> [String] {
    let text: Bytes = Bytes(body.utf8)
    return destinations(in: text, limits: limits).map { reference(in: text[$0]) }
  }

  /// A fragment is the name of a heading or a page, after "#".
  static func relink(
    _ body: String, at path: TreePath, limits: Limits, keepsFragments: Bool = false, target: (String) -> TreePath?
  ) -> String {
    let text: Bytes = Bytes(body.utf8)
    var (result, start): (Bytes, Int) = ([], 0)
    for range in destinations(in: text, limits: limits) {
      guard let target = target(reference(in: text[range])) else { continue }
      result += text[start..<range.lowerBound] + LinkAddress.destination(of: target, from: path).utf8
      start = (keepsFragments ? text[range].firstIndex(of: UInt8(ascii: "#")) : nil) ?? range.upperBound
    }
    return String(utf8: result + text[start...])
  }

  /// The path that a destination names, or else its URL.
  private static func reference(in destination: ArraySlice<UInt8>) -> String {
    let written: String = String(utf8: destination.filter { $0 != UInt8(ascii: "\\") })
    return LinkAddress(written).map { TreePath.root.resolving($0.path)?.description ?? $0.path } ?? written
  }

  /// Where the destinations of links, definitions and HTML attributes stand, outside code.
  private static func destinations(in text: Bytes, limits: Limits) -> [Range<Int>] {
    var code: ArraySlice<Range<Int>> = []
    try? Markdown.parse(text, file: "", limits: limits) { event in
      if case .text(let text) = event, text.kind == .code, let range = text.range { code.append(range) }
    }
    let starts: [Int] = ["](", "]: ", " src=", " href="].flatMap { opener in
      sequence(first: 0) { text.firstOffset(of: Bytes(opener.utf8), from: $0).map { $0 + opener.utf8.count } }
        .dropFirst()
    }
    var found: [Range<Int>] = []
    for start in starts.sorted() where start >= found.last?.upperBound ?? 0 {
      code = code.drop { $0.upperBound <= start }
      guard code.first?.contains(start) != true else { continue }
      let rest: ArraySlice<UInt8> = text[start...].prefix(longest)
      var depth: Int = 0
      if let quote = rest.first, "<\"'".utf8.contains(quote) {
        found.append(
          rest.dropFirst().prefix { $0 != (quote == UInt8(ascii: "<") ? UInt8(ascii: ">") : quote) && $0 != 10 }.indices
        )
      } else {
        found.append(
          rest.prefix { byte in
            depth += byte == UInt8(ascii: "(") ? 1 : byte == UInt8(ascii: ")") ? -1 : 0
            return depth >= 0 && !byte.isSpace
          }.indices)
      }
    }
    return found
  }
}
