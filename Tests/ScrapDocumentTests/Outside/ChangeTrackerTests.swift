@testable import ScrapDocument

#if os(Linux)
  @Suite struct ChangeTrackerTests {
    private let scratch: Scratch
    private let tracker = ChangeTracker()

    init() throws {
      scratch = try Scratch(prefersMemory: true)
      for name in ["Work/Doc/A/a", "Work/Doc/B/b"] { try scratch.write("old", to: name) }
      try lookedAt()
    }

    /// The folders, with a slash, and the single files.
    @discardableResult
    private func lookedAt(trustsEvents: Bool = true, commits: Bool = true) throws -> Set<String> {
      let source = DirectorySource(root: scratch["Work/Doc"])
      let scope = tracker.take(at: source.root, trustsEvents: trustsEvents)
      let survey = try Survey(source, scope: scope, known: [], options: FileOptions())
      tracker.remember(survey)
      if commits { tracker.commit() } else { tracker.rollBack() }
      return Set(survey.folders.keys.map { "\($0)/" } + survey.files.map(\.description))
    }

    @Test func aSaveCostsItsFileAndANewFolderItsContents() throws {
      try scratch.write("new", to: "Work/Doc/A/a")
      try scratch.write("new", to: "Work/Doc/C/D/d")
      #expect(try lookedAt() == ["A/a", "C/", "C/D/"])
      #expect(try lookedAt() == [])
    }

    @Test func aMovedFolderIsHeardUnderItsNewName() throws {
      try Disk.rename(scratch["Work/Doc/A"], to: scratch["Work/Doc/B/A"], replacing: false)
      #expect(try lookedAt() == ["B/A/"])
      try scratch.write("new", to: "Work/Doc/B/A/a")
      #expect(try lookedAt() == ["B/A/a"])
    }

    @Test func whatAFailedTransactionTookIsLookedAtAgain() throws {
      try scratch.write("new", to: "Work/Doc/A/a")
      try lookedAt(commits: false)
      #expect(try lookedAt() == ["A/a"])
    }

    @Test func afterTheQueueOverflowsAllIsLookedAt() throws {
      let limit = try OpenFile(reading: "/proc/sys/fs/inotify/max_queued_events").read(20, at: 0)
      let files = try ["x", "y"].map { try OpenFile(creating: scratch["Work/Doc/A/\($0)"]) }
      for number in 0...(try #require(Int(String(utf8: limit.dropLast())))) {
        try files[number % 2].write(FileContent([1]))
      }
      try scratch.write("new", to: "Work/Doc/C/c")
      #expect(try lookedAt() == ["/", "A/", "B/", "C/"])
      try scratch.write("newer", to: "Work/Doc/C/c")
      #expect(try lookedAt() == ["C/c"])
    }

    @Test func aFolderWithHardLinksIsAlwaysLookedAt() throws {
      try Disk.hardLink(scratch["Work/Doc/A/a"], to: scratch["same"])
      try lookedAt(trustsEvents: false)
      #expect(try lookedAt() == ["A/"])
    }

    @Test func aSmallDocumentIsLookedAtInFull() throws {
      #expect(try lookedAt(trustsEvents: false) == ["/", "A/", "B/"])
    }

    @Test func aReplacedParentFolderIsNoticed() throws {
      try Disk.rename(scratch["Work"], to: scratch["Aside"], replacing: false)
      try scratch.write("new", to: "Work/Doc/C/c")
      #expect(try lookedAt() == ["/", "C/"])
    }

    @Test func aVolumeOfAnUnknownKindIsPolled() throws {
      let notices = HistoryFixture.Recorder<String>()
      _ = Lookout(at: "/proc/sys/fs/inotify", notify: notices.add)
      #expect(
        notices.take() == [
          "polling /proc/sys/fs/inotify for changes, since its volume may change without this system being told"
        ])
    }

    /// Random acts on files and folders, after each round of which history must have arrived at the files as they are.
    @Test(arguments: 0..<4) func followingChangesMissesNothing(seed: Int) throws {
      var random = SeededGenerator(seed: seed)
      let machine = try Machine([:])
      let document = try machine.document
      document.tracker = ChangeTracker()
      func place() -> String {
        ([machine.path]
          + (0...Int.random(in: 0...2, using: &random)).map { _ in "\(Int.random(in: 0...2, using: &random))" })
          .joined(separator: "/")
      }
      for round in 0..<40 {
        for act in 0..<5 {
          let path = place()
          switch Int.random(in: 0..<5, using: &random) {
          case 0: try? Disk.removeAll(path)
          case 1: try? Disk.rename(path, to: place(), replacing: true)
          default:
            _ = try? machine.scratch.write(
              "\(round) \(act)\n", to: String(path.dropFirst(machine.scratch.root.count + 1)))
          }
        }
        let seen = try document.withTransaction { transaction in
          try transaction.scanner.noticeAll(trustsEvents: true)
          return try transaction.scanner.seen.all().map(\.version)
        }
        let files = try machine.allFiles.filter { !$0.key.isHidden }
        try #require(
          Dictionary(uniqueKeysWithValues: seen.map { ($0.path, $0.digest) }) == files.mapValues(Digest.init(of:)))
      }
    }
  }
#endif
