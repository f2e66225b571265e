import CSystem

/// One version of a file, written as copies from another version and the bytes between them. See Spec/delta.md.
package enum Delta {
  package static func encode(_ target: Bytes, from base: Bytes) -> Bytes {
    target.withUnsafeBytes { target in
      base.withUnsafeBytes { base in
        var encoder = DeltaEncoder(base: base, target: target)
        return encoder.encode()
      }
    }
  }

  /// The target, or `nil` unless the delta is sound and yields exactly `size` bytes.
  ///
  /// A short delta can describe a huge file, so check `size` against the limits first.
  package static func apply(_ delta: Bytes, to base: Bytes, size: Int) -> Bytes? {
    // The first pass only counts, so that a false size allocates nothing.
    var count: Int = 0
    let isSound: Bool = read(delta, base: base) { count += $0.count }
    guard isSound, count == size else { return nil }
    var target: Bytes = []
    target.reserveCapacity(size)
    return read(delta, base: base) { target += $0 } ? target : nil
  }

  private static func read(_ delta: Bytes, base: Bytes, each: (Text) -> Void) -> Bool {
    var rest: Text = delta[...]
    var cursor: Int = 0
    while !rest.isEmpty {
      guard let head = popNumber(from: &rest), head > 1 else { return false }
      let length: Int = head >> 1
      if head & 1 == 0 {
        guard length <= rest.count else { return false }
        each(rest.prefix(length))
        rest = rest.dropFirst(length)
      } else {
        guard let jump = popNumber(from: &rest) else { return false }
        let start: Int = cursor + (jump >> 1 ^ -(jump & 1))
        guard start >= 0, length <= base.count - start else { return false }
        cursor = start + length
        each(base[start..<cursor])
      }
    }
    return true
  }

  /// Reads eight bytes at most, so that sums of these numbers cannot overflow.
  private static func popNumber(from bytes: inout Text) -> Int? {
    var number: Int = 0
    for shift in stride(from: 0, to: 56, by: 7) {
      guard let byte = bytes.popFirst() else { return nil }
      number |= Int(byte & 0x7F) << shift
      if byte < 0x80 { return number }
    }
    return nil
  }
}

/// Copies the ends that did not change, and looks up the rest in a table of the base's blocks.
private struct DeltaEncoder {
  private static let blockSize: Int = 16
  private let base: UnsafeRawBufferPointer
  private let target: UnsafeRawBufferPointer
  private var delta: Bytes = []
  /// Where the last copy ended in each.
  private var cursor: Match = Match(old: 0, new: 0)

  init(base: UnsafeRawBufferPointer, target: UnsafeRawBufferPointer) {
    self.base = base
    self.target = target
  }

  mutating func encode() -> Bytes {
    copy(from: cursor, length: sharedLength(from: cursor, upTo: target.count))
    let tail: Int = sharedLength(
      before: Match(old: base.count, new: target.count), limit: min(base.count, target.count) - cursor.new)
    copyBlocks(of: cursor.old..<base.count - tail, upTo: target.count - tail)
    copy(from: Match(old: base.count - tail, new: target.count - tail), length: tail)
    insert(upTo: target.count)
    return delta
  }

  private mutating func copyBlocks(of middle: Range<Int>, upTo end: Int) {
    let size: Int = Self.blockSize
    guard middle.count >= size, end - cursor.new >= size else { return }
    let bits: Int = Int.bitWidth - (middle.count / size).leadingZeroBitCount + 1
    func slot(_ bytes: UnsafeRawBufferPointer, _ offset: Int) -> Int {
      let low: UInt64 = bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self) &* 0x9E37_79B9_7F4A_7C15
      let high: UInt64 = bytes.loadUnaligned(fromByteOffset: offset + 8, as: UInt64.self)
      let mixed: UInt64 = ((low ^ low >> 32) &+ high) &* 0xD6E8_FEB8_6659_FD93
      return Int(mixed >> UInt64(64 - bits))
    }
    var table: [Int] = Array(repeating: middle.lowerBound, count: 1 << bits)
    for offset in stride(from: middle.lowerBound, through: middle.upperBound - size, by: size).reversed() {
      table[slot(base, offset)] = offset
    }

    var position: Int = cursor.new
    while position + size <= end {
      // The first hit may be a phrase that recurs, so the longest over a few blocks' worth of starts wins.
      var best: (start: Match, end: Int)?
      let window: Range<Int> = position..<min(position + 4 * size, end - size + 1)
      for new in window {
        for old in [cursor.old + new - cursor.new, table[slot(target, new)]] {
          if let best, best.start.old - best.start.new == old - new, new < best.end { continue }
          let start = Match(old: old, new: new)
          let length: Int = sharedLength(from: start, upTo: end)
          guard length >= size, new + length > best?.end ?? 0 else { continue }
          let back: Int = sharedLength(before: start, limit: min(old, new - cursor.new))
          if let best, new + length - best.end <= new - back - best.start.new { continue }
          best = (Match(old: old - back, new: new - back), new + length)
        }
      }
      if let best { copy(from: best.start, length: best.end - best.start.new) }
      position = best?.end ?? window.upperBound
    }
  }

  private mutating func copy(from start: Match, length: Int) {
    guard length > 3 else { return }
    insert(upTo: start.new)
    let jump: Int = start.old - cursor.old
    append(length << 1 | 1)
    append(jump << 1 ^ jump >> 63)
    cursor = Match(old: start.old + length, new: start.new + length)
  }

  private mutating func insert(upTo end: Int) {
    guard end > cursor.new else { return }
    append((end - cursor.new) << 1)
    delta += target[cursor.new..<end]
  }

  private mutating func append(_ number: Int) {
    var rest: Int = number
    while rest >= 0x80 {
      delta.append(UInt8(rest & 0x7F | 0x80))
      rest >>= 7
    }
    delta.append(UInt8(rest))
  }

  private func sharedLength(from start: Match, upTo end: Int) -> Int {
    let limit: Int = min(base.count - start.old, end - start.new)
    return Self.length(upTo: limit) { isEqual(start.old + $0, start.new + $0, count: $1) }
  }

  private func sharedLength(before end: Match, limit: Int) -> Int {
    Self.length(upTo: limit) { isEqual(end.old - $0 - $1, end.new - $0 - $1, count: $1) }
  }

  /// Measures an equal run in strides that grow while they hold and then shrink.
  private static func length(upTo limit: Int, isEqual: (_ offset: Int, _ count: Int) -> Bool) -> Int {
    var length: Int = 0
    var step: Int = 1
    while step <= limit - length, isEqual(length, step) {
      length += step
      step = step * 2
    }
    while step > 1 {
      step /= 2
      if step <= limit - length, isEqual(length, step) { length += step }
    }
    return length
  }

  private func isEqual(_ old: Int, _ new: Int, count: Int) -> Bool {
    guard let base = base.baseAddress, let target = target.baseAddress else { return false }
    return memcmp(base + old, target + new, count) == 0
  }
}
