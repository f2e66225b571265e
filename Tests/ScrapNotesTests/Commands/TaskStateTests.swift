@testable import ScrapNotes

struct TaskStateTests {
  private let text = "- [/] a\n  - [-] b\n    1. [x] c\n> * [?] d\n\n- [1] source\n- [a](b)\n\n```\n- [/] code\n```\n"

  @Test func otherMarksAreOpenAndADashIsCancelled() throws {
    let items = try readNote(text).checklist.items
    #expect(items.map(\.title) == ["a", "b", "c", "d"])
    #expect(items.map(\.isOpen) == [true, false, false, true])
    #expect(items.map(\.isCancelled) == [false, true, false, false])
    #expect(items.map(\.depth) == [0, 1, 2, 0])
    #expect(try NoteSummary(readNote(text)).doneCount == 2)
  }

  @Test func untickingOpensACancelledItemAndKeepsOtherMarks() throws {
    let items = try readNote(text).checklist.items
    func marks(after command: any Command) throws -> String {
      try String(edited(text, by: command).split(separator: "[").dropFirst().prefix(4).compactMap(\.first))
    }
    #expect(try marks(after: CheckItems(items, in: "A.md")) == "xxxx")
    #expect(try marks(after: CheckItems(items, in: "A.md", isChecked: false)) == "/  ?")
    #expect(try marks(after: ToggleItems(items, in: "A.md")) == "x  x")
    var note = try readNote(text)
    note.checklist.items[1].isChecked = true
    #expect(try marks(after: SaveNote(note)) == "/xx?")
  }

  @Test(arguments: [
    ("- [ ] a\n- [ ] z\n", "- [ ] a\n  - [ ] new\n- [ ] z\n"),
    ("- [ ] a\n\t* [x] b\n\t\t- [ ] c\n- [ ] z", "- [ ] a\n\t* [x] b\n\t\t- [ ] c\n\t* [ ] new\n- [ ] z"),
    ("* [ ] a\r\n* [ ] y\r\n\t* [ ] z", "* [ ] a\r\n\t* [ ] new\r\n* [ ] y\r\n\t* [ ] z"),
    ("> 9. [ ] a\n>    more\n> 10. [ ] z\n", "> 9. [ ] a\n>    more\n>    - [ ] new\n> 10. [ ] z\n"),
    ("- [ ] a", "- [ ] a\n  - [ ] new"),
  ])
  func aNewItemNestsInTheMannerOfItsList(before: String, after: String) throws {
    let parent = try readNote(before).checklist.items[0]
    #expect(try edited(before, by: AddSubitems(["new"], under: parent, in: "A.md")) == after)
  }

  @Test func aDueDayIsFoundInEachSpelling() {
    let spellings = ["📅 D", "🗓️D", "due:D", "(Due D)", "[due:: D]", "@due(D)", "📅 [[D]]", "⏳ 2030-01-01 due: DT10:00"]
    for title in spellings {
      #expect(DueDate.day(in: "a " + title.replacing(/D\b|D(?=T)/, with: "2031-03-09")) == "2031-03-09")
    }
    for title in ["overdue 2031-03-09", "due soon 2031-03-09", "due:2031-02-30", "✅ 2031-03-09", "due"] {
      #expect(DueDate.day(in: title) == nil)
    }
  }
}
