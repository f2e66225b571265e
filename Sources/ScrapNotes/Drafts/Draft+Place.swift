extension Notebook.Draft {
  /// Where a note was at one point of history. From this, another process can find it under any later name.
  package struct Place: Codable, Sendable {
    let path: TreePath
    /// The number and id of the last step. Without them, the place is in the present.
    var number: Int?
    var step: String?
  }
}

extension Notebook {
  /// Opens the note that was at a place.
  package func draft(at place: Draft.Place) throws -> Draft {
    guard let number = place.number, let step = place.step else { return try draft(of: place.path) }
    return try document.withTransaction { transaction in
      try document.refresh()
      let position = Position(number: number, id: Step.ID(step))
      guard let path = try transaction.fileHistories.follow(place.path, from: position) else {
        throw ScrapError.draftLostItsNote(place.path)
      }
      return try draft(of: path)
    }
  }

  /// Adds a file where a note's attachments go, and returns the Markdown with which that note can show it.
  package func attach(_ file: NewAttachment, forLinkIn note: TreePath) throws -> String {
    var path: TreePath = .root
    _ = try document.perform(AttachFiles([file]).name) { files in
      _ = try files.noteText(at: note)
      var folder = try AttachmentFolder(VaultSettings(in: files).attachmentFolder(for: note), in: files)
      path = try folder.add(file.content, named: file.name, to: &files)
    }
    return AttachmentFolder.link(to: path, from: note)
  }
}
