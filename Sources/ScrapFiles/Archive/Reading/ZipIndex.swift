/// The names that an archive shows, in order of their bytes, so that all beneath a folder lie together.
///
/// In an archive that Scrap wrote they stay where they are in the central directory, and are as good as sorted.
struct ZipIndex: Sendable {
  private struct Item {
    let start: Int
    let count: UInt32
    let record: UInt32

    init(_ name: Range<Int>, record: Int) {
      start = name.lowerBound
      count = UInt32(name.count)
      self.record = UInt32(truncatingIfNeeded: record)
    }

    func name(in pool: UnsafeRawBufferPointer) -> UnsafeRawBufferPointer { pool.suffix(at: start, count: Int(count)) }
  }

  /// Whether the archive holds a document, and so hides its `mimetype`, its litter and any folder that wraps it.
  let holdsDocument: Bool
  private var pool: Bytes = []
  private var items: [Item] = []

  init(_ directory: ZipDirectory, options: FileOptions) throws {
    guard directory.records.count <= options.limits.entries else {
      throw ScrapError.tooManyEntries(directory.file.path, options.limits)
    }
    if directory.isPlain, !directory.records.isEmpty, ArchiveLayout.marksDocument(try directory.header(0)) {
      holdsDocument = true
      pool = directory.bytes
      items = directory.records.indices.dropFirst().map { Item(directory.nameRange(of: $0), record: $0) }
    } else {
      let headers: [ZipHeader] = try directory.records.indices.map(directory.header)
      let names: [Bytes] = try ZipNames(archive: directory.file.path, encoding: options.nameEncoding).names(of: headers)
      {
        try ZipHeader.localBytes(in: directory.file, at: $0.offset).withUnsafeBytes(ZipHeader.init(local:))
      }
      let shown: [Bytes?]? = ArchiveLayout.documentNames(names) { index in
        (try? directory.content(index, name: "", password: options.password).marksDocument(limits: options.limits))
          == true
      }
      holdsDocument = shown != nil
      for case (let record, let name?) in (shown ?? names).enumerated() where !name.isEmpty {
        items.append(Item(pool.count..<pool.count + name.count, record: record))
        pool += name
      }
    }
    if let twice = sort() {
      throw ScrapError.damaged(directory.file.path, entry: String(utf8: name(at: twice)), .duplicate)
    }
  }

  var count: Int { items.count }

  func name(at position: Int) -> ArraySlice<UInt8> { pool[items[position].start...].prefix(Int(items[position].count)) }

  /// The index in the central directory of the name at a position.
  func record(at position: Int) -> Int { Int(items[position].record) }

  func position(of name: Bytes) -> Int? {
    let position: Int = firstPosition(from: name)
    return position < count && self.name(at: position) == name[...] ? position : nil
  }

  /// The positions of a folder's own name, which ends in "/", and of all beneath it.
  func positions(under folder: Bytes) -> Range<Int> {
    guard let last = folder.last else { return 0..<count }
    return firstPosition(from: folder)..<firstPosition(from: folder.dropLast() + [last + 1])
  }

  private func firstPosition(from name: Bytes) -> Int {
    pool.withUnsafeBytes { pool in
      name.withUnsafeBytes { name in items.partitionPoint { !$0.name(in: pool).precedes(name) } }
    }
  }

  /// Puts the names in order, and returns the position of one that occurs twice.
  private mutating func sort() -> Int? {
    let pool: Bytes = pool
    return pool.withUnsafeBytes { pool in
      func firstDisorder(from start: Int) -> Int? {
        items.indices.dropFirst(start).first { !items[$0 - 1].name(in: pool).precedes(items[$0].name(in: pool)) }
      }
      guard let first = items.first, firstDisorder(from: 2) == nil else {
        items.sort { $0.name(in: pool).precedes($1.name(in: pool)) }
        return firstDisorder(from: 1)
      }
      // Only the first name, the manifest's, is out of place.
      items.removeFirst()
      let place: Int = items.partitionPoint { !$0.name(in: pool).precedes(first.name(in: pool)) }
      items.insert(first, at: place)
      return place + 1 < items.count && items[place + 1].name(in: pool).elementsEqual(first.name(in: pool))
        ? place : nil
    }
  }
}

extension ZipContent {
  /// Whether this is the `mimetype` or the manifest of a document.
  func marksDocument(limits: Limits) throws -> Bool {
    if header.size == ArchiveLayout.mediaType.count, try read() == ArchiveLayout.mediaType { return true }
    return try ArchiveLayout.isManifest(FileContent(size: header.size, source: self), limits: limits)
  }
}
