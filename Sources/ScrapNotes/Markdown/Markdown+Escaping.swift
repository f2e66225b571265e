extension Markdown {
  /// Markdown for one line that reads as the text itself: without emphasis, links, tags, HTML or a block's marker.
  package static func escape(_ text: String) -> String {
    let line = Bytes(text.singleLine.utf8)
    let marker: Int = line.prefix(while: \.isDigit).count
    let mayHoldFormula: Bool = mayHoldFormula(line)
    var escaped: Bytes = []
    for (offset, byte) in line.enumerated() {
      let startsBlock: Bool = offset == marker && byte.isOne(of: marker == 0 ? "-+>=" : ".)")
      let startsEntity: Bool = byte == "&" && line[safe: offset + 1]?.isSpace == false
      let startsTag: Bool = byte == "#" && line[safe: offset - 1]?.isSpace != false
      let isDoubled: Bool = byte == "%" && line[safe: offset - 1] == "%"
      let startsID: Bool = byte == "^" && line[safe: offset - 1]?.isSpace != false
      if startsBlock || startsEntity || startsTag || isDoubled || startsID || byte == "$" && mayHoldFormula
        || byte.isOne(of: "\\`*_[]<~|")
      {
        escaped.append(UInt8(ascii: "\\"))
      }
      escaped.append(byte)
    }
    return String(utf8: escaped)
  }

  /// Whether some dollar sign could close a formula, which that of a price cannot.
  package static func mayHoldFormula(_ text: Bytes) -> Bool {
    text.offsets(of: "$", from: 0).dropFirst().contains { !text[$0 - 1].isSpace && text[safe: $0 + 1]?.isDigit != true }
  }

  /// A destination or a word as it is written, with its backslashes and entities decoded.
  package static func unescape(_ source: ArraySlice<UInt8>, keepingBackslashes: Bool = false) -> String {
    var rest: ArraySlice<UInt8> = source
    var text: Bytes = []
    while let byte = rest.first {
      let name: ArraySlice<UInt8> =
        byte == "&" ? rest.dropFirst().prefix { $0.isLetter || $0.isDigit || $0 == "#" } : []
      if byte == "\\", !keepingBackslashes, let next = rest.dropFirst().first,
        next.isOne(of: ##"!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"##)
      {
        text.append(next)
        rest = rest.dropFirst(2)
      } else if !name.isEmpty, rest[name.endIndex...].first == ";" {
        text += Entity.decode(rest[...name.endIndex])
        rest = rest[name.endIndex...].dropFirst()
      } else {
        text.append(byte)
        rest = rest.dropFirst()
      }
    }
    return String(utf8: text)
  }
}
