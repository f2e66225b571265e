import Synchronization

/// Fills an empty folder with entries, on all workers.
struct DirectoryWriter: Sendable {
  /// Files from this size on are sent to the disk at once, so that the last flush has little left to wait for.
  private static let uncachedSize: Int = 512 << 10
  /// Flushing the volume is one wait for any number of files, but it waits for other programs' data too.
  private static let fewEntries: Int = 32

  private let root: String
  private let entries: [PlacedEntry]
  private let progress: ProgressMeter
  /// The permissions that a new file is known to get when it asks for them.
  private let unmasked: UInt16
  private let onUnpacking: (@Sendable (TreePath, FileContent) -> Void)?

  /// Writes entries, in which each folder comes before what it holds, and flushes them.
  static func write(_ entries: [PlacedEntry], into folder: OpenFile, options: FileOptions) throws {
    let files: [PlacedEntry] = entries.filter { $0.entry.content != nil }
    let sizes: [Int] = files.compactMap(\.entry.content?.size)
    if let free = Disk.freeSpace(at: folder.path), sizes.clampedSum > free {
      throw ScrapError.noRoom(folder.path, needed: sizes.clampedSum, free: free)
    }
    let writer = try DirectoryWriter(
      root: folder.path, entries: entries, progress: ProgressMeter("Unpacking", sizes: sizes, options: options),
      unmasked: folder.status().permissions, onUnpacking: options.onUnpacking)
    let folders: [PlacedEntry] = entries.filter(\.entry.isFolder)
    try folders.forEach(writer.make)
    // A thread that writes a large file mostly waits for the disk, so then there are more threads than cores.
    let width: Int = options.threadCount ?? options.workerCount + (sizes.contains { $0 >= uncachedSize } ? 6 : 0)
    let hasFailed: Atomic<Bool> = Atomic(false)
    let outcomes: [Result<Void, any Error>] = options.overlappingMap(batches(of: files), width: width) { batch in
      let outcome = Result { if !hasFailed.load(ordering: .relaxed) { try batch.forEach(writer.make) } }
      if case .failure = outcome { hasFailed.store(true, ordering: .relaxed) }
      return outcome
    }
    for outcome in outcomes { try outcome.get() }
    // Links come last, so that nothing is written through one where the volume takes two names for the same.
    try entries.filter { $0.entry.linkTarget != nil }.forEach(writer.make)
    for folder in folders.reversed() {
      let opened = try OpenFile(reading: writer.location(of: folder.path), followsLink: false)
      try opened.setAttributes(permissions: folder.entry.permissions, modified: folder.entry.modified)
      if writer.flushesEach { try opened.flush() }
    }
    if !writer.flushesEach { try folder.flushVolume() }
  }

  /// Each large file alone, and long runs of small ones, which keep the threads in different folders. The runs are
  /// spread among the large files, so that the disk and the processors are busy together.
  private static func batches(of files: [PlacedEntry]) -> [ArraySlice<PlacedEntry>] {
    func size(_ file: PlacedEntry) -> Int { file.entry.content?.size ?? 0 }
    let kinds: [[ArraySlice<PlacedEntry>]] = [
      files.filter { size($0) >= uncachedSize }.map { [$0] },
      files.filter { size($0) < uncachedSize }[...].batches(ofWeight: 4 << 20) { max(size($0), 8192) },
    ]
    return kinds.flatMap { kind in kind.enumerated().map { (share: Double($0) / Double(kind.count), batch: $1) } }
      .sorted { $0.share < $1.share }.map(\.batch)
  }

  private var flushesEach: Bool { entries.count <= Self.fewEntries }

  private func location(of path: TreePath) -> String { root + "/" + path.description }

  private func make(_ placed: PlacedEntry) throws {
    let path: String = location(of: placed.path)
    let entry: FileEntry = placed.entry
    do {
      switch entry.kind {
      case .folder:
        try Disk.makeFolder(path, permissions: (entry.permissions ?? 0o777) & 0o777 | 0o700)
      case .link(let target):
        try Disk.makeLink(path, target: target)
        if let modified = entry.modified { try Disk.setModified(modified, ofLink: path) }
      case .file(let content):
        let file = try OpenFile(creating: path, permissions: (entry.permissions ?? 0o666) & 0o777)
        try fill(file, with: content, of: placed.path)
        try file.setAttributes(
          permissions: entry.permissions.flatMap { $0 & ~unmasked == 0 ? nil : $0 }, modified: entry.modified)
        if flushesEach { try file.flush() }
      }
    } catch let error as ScrapError where error.code == .alreadyExists {
      let folded: String = placed.path.description.uppercased()
      let other: PlacedEntry? = entries.first { $0.path != placed.path && $0.path.description.uppercased() == folded }
      throw ScrapError.namesCollide(placed.path, other?.path, in: root)
    }
  }

  private func fill(_ file: OpenFile, with content: FileContent, of path: TreePath) throws {
    guard content.size >= Self.uncachedSize else {
      try file.write(content)
      return try progress.advance(by: content.size, files: 1)
    }
    var digest = Digest.Builder()
    try file.writeUncached(content) { chunk in
      if onUnpacking != nil { digest.add(chunk) }
      try progress.advance(by: chunk.count)
    }
    onUnpacking?(path, FileContent(size: content.size, source: content.source, digest: digest.finish()))
    try progress.advance(by: 0, files: 1)
  }
}
