@testable import ScrapCLI
@testable import ScrapHistory

extension FuzzTarget {
  static let text = [delta, merge, jsonMerge, frontMatter, noteCommands, commandLine, query]

  private static let list =
    "---\ntags: [a, b]\n---\n# Trip\n- [ ] one two\n- [x] three\n  1. [ ] four\n\nsome more words\n"

  private static let delta = FuzzTarget(
    "delta", seeds: { [Bytes(list.utf8) + [0x1E] + Delta.encode(Bytes("new\n\(list)".utf8), from: Bytes(list.utf8))] },
    body: { input in
      let fields = input.fields(2)
      for size in [fields[0].count, fields[0].count + 4] {
        try check(Delta.apply(fields[1], to: fields[0], size: size)?.count ?? size == size, "a result has its size")
      }
      let delta = Delta.encode(input, from: fields[0])
      try check(Delta.apply(delta, to: fields[0], size: input.count) == input, "a delta gives its target back")
    })

  private static let merge = FuzzTarget(
    "merge", texts: [list, "top\n" + list, list + "end"], ["a b c\r\nd\r\n", "a B c\r\nd\r\n", "d\r\na b C\r\n"],
    ["tags: [a, b]\n", "tags: [b, c]\n", "tags: [a, b, d]\n"],
    ["[1, 2]", "[0, 1, 2]", "[1, 3]"].map { "---\nk: {a: '\($0)'}\nl:\n- \($0)\n---\n# A\n```json\n\($0)\n```\n" },
    ["", " x='1'", " x='2'"].map { "<?xml?>\n<!-- c -->\n<a\($0)>\n<b/>\n</a>\n" }
  ) { input in
    let fields = input.fields(3)
    let merge = TextMerge(base: fields[0], ours: fields[1], theirs: fields[2])
    _ = (merge.text(.both), TextDiff(from: fields[0], to: fields[1]))
    try check(merge.clashes.count == merge.conflicts.count, "each conflict has its two versions")
    try check(!merge.isClean || merge.text(.ours) == merge.text(.theirs), "a clean merge has one result")
  }

  private static let jsonMerge = FuzzTarget(
    "json-merge",
    texts: [
      #"{"cards":[{"id":1,"x":0},{"id":2,"x":0}],"tags":["a"]}"#,
      #"{"cards":[{"id":2,"x":1.0e2},{"id":1,"x":0}],"tags":["a","\u00e9"]}"#,
      #"{"cards":[{"id":2,"x":0,"y":null}],"tags":[],"old":[{"id":1,"x":0}]}"#,
    ],
    ["[\n [0, 0],\n {\"name\": \"a\"}\n]\n", "[\n [0, 1],\n {\"name\": \"a b\"}\n]\n", "[[2,0],[2,0],true]"],
    ["", #"{"a":[1,{"b":"\ud83d\ude00"}]}"#, #"{"a":[{"b":"c"}],"d":-0.5}"#]
  ) { input in
    let fields: [Bytes] = input.fields(3)
    let merge = TextMerge(base: fields[0], ours: fields[1], theirs: fields[2])
    guard fields[1...].allSatisfy({ JSONTree.accepts($0[...]) }), fields[0].first.map({ $0 < 0x80 }) ?? true else {
      return
    }
    let swapped = TextMerge(base: fields[0], ours: fields[2], theirs: fields[1])
    for choice in [TextMerge.Choice.ours, .theirs, .both] {
      try check(JSONTree.accepts(merge.text(choice)[...]), "JSON stays JSON")
    }
    try check(merge.canKeepBoth == merge.isClean && merge.joinedLines.isEmpty, "JSON is not merged as prose")
    try check(!merge.isClean || merge.text(.ours) == merge.text(.theirs), "a clean merge has one result")
    try check(merge.text(.ours) == swapped.text(.theirs), "it does not matter which side is ours")
  }

  private static let frontMatter = FuzzTarget(
    "front-matter", texts: [list],
    ["\u{FEFF}---\r\n# why\r\ntags:\r\n  - 'a' # b\r\npinned: no\r\nx: |\r\n  y\r\n...\r\n"],
    ["---\ntitle: &t \"A\\n\"\ntags: a, b\n? k\n: {v: *t}\ncreated: 2024-02-01\n---\n#inline `#code`\n"]
  ) { input in
    let before = try Note(at: "A.md", in: notebook(input))
    func edited(by command: some Command) throws -> Note {
      var files = try notebook(input)
      try command.perform(on: &files)
      return try Note(at: "A.md", in: files)
    }
    let tagged = try edited(by: TagNotes(["A.md"], with: ["fuzzed"]))
    try check(Set(tagged.tags).isSuperset(of: before.tags) && tagged.title == before.title, "tagging keeps the rest")
    try check(tagged.tags.contains { $0.lowercased() == "fuzzed" }, "a tag is added")
    let pinned = try edited(by: PinNotes(["A.md"], isPinned: !before.isPinned))
    try check(pinned.isPinned != before.isPinned && pinned.tags == before.tags, "pinning changes only that")
    _ = try edited(by: RetagNotes(["A.md"], from: "a", to: "c/d"))
    try check(!edited(by: UntagNotes(["A.md"], removing: ["a"])).tags.contains("a"), "a tag is removed")
  }

  private static let noteCommands = FuzzTarget(
    "note-commands", texts: [list, "new"],
    [
      "A\n=\n> - [ ] [[B#h|x]] ![i](<attachments/a b.png>)\n\n[r]: B.md 't'\n\n|a|b|\n|-|-|\n|*c*|&amp;|\n```\nx\n```",
      "é/:",
    ],
    ["1. <a href='attachments/a b.png'>==x==</a><!-- c -->\n\n| a |\n|-|\n[b](B.md?q=1#b)", "- [t](a+b://c/d), e"]
  ) { input in
    let (text, words) = (input.fields(2)[0], String(utf8: input.fields(2)[1]))
    let items = try Checklist(at: "A.md", in: notebook(text)).items
    _ = MarkdownRenderer.lines(text, width: 20)
    _ = SharedAddress.all(inLine: words)
    var commands: [any Command] = [
      AddItems([words], to: ["A.md"]), AppendText(words, to: ["A.md"]), RenameNote("A.md", to: words),
      RenameNote("B.md", to: words), MoveNotes(["A.md"], to: "Sub"), DeleteNotes(["A.md"]), NewNote(title: words),
      DetachFile("attachments/a b.png", from: "A.md"), WriteText(String(utf8: text), to: ["B.md"]),
      NewNoteFromText(String(utf8: text)),
    ]
    if let item = items.last {
      commands += [
        ToggleItems([item], in: "A.md"), RewordItem(item, in: "A.md", to: words), ReorderItem(item, in: "A.md", to: 1),
        RemoveItems([item], from: "A.md"),
      ]
    }
    for command in commands {
      var files = try notebook(text)
      guard try isAccepted({ try command.perform(on: &files) }), command is ToggleItems else { continue }
      let toggled = try Checklist(at: "A.md", in: files).items
      try check(toggled.last?.isChecked != items.last?.isChecked && toggled.count == items.count, "one item is toggled")
    }
  }

  private static let commandLine = FuzzTarget(
    "command-line", texts: ["add -n 'A b' --json don't \"x y\" -- z"], ["list --sort=title -tag:a \"b c\" --at 3d"],
    ["undo 2 --force"]
  ) { input in
    let text = String(utf8: input)
    _ = Word.split(text, closesQuote: true)
    for program in [Program.repl, .pkg] {
      var words = Word.split(text)
      do { _ = try Line(text, in: program)?.arguments.query { _ in true } } catch is UsageError {}
      do { _ = try program.command(from: &words) } catch is UsageError {}
    }
  }

  private static let query = FuzzTarget(
    "query", texts: ["trip \"one two\" -tag:c in:Sub is:open"], ["-is:pinned after:2024-02-01T10:00 before:30d 東京 é"]
  ) { input in
    let query = try Query(String(utf8: input))
    let manifest = Manifest(title: "Doc", type: "notebook")
    _ = try Notebook(Document(inMemory: notebook(Bytes(list.utf8)), manifest: manifest)).search(query)
  }

  private static func notebook(_ note: Bytes) throws -> FileTree {
    var files = try FileTree(["B.md": "# B\n[[A]] [a](A.md)\n", "attachments/a b.png": "picture"])
    try files.write(FileContent(note), to: "A.md")
    return files
  }
}
