/// Another copy of a document, as it was for a moment. Its lock is not held, and nothing is written to it.
struct Copy {
  let name: String
  let manifest: Manifest
  let files: FileTree
  let side: CopyMerge.Side
  /// The steps that only say how its files differ from its history. The copy itself will never have them.
  let unsavedSteps: Set<Step.ID>
  /// The digest of its path, unless it lives in memory.
  let place: Digest?
  private var contents: [Digest: any ContentSource] = [:]

  init(of document: Document) throws {
    self = try document.withTransaction(isReadOnly: true) { transaction in
      let stored: Position = try transaction.index.last() ?? .start
      let side: CopyMerge.Side = try transaction.merging.side()
      return try Copy(transaction, side: side, stored: stored, path: document.location)
    }
  }

  private init(_ transaction: Transaction, side: CopyMerge.Side, stored: Position, path: String?) throws {
    name = transaction.name
    manifest = transaction.manifest
    files = transaction.workspace.saved
    self.side = side
    unsavedSteps = Set(side.steps.filter { $0.position > stored }.map(\.id))
    place = path.map { Digest(of: Bytes($0.utf8)) }
    let history: StoredHistory = transaction.recorder.history
    for file in try history.files.children(of: Layout.storedContent) {
      guard let digest = Bytes(hex: file.path.name).flatMap(Digest.init(bytes:)), let content = file.entry.content
      else { continue }
      contents[digest] = StoredAttachment(content: content, digest: digest)
    }
    for piece in try history.pieces().map({ try history.piece(at: $0.path) }) {
      for (index, row) in piece.rows.enumerated() { contents[row.digest] = PieceText(piece: piece, row: index) }
    }
  }

  /// A version with its content from the copy's history.
  func entry(for version: FileVersion) -> PlacedEntry {
    version.entry { contents[$0] ?? MissingContent(path: version.path) }
  }

  /// One of the files that the copy has now.
  func file(_ version: FileVersion) throws -> PlacedEntry {
    guard var entry = try files.entry(at: version.path) else { throw ScrapError.noSuchFile(version.path) }
    // A stamp means something only in its own copy.
    entry.stamp = nil
    return PlacedEntry(version.path, entry)
  }
}
