/// A version of a text in a piece.
struct PieceText: ContentSource {
  let piece: Piece
  let row: Int

  var size: Int { piece.rows[row].size }

  func read() throws -> Bytes { try piece.text(ofRow: row) }
  func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws { try read().withUnsafeBytes(consume) }
}

extension PieceText {
  init?(_ digest: Digest, in piece: Piece) {
    guard let row = piece.row(for: digest) else { return nil }
    self.init(piece: piece, row: row)
  }
}

/// An attachment in history, which is trusted only once it has matched its digest.
struct StoredAttachment: ContentSource {
  let content: FileContent
  let digest: Digest

  func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    var builder = Digest.Builder()
    try content.stream { chunk in
      builder.add(chunk)
      try consume(chunk)
    }
    guard builder.finish() == digest else {
      throw ScrapError.damaged(Layout.storedContent(digest).description, "it does not match its checksum")
    }
  }
}

/// Stands for content that history does not hold. It can be compared and moved, and fails only when it is read.
struct MissingContent: ContentSource {
  let path: TreePath

  func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws { throw ScrapError.notInHistory(path) }
}

/// Stands for content that history holds with another length than its step claims.
struct MissizedContent: ContentSource {
  let path: TreePath

  func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    throw ScrapError.damaged("that version of \(path) in history", "it is not as long as its step says")
  }
}

extension FileEntry {
  var isMissingContent: Bool { content?.source is MissingContent }
}
