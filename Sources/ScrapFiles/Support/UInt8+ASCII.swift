extension UInt8 {
  @inlinable package var isBlank: Bool { self == 32 || self == 9 }
  @inlinable package var isLineEnd: Bool { self == 10 || self == 13 }
  @inlinable package var isSpace: Bool { isBlank || isLineEnd }
  @inlinable package var isDigit: Bool { self &- 48 < 10 }
  @inlinable package var isLetter: Bool { (self | 32) &- 97 < 26 }
  @inlinable package var isControl: Bool { self < 32 || self == 127 }
  @inlinable package var asciiLowercased: UInt8 { self &- 65 < 26 ? self | 32 : self }

  @inlinable package func isOne(of characters: StaticString) -> Bool { characters.withUTF8Buffer { $0.contains(self) } }
}

extension ArraySlice<UInt8> {
  /// The slice without white space at its ends.
  package var trimmed: ArraySlice<UInt8> { drop(while: \.isSpace).trimmedAtEnd }

  package var trimmedAtEnd: ArraySlice<UInt8> { self[..<(lastIndex { !$0.isSpace }.map { $0 + 1 } ?? startIndex)] }
}
