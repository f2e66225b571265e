import CSystem

// Reading never traps: what lies beyond the end is empty, or zero.
extension UnsafeRawBufferPointer {
  func integer<Value: FixedWidthInteger & BitwiseCopyable>(at offset: Int) -> Value {
    guard offset >= 0, offset <= count - MemoryLayout<Value>.size else { return 0 }
    return Value(littleEndian: loadUnaligned(fromByteOffset: offset, as: Value.self))
  }

  func uint16(at offset: Int) -> Int { Int(integer(at: offset) as UInt16) }
  func uint32(at offset: Int) -> Int { Int(integer(at: offset) as UInt32) }

  /// A size or an offset, or `nil` if it is so large that adding a few could overflow. No file is.
  func size64(at offset: Int) -> Int? {
    let value: UInt64 = integer(at: offset)
    return value < 1 << 60 ? Int(value) : nil
  }

  /// Whether these bytes sort before the others.
  func precedes(_ other: UnsafeRawBufferPointer) -> Bool {
    guard let left = baseAddress, let right = other.baseAddress else { return count < other.count }
    let order: Int32 = memcmp(left, right, Swift.min(count, other.count))
    return order != 0 ? order < 0 : count < other.count
  }

  /// Up to `count` bytes from `offset` on.
  func suffix(at offset: Int, count: Int = .max) -> UnsafeRawBufferPointer {
    let start: Int = Swift.min(offset, self.count)
    return UnsafeRawBufferPointer(start: baseAddress?.advanced(by: start), count: Swift.min(count, self.count - start))
  }
}

extension [UInt8] {
  func uint16(at offset: Int) -> Int { withUnsafeBytes { $0.uint16(at: offset) } }
  func uint32(at offset: Int) -> Int { withUnsafeBytes { $0.uint32(at: offset) } }
  func size64(at offset: Int) -> Int? { withUnsafeBytes { $0.size64(at: offset) } }

  mutating func append(uint16 value: Int) { append(littleEndian: UInt16(truncatingIfNeeded: value)) }
  mutating func append(uint32 value: Int) { append(littleEndian: UInt32(truncatingIfNeeded: value)) }
  mutating func append(uint64 value: Int) { append(littleEndian: UInt64(truncatingIfNeeded: value)) }
}
