extension FileTree {
  /// The extensions of Obsidian's boards and tables, which show attachments but are not notes.
  private static let boardExtensions: Set<String> = ["canvas", "base"]

  /// Removes those of some attachments that no note links to or mentions, and that no board names.
  mutating func removeUnused(_ attachments: Set<TreePath>, resolver: LinkResolver, index: LinkIndex?) throws {
    guard !attachments.isEmpty else { return }
    var unused: Set<TreePath> = attachments
    for note in try notes(thatMayLinkTo: Array(attachments), index: index) {
      let text: NoteText = try noteText(at: note)
      unused.subtract((text.linkAddresses + text.mentions).compactMap { resolver.resolve($0, from: note) })
    }
    for board in resolver.paths
    where Self.boardExtensions.contains(board.extension.lowercased()) && !attachments.contains(board) {
      // One that cannot be read may name anything.
      guard let text = try? Folding.fold(bytes(at: board)) else { return }
      unused = unused.filter { !Self.names($0, in: text) }
    }
    for attachment in unused { try remove(attachment) }
  }

  /// Whether folded text holds a file's name, plainly or as a Markdown link spells it, other than within a longer word.
  private static func names(_ file: TreePath, in text: Bytes) -> Bool {
    [file.name, file.name.percentEncoded { $0 == " " }, LinkAddress.percentEncoded(file.name)].contains { spelling in
      let name: Bytes = Folding.fold(Bytes(spelling.utf8))
      var next: Int = 0
      while let start = text.firstOffset(of: name, from: next) {
        // In JSON, a line ends in "\n".
        if text[safe: start - 1]?.isLetter != true || text[safe: start - 2] == "\\" { return true }
        next = start + 1
      }
      return false
    }
  }
}
