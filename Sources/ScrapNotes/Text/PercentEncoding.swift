extension String {
  /// The text with "%" and two hexadecimal digits in place of some of its bytes.
  package func percentEncoded(where isSpecial: (UInt8) -> Bool) -> String {
    String(utf8: utf8.flatMap { isSpecial($0) ? Bytes(("%" + String(hex: [$0]).uppercased()).utf8) : [$0] })
  }
}

extension ArraySlice<UInt8> {
  /// The bytes that percent escapes stand for. A "%" that starts none stays.
  package var percentDecoded: Bytes {
    var rest: ArraySlice<UInt8> = self
    var bytes: Bytes = []
    while let byte = rest.popFirst() {
      let decoded: UInt8? = byte == "%" ? Bytes(hex: String(utf8: rest.prefix(2)).lowercased())?.first : nil
      bytes.append(decoded ?? byte)
      if decoded != nil { rest = rest.dropFirst(2) }
    }
    return bytes
  }
}
