/// Finds the addresses of the web and of mail that stand in text without brackets, much as GitHub does.
enum AddressScanner {
  typealias Token = MarkdownSource.Token

  /// In order, whether or not they lie in code.
  static func tokens(in text: Bytes, from start: Int) -> [Token] {
    let marks: [Int] = ["://", "www.", "@"].flatMap { text.offsets(of: $0, from: start) }.sorted()
    var tokens: [Token] = []
    var reached: Int = start
    for mark in marks where mark >= reached {
      let token: Token? =
        text[mark] == "@" ? mailAddress(at: mark, in: text[reached...]) : webAddress(at: mark, in: text[reached...])
      guard let token else { continue }
      reached = token.range.upperBound
      if !isDestination(at: token.range.lowerBound, in: text) { tokens.append(token) }
    }
    return tokens
  }

  /// Whether md4c reads this address itself.
  private static func isDestination(at offset: Int, in text: Bytes) -> Bool {
    let before: ArraySlice<UInt8> = text[..<offset].trimmedAtEnd.suffix(2)
    return text[safe: offset - 1] == "<" || before.elementsEqual("](".utf8) || before.elementsEqual("]:".utf8)
  }

  private static func webAddress(at mark: Int, in text: ArraySlice<UInt8>) -> Token? {
    let hasScheme: Bool = text[mark] == ":"
    let start: Int = text[..<mark].lastIndex { !$0.isLetter && !$0.isDigit }.map { $0 + 1 } ?? text.startIndex
    let scheme = String(utf8: text[start..<mark].map(\.asciiLowercased))
    guard hasScheme ? ["http", "https", "ftp"].contains(scheme) : scheme.isEmpty,
      hasScheme || text[..<start].last?.isOne(of: "/.-@\\") != true,
      let first = text[(mark + (hasScheme ? 3 : 4))...].first, first.isLetter || first.isDigit || first >= 0x80
    else { return nil }
    var address: ArraySlice<UInt8> = text[start..<end(from: start, in: text)]
    let isHighlighted: Bool = text[..<start].last == "="
    while let last = address.last, last.isOne(of: "?!.,:;*_~'\\") || isHighlighted && last == "=" {
      address.removeLast()
      if last == ";", let sign = address.lastIndex(where: { !$0.isLetter }), address[sign] == "&" {
        address = address[..<sign]
      }
    }
    guard address.endIndex > mark + (hasScheme ? 3 : 4) else { return nil }
    return Token(range: address.indices, kind: .address(scheme: hasScheme ? "" : "http://"))
  }

  /// Where a blank, a delimiter, a bracket of the sentence or punctuation outside ASCII ends an address.
  private static func end(from start: Int, in text: ArraySlice<UInt8>) -> Int {
    var depth: Int = 0
    var isInQuery: Bool = false
    var offset: Int = start
    while offset < text.endIndex {
      let byte: UInt8 = text[offset]
      let rest: ArraySlice<UInt8> = text[(offset + 1)...]
      var next: Int = offset + 1
      if byte <= 32 || byte == MarkdownSource.mask || byte.isOne(of: "<>\"`|") { break }
      if byte.isOne(of: "*%") && rest.first == byte || byte.isOne(of: "%$") && rest.first == MarkdownSource.mask {
        break
      }
      if byte == "[" {
        // As in "?a[]=1". Any other bracket may start a link.
        let name: ArraySlice<UInt8> = rest.prefix { $0.isLetter || $0.isDigit || $0 == "_" }
        guard isInQuery, text[name.endIndex...].first == "]", text[name.endIndex...].dropFirst().first != "(" else {
          break
        }
        next = name.endIndex + 1
      } else if byte >= 0x80 {
        next = rest.prefix(while: UTF8.isContinuation).endIndex
        if String(utf8: text[offset..<next]).contains(where: {
          $0.isWhitespace || $0.isPunctuation && !"–‐·".contains($0)
        }) {
          break
        }
      }
      depth += byte == "(" ? 1 : byte == ")" ? -1 : 0
      if depth < 0 || byte == "]" { break }
      isInQuery = isInQuery || byte == "?"
      offset = next
    }
    return offset
  }

  private static func mailAddress(at sign: Int, in text: ArraySlice<UInt8>) -> Token? {
    let before: Int? = text[..<sign].lastIndex { !$0.isLetter && !$0.isDigit && !$0.isOne(of: ".+-_") }
    let name: ArraySlice<UInt8> = text[(before.map { $0 + 1 } ?? text.startIndex)..<sign].drop { $0.isOne(of: "._") }
    var host: ArraySlice<UInt8> = text[(sign + 1)...].prefix { $0.isLetter || $0.isDigit || $0.isOne(of: ".-") }
    while host.last?.isOne(of: ".-") == true { host.removeLast() }
    guard !name.isEmpty, before.map({ text[$0].isOne(of: "/\\@") || text[$0] >= 0xC0 }) != true, host.first != ".",
      let dot = host.lastIndex(where: { $0 == "." }), host[(dot + 1)...].allSatisfy(\.isLetter)
    else { return nil }
    return Token(range: name.startIndex..<host.endIndex, kind: .address(scheme: "mailto:"))
  }
}
