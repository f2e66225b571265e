/// Which part of a long central directory holds which names, so that a few can be found without keeping the rest.
///
/// Making one passes the directory through a small buffer once, in a third of the time that keeping it would take.
struct ZipOutline: Sendable {
  private struct Page: Sendable {
    let range: Range<Int>
    let firstName: Bytes
    /// Where the page's first entry starts.
    let firstOffset: Int
  }

  private static let pageSize: Int = 64 << 10
  /// With more pages than this, a directory is worth outlining, and a part of it is not worth reading alone.
  private static let fewPages: Int = 12
  private let file: OpenFile
  private let end: ZipEnd
  private var pages: [Page] = []

  /// Returns `nil` unless the directory is long, sound, and in the order in which Scrap writes a document.
  init?(file: OpenFile, end: ZipEnd) throws {
    guard end.directory.count > Self.fewPages * Self.pageSize, end.prefix == 0 else { return nil }
    self.file = file
    self.end = end
    let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: Self.pageSize, alignment: 16)
    defer { buffer.deallocate() }
    var rest: Range<Int> = end.directory
    var count: Int = 0
    var lastOffset: Int = -1
    var lastName: Bytes = []
    while !rest.isEmpty {
      let bytes: UnsafeMutableRawBufferPointer = .init(rebasing: buffer.prefix(rest.count))
      try FileRange(file: file, range: rest).read(into: bytes)
      guard let first = ZipHeader(central: UnsafeRawBufferPointer(bytes)),
        pages.isEmpty ? ArchiveLayout.marksDocument(first) : count > 2 && lastName.lexicographicallyPrecedes(first.name)
      else { return nil }

      var unread = UnsafeRawBufferPointer(bytes)
      var previous: UnsafeRawBufferPointer?
      while let record = ZipRecord(unread) {
        // `mimetype` and the manifest stand before the order begins.
        guard record.isPlain, record.offset > lastOffset, count <= 2 || previous?.precedes(record.name) != false else {
          return nil
        }
        unread = unread.suffix(at: record.length)
        previous = record.name
        lastOffset = record.offset
        count += 1
      }
      let range: Range<Int> = rest.prefix(bytes.count - unread.count)
      pages.append(Page(range: range, firstName: pages.isEmpty ? [] : first.name, firstOffset: first.offset))
      rest = rest.dropFirst(range.count)
      lastName = previous.map(Bytes.init) ?? []
    }
    guard count == end.count, lastOffset < end.directory.lowerBound else { return nil }
  }

  /// A part of the directory with every name in these spans and the next after each, or `nil` if it would be large.
  func directory(covering spans: [(first: Bytes, last: Bytes)]) throws -> ZipDirectory? {
    func page(after name: Bytes) -> Int { pages.partitionPoint { name.lexicographicallyPrecedes($0.firstName) } }
    var wanted: Set<Int> = [0]
    for span in spans { wanted.formUnion(page(after: span.first) - 1...min(page(after: span.last), pages.count - 1)) }
    guard wanted.count <= Self.fewPages else { return nil }
    let bounds: [Int] = wanted.filter { !wanted.contains($0 + 1) && $0 + 1 < pages.count }.map {
      pages[$0 + 1].firstOffset
    }
    var bytes: Bytes = []
    bytes.reserveCapacity(wanted.count * Self.pageSize)
    for index in wanted.sorted() { bytes += try FileRange(file: file, range: pages[index].range).read() }
    return try ZipDirectory(file: file, end: end, bytes: bytes, bounds: bounds)
  }
}
