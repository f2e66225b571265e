@testable import ScrapDocument

@Suite struct ConflictCopyTests {
  @Test(arguments: [
    " (Ann's MacBook Pro (2)'s conflicted copy 2026-01-01)", " (Ann :)'s conflicted copy 2026-01-01)",
    " (Conflicted copy Laptop (work) 202601011430)", " (conflicted copy ann.lee 2026-01-01 120000)",
    " (conflicted copy 2026-01-01) (1)", " (conflicted copy 2026-01-01) (conflicted copy 2026-01-02)",
    " (SFConflict ann@example.com 2026-01-01-12-00-00)", " (# Edit conflict 2026-01-01 abc123C #)",
    " (conflict #1 on 2026-01-01)", " (In Konflikt stehende Kopie von Ann 2026-01-01)",
    ".sync-conflict-20260101-120000-ABCDEFG (conflicted copy 2026-01-01)", "_conflict-20260101-120000",
  ])
  func aTagIsTakenOffAnyName(tag: String) {
    for stem in ["List", "Trips/List (draft)", "On conflict", "v1.2"] {
      #expect(ConflictCopy.original(of: "\(stem)\(tag).md") == "\(stem).md")
      #expect(ConflictCopy.original(of: "\(stem).md\(tag)") == "\(stem).md")
    }
    #expect(ConflictCopy.original(of: "List\(tag).v2 (final).md") == "List.v2 (final).md")
  }

  @Test(
    arguments: [
      "Meeting (conflict 2026-01-01).md", "Feelings (conflicted).md", "Talk (conflict on Monday).md",
      " (conflicted copy).md", "A (b) conflicted copy.md", "A (conflicted copy.md", "A (conflicted copy) (mine).md",
      "A (old) conflicted copy (2).md", "A (conflicted copy 2026-01-01)/B.md",
    ] as [TreePath])
  func aNameThatSomeoneChoseIsNoCopy(path: TreePath) { #expect(ConflictCopy.original(of: path) == nil) }
}
