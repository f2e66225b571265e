/// Tells the comments, strings, numbers and keywords of code apart, by their look alone.
package struct CodeColouring {
  package enum Role: String {
    case comment, string, number, keyword
    /// The name of a tag, a key or a property.
    case name
    case added, removed
  }

  /// A piece of the code. One without a role has the colour of the text.
  package struct Part {
    package let bytes: ArraySlice<UInt8>
    package let role: Role?
  }

  private let language: CodeLanguage
  private let code: Bytes
  private var isInTag: Bool = false

  /// Parts that together are the code. In a language that is not known, that is one part.
  package static func parts(of code: Bytes, language name: String) -> [Part] {
    guard let language = CodeLanguage(named: name) else { return [Part(bytes: code[...], role: nil)] }
    var colouring = CodeColouring(language: language, code: code)
    var parts: [Part] = []
    var offset: Int = 0
    while offset < code.count {
      let (end, role): (Int, Role?) = colouring.token(at: offset)
      let start: Int = parts.last.map { $0.role == role } == true ? parts.removeLast().bytes.startIndex : offset
      parts.append(Part(bytes: code[start..<end], role: role))
      offset = end
    }
    return parts
  }

  private mutating func token(at start: Int) -> (end: Int, role: Role?) {
    let rest: ArraySlice<UInt8> = code[start...]
    let byte: UInt8 = code[start]
    if language.shape == .diff {
      return (code.nextLine(after: start), byte == "+" ? .added : byte == "-" ? .removed : byte == "@" ? .name : nil)
    }
    if let (open, close) = language.blockComment, rest.starts(with: open.utf8) {
      return (end(of: close, from: start + open.utf8.count), .comment)
    }
    // Not within a word, as in "$#" or "https://".
    if language.lineComments.contains(where: { rest.starts(with: $0.utf8) }),
      code[safe: start - 1].map({ $0.isSpace || byte != "#" && $0 != ":" }) != false
    {
      return (code.lineEnd(at: start), .comment)
    }
    if language.shape == .markup {
      if byte == "<", case let name = rest.dropFirst().prefix(while: { Self.isInWord($0) || $0.isOne(of: "/:-!?") }),
        !name.isEmpty
      {
        isInTag = true
        return (name.endIndex, .name)
      }
      guard isInTag else { return (start + 1, nil) }
      if byte == ">" {
        isInTag = false
        return (start + 1, .name)
      }
    }
    if language.quotes.utf8.contains(byte), byte != "'" || !Self.isInWord(code[safe: start - 1]),
      let end = endOfString(at: start)
    {
      return (end, isKey(endingAt: end) ? .name : .string)
    }
    guard Self.isInWord(byte) else { return (start + 1, nil) }
    let word: ArraySlice<UInt8> = rest.prefix {
      Self.isInWord($0) || byte.isDigit && $0 == "." || language.shape == .keyed && $0 == "-"
    }
    if isKey(endingAt: word.endIndex) { return (word.endIndex, .name) }
    let text = String(utf8: word)
    let isKeyword: Bool = language.keywords.contains(language.ignoresCase ? text.lowercased() : text)
    return (word.endIndex, byte.isDigit ? .number : isKeyword && code[safe: start - 1] != "." ? .keyword : nil)
  }

  private func isKey(endingAt end: Int) -> Bool {
    language.shape == .keyed && code[end...].first { !$0.isBlank }?.isOne(of: ":=") == true
      && code[safe: end + 1] != "/"
  }

  /// `nil` for a lone quote, such as that of a lifetime in Rust. Only backticks and triple quotes span lines.
  private func endOfString(at start: Int) -> Int? {
    let quote: UInt8 = code[start]
    if code[start...].starts(with: [quote, quote, quote]) {
      return end(of: String(utf8: [quote, quote, quote]), from: start + 3)
    }
    var offset: Int = start + 1
    while let byte = code[safe: offset], quote == "`" || !byte.isLineEnd, offset - start < 4096 {
      if byte == quote { return offset + 1 }
      offset += byte == "\\" ? 2 : 1
    }
    return nil
  }

  private func end(of mark: String, from start: Int) -> Int {
    code.firstOffset(of: Bytes(mark.utf8), from: start).map { $0 + mark.utf8.count } ?? code.count
  }

  private static func isInWord(_ byte: UInt8?) -> Bool {
    byte.map { $0.isLetter || $0.isDigit || $0 == "_" || $0 >= 0x80 } == true
  }
}
