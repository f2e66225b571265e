/// A glance at a record of the central directory, which copies nothing. ``ZipHeader`` decodes all of it.
struct ZipRecord {
  let length: Int
  let name: UnsafeRawBufferPointer
  private let bytes: UnsafeRawBufferPointer

  /// The record at the start of `bytes`, or `nil` unless a whole one is there.
  init?(_ bytes: UnsafeRawBufferPointer) {
    guard bytes.count >= ZipHeader.centralLength, bytes.uint32(at: 0) == ZipHeader.Signature.central else { return nil }
    length = ZipHeader.centralLength + bytes.uint16(at: 28) + bytes.uint16(at: 30) + bytes.uint16(at: 32)
    guard length <= bytes.count else { return nil }
    self.bytes = bytes
    name = bytes.suffix(at: ZipHeader.centralLength, count: bytes.uint16(at: 28))
  }

  /// The same as ``ZipHeader/isPlain``.
  var isPlain: Bool { bytes.uint16(at: 4) == ZipHeader.ownMaker && bytes.uint16(at: 8) == ZipHeader.Flag.utf8 }

  var offset: Int {
    let offset: Int = bytes.uint32(at: 42)
    return offset == ZipHeader.overflow ? ZipHeader(central: bytes)?.offset ?? offset : offset
  }
}
