extension TreePath {
  /// Whether the file is a note, whose lines stand by themselves, rather than data with a structure to keep.
  package var isProse: Bool {
    ["md", "markdown", "txt"].contains(self.extension.lowercased()) && !isInside(.attachments)
  }
}

extension Bytes {
  /// The wording of each line that is long enough to be recognised in another text, whatever marks stand around it.
  package var telltaleLines: Set<Bytes> {
    let lines: [Text] = TextFile(self)?.lines.map(\.text) ?? []
    return Set(lines.map { Bytes(Likeness.gist(of: $0)) }.filter { $0.count >= 4 })
  }
}
