import ArchiveBridge
import CSystem

/// Reads entries one after another through libarchive.
final class Libarchive {
  /// What libarchive says of an entry.
  struct Entry {
    /// What an entry is.
    enum Kind {
      case file, folder, special
      case link(target: Bytes)
      case hardLink(to: Bytes)
    }

    var name: Bytes
    var kind: Kind
    var permissions: UInt16
    var modified: Date?
  }

  /// The Unix type of a regular file, as a zip states it.
  private static let fileType: Int = 0o100000

  private let handle: OpaquePointer
  private let path: String
  /// What is left to feed to libarchive, and the piece that it is reading.
  private var input: [any ContentSource] = []
  private var piece: UnsafeMutableRawBufferPointer?
  private var password: String?
  private var inputFailure: (any Error)?
  private let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: 256 << 10, alignment: 16)

  private init(path: String) throws {
    guard let handle = scrap_archive_new() else { throw ScrapError.outOfMemory }
    self.handle = handle
    self.path = path
  }

  deinit {
    scrap_archive_free(handle)
    piece?.deallocate()
    buffer.deallocate()
  }

  /// Calls `body` with each entry of a tar file, compressed or not, or a 7z file. Returns false if it is neither.
  static func forEachEntry(in file: OpenFile, _ body: (Entry, Libarchive) throws -> Void) throws -> Bool {
    let reader = try Libarchive(path: file.path)
    // 7z names need a UTF-8 locale. In one, libarchive would compose those of a tar file; in "C" it leaves their bytes.
    let hasUnicodeNames: Bool = try is7z(file)
    return try withLocale(hasUnicodeNames ? "C.UTF-8" : "C") {
      guard scrap_archive_open_file(reader.handle, file.descriptor) else { return false }
      var isArchive: Bool = hasUnicodeNames
      while let entry = try reader.next(isArchive: isArchive) {
        isArchive = true
        try body(entry, reader)
      }
      return withExtendedLifetime(file) { isArchive }
    }
  }

  static func is7z(_ file: OpenFile) throws -> Bool { try file.read(6, at: 0) == [0x37, 0x7A, 0xBC, 0xAF, 0x27, 0x1C] }

  /// Expands the data of one zip entry, by showing it to libarchive as an archive of its own.
  static func expand(
    _ data: FileRange, of header: ZipHeader, name: String,
    decrypting secret: (encryption: ZipEncryption, password: String)? = nil,
    to consume: (UnsafeRawBufferPointer) throws -> Void
  ) throws {
    var alone: ZipHeader = header
    alone.name = [UInt8(ascii: "x")]
    alone.flags = header.flags & 7
    alone.checksum = secret?.encryption.passwordCheck ?? header.checksum
    alone.attributes = fileType << 16
    alone.unixTime = 0
    let reader = try Libarchive(path: data.file.path)
    var local: Bytes = alone.localBytes
    if let secret {
      // The extra fields come last, and their length is far from needing its second byte.
      local += secret.encryption.field
      local[ZipHeader.localLength - 2] += UInt8(secret.encryption.field.count)
      reader.password = secret.password
    }
    let parts: [FileRange] = stride(from: data.range.lowerBound, to: data.range.upperBound, by: 1 << 20).map {
      FileRange(file: data.file, range: $0..<min($0 + 1 << 20, data.range.upperBound))
    }
    let pieces: [any ContentSource] = [local] + parts + [ZipEnd(count: 0, directory: 0..<0).bytes]
    reader.input = pieces.reversed()
    let isOpen: Bool = scrap_archive_open_zip(
      reader.handle, reader.password,
      { context, start in context.map { Unmanaged<Libarchive>.fromOpaque($0).takeUnretainedValue().feed(start) } ?? -1
      },
      Unmanaged.passUnretained(reader).toOpaque())
    guard isOpen, try reader.next(isArchive: true) != nil else { throw reader.failure(in: name) }
    try reader.stream(name: name, to: consume)
  }

  /// Passes on the content of the current entry.
  func stream(name: String, to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    while case let count = scrap_archive_read(handle, buffer.baseAddress, buffer.count), count != 0 {
      // A wrong checksum is only a warning to libarchive, but that is negative too.
      guard count > 0 else { throw failure(in: name) }
      try consume(UnsafeRawBufferPointer(rebasing: buffer.prefix(count)))
    }
  }

  /// The next entry, or `nil` at the end. Until the file has shown that it `isArchive`, a failure is the end too.
  private func next(isArchive: Bool) throws -> Entry? {
    func bytes(_ text: UnsafePointer<CChar>?) -> Bytes? {
      text.map { Bytes(UnsafeRawBufferPointer(start: $0, count: strlen($0))) }
    }
    var raw = scrap_archive_entry()
    let result: scrap_archive_result = scrap_archive_next(handle, &raw)
    guard result == SCRAP_ARCHIVE_ENTRY, let name = bytes(raw.name) else {
      if result == SCRAP_ARCHIVE_END || !isArchive { return nil }
      throw failure(in: "an entry")
    }
    let kind: Entry.Kind =
      bytes(raw.hard_link_target).map { .hardLink(to: $0) } ?? bytes(raw.link_target).map { .link(target: $0) }
      ?? (raw.is_file ? .file : raw.is_folder ? .folder : .special)
    return Entry(
      name: name, kind: kind, permissions: raw.permissions,
      modified: raw.has_time ? Date(unixSeconds: Int(clamping: raw.modified)) : nil)
  }

  private func feed(_ start: UnsafeMutablePointer<UnsafeRawPointer?>?) -> Int {
    do {
      guard let bytes = try input.popLast()?.read() else { return 0 }
      piece?.deallocate()
      piece = .allocate(byteCount: bytes.count, alignment: 16)
      piece?.copyBytes(from: bytes)
      start?.pointee = UnsafeRawPointer(piece?.baseAddress)
      return bytes.count
    } catch {
      inputFailure = error
      return -1
    }
  }

  private func failure(in entry: String) -> any Error {
    if let inputFailure { return inputFailure }
    if password != nil { return ScrapError.wrongPassword(path, entry: entry) }
    if scrap_archive_is_encrypted(handle) { return ScrapError.unknownEncryption(path, entry: entry) }
    return ScrapError.unreadable(path, entry: entry, cause: scrap_archive_problem(handle).map { String(cString: $0) })
  }

  /// Runs `body` with this thread in a locale, where the system has it.
  private static func withLocale<Result>(_ name: String, _ body: () throws -> Result) rethrows -> Result {
    guard let locale = newlocale(LC_CTYPE_MASK, name, nil) else { return try body() }
    let previous: locale_t? = uselocale(locale)
    defer {
      uselocale(previous)
      freelocale(locale)
    }
    return try body()
  }
}
