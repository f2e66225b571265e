/// How an entry is encrypted: with the format's old cipher, ZipCrypto, or with AES as WinZip defines it.
struct ZipEncryption {
  private static let aesMethod: Int = 99
  private static let aesID: Int = 0x9901
  private static let aesLength: Int = 7
  /// The flag of PKWARE's own strong encryption.
  private static let strongFlag: Int = 0x40

  /// The extra field that describes AES, whole. It is empty for ZipCrypto.
  private(set) var field: Bytes = []
  /// What stands for the checksum in a header that libarchive is shown. Its top byte tests a password of ZipCrypto.
  let passwordCheck: UInt32

  /// Returns `nil` for a cipher, or a compression beneath it, that libarchive cannot read.
  init?(_ header: ZipHeader, localHeader: Bytes) {
    var method: Int = header.method
    var offset: Int = ZipHeader.localLength + localHeader.uint16(at: 26)
    while header.method == Self.aesMethod, offset + 4 + Self.aesLength <= localHeader.count {
      if localHeader.uint16(at: offset) == Self.aesID, localHeader.uint16(at: offset + 2) == Self.aesLength {
        field = Bytes(localHeader[offset...].prefix(4 + Self.aesLength))
        method = field.uint16(at: 9)
      }
      offset += 4 + localHeader.uint16(at: offset + 2)
    }
    guard header.flags & Self.strongFlag == 0, [ZipHeader.Method.stored, ZipHeader.Method.deflate].contains(method)
    else { return nil }
    // A writer that streams does not know the checksum yet, and takes the time of day.
    let isStreamed: Bool = header.flags & ZipHeader.Flag.sizesFollowData != 0
    passwordCheck = isStreamed ? UInt32(localHeader.uint16(at: 10)) << 16 : header.checksum
  }

  /// The second version of AES leaves the checksum out. Its authentication code, which libarchive checks, replaces it.
  var hasChecksum: Bool { field.isEmpty || field.uint16(at: 4) != 2 }
}
