import Testing

extension Notebook {
  /// A notebook in memory with these text files.
  init(texts: [TreePath: String]) throws {
    self.init(try Document(inMemory: FileTree(texts), manifest: Manifest(title: "Test", type: Manifest.notebookType)))
  }

  func paths(_ query: String) throws -> [TreePath] { try notes(matching: Query(query)).map(\.path) }
  func ranking(_ query: String) throws -> [TreePath] { try search(Query(query)).map(\.note.path) }
}
