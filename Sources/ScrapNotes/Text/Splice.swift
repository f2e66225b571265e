/// New bytes in place of a range of old ones.
package struct Splice {
  var range: Range<Int>
  var bytes: Bytes

  init(_ range: Range<Int>, with bytes: some Sequence<UInt8>) {
    self.range = range
    self.bytes = Bytes(bytes)
  }

  package init(at offset: Int, insert bytes: some Sequence<UInt8>) { self.init(offset..<offset, with: bytes) }

  init(removing range: Range<Int>) { self.init(range, with: []) }
}

extension [UInt8] {
  /// Makes all splices in one pass. Insertions at one place keep their order, and removals may overlap.
  package func applying(_ splices: [Splice]) -> Bytes {
    var result: Bytes = []
    var offset: Int = 0
    result.reserveCapacity(count + splices.reduce(0) { $0 + $1.bytes.count })
    for splice in splices.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
      result += self[offset..<Swift.max(offset, splice.range.lowerBound)]
      result += splice.bytes
      offset = Swift.max(offset, splice.range.upperBound)
    }
    result += self[offset...]
    return result
  }

  /// The range of the whole lines that a range touches, with the last one's end.
  func lines(around range: Range<Int>) -> Range<Int> {
    lineStart(at: range.lowerBound)..<nextLine(after: range.upperBound)
  }

  /// Whether only blanks share the lines of a range.
  func isAloneOnItsLines(_ range: Range<Int>) -> Bool {
    self[..<range.lowerBound].last { !$0.isBlank }?.isLineEnd != false
      && self[range.upperBound...].first { !$0.isBlank }?.isLineEnd != false
  }
}
