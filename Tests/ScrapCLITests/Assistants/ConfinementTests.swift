/// Every word and name outside the folder Work holds "zanzibar", which no response may then hold.
@Suite struct ConfinementTests {
  private func notebook() throws -> Machine {
    try Machine([
      "Work/Plan.md": "#job ferry [[Diary]] [[Journal]] ![](map.png)\n\n- [ ] tickets\n", "Work/Linked.md": "ferry\n",
      "Work/Free.md": "ferry\n", "Work/.zanzibar.md": "zanzibar", "attachments/map.png": "zanzibar",
      "Zanzibar/Diary.md": "---\naliases: [Journal]\n---\n#zanzibar ferry [[Linked]]\n\n- [ ] zanzibar\n",
      "Zanzibar/Free.md": "zanzibar\n", "Workshop/Zanzibar.md": "---\n: [zanzibar\n---\n",
      "Zanzibar/Gone.md": "zanzibar",
      "Zanzibar/Moved.md": "zanzibar\n",
      "Zanzibar/Free.sync-conflict-20260101-120000-ABCDEFG.md": "zanzibar",
      "Zanzibar.canvas": #"{"nodes":[{"type":"file","file":"Work/Linked.md"}]}"#,
    ])
  }

  private func state(of machine: Machine) throws -> String {
    try machine.output("find Trip.scrap -name .scrap-history -prune -o -type f -print0 | sort -z | xargs -0 cksum")
  }

  @Test func nothingOutsideIsShown() throws {
    let machine = try notebook()
    try machine.output(
      """
      set -e; ln -s ../Zanzibar/Diary.md Trip.scrap/Work/Link.md; ln -s ../Zanzibar Trip.scrap/Work/Folder
      trip delete Gone; trip write -n Moved harmless; trip move -n Moved Work; trip mark zanzibar
      printf 'begin zanzibar\\nappend -n Diary zanzibar\\nappend -n Plan shared\\ncommit\\n' | trip
      trip append -n Diary zanzibar; trip new --in Work Leaver; trip move -n Leaver Zanzibar
      trip append -n Leaver zanzibar
      """)
    let client = try Connection(machine, "--in Work")
    let paths = ["Work/Free.md", "Work/Linked.md", "Work/Moved.md", "Work/Plan.md"]
    #expect(try client.call("list", ["sort": "title", "all": true]).strings("path", in: "notes") == paths)
    #expect(try client.call("search", ["query": "ferry"]).strings("path", in: "notes").count == 3)
    #expect(try client.call("tags").strings("name", in: "tags") == ["job"])
    #expect(try client.call("todo").strings("title", in: "items") == ["tickets"])
    #expect(try client.call("links", ["note": "Plan"]).strings("target", in: "links") == ["", "", ""])
    #expect(try client.call("backlinks", ["note": "Linked"]).strings("path", in: "notes") == [])
    #expect(try client.call("read", ["note": "Free"]).string("path") == "Work/Free.md")
    #expect(try client.call("history", ["note": "Moved"]).strings("name", in: "steps") == ["Creation of Work/Moved.md"])
    #expect(try client.call("history").strings("name", in: "steps").contains("Edit of Work/Plan.md"))
    #expect(try client.call("diff", ["since": "0"]).strings("patch", in: "changes").joined().contains("+shared"))
    for step in (1...12).map(String.init) {
      for arguments in [["step": step], ["step": "3-\(step)"], ["since": step], ["since": "0", "until": step]] {
        _ = try client.request("tools/call", ["name": "diff", "arguments": arguments])
      }
    }
    for name in ["Diary", "Diar", "Diari", "Journal", "Gone", "Leaver", "Work/Link.md", "Work/Folder/Diary.md"] {
      for tool in ["read", "items", "links", "history"] { try client.refusal(tool, ["note": name]) }
    }
    #expect(!client.transcript.lowercased().contains("zanzibar") && !client.transcript.contains(machine.scratch.root))
  }

  @Test func nothingOutsideIsChangedOrSpelledIntoALink() throws {
    let machine = try notebook()
    let before = try state(of: machine)
    let client = try Connection(machine, "--in Work")
    let calls: [(String, Connection.Object)] = [
      ("rename", ["note": "Linked", "title": "Other"]), ("move", ["note": "Linked", "folder": "Work/Old"]),
      ("new", ["title": "Diary"]), ("new", ["title": "Journal"]), ("rename", ["note": "Free", "title": "Diary"]),
      ("move", ["note": "Free", "folder": "/"]), ("move", ["note": "Free", "folder": "Work/../Workshop"]),
      ("new", ["title": "A", "in": "Workshop"]), ("new", ["title": "A", "in": "Work/.hidden"]),
      ("delete", ["note": "Diary"]), ("append", ["note": "manifest.json", "text": "x"]),
    ]
    for (tool, arguments) in calls { try client.refusal(tool, arguments) }
    #expect(try state(of: machine) == before)

    #expect(try client.call("new", ["title": "Ideas"])["paths"] as? [String] == ["Work/Ideas.md"])
    try client.call("move", ["note": "Free", "folder": "Work/Old"])
    #expect(try client.call("delete", ["note": "Plan"])["paths"] as? [String] == ["Work/Plan.md"])
    for _ in 1...3 { try client.call("undo") }
    #expect(try state(of: machine) == before && !client.transcript.lowercased().contains("zanzibar"))
  }

  @Test func undoAndWriteDoNotFollowANoteOutOfTheFolder() throws {
    let machine = try notebook()
    let client = try Connection(machine, "--in Work")
    try client.call("append", ["note": "Linked", "text": "mine"])
    let version = try client.call("read", ["note": "Linked"]).string("version")
    try machine.output("trip move -n Linked Zanzibar")
    for edit in ["true", "trip replace -n Linked mine zanzibar"] {
      try machine.output(edit)
      let before = try state(of: machine)
      try client.refusal("undo")
      try client.refusal("write", ["note": "Linked", "text": "", "version": version])
      #expect(try state(of: machine) == before)
    }
    #expect(!client.transcript.lowercased().contains("zanzibar"))
  }

  @Test func withoutAFolderHiddenFilesLinksAndThisMachineStayOutOfReach() throws {
    let machine = try Machine(["Plan.md": "text\n", ".private/A.md": "zanzibar\n"])
    try machine.scratch.write("zanzibar\n", to: "Outside.md")
    let client = try Connection(machine)
    try client.call("list")
    try machine.output("ln -s .private/A.md Trip.scrap/Link.md && echo zanzibar >>Trip.scrap/.private/A.md")
    for name in [".private/A.md", "Link.md", "../Outside.md", "manifest.json"] {
      try client.refusal("read", ["note": name])
      try client.refusal("delete", ["note": name])
    }
    #expect(try client.call("diff", ["since": "0"]).strings("patch", in: "changes") == [])
    #expect(try client.call("history").strings("name", in: "steps") == [])
    try machine.output("rm Trip.scrap/manifest.json")
    #expect(try client.refusal("list").contains("owner") && machine.scratch.text("log").contains("no manifest.json"))
    #expect(!client.transcript.contains("zanzibar") && !client.transcript.contains(machine.scratch.root))
  }
}
