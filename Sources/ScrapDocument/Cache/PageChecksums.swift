import CDeflate
import CSQLite

/// A file system for SQLite that ends each page of a database with a checksum.
///
/// SQLite notices damage to its own structure but not to values, and a wrong value in the cache would be taken for a
/// step's name or for another program's edit.
enum PageChecksums {
  private typealias File = UnsafeMutablePointer<sqlite3_file>

  private static let size: Int = MemoryLayout<UInt32>.size
  nonisolated(unsafe) private static let system: UnsafeMutablePointer<sqlite3_vfs>? = sqlite3_vfs_find(nil)

  /// The name to open a database with. The first use registers it.
  static let fileSystem: String? = {
    guard var checked = system?.pointee else { return nil }
    let name: StaticString = "scrap-checksums"
    checked.zName = UnsafeRawPointer(name.utf8Start).assumingMemoryBound(to: CChar.self)
    checked.xOpen = { _, path, file, flags, result in
      let code: Int32 =
        PageChecksums.system?.pointee.xOpen(PageChecksums.system, path, file, flags, result) ?? SQLITE_ERROR
      if code == SQLITE_OK, flags & SQLITE_OPEN_MAIN_DB != 0, let file { PageChecksums.wrap(file) }
      return code
    }
    let lasting: UnsafeMutablePointer<sqlite3_vfs> = .allocate(capacity: 1)
    lasting.initialize(to: checked)
    return sqlite3_vfs_register(lasting, 0) == SQLITE_OK ? name.description : nil
  }()

  /// Has a database that is still empty leave room on each page.
  static func reserveRoom(in connection: OpaquePointer?) {
    var count: Int32 = Int32(size)
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_RESERVE_BYTES, &count)
  }

  /// Gives a file a table of methods of its own, followed in memory by the system's.
  private static func wrap(_ file: File) {
    let methods: UnsafeMutablePointer<sqlite3_io_methods> = .allocate(capacity: 2)
    methods.initialize(repeating: file.pointee.pMethods.pointee, count: 2)
    // Version 3 adds memory mapping, which would read around the checks.
    methods[0].iVersion = min(methods[0].iVersion, 2)
    methods[0].xRead = { file, bytes, count, offset in
      let code: Int32 = file?.pointee.pMethods[1].xRead(file, bytes, count, offset) ?? SQLITE_IOERR
      guard code == SQLITE_OK, let page = PageChecksums.page(bytes, count, at: offset) else { return code }
      return page.end.loadUnaligned(as: UInt32.self) == page.checksum ? code : SQLITE_CORRUPT
    }
    methods[0].xWrite = { file, bytes, count, offset in
      if let page = PageChecksums.page(bytes, count, at: offset) {
        page.end.storeBytes(of: page.checksum, as: UInt32.self)
      }
      return file?.pointee.pMethods[1].xWrite(file, bytes, count, offset) ?? SQLITE_IOERR
    }
    methods[0].xClose = { file in
      let methods: UnsafePointer<sqlite3_io_methods>? = file?.pointee.pMethods
      defer { methods?.deallocate() }
      return methods?[1].xClose(file) ?? SQLITE_IOERR
    }
    file.pointee.pMethods = UnsafePointer(methods)
  }

  /// The checksum of a whole page and the place for it, or `nil` for a part of the header, which is read again later.
  private static func page(_ bytes: UnsafeRawPointer?, _ count: Int32, at offset: Int64)
    -> (checksum: UInt32, end: UnsafeMutableRawPointer)?
  {
    guard let bytes, count >= 512 else { return nil }
    let length: Int = Int(count) - size
    let checksum: UInt32 = libdeflate_crc32(UInt32(truncatingIfNeeded: offset), bytes, length)
    return (checksum, UnsafeMutableRawPointer(mutating: bytes + length))
  }
}
