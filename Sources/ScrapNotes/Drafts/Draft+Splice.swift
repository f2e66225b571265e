extension Notebook.Draft {
  /// A change for an editor to make to its text.
  ///
  /// With AppKit or UIKit, call `textStorage.replaceCharacters(in: NSRange(splice.range), with: splice.replacement)`.
  public struct Splice: Hashable, Sendable {
    /// What to replace, in UTF-16 code units, as `NSRange` and JavaScript count. It never splits a Unicode scalar.
    public let range: Range<Int>
    /// The text to put there.
    public let replacement: String

    /// The range as indices of the editor's text, or `nil` if that text is too short for it.
    public func range(in text: String) -> Range<String.Index>? {
      let units: String.UTF16View = text.utf16
      guard let start = units.index(units.startIndex, offsetBy: range.lowerBound, limitedBy: units.endIndex),
        let end = units.index(start, offsetBy: range.count, limitedBy: units.endIndex)
      else { return nil }
      return start..<end
    }

    /// Where a caret, or an end of a selection, belongs after this splice. Both offsets are in UTF-16 code units.
    ///
    /// A caret at the start of the range stays, and one inside it goes to the end of the replacement.
    public func offset(after offset: Int) -> Int {
      guard offset > range.lowerBound else { return offset }
      let end: Int = range.lowerBound + replacement.utf16.count
      let sum: (partialValue: Int, overflow: Bool) = end.addingReportingOverflow(max(offset - range.upperBound, 0))
      return sum.overflow ? .max : sum.partialValue
    }
  }
}

extension Notebook.Draft.Splice {
  /// The splices that turn one text into another, last first. Each is small, so that a caret between two stays put.
  static func all(from old: String, to new: String) -> [Self] {
    if old.isEmpty { return new.isEmpty ? [] : [Self(range: 0..<0, replacement: new)] }
    let source = Bytes(old.utf8)
    let target = Bytes(new.utf8)
    var splices: [Self] = []
    var byteOffset: Int = 0
    var unitOffset: Int = 0
    for change in ByteChange.all(from: source, to: target) {
      let start: Int = unitOffset + utf16Count(of: source[byteOffset..<change.old.startIndex])
      byteOffset = change.old.endIndex
      unitOffset = start + utf16Count(of: change.old)
      splices.append(Self(range: start..<unitOffset, replacement: String(utf8: change.new)))
    }
    return splices.reversed()
  }

  private static func utf16Count(of bytes: ArraySlice<UInt8>) -> Int {
    bytes.reduce(0) { $0 + (UTF8.isContinuation($1) ? 0 : $1 >= 0xF0 ? 2 : 1) }
  }
}
