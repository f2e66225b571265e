/// Turns the names that other tools write into UTF-8 with "/" between components. Nothing is normalised.
final class ZipNames {
  private static let slash: UInt8 = UInt8(ascii: "/")
  private static let backslash: UInt8 = UInt8(ascii: "\\")
  private let archive: String
  private let encoding: String?
  private var transcoder: Transcoder?

  init(archive: String, encoding: String?) {
    self.archive = archive
    self.encoding = encoding
  }

  /// The names of a whole archive. Those of folders end in "/", and that of the root is empty.
  ///
  /// `localHeader` is asked only about a name whose backslashes may be either separators or part of it.
  func names(of headers: [ZipHeader], localHeader: (ZipHeader) throws -> ZipHeader? = { _ in nil }) throws -> [Bytes] {
    // Some libraries on Windows claim to be on Unix. They give themselves away by never writing a slash.
    let hasSlashes: Bool = headers.contains { $0.name.contains(Self.slash) }
    return try headers.map { header in
      let name: Bytes = try decode(
        header.name, declared: header.unicodeName, isUTF8: header.flags & ZipHeader.Flag.utf8 != 0)
      var keepsBackslashes: Bool = header.isPlain || header.isFromUnix && hasSlashes
      if keepsBackslashes, name.contains(Self.backslash), let local = try localHeader(header) {
        keepsBackslashes = !header.differsInSlashes(from: local)
      }
      return Self.tidy(keepsBackslashes ? name : name.map { $0 == Self.backslash ? Self.slash : $0 })
    }
  }

  /// A name in UTF-8: as it is declared, else in the encoding that was asked for, else in UTF-8 or code page 437.
  func decode(_ name: Bytes, declared: Bytes? = nil, isUTF8: Bool = false) throws -> Bytes {
    if let declared, Self.isValid(declared) { return declared }
    if isUTF8 || encoding == nil, Self.isValid(name) { return name }
    return try convert(name, from: encoding ?? "CP437")
  }

  /// Drops "." and doubled slashes. A leading slash and ".." stay, to be refused.
  static func tidy(_ name: Bytes) -> Bytes {
    let parts: [ArraySlice<UInt8>] = name.split(separator: slash).filter { $0 != [UInt8(ascii: ".")] }
    guard !parts.isEmpty else { return [] }
    return (name.first == slash ? [slash] : []) + parts.joined(separator: [slash]) + (name.last == slash ? [slash] : [])
  }

  /// The path that a tidy name stands for.
  static func path(_ name: Bytes) -> TreePath { TreePath(String(utf8: name.dropLast(name.last == slash ? 1 : 0))) }

  private static func isValid(_ name: Bytes) -> Bool { String(validating: name, as: UTF8.self) != nil }

  private func convert(_ name: Bytes, from encoding: String) throws -> Bytes {
    guard let transcoder = transcoder ?? Transcoder(from: encoding) else { throw ScrapError.unknownEncoding(encoding) }
    self.transcoder = transcoder
    guard case (let text, true) = transcoder.convert(name) else {
      throw ScrapError.wrongEncoding(archive, entry: String(utf8: name), encoding: encoding)
    }
    return text
  }
}
