import CSystem

/// What a zip says of one entry: in front of its data, and again in the central directory.
struct ZipHeader: Sendable {
  /// How data is compressed.
  enum Method {
    static let stored: Int = 0
    static let deflate: Int = 8
    static let deflate64: Int = 9
    /// bzip2, LZMA, zstd and xz.
    static let ofLibarchive: [Int] = [12, 14, 93, 95]
  }

  /// The bits of ``flags``.
  enum Flag {
    static let encrypted: Int = 1
    static let sizesFollowData: Int = 8
    static let utf8: Int = 0x800
  }

  /// The ids of extra fields.
  enum Extra {
    static let zip64: Int = 1
    static let ntfsTimes: Int = 10
    static let unixTimes: Int = 0x5455
    static let oldUnixTimes: Int = 0x5855
    /// libarchive's "xl", which repeats in the local header what otherwise only the central directory says.
    static let attributes: Int = 0x6C78
    static let unicodeName: Int = 0x7075
  }

  /// The four bytes that each kind of record starts with.
  enum Signature {
    static let local: Int = 0x0403_4B50
    static let central: Int = 0x0201_4B50
    static let descriptor: Int = 0x0807_4B50
    static let end: Int = 0x0605_4B50
    static let end64: Int = 0x0606_4B50
    static let locator64: Int = 0x0706_4B50
  }

  static let localLength: Int = 30
  static let centralLength: Int = 46
  /// What a 32-bit field holds when the real number is in a Zip64 field.
  static let overflow: Int = 0xFFFF_FFFF
  /// Unix, and version 6.3 of the format.
  static let ownMaker: Int = 0x033F
  static let secondsFrom1601To1970: Int = 11_644_473_600

  var name: Bytes
  /// The name in UTF-8, where an extra field gives it.
  var unicodeName: Bytes?
  /// The system and version that made the entry. A local header need not say.
  var maker: Int? = ownMaker
  var flags: Int = Flag.utf8
  var method: Int = Method.stored
  var checksum: UInt32 = 0
  var compressedSize: Int = 0
  var size: Int = 0
  var attributes: Int = 0
  var dosTime: Int = 0
  /// Seconds since 1970, where an extra field gives them.
  var unixTime: Int?
  /// Where the local header starts.
  var offset: Int = 0

  /// Whether the name can be taken as it stands, as in all entries that Scrap writes.
  var isPlain: Bool { maker == Self.ownMaker && flags == Flag.utf8 }

  /// Whether the entry comes from Unix or macOS.
  var isFromUnix: Bool { maker.map { $0 >> 8 == 3 || $0 >> 8 == 19 } ?? false }

  /// The name for a message, where its encoding is not worth finding out.
  var shownName: String { String(utf8: unicodeName ?? name) }

  var isLink: Bool { isFromUnix && attributes >> 16 & Int(S_IFMT) == S_IFLNK }

  var permissions: UInt16? {
    let bits = UInt16(attributes >> 16 & 0o777)
    return isFromUnix && (bits != 0 || isPlain) ? bits : nil
  }

  /// When the entry last changed. A DOS time names no zone: Scrap writes it in UTC, and other tools in their own.
  var seconds: Int {
    if let unixTime { return unixTime }
    func bits(_ shift: Int, _ width: Int) -> Int32 { Int32(dosTime >> shift & (1 << width - 1)) }
    var parts: tm = tm()
    parts.tm_year = bits(25, 7) + 80
    parts.tm_mon = max(bits(21, 4), 1) - 1
    parts.tm_mday = max(bits(16, 5), 1)
    parts.tm_hour = bits(11, 5)
    parts.tm_min = bits(5, 6)
    parts.tm_sec = bits(0, 5) * 2
    parts.tm_isdst = -1
    return isPlain ? timegm(&parts) : mktime(&parts)
  }

  /// Whether a local header tells the same story as this central one, as far as it tells any.
  func agrees(withLocal local: ZipHeader) -> Bool {
    guard name == local.name || differsInSlashes(from: local), method == local.method,
      (flags ^ local.flags) & Flag.encrypted == 0
    else { return false }
    if local.flags & Flag.sizesFollowData == 0 {
      guard (checksum, compressedSize, size) == (local.checksum, local.compressedSize, local.size) else { return false }
    }
    guard local.maker != nil else { return true }
    let timesAgree: Bool = unixTime == nil || local.unixTime == nil || unixTime == local.unixTime
    return timesAgree && isFromUnix == local.isFromUnix && attributes >> 16 == local.attributes >> 16
  }

  /// Whether the names differ, but only in "\" against "/". Some tools on Windows convert just one of the two.
  func differsInSlashes(from local: ZipHeader) -> Bool {
    !isPlain && name != local.name
      && name.elementsEqual(local.name) { $0 == $1 || $0.isOne(of: "/\\") && $1.isOne(of: "/\\") }
  }
}
