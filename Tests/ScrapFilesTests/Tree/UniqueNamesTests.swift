import Synchronization

@Suite struct UniqueNamesTests {
  private final class CountingSource: FileSource {
    let files: FileTree
    let listings: Atomic<Int> = Atomic(0)

    init(_ files: FileTree) { self.files = files }

    func entry(at path: TreePath) throws -> FileEntry? { try files.entry(at: path) }

    func children(of folder: TreePath) throws -> [PlacedEntry] {
      listings.add(1, ordering: .relaxed)
      return try files.children(of: folder)
    }
  }

  @Test func manyCommandsListTheStoredFolderOnceAndNumberInTurn() throws {
    let source = CountingSource(try FileTree(["note.md": ""]))
    var files = FileTree(over: source, limits: Limits())
    for number in 2...200 {
      let path: TreePath = try FileTree(over: files, limits: Limits()).uniquePath(for: "Note.md")
      #expect(path == "Note \(number).md")
      try files.write("", to: path)
    }
    #expect(source.listings.load(ordering: .relaxed) == 1)
  }

  @Test func eachLayerFreesAndTakesNames() throws {
    var files = FileTree(over: CountingSource(try FileTree(["a": "", "A": "", "Straße": ""])), limits: Limits())
    try files.remove("a")
    #expect(try files.uniquePath(for: "a") == "a 2" && files.uniquePath(for: "STRASSE") == "STRASSE 2")
    var upper = FileTree(over: files, limits: Limits())
    try upper.move("A", to: "Caf\u{E9}/b")
    #expect(try upper.uniquePath(for: "a") == "a" && upper.uniquePath(for: "cafe\u{301}") == "cafe\u{301} 2")
    #expect(try files.uniquePath(for: "a") == "a 2")
  }
}
