import CArchive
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

  /// The file types of archive_entry.h, whose macros Swift cannot import.
  private static let fileType: mode_t = 0o100000
  private static let folderType: mode_t = 0o040000

  private let handle: OpaquePointer? = archive_read_new()
  private let path: String
  /// What is left to feed to libarchive, and the piece that it is reading.
  private var input: [any ContentSource] = []
  private var piece: UnsafeMutableRawBufferPointer?
  private var inputFailure: (any Error)?
  private let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: 256 << 10, alignment: 16)

  private init(path: String) { self.path = path }

  deinit {
    archive_read_free(handle)
    piece?.deallocate()
    buffer.deallocate()
  }

  /// Calls `body` with each entry of a tar file, compressed or not, or a 7z file. Returns false if it is neither.
  static func forEachEntry(in file: OpenFile, _ body: (Entry, Libarchive) throws -> Void) throws -> Bool {
    let reader: Libarchive = Libarchive(path: file.path)
    let supports: [(OpaquePointer?) -> Int32] = [
      archive_read_support_format_tar, archive_read_support_format_7zip, archive_read_support_filter_gzip,
      archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd,
    ]
    for support in supports { _ = support(reader.handle) }
    // 7z names need a UTF-8 locale. In one, libarchive would compose those of a tar file; in "C" it leaves their bytes.
    let is7z: Bool = try file.read(6, at: 0) == [0x37, 0x7A, 0xBC, 0xAF, 0x27, 0x1C]
    return try withLocale(is7z ? "C.UTF-8" : "C") {
      guard archive_read_open_fd(reader.handle, file.descriptor, 64 << 10) == ARCHIVE_OK else { return false }
      var isArchive: Bool = is7z
      while let entry = try reader.next(isArchive: isArchive) {
        isArchive = true
        try body(entry, reader)
      }
      return withExtendedLifetime(file) { isArchive }
    }
  }

  /// Expands the data of one zip entry, by showing it to libarchive as an archive of its own.
  static func expand(
    _ data: FileRange, of header: ZipHeader, name: String, to consume: (UnsafeRawBufferPointer) throws -> Void
  ) throws {
    var alone: ZipHeader = header
    (alone.name, alone.flags, alone.attributes) = ([UInt8(ascii: "x")], header.flags & 6, Int(fileType) << 16)
    alone.unixTime = 0
    let reader: Libarchive = Libarchive(path: data.file.path)
    let parts: [FileRange] = stride(from: data.range.lowerBound, to: data.range.upperBound, by: 1 << 20).map {
      FileRange(file: data.file, range: $0..<min($0 + 1 << 20, data.range.upperBound))
    }
    let pieces: [any ContentSource] = [alone.localBytes] + parts + [ZipEnd(count: 0, directory: 0..<0).bytes]
    reader.input = pieces.reversed()
    archive_read_support_format_zip_streamable(reader.handle)
    let opened: Int32 = archive_read_open(
      reader.handle, Unmanaged.passUnretained(reader).toOpaque(), nil,
      { _, context, start in
        context.map { Unmanaged<Libarchive>.fromOpaque($0).takeUnretainedValue().feed(start) } ?? -1
      }, nil)
    guard opened == ARCHIVE_OK, try reader.next(isArchive: true) != nil else { throw reader.failure(in: name) }
    try reader.stream(name: name, to: consume)
  }

  /// Passes on the content of the current entry.
  func stream(name: String, to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    while case let count = archive_read_data(handle, buffer.baseAddress, buffer.count), count != 0 {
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
    var raw: OpaquePointer?
    let result: Int32 = archive_read_next_header(handle, &raw)
    guard result == ARCHIVE_OK || result == ARCHIVE_WARN, let name = bytes(archive_entry_pathname(raw)) else {
      if result == ARCHIVE_EOF || !isArchive { return nil }
      throw failure(in: "an entry")
    }
    let type: mode_t = archive_entry_filetype(raw)
    let kind: Entry.Kind =
      bytes(archive_entry_hardlink(raw)).map { .hardLink(to: $0) } ?? bytes(archive_entry_symlink(raw)).map {
        .link(target: $0)
      }
      ?? (type == Self.fileType ? .file : type == Self.folderType ? .folder : .special)
    return Entry(
      name: name, kind: kind, permissions: UInt16(archive_entry_perm(raw) & 0o777),
      modified: archive_entry_mtime_is_set(raw) != 0 ? Date(unixSeconds: archive_entry_mtime(raw)) : nil)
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
    if archive_read_has_encrypted_entries(handle) > 0 { return ScrapError.needsPassword(path, entry: entry) }
    return ScrapError.unreadable(path, entry: entry, cause: archive_error_string(handle).map { String(cString: $0) })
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
