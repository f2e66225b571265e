@testable import ScrapDocument

#if os(Linux)
  /// Changes of which the system tells a watcher nothing.
  @Suite struct WatchTests {
    private let scratch: Scratch
    private let watch: Watch = Watch()

    init() throws {
      scratch = try Scratch(prefersMemory: true)
      for name in ["Work/Doc/A/a", "Work/Doc/B/b"] { try scratch.write("old", to: name) }
    }

    /// Makes the document too large to be looked at in full every time.
    private func grow() throws {
      for number in 0..<20_000 { _ = try OpenFile(creating: scratch["Work/Doc/B/\(number)"]) }
    }

    @discardableResult
    private func foldersLookedAt() throws -> Set<TreePath> {
      let source = DirectorySource(root: scratch["Work/Doc"])
      return Set(try Survey(source, known: [], watch: watch, isFirst: false, options: FileOptions()).folders.keys)
    }

    @Test func aFolderWithHardLinksIsAlwaysLookedAt() throws {
      try grow()
      try Disk.hardLink(scratch["Work/Doc/A/a"], to: scratch["same"])
      try foldersLookedAt()
      #expect(try foldersLookedAt() == ["A"])
    }

    @Test func aSmallDocumentIsLookedAtInFull() throws {
      try foldersLookedAt()
      #expect(try foldersLookedAt() == [.root, "A", "B"])
    }

    @Test func aReplacedParentFolderIsNoticed() throws {
      try foldersLookedAt()
      try Disk.rename(scratch["Work"], to: scratch["Aside"], replacing: false)
      try scratch.write("new", to: "Work/Doc/C/c")
      #expect(try foldersLookedAt() == [.root, "C"])
    }

    @Test func aVolumeOfAnUnknownKindIsNotTrusted() throws {
      let watcher: FolderWatcher = try #require(FolderWatcher(at: "/proc"))
      watcher.watch(.root)
      #expect(watcher.isFutile && watcher.takeChanges() == nil)
    }
  }
#endif
