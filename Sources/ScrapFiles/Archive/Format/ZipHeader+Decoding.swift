extension ZipHeader {
  /// Reads the central record at the start of `bytes`.
  init?(central bytes: UnsafeRawBufferPointer) {
    guard ZipRecord(bytes) != nil else { return nil }
    self.init(common: bytes.suffix(at: 6), name: bytes.suffix(at: Self.centralLength))
    maker = bytes.uint16(at: 4)
    attributes = bytes.uint32(at: 38)
    offset = bytes.uint32(at: 42)
    guard readExtras(bytes.suffix(at: Self.centralLength + name.count, count: bytes.uint16(at: 30)), isLocal: false)
    else { return nil }
  }

  /// Reads a local header from exactly its bytes, whatever its signature.
  init?(local bytes: UnsafeRawBufferPointer) {
    guard bytes.count == Self.localLength(in: bytes) else { return nil }
    self.init(common: bytes.suffix(at: 4), name: bytes.suffix(at: Self.localLength))
    guard readExtras(bytes.suffix(at: Self.localLength + name.count), isLocal: true) else { return nil }
  }

  /// The bytes of the local header at `offset`, or fewer at the end of the file.
  static func localBytes(in file: OpenFile, at offset: Int) throws -> Bytes {
    var bytes: Bytes = try file.read(192, at: offset)
    let length: Int = bytes.withUnsafeBytes(localLength(in:))
    guard length <= bytes.count else { return try file.read(length, at: offset) }
    bytes.removeLast(bytes.count - length)
    return bytes
  }

  private static func localLength(in bytes: UnsafeRawBufferPointer) -> Int {
    localLength + bytes.uint16(at: 26) + bytes.uint16(at: 28)
  }

  /// Reads the fields that both kinds of header share.
  private init(common fields: UnsafeRawBufferPointer, name: UnsafeRawBufferPointer) {
    self.init(
      name: Bytes(name.suffix(at: 0, count: fields.uint16(at: 22))), maker: nil, flags: fields.uint16(at: 2),
      method: fields.uint16(at: 4), checksum: UInt32(fields.uint32(at: 10)), compressedSize: fields.uint32(at: 14),
      size: fields.uint32(at: 18), dosTime: fields.uint32(at: 6))
  }

  /// Returns false if a size or the offset is beyond belief. Fields that are unknown or cut short are passed over.
  private mutating func readExtras(_ extras: UnsafeRawBufferPointer, isLocal: Bool) -> Bool {
    var rest: UnsafeRawBufferPointer = extras
    while rest.count >= 4 {
      let field: UnsafeRawBufferPointer = rest.suffix(at: 4, count: rest.uint16(at: 2))
      switch rest.uint16(at: 0) {
      case Extra.zip64:
        guard readZip64(field, isLocal: isLocal) else { return false }
      case Extra.unixTimes where field.count >= 5 && field[0] & 1 != 0:
        unixTime = unixTime(from: field.uint32(at: 1))
      case Extra.oldUnixTimes where field.count >= 8 && unixTime == nil:
        unixTime = unixTime(from: field.uint32(at: 4))
      case Extra.ntfsTimes where field.count >= 32 && field.uint16(at: 4) == 1 && unixTime == nil:
        let ticks: UInt64 = field.integer(at: 8)
        if ticks != 0 { unixTime = Int(ticks / 10_000_000) - Self.secondsFrom1601To1970 }
      case Extra.attributes where isLocal && field.count == 7 && field[0] == 5:
        maker = field.uint16(at: 1)
        attributes = field.uint32(at: 3)
      case Extra.unicodeName where field.count > 5 && field[0] == 1:
        // The checksum shows whether a later tool renamed the entry and left this field behind.
        if field.uint32(at: 1) == CRC32.of(name) { unicodeName = Bytes(field.suffix(at: 5)) }
      default:
        break
      }
      rest = rest.suffix(at: 4 + field.count)
    }
    return true
  }

  /// The field holds only the numbers that overflowed, but a local header has both sizes or neither.
  private mutating func readZip64(_ field: UnsafeRawBufferPointer, isLocal: Bool) -> Bool {
    var numbers: [Int] = [size, compressedSize, offset]
    var position: Int = 0
    for index in numbers.indices {
      if numbers[index] == Self.overflow, position + 8 <= field.count {
        guard let number = field.size64(at: position) else { return false }
        numbers[index] = number
        position += 8
      } else if isLocal && field.count >= 16 {
        position += 8
      }
    }
    size = numbers[0]
    compressedSize = numbers[1]
    offset = numbers[2]
    return true
  }

  /// Some tools mean the 32 bits as signed and some do not. The DOS date tells which.
  private func unixTime(from bits: Int) -> Int {
    1980 + dosTime >> 25 >= 2038 ? bits : Int(Int32(truncatingIfNeeded: bits))
  }
}
