import CSQLite

@testable import ScrapDocument

private let wantedSQLite: String? = ProcessInfo.processInfo.environment["SCRAP_SQLITE_VERSION"]

@Suite struct PageChecksumTests {
  private static let pageSize: Int = 4096
  private let scratch: Scratch
  /// A value that fills many overflow pages.
  private let long: Bytes = (0..<50_000).map { UInt8($0 % 251) }

  init() throws { scratch = try Scratch(prefersMemory: true) }

  private func open(schema: String) throws -> Database {
    guard schema != "main" else { return try Database(path: scratch["file"]) }
    let database = try Database(path: nil)
    try database.attach(scratch["file"], as: schema)
    return database
  }

  private func fill(schema: String = "main", pageSize: Int = pageSize) throws {
    let database: Database = try open(schema: schema)
    try database.execute("PRAGMA \(schema).page_size = \(pageSize); CREATE TABLE \(schema).texts (bytes)")
    try database.run("INSERT INTO texts VALUES (?)", long)
  }

  private func stored(schema: String = "main") throws -> Bytes? {
    try open(schema: schema).first("SELECT bytes FROM texts") { $0.bytes() }
  }

  private func damage(at offset: Int) throws {
    var bytes: Bytes = try scratch.bytes("file")
    bytes[offset] ^= 1
    try scratch.write(bytes, to: "file")
  }

  /// Reads through the file system as SQLite would, so that any version of it can ask for a part of a page.
  private func read(_ range: Range<Int>) throws -> Bytes? {
    var connection: OpaquePointer?
    defer { sqlite3_close(connection) }
    try #require(sqlite3_open_v2(scratch["file"], &connection, SQLITE_OPEN_READONLY, "scrap-checksums") == SQLITE_OK)
    try #require(sqlite3_exec(connection, "SELECT 1 FROM sqlite_master", nil, nil, nil) == SQLITE_OK)
    var file: UnsafeMutablePointer<sqlite3_file>?
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file)
    var bytes = Bytes(repeating: 0, count: range.count)
    let code: Int32? = file?.pointee.pMethods.pointee.xRead(file, &bytes, Int32(range.count), Int64(range.lowerBound))
    return code == SQLITE_OK ? bytes : nil
  }

  @Test(.enabled(if: wantedSQLite != nil)) func theSQLiteThatWasAskedForIsLoaded() {
    #expect(String(cString: sqlite3_libversion()) == wantedSQLite)
  }

  @Test(arguments: ["main", "seen"], [1024, 4096, 65_536])
  func aLongValueComesBackUnlessItIsDamaged(schema: String, pageSize: Int) throws {
    try fill(schema: schema, pageSize: pageSize)
    #expect(try stored(schema: schema) == long)
    try damage(at: scratch.bytes("file").count - pageSize + 10)
    #expect(#expect(throws: CacheError.self) { try stored(schema: schema) }?.isDamage == true)
  }

  @Test(arguments: [0..<8, 0..<512, 0..<2048, 0..<4092, 100..<3000, 3000..<9000])
  func aPartOfAPageIsVerifiedWithAllOfIt(part: Range<Int>) throws {
    try fill()
    let page: Int = 4 * Self.pageSize
    let range: Range<Int> = page + part.lowerBound..<page + part.upperBound
    #expect(try read(range) == Bytes(scratch.bytes("file")[range]))
    try damage(at: page + 4000)
    #expect(try read(range) == nil)
  }

  @Test func aFileThatEndsWithinAPageIsDamaged() throws {
    try fill()
    try scratch.write(Bytes(scratch.bytes("file").dropLast(2000)), to: "file")
    #expect(#expect(throws: CacheError.self) { try stored() }?.isDamage == true)
  }

  @Test func aDatabaseInMemoryCanBeAttached() throws {
    let database = try Database(path: scratch["file"])
    try database.attach(nil, as: "seen")
    try database.execute("CREATE TABLE seen.texts (bytes)")
    try database.run("INSERT INTO seen.texts VALUES (?)", long)
    #expect(try database.first("SELECT bytes FROM seen.texts") { $0.bytes() } == long)
  }
}
