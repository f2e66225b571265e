import Foundation
import Synchronization

struct DraftTests {
  private func applying(_ splices: [Notebook.Draft.Splice], to text: String) throws -> String {
    var text = text
    for splice in splices { text.replaceSubrange(try #require(splice.range(in: text)), with: splice.replacement) }
    return text
  }

  private func file(_ path: TreePath, in notebook: Notebook) throws -> String {
    try notebook.document.read { try $0.text(at: path) }
  }

  @Test func savesAgainAndAgain() throws {
    let notebook = try Notebook(texts: ["A.md": "---\nx: 1 # c\n---\nhello"])
    let draft = try notebook.draft(of: "A.md")
    for text in ["hello wor", "hello world", "hello", "", "---\na: b\n---\n"] {
      draft.text = text
      #expect(draft.hasUnsavedChanges)
      #expect(try draft.save().step != nil)
      #expect(try file("A.md", in: notebook) == "---\nx: 1 # c\n---\n" + text)
      #expect(draft.catchUp().isEmpty && !draft.hasUnsavedChanges)
    }
    #expect(try draft.save().step == nil)
  }

  @Test func savesWithOneKeyAreUndoneAsOne() throws {
    let notebook = try Notebook(texts: ["A.md": "hello"])
    let draft = try notebook.draft(of: "A.md")
    for typed in [" wor", "ld"] {
      draft.text += typed
      try draft.save(coalescing: "typing")
    }
    try notebook.document.undo()
    #expect(try file("A.md", in: notebook) == "hello")
  }

  @Test func mergesOthersChangesAndKeepsTypingThatFollowedTheSave() throws {
    let notebook = try Notebook(texts: ["A.md": "🙂 one two three\n\nend\n"])
    let draft = try notebook.draft(of: "A.md")
    try notebook.perform(ReplaceText("two", with: "2", in: ["A.md"]))
    draft.text += "more"
    #expect(try !draft.save().keptBoth)
    draft.text += " and more"
    let splices = draft.catchUp()
    #expect(splices.map(\.range) == [7..<10] && splices.map(\.replacement) == ["2"])
    #expect([0, 7, 8, 12].map(splices[0].offset(after:)) == [0, 7, 8, 10])
    try draft.save()
    #expect(try file("A.md", in: notebook) == "🙂 one 2 three\n\nend\nmore and more")
  }

  @Test func keepsOthersChangesWhenTheEditorNeverCatchesUp() throws {
    let notebook = try Notebook(texts: ["A.md": "one\n\nhello"])
    let draft = try notebook.draft(of: "A.md")
    try notebook.perform(ReplaceText("one", with: "1", in: ["A.md"]))
    for typed in [" wor", "ld"] {
      draft.text += typed
      try draft.save()
    }
    #expect(try file("A.md", in: notebook) == "1\n\nhello world")
  }

  @Test(arguments: ["at nine\n", "{\"at\": \"nine\"}\n"]) func aClashKeepsBoth(text: String) throws {
    let notebook = try Notebook(texts: ["A.md": text])
    let draft = try notebook.draft(of: "A.md")
    try notebook.perform(ReplaceText("nine", with: "ten", in: ["A.md"]))
    draft.text = text.replacing("nine", with: "eight")
    #expect(try draft.save().keptBoth)
    draft.catchUp()
    #expect(try draft.text.contains("ten") && draft.text.contains("eight") && draft.text == file("A.md", in: notebook))
  }

  @Test func followsRenamesAndNeverWritesToANoteThatTookItsPath() throws {
    let notebook = try Notebook(texts: ["A.md": "# A\n\none\n"])
    let draft = try notebook.draft(of: "A.md")
    try notebook.perform(RenameNote("A.md", to: "B"))
    try notebook.perform(MoveNotes(["B.md"], to: "Old"))
    try notebook.document.perform("Other") { try $0.write("other\n", to: "A.md") }
    draft.text += "two\n"
    try draft.save()
    #expect(try draft.path == "Old/B.md" && file("Old/B.md", in: notebook) == "# B\n\none\ntwo\n")
    #expect(try file("A.md", in: notebook) == "other\n")
  }

  @Test func followsAnotherProgramsRename() throws {
    let scratch = try Scratch()
    let notebook = try Notebook(at: URL(fileURLWithPath: scratch["My Notes"]))
    try scratch.write("one\n", to: "My Notes/A.md")
    let draft = try notebook.draft(of: "A.md")
    try FileManager.default.moveItem(atPath: scratch["My Notes/A.md"], toPath: scratch["My Notes/B.md"])
    draft.text += "two\n"
    try draft.save()
    #expect(try scratch.text("My Notes/B.md") == "one\ntwo\n")
  }

  @Test func outlivesADeletionAndShowsAnUndo() throws {
    let notebook = try Notebook(texts: ["A.md": "one\n"])
    let draft = try notebook.draft(of: "A.md")
    try notebook.perform(DeleteNotes(["A.md"]))
    draft.text += "two\n"
    #expect(errorCode { try draft.save() } == .notFound)
    try notebook.document.undo()
    try draft.save()
    try notebook.document.undo()
    try draft.refresh()
    #expect(try applying(draft.catchUp(), to: "one\ntwo\n") == "one\n" && draft.text == "one\n")
  }

  @Test func aNewNoteAtThePathOfItsDeletedOneIsLeftAlone() throws {
    let notebook = try Notebook(texts: [:])
    let draft = try notebook.draft(of: notebook.run(NewNote(title: "A", body: "one")).output)
    try notebook.perform(DeleteNotes(["A.md"]))
    try notebook.perform(NewNote(title: "A", body: "other"))
    draft.text += "two\n"
    #expect(errorCode { try draft.save() } == .notFound)
  }

  @Test func keepsLineEndsAndStrayBytes() throws {
    let notebook = try Notebook(texts: [:])
    let start = Array("\u{FEFF}é".utf8) + [0xFF] + Array("\r\n\r\none\r\n".utf8)
    try notebook.document.perform("Add") { try $0.write(FileContent(start), to: "A.md") }
    let draft = try notebook.draft(of: "A.md")
    #expect(draft.text == "é\u{FFFD}\n\none\n")
    draft.text += "two\n"
    try draft.save()
    #expect(try Array(notebook.data(at: "A.md")) == start + "two\r\n".utf8)
    #expect(draft.catchUp().isEmpty)
  }

  @Test func strayBytesAtTheStartAreNotTakenForUTF16() throws {
    let notebook = try Notebook(texts: [:])
    let file = Array("\u{FEFF}".utf8) + [0xFE, 0xFF] + Array("-a\r\n".utf8) + [0xFF] + Array("-a\r\nc".utf8)
    try notebook.document.perform("Add") { try $0.write(FileContent(file), to: "A.md") }
    let draft = try notebook.draft(of: "A.md")
    draft.text = "new"
    try draft.save()
    #expect(try Array(notebook.data(at: "A.md")) == Array("\u{FEFF}new".utf8))
  }

  @Test(arguments: [
    ("oneX\ntwo\nthree\n", "oneX\r\ntwo\nthree\r\n"), ("1\n2\n3\n", "1\r\n2\n3\r\n"),
    ("o\nne\ntwo\nthree\n", "o\r\nne\r\ntwo\nthree\r\n"), ("one\nt\nwo\nthree\n", "one\r\nt\nwo\nthree\r\n"),
    ("one\n\ntwo\nthree\n", "one\r\n\ntwo\nthree\r\n"), ("one\nthree\n", "one\r\nthree\r\n"),
  ]) func mixedLineEndsAreHiddenAndKept(typed: String, saved: String) throws {
    let notebook = try Notebook(texts: ["A.md": "one\r\ntwo\nthree\r\n"])
    let draft = try notebook.draft(of: "A.md")
    #expect(draft.text == "one\ntwo\nthree\n")
    draft.text = typed
    try draft.save()
    #expect(try file("A.md", in: notebook) == saved)
    #expect(draft.catchUp().isEmpty)
  }

  @Test func textThatLookedLikeFrontMatterLeavesNothingBehind() throws {
    let notebook = try Notebook(texts: ["A.md": ""])
    let draft = try notebook.draft(of: "A.md")
    for text in ["---\ntitle: x\n---\nbody", ""] {
      draft.text = text
      try draft.save()
      #expect(draft.catchUp().isEmpty)
    }
    #expect(try file("A.md", in: notebook) == "")
  }

  @Test func splicesTurnTheEditorsTextIntoTheNotes() throws {
    let pieces = ["a", "b ", " ", "\n", "é", "e\u{301}", "🙂", "🙃", "👨‍👩‍👧", "word\n"]
    let notebook = try Notebook(texts: ["A.md": ""])
    let draft = try notebook.draft(of: "A.md")
    for _ in 0..<60 {
      let text = (0..<Int.random(in: 0..<20)).compactMap { _ in pieces.randomElement() }.joined()
      try notebook.document.perform("Write") { try $0.write(text, to: "A.md") }
      var units = Array(draft.text.utf16)
      try draft.refresh()
      for splice in draft.catchUp() { units.replaceSubrange(splice.range, with: splice.replacement.utf16) }
      #expect(units == Array(text.utf16))
    }
  }

  @Test func savesFromSeveralThreadsAndAnObserverLoseNothing() throws {
    let notebook = try Notebook(texts: ["A.md": ""])
    let draft = try notebook.draft(of: "A.md")
    let observation = try notebook.document.observe { _ in try? draft.refresh() }
    let editor = Mutex(0)
    DispatchQueue.concurrentPerform(iterations: 30) { _ in
      editor.withLock { count in
        #expect(draft.catchUp().isEmpty)
        draft.text += "\(count) "
        count += 1
      }
      #expect(errorCode { try draft.save() } == nil)
    }
    observation.cancel()
    #expect(try file("A.md", in: notebook) == (0..<30).map { "\($0) " }.joined())
  }
}
