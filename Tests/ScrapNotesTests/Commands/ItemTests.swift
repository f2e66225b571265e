struct ItemTests {
  @Test func tickingChangesOneByte() throws {
    let text = "\u{FEFF}- [ ] fix a[x]\r\n\r\n~~~\r\n- [ ] sample\r\n~~~\r\n\r\n+ - [%] milk\r\n\r\n> 1. [X] oats"
    let (before, after) = (String(text.map { $0 == "%" ? " " : $0 }), String(text.map { $0 == "%" ? "x" : $0 }))
    #expect(try edited(before) { CheckItems([try $0.item("2"), try $0.item("3")], in: "A.md") } == after)
    #expect(try edited(after) { ToggleItems([try $0.item("MILK"), try $0.item("2")], in: "A.md") } == before)
  }

  @Test func anItemMayFollowOneThatEndsInAQuote() throws {
    let note = try readNote("- [ ] a\n  > q\n- [x] b\n  > r\n  >\n- c\n  > s\n- [ ]\n")
    #expect(note.checklist.items.map(\.isChecked) == [false, true, false])
    #expect(note.preview == "a q b r c s")
  }

  @Test func findsItemsByNumberOrText() throws {
    let files = try FileTree(["A.md": "- [ ] thé\n- [ ] green the\n- [ ] 9 eggs\n"])
    #expect(try files.item("the").title == "thé")
    #expect(errorCode { try files.item("9") } == .notFound)
    let error = #expect(throws: ScrapError.self) { try files.item("th") }
    #expect(error?.description == "\"th\" matches 2 items in A.md: 1 \"thé\", 2 \"green the\"")
    #expect(CheckItems([try files.item("1")], in: "A.md").name == "Check \"thé\" in A")
  }

  @Test(arguments: [
    ("", "- [ ] n\n"), ("# T", "# T\n\n- [ ] n\n"), ("---\na: b\n---", "---\na: b\n---\n- [ ] n\n"),
    ("* [x] a\r\n  * [ ] b\r\n\r\nend\r\n", "* [x] a\r\n  * [ ] b\r\n* [ ] n\r\n\r\nend\r\n"),
    ("> 9. [ ] a\nlazy", "> 9. [ ] a\nlazy\n> 10. [ ] n"), ("- [ ] a\n\n- [ ] b\n", "- [ ] a\n\n- [ ] b\n\n- [ ] n\n"),
    ("- [ ] a\n  ```\n  b\n  ```\n", "- [ ] a\n  ```\n  b\n  ```\n- [ ] n\n"),
  ])
  func addsToTheList(before: String, after: String) throws {
    #expect(try edited(before, by: AddItems(["n"], to: ["A.md"])) == after)
  }

  @Test(arguments: ["a\n- [ ] b", "- [ ] b", "```", "<!--", "> 1. [x] b", "# b", "---", "[a]: b"])
  func aTitleMakesOneItem(title: String) throws {
    #expect(try readNote(edited("- [ ] a\n", by: AddItems([title, "z"], to: ["A.md"]))).checklist.items.count == 3)
    let reworded = try edited("- [ ] a\n- [ ] z\n") { RewordItem(try $0.item("1"), in: "A.md", to: title) }
    #expect(try readNote(reworded).checklist.items.count == 2)
  }

  @Test func anOpenFenceRefusesAnItem() {
    #expect(errorCode { try edited("```\n", by: AddItems(["n"], to: ["A.md"])) } == .invalid)
  }

  @Test(arguments: [
    ("- [ ] a\n  more\n  - [ ] b\n- [ ] c", "a", 3, "- [ ] c\n- [ ] a\n  more\n  - [ ] b"),
    ("t\n1. [ ] a\n2. [ ] b\n3. [ ] c\n", "c", 1, "t\n1. [ ] c\n2. [ ] a\n3. [ ] b\n"),
    ("- [ ] a\n\t- [ ] b\n\t\t- [ ] c\n", "b", 1, "- [ ] b\n    - [ ] c\n- [ ] a\n"),
    ("> - [ ] a\n\n# H\n\n- [ ] b\n  more\n- [ ] c\n", "b", 1, "> - [ ] b\n>   more\n> - [ ] a\n\n# H\n\n- [ ] c\n"),
    ("+ - [ ] a\n  - [ ] b\n", "a", 2, "+ - [ ] b\n  - [ ] a\n"),
  ])
  func anItemMovesWithItsLines(before: String, item: String, position: Int, after: String) throws {
    #expect(try edited(before) { ReorderItem(try $0.item(item), in: "A.md", to: position) } == after)
  }

  @Test func removesItemsWithTheirLines() throws {
    let text = "# T\n\n- [ ] a\n  - [ ] b\n\n    more\n\n- [ ] c\n\nend\n"
    #expect(
      try edited(text) { RemoveItems([try $0.item("a"), try $0.item("b")], from: "A.md") } == "# T\n\n- [ ] c\n\nend\n")
    #expect(errorCode { try edited(text) { ReorderItem(try $0.item("a"), in: "A.md", to: 2) } } == .invalid)
  }

  @Test func aStrayBracketDoesNotExtendAnItem() throws {
    let text = "- [ ] a [http://example.com\n\nprose ]\n"
    #expect(try edited(text) { RemoveItems([try $0.item("1")], from: "A.md") } == "\nprose ]\n")
  }

  @Test func randomChangesToAChecklistAreSaved() throws {
    var random = SeededGenerator(seed: 4)
    for _ in 0..<400 {
      var (lines, depth, isFlat) = (["# T", ""], 0, true)
      let (quote, marker, unit) = random.pick([("", "-", "  "), ("", "*", "\t"), ("> ", "-", "  "), ("", "1.", "   ")])
      for number in 0...random.below(7) {
        let indent = quote + String(repeating: unit, count: depth)
        lines.append("\(indent)\(marker) [\(random.pick([" ", "x"]))] i\(number)")
        isFlat = isFlat && depth == 0
        let extra = random.pick([[], [], [quote], [indent + unit + "more"], ["", "## Prose", ""]])
        lines += extra
        depth = extra.count == 3 ? 0 : random.below(depth + 2)
      }
      let text = lines.joined(separator: random.pick(["\n", "\r\n"]))
      var list = try readNote(text).checklist
      list.items.removeAll { _ in random.below(4) == 0 }
      if random.below(2) == 0 { list.items.shuffle(using: &random) }
      for index in list.items.indices where random.below(3) == 0 {
        list.items[index].isChecked.toggle()
        list.items[index].title += " é"
      }
      list.items.insert(.init(title: "new", isChecked: true), at: random.below(list.items.count + 1))
      let result = try #require(try? edited(text, by: SaveChecklist(list)), "\(text) \(list.items.map(\.title))")
      let (saved, wanted) = (
        try readNote(result).checklist.items.map { "\($0.isChecked) \($0.title)" },
        list.items.map { "\($0.isChecked) \($0.title)" }
      )
      #expect(isFlat ? saved == wanted : saved.sorted() == wanted.sorted(), "\(text)")
      #expect(result.count { $0 == "#" } == text.count { $0 == "#" })
    }
  }

  @Test(arguments: [
    ("- [ ] a\nUnder.\n  More.\n", "Under.\n  More.\n"), ("- [ ] a\n  own\nUnder.\n  - [ ] b\n", "Under.\n"),
    ("> - [ ] a\n> Under.\n", "> Under.\n"), ("para\n- [ ] a\n---\n", "para\n\n---\n"),
    ("para\n- [ ] a\nUnder.", "para\n\nUnder."), ("> p\n> - [ ] a\n> ---\n", "> p\n>\n> ---\n"),
    ("para\n- [ ] a\n- [ ] b\n", "para\n- [ ] b\n"), ("# T\n- [ ] a\n---\n", "# T\n---\n"),
    ("1. [ ] a\ntext\n2. plain\n3. more\n", "text\n\n2. plain\n3. more\n"),
    ("5. [ ] a\ntext\n6. [ ] b", "text\n\n5. [ ] b"), ("1. [ ] a\ntext\n2. [ ] b", "text\n1. [ ] b"),
    ("> 1. [ ] a\n> text\n>    - c\n> 2. b\n", "> text\n>\n> 2. b\n"), ("p\n1. [ ] a\n2. b\n", "p\n\n2. b\n"),
    ("1. z\n2. [ ] a\ntext\n3. b\n", "1. z\n\ntext\n\n3. b\n"), ("1. z\n2. [ ] a\n3. b\n", "1. z\n3. b\n"),
    ("p\n1. [ ] a\n2. [ ] b\n", "p\n1. [ ] b\n"),
  ])
  func theTextAroundARemovedItemStaysWhatItWas(before: String, after: String) throws {
    #expect(try edited(before) { RemoveItems([try $0.item("1")], from: "A.md") } == after)
  }
}
