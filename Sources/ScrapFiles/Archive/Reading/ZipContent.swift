import CSystem

/// The content of one entry of a zip, held to its size and checksum as it is read.
final class ZipContent: ContentSource {
  private typealias Method = ZipHeader.Method
  /// Up to this size an entry is expanded in one piece, which is two to three times as fast.
  private static let wholeSize: Int = 4 << 20

  let header: ZipHeader
  /// The local header as it stands in the file, just before ``data``.
  let localHeader: Bytes
  let data: FileRange
  /// What errors call the entry.
  private let name: String
  private let password: String?

  init(name: String, header: ZipHeader, localHeader: Bytes, file: OpenFile, password: String? = nil) {
    let start: Int = header.offset + localHeader.count
    self.name = name
    self.password = password
    self.header = header
    self.localHeader = localHeader
    data = FileRange(file: file, range: start..<start + header.compressedSize)
  }

  /// Whether the data can go into another archive as it is.
  var isPortable: Bool { !isEncrypted && (header.method == Method.stored || header.method == Method.deflate) }

  var isEncrypted: Bool { header.flags & ZipHeader.Flag.encrypted != 0 }
  private var encryption: ZipEncryption? { isEncrypted ? ZipEncryption(header, localHeader: localHeader) : nil }
  private var isSmall: Bool { isPortable && max(header.size, header.compressedSize) <= Self.wholeSize }

  /// The entry of a tree that this is.
  func entry(isFolder: Bool) throws -> FileEntry {
    let seconds: Int = header.seconds
    var entry = FileEntry(.folder, permissions: header.permissions, modified: Date(unixSeconds: seconds))
    if isFolder {
      // Some tools give folders the permissions of files, with which nobody could enter them.
      entry.permissions = entry.permissions.map { $0 | 0o500 }
    } else if header.isLink {
      guard header.size < PATH_MAX, let target = String(validating: try read(), as: UTF8.self) else {
        throw fault(.linkTarget)
      }
      entry.kind = .link(target: target)
    } else {
      entry.kind = .file(FileContent(size: header.size, source: self))
    }
    entry.stamp = Stamp(UInt64(header.checksum), UInt64(header.size), UInt64(truncatingIfNeeded: seconds))
    return entry
  }

  func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    if isSmall && header.method == Method.deflate { return try read().withUnsafeBytes(consume) }
    var checksum: UInt32 = 0
    var count: Int = 0
    try expand { chunk in
      guard chunk.count <= header.size - count else { throw fault(.tooLong) }
      checksum = CRC32.extend(checksum, with: chunk)
      count += chunk.count
      if !chunk.isEmpty { try consume(chunk) }
    }
    guard count == header.size else { throw fault(.tooShort) }
    guard checksum == header.checksum || encryption?.hasChecksum == false else { throw fault(.checksum) }
  }

  func read() throws -> Bytes {
    guard isSmall else { return try collect() }
    var bytes: Bytes? = try data.read()
    if header.method == Method.deflate && !data.range.isEmpty {
      bytes = bytes?.withUnsafeBytes { Decompressor().expand($0, to: header.size) }
    }
    guard let bytes, bytes.count == header.size else { throw fault(.undecodable) }
    guard CRC32.of(bytes) == header.checksum else { throw fault(.checksum) }
    return bytes
  }

  func read(_ part: Range<Int>) throws -> Bytes {
    let isDirect: Bool = isPortable && header.method == Method.stored && header.size == header.compressedSize
    return try part.count == header.size ? read() : isDirect ? data.read(part) : collect(part)
  }

  private func expand(to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    if isEncrypted {
      guard let password else { throw ScrapError.needsPassword(data.file.path, entry: name) }
      guard let encryption else { throw ScrapError.unknownEncryption(data.file.path, entry: name) }
      guard header.size > 0 else { return }
      try Libarchive.expand(data, of: header, name: name, decrypting: (encryption, password), to: consume)
    } else if header.method == Method.stored || data.range.isEmpty {
      try data.stream(to: consume)
    } else if header.method == Method.deflate {
      guard try Zlib.inflate(data, to: consume) else { throw fault(.undecodable) }
    } else if Method.ofLibarchive.contains(header.method) {
      // libarchive fails on an empty LZMA stream.
      if header.size > 0 { try Libarchive.expand(data, of: header, name: name, to: consume) }
    } else {
      throw ScrapError.unknownMethod(data.file.path, entry: name, method: header.method)
    }
  }

  private func fault(_ fault: ScrapError.EntryFault) -> ScrapError {
    // One wrong password in 256 passes ZipCrypto's test, and shows only in the content.
    isEncrypted ? .wrongPassword(data.file.path, entry: name) : .damaged(data.file.path, entry: name, fault)
  }
}
