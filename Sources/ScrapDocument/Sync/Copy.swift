/// Another copy of a document, as it was for a moment. Its lock is not held, and nothing is written to it.
struct Copy {
  let name: String
  let manifest: Manifest
  let files: FileTree
  /// Every step as it is stored, and those that people see, oldest first.
  let storedSteps: [Step]
  let steps: [Step]
  let hasTrimmedAll: Bool
  private var contents: [Digest: any ContentSource] = [:]

  init(of document: Document) throws {
    self = try document.withSession { session in
      session.state.isDiscarded = true
      try session.noticeAll()
      try session.seal()
      return try Copy(session)
    }
  }

  private init(_ session: Session) throws {
    (name, manifest, files) = (session.name, session.manifest, session.state.saved)
    (storedSteps, steps) = (try session.index.allSteps(), try session.index.visibleSteps())
    let history: StoredHistory = session.state.history
    hasTrimmedAll = try history.tombstones().contains(where: \.parts.isEmpty)
    for file in try history.files.children(of: Layout.storedContent) {
      guard let digest = Bytes(hex: file.path.name).flatMap(Digest.init(bytes:)), let content = file.entry.content
      else { continue }
      contents[digest] = StoredAttachment(content: content, digest: digest)
    }
    for piece in try history.pieces().map({ try history.piece(at: $0.path) }) {
      for (index, row) in piece.rows.enumerated() { contents[row.digest] = PieceText(piece: piece, row: index) }
    }
  }

  func source(of digest: Digest) -> (any ContentSource)? { contents[digest] }

  func entry(for version: FileVersion) -> PlacedEntry {
    version.entry { contents[$0] ?? MissingContent(path: version.path) }
  }
}
