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
    self = try document.withSession { session in
      session.state.isDiscarded = true
      let stored: Position = try session.index.last() ?? .start
      let side: CopyMerge.Side = try session.mergeSide()
      return try Copy(session, side: side, stored: stored, path: document.location)
    }
  }

  private init(_ session: Session, side: CopyMerge.Side, stored: Position, path: String?) throws {
    name = session.name
    manifest = session.manifest
    files = session.state.saved
    self.side = side
    unsavedSteps = Set(side.steps.filter { $0.position > stored }.map(\.id))
    place = path.map { Digest(of: Bytes($0.utf8)) }
    let history: StoredHistory = session.state.history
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

extension Session {
  /// This copy's history, and its files: the visible ones, and the hidden ones that steps tell of.
  func mergeSide() throws -> CopyMerge.Side {
    try noticeAll()
    try seal()
    let unseen: Set<TreePath> = Set(try index.paths().filter(\.isHidden) + state.saved.touchedPaths)
    let files: [FileVersion] =
      try seen.all().map(\.version).filter { !unseen.contains($0.path) }
      + unseen.compactMap { try presentFile(at: $0).map(FileVersion.init) }
    return CopyMerge.Side(steps: try index.allSteps(), tombstones: try state.history.tombstones(), files: files)
  }
}
