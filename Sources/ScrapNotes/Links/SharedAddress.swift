/// An address that someone typed or pasted, with the words that came with it.
package struct SharedAddress: Equatable, Sendable {
  package var url: String
  package var title: String?

  /// Reads an address as a browser would: without a scheme, it is https. Returns `nil` for what is no address.
  package init?(typed text: String, title: String? = nil) {
    let bytes: ArraySlice<UInt8> = ArraySlice(text.utf8).trimmed
    let name: ArraySlice<UInt8> = bytes.prefix { Self.isInScheme($0) || $0 == "_" || $0 >= 0x80 }
    let rest: ArraySlice<UInt8> = bytes[name.endIndex...]
    let labels: [ArraySlice<UInt8>] = name.split(omittingEmptySubsequences: false) { $0 == "." }
    let isDomain: Bool = labels.count > 1 && labels.allSatisfy { !$0.isEmpty }
    let hasPort: Bool =
      rest.first == ":" && rest.dropFirst().first?.isDigit == true && (isDomain || name.elementsEqual("localhost".utf8))
    self.title = title
    if !hasPort, rest.first == ":", rest.count > 1, name.first?.isLetter == true, name.allSatisfy(Self.isInScheme) {
      url = String(utf8: bytes)
      return
    }
    let isHost: Bool = isDomain && (labels.last?.first?.isDigit == true ? labels.count == 4 : labels.last?.count != 1)
    guard hasPort || (isHost && rest.first?.isOne(of: "/?#") != false), !bytes.contains(where: \.isSpace),
      Bytes(bytes).firstOffset(of: Self.separator) == nil
    else { return nil }
    url = "https://" + String(utf8: bytes)
  }

  private init(url: String, title: String?) {
    self.url = url
    self.title = title?.isEmpty == true ? nil : title
  }

  private static let separator: Bytes = Bytes("://".utf8)

  /// The addresses in a line: its Markdown or HTML links and all with "://", or else its first word if that is one.
  package static func all(inLine line: String) -> [SharedAddress] {
    let text = Bytes(withoutMarkers(ArraySlice(line.utf8)))
    if isOneAddress(text) { return [SharedAddress(url: String(utf8: text), title: nil)] }
    let links: [WrittenLink] = Outline(of: String(utf8: text)).links.filter {
      $0.address == nil && ($0.textRange != nil || $0.syntax != .markdown)
    }
    let found: [Range<Int>] = ranges(in: text).filter { range in !links.contains { $0.range.overlaps(range) } }
    guard links.isEmpty, found.count < 2 else {
      return links.filter { !$0.isEmbed }.map { SharedAddress(url: $0.destination, title: $0.text) }
        + found.map { SharedAddress(url: String(utf8: text[$0]), title: nil) }
    }
    let range: Range<Int> = found.first ?? text[...].prefix { !$0.isSpace }.indices
    // The marks that touch the address, such as its brackets, are not part of the title.
    let before: Int = text[..<range.lowerBound].lastIndex { !$0.isOne(of: "<([\"'*_~`") }.map { $0 + 1 } ?? 0
    let after: ArraySlice<UInt8> = text[range.upperBound...].drop { $0.isOne(of: ">)]\"'*_~`.,;:!?") }
    var words: [ArraySlice<UInt8>] = (Bytes(text[..<before]) + [32] + after).split(whereSeparator: \.isSpace)
    while words.first?.allSatisfy({ $0.isOne(of: "-|:") }) == true { words.removeFirst() }
    while words.last?.allSatisfy({ $0.isOne(of: "-|:") }) == true { words.removeLast() }
    if words.last?.last == ":" { words[words.count - 1].removeLast() }
    let title: String? = words.isEmpty ? nil : String(utf8: Bytes(words.joined(separator: [32])))
    return SharedAddress(typed: String(utf8: text[range]), title: title).map { [$0] } ?? []
  }

  /// An address that is alone on its line is meant from its first byte to its last.
  private static func isOneAddress(_ text: Bytes) -> Bool {
    let rest: ArraySlice<UInt8> = text.drop(while: isInScheme)
    return text.first?.isLetter == true && rest.starts(with: separator) && rest.count > separator.count
      && !rest.contains(where: \.isSpace)
  }

  /// Where the addresses with "://" stand, without the punctuation of a sentence around them.
  private static func ranges(in text: Bytes) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var offset: Int = 0
    while let colon = text.firstOffset(of: separator, from: offset) {
      var scheme: ArraySlice<UInt8> = text[offset..<colon]
      // Before "http", a dash joins a title to the address. Other schemes have dashes of their own.
      let isWeb: Bool = ["http", "https"].contains { scheme.suffix($0.count).elementsEqual($0.utf8) }
      scheme = scheme.suffix(
        scheme.reversed().prefix { $0.isLetter || $0.isDigit || !isWeb && $0.isOne(of: "+-") }.count)
      let start: Int = scheme.drop { $0.isOne(of: "+-") }.startIndex
      var url: ArraySlice<UInt8> = text[start...].prefix { !$0.isSpace && !$0.isOne(of: "<>\"`") }
      offset = url.endIndex
      var unopened: Int = url.count { $0.isOne(of: ")]") } - url.count { $0.isOne(of: "([") }
      while let last = url.last,
        last.isOne(of: ")]") ? unopened > 0 : last.isOne(of: ".,;:!?'*~")
      {
        unopened -= url.removeLast().isOne(of: ")]") ? 1 : 0
      }
      if text[start].isLetter, url.endIndex > colon + separator.count { ranges.append(url.indices) }
    }
    return ranges
  }

  /// A line without the marks of a quote, a list item and a box.
  private static func withoutMarkers(_ line: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    var rest: ArraySlice<UInt8> = line.drop { $0.isSpace || $0 == ">" }
    guard let marker = rest.listMarker else { return rest.trimmed }
    rest = rest[marker.upperBound...].trimmed
    return ["[ ] ", "[x] ", "[X] "].contains { rest.starts(with: $0.utf8) } ? rest.dropFirst(4).trimmed : rest
  }

  private static func isInScheme(_ byte: UInt8) -> Bool { byte.isLetter || byte.isDigit || byte.isOne(of: "+-.") }
}
