import Testing

@Suite struct SelectionTests {
  @Test(arguments: [
    (#""night train""#, "A"), (#""tag:x milk""#, "B"), (#"in:"Daily Notes""#, "A"), ("in:'Daily Notes'", "A"),
    (#"tag:"x y""#, "A"), (#"-in:"Daily Notes""#, "B"), (#"'"night" "train"'"#, "A B"),
    (#""in:Daily is:untagged""#, ""), (#""-milk""#, "A"), (#"-"night train""#, "B"), (#""-night train""#, "B"),
    (#"'"-milk"'"#, ""), (#""-milk -zebra""#, "A"), (#""- milk""#, ""), ("in:/", "A B"),
    (#""tag:x""#, "B"), (#"before:"2020-01-01 10:00""#, "A"),
  ])
  func theSameWordsSelectTheSameNotesEverywhere(words: String, stems: String) throws {
    let machine = try Machine([
      "Daily Notes/A.md": "---\ntags: [x y]\ncreated: 2020-01-01T09:00:00Z\n---\nnight train",
      "Daily/B.md": "Notes: train at night, milk #x",
    ])
    for line in ["list \(words)", "delete --where \(words) --dry-run", "delete --dry-run --where=\(words)"] {
      try machine.scratch.write(line, to: "script")
      for output in [try machine.output("trip --json <script"), try machine.output("trip --json \(line)")] {
        #expect(["A", "B"].filter { output.contains("/\($0).md") }.joined(separator: " ") == stems, "\(line)")
      }
    }
  }

  @Test(arguments: ["in:", #"'in:""'"#, #""in: is:untagged""#]) func anEmptyFolderIsAnError(words: String) throws {
    let result = try Machine(["A.md": "a"]).run("trip delete --where \(words)")
    #expect(result.errors.contains(#"the folder after "in:" cannot be empty"#))
  }

  @Test func itemsNeedNotBeInEveryMatch() throws {
    try Machine(["A.md": "- [ ] sun cream\n", "B.md": "- [ ] sun hat\n- [ ] ice cream\n"]).expect(
      """
      $ trip check --where is:checklist sun cream
      Step 1: Check "sun cream" in A
      $ trip check --where is:checklist --where cream hat socks
      ! error: there is no item "socks" in any of the 2 notes that match
      [1]
      """)
  }

  @Test func aNoteIsFollowedIntoThePast() throws {
    let machine = try Machine(["A.md": "old\n"])
    let script = #"open A\nmark m\nrename B\nwrite new\ncat --at m\ncat B --at m\ncat A --at m\nnew C\ncat --at m\n"#
    let result = try machine.run("printf '\(script)' | trip")
    #expect(result.output.contains("old\nold\nold\n") && result.errors.contains("line 9: C.md did not exist then"))
  }

  @Test func aNumberThatIsAlsoANameIsAmbiguous() throws {
    let machine = try Machine(["1.md": "", "A.md": "", "Daily Notes/B.md": ""])
    let terminal = try machine.terminal()
    #expect(try terminal.enter("list in:da\t").contains("1  B in Daily Notes"))
    #expect(try terminal.enter("delete 1").contains("\"1\" could be 1.md, or Daily Notes/B.md from the last listing"))
    try terminal.enter("list --sort title")
    #expect(try terminal.enter("open 1").hasSuffix("Trip/1> "))
    #expect(try machine.text("1.md").isEmpty)
  }

  @Test func numbersInTitlesSortByValue() throws {
    let machine = try Machine(["Note 10.md": "", "Note 2.md": "", "note 02b.md": "", "Note.md": ""])
    let titles = try machine.output("trip list --sort title --json").matches(of: /"title":"(.*?)"/).map(\.1)
    #expect(titles == ["Note", "Note 2", "note 02b", "Note 10"])
  }
}
