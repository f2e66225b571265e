@Suite struct ToolTests {
  private static let plan = "# Plan\n\nThe ferry leaves at nine.\n\nBring a coat.\n\nLock the door.\n"

  @Test func writesFromAnOldCopyKeepOthersEditsOrChangeNothing() throws {
    let machine = try Machine(["Plan.md": Self.plan])
    let first = try Connection(machine).call("read", ["note": "Plan"]).string("version")
    try machine.output("sed -i s/coat/hat/ Trip.scrap/Plan.md && trip rename -n Plan Plan2")
    // Another process finds the version in history.
    let client = try Connection(machine)
    var text = Self.plan.replacing("nine", with: "ten")
    let written = try client.call("write", ["note": "Plan", "text": text, "version": first])
    #expect(written["merged"] as? Bool == true)
    text = text.replacing("door", with: "gate")
    try client.call("write", ["note": "Plan2", "text": text, "version": written.string("version")])
    let merged = "# Plan2\n\nThe ferry leaves at ten.\n\nBring a hat.\n\nLock the gate.\n"
    #expect(try machine.text("Plan2.md") == merged)

    let clashing = Self.plan.replacing("coat", with: "map")
    for version in [first, "0123456789abcdef", ""] {
      #expect(try client.refusal("write", ["note": "Plan2", "text": clashing, "version": version]).contains("a hat"))
    }
    #expect(try machine.text("Plan2.md") == merged)
  }

  @Test(
    arguments: [
      ([0xEF, 0xBB, 0xBF] + "a\r\nb\r\n".utf8, [0xEF, 0xBB, 0xBF] + "a\r\nc\r\n".utf8),
      ([0xFF, 0xFE, 97, 0, 10, 0, 98, 0], [0xFF, 0xFE, 97, 0, 10, 0, 99, 0]), ([0xE9, 10, 98], [0xE9, 10, 99]),
      ([0xC3, 0xA9, 0xFF, 10, 10, 98], [0xC3, 0xA9, 0xFF, 10, 10, 99]),
    ] as [([UInt8], [UInt8])])
  func aWriteKeepsHowTheFileIsSpelled(before: [UInt8], after: [UInt8]) throws {
    let machine = try Machine()
    try machine.scratch.write(before, to: "Trip.scrap/A.md")
    let client = try Connection(machine)
    let read = try client.call("read", ["note": "A.md"])
    let text = read.string("text").replacing("b", with: "c").replacing("\r\n", with: "\n")
    try client.call("write", ["note": "A.md", "text": text, "version": read.string("version")])
    #expect(try machine.scratch.bytes("Trip.scrap/A.md") == after)
  }

  @Test func aLongNoteComesInPartsOfOneVersionAndAPartCannotBeWritten() throws {
    let text = String(repeating: "€", count: 20_000) + "\n" + (1...6000).map { "line \($0)\n" }.joined()
    let machine = try Machine(["Long.md": text])
    let client = try Connection(machine)
    var parts = [try client.call("read", ["note": "Long"])]
    try machine.output("trip replace -n Long €€€€ ''")
    while let next = parts.last?["next"] { parts.append(try client.call("read", ["note": "Long", "cursor": next])) }
    #expect(parts.count == 3 && parts.map { $0.string("text") }.joined() == text)
    let refusal = try client.refusal("write", ["note": "Long", "text": "x", "version": parts[0].string("version")])
    #expect(refusal.contains("only a part"))
    try client.refusal("read", ["note": "Long", "cursor": parts[2].string("version") + "-999999"])
  }

  @Test func listsComeInPages() throws {
    let machine = try Machine(Dictionary(uniqueKeysWithValues: (1...7).map { ("N\($0).md", "text\n") }))
    let client = try Connection(machine)
    for number in 1...3 { try client.call("append", ["note": "N\(number)", "text": "more"]) }
    let page = try client.call("list", ["sort": "title", "offset": 3, "limit": 3])
    #expect(page.strings("title", in: "notes") == ["N4", "N5", "N6"] && page["next"] as? Int == 6)
    #expect(try client.call("history", ["limit": 2])["next"] as? Int == 2)
    let last = try client.call("history", ["offset": 2, "limit": 2])
    #expect(last.strings("name", in: "steps") == ["Append \"more\" to N1"] && last["next"] == nil)
  }

  @Test func undoTakesBackOnlyTheClientsStepsAndNoneTwice() throws {
    let machine = try Machine(["Plan.md": Self.plan])
    let one = try Connection(machine, as: "one")
    let other = try Connection(machine, as: "other")
    let first = try one.call("replace", ["note": "Plan", "old": "nine", "new": "ten"]).string("step")
    let foreign = try other.call("replace", ["note": "Plan", "old": "coat", "new": "hat"]).string("step")
    let second = try one.call("new", ["title": "Ideas"]).string("step")
    try one.call("append", ["note": "Plan", "text": "Undone by hand."])
    let reverted = try one.call("add", ["note": "Ideas", "text": "reverted by hand"]).string("step")
    try machine.output("trip undo 2 && trip redo 2 && trip revert \(reverted) && sed -i /Undone/d Trip.scrap/Plan.md")
    try one.refusal("undo", ["step": foreign])
    #expect(
      try [one.call("undo"), Connection(machine, as: "one").call("undo")].map { $0.string("undone") } == [
        second, first,
      ])
    #expect(try one.refusal("undo").contains("no step by \"one\""))
    #expect(try machine.text("Plan.md") == Self.plan.replacing("coat", with: "hat"))

    try machine.output("sed -i s/hat/cap/ Trip.scrap/Plan.md")
    #expect(try other.refusal("undo").contains("line 5 of Plan.md was changed"))
  }

  @Test func anItemIsNamedByItsNumberOrItsWords() throws {
    let machine = try Machine(["List.md": "- [ ] tea\n- [ ] milk\n- [ ] bread\n"])
    try Connection(machine).call("check", ["note": "List", "items": [1, "bread"] as [Any]])
    #expect(try machine.text("List.md") == "- [x] tea\n- [ ] milk\n- [x] bread\n")
  }

  @Test func wrongArgumentsChangeNothing() throws {
    let machine = try Machine(["Plan.md": Self.plan])
    let client = try Connection(machine)
    try client.call("new", ["title": "Open"])
    let calls: [(String, Connection.Object)] = [
      ("append", ["text": "x"]), ("append", ["note": "Plan", "text": 1]), ("list", ["limit": 0]),
      ("append", ["note": "Plan", "text": "x", "by": "somebody"]), ("append", ["note": "Plan", "file": "log"]),
      ("delete", ["note": "Plan", "where": "in:/"]), ("check", ["note": "Plan", "items": [String]()]),
    ]
    for (tool, arguments) in calls { #expect(try client.refusal(tool, arguments).contains("Next: ")) }
    #expect(try client.call("history").strings("name", in: "steps") == ["New note \"Open\""])
  }
}
