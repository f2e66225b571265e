@testable import ScrapCLI
@testable import ScrapNotes

extension FuzzTarget {
  static let notes = [frontMatter, noteCommands, canvas, vaultSettings, splices, commandLine, query]

  static let list =
    "---\ntags: [a, b]\n---\n# Trip\n- [ ] one two\n- [x] three\n  1. [ ] four\n\nsome more words\n"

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
    "note-commands",
    texts: [
      [list + "![[a b.png]] - [t](a+b://c/d), e", "new"],
      [
        "A\n=\n> - [ ] [[B#h|x]] ![i](<attachments/a b.png>)\n\n[r]: B.md 't'\n\n|a|b|\n|-|-|\n|*c*|&amp;|\n```\nx\n```",
        "é f",
      ],
      [
        "1. [/] <a href='attachments/a b.png'>==x==</a><!-- c --> %%[[B]]%% [^n] ^id\n\n[^n]: [b](B.md?q=1#b) $x$",
        "(t) u, e",
      ],
    ],
    cases: [
      performing { AddItems([$0], to: ["A.md"]) }, performing { AppendText($0, to: ["A.md"]) },
      performing { RenameNote("A.md", to: $0) }, performing { _ in DeleteNotes(["A.md"]) },
      performing { NewNote(title: $0) }, performing { ReplaceText("a", with: $0, in: ["A.md"]) },
      performing { _ in DetachFile("attachments/a b.png", from: "A.md") },
      performingOnItem { RewordItem($1, in: "A.md", to: $0) }, performingOnItem { ReorderItem($1, in: "A.md", to: 1) },
      performingOnItem { RemoveItems([$1], from: "A.md") },
      performingOnItem { AddSubitems([$0], under: $1, in: "A.md") },
      moving("B.md") { try RenameNote("B.md", to: $0).run(on: &$1) },
      moving("A.md") { try MoveFile("A.md", to: TreePath("Sub/\($0).md")).run(on: &$1) },
      moving("attachments/a b.png") { try MoveFile("attachments/a b.png", to: TreePath($0 + ".png")).run(on: &$1) },
      { input in
        var files = try notebook([])
        _ = SharedAddress.all(inLine: String(utf8: input.fields(2)[0]))
        try WriteText(String(utf8: input.fields(2)[0]), to: ["B.md"]).perform(on: &files)
        try NewNoteFromText(String(utf8: input.fields(2)[0])).perform(on: &files)
      },
      { input in
        var files = try notebook(input.fields(2)[0])
        let items = try Checklist(at: "A.md", in: files).items
        guard let last = items.last else { return }
        try ToggleItems([last], in: "A.md").perform(on: &files)
        let wanted = items.dropLast().map(\.isChecked) + [!last.isChecked]
        try check(Checklist(at: "A.md", in: files).items.map(\.isChecked) == wanted, "one item is toggled")
      },
    ])

  private static func performing(_ command: @escaping @Sendable (String) -> any Command) -> Body {
    { input in
      var files = try notebook(input.fields(2)[0])
      try command(String(utf8: input.fields(2)[1])).perform(on: &files)
    }
  }

  private static func performingOnItem(_ command: @escaping @Sendable (String, Checklist.Item) -> any Command) -> Body {
    { input in
      guard let item = try Checklist(at: "A.md", in: notebook(input.fields(2)[0])).items.last else { return }
      try performing { command($0, item) }(input)
    }
  }

  private static func moving(_ old: TreePath, by move: @escaping @Sendable (String, inout FileTree) throws -> TreePath)
    -> Body
  {
    { input in
      var files = try notebook(input.fields(2)[0])
      let before = try targets(of: "A.md", in: files)
      let new = try move(String(utf8: input.fields(2)[1]), &files)
      guard !new.isHidden else { return }
      let after = try targets(of: old == "A.md" ? new : "A.md", in: files)
      let isKept = Swift.zip(before, after).allSatisfy { $0 == nil || $1 == ($0 == old ? new : $0) }
      try check(before.count == after.count && isKept, "every link leads where it did")
    }
  }

  private static func targets(of note: TreePath, in files: FileTree) throws -> [TreePath?] {
    try Link.all(in: note, of: files, resolver: LinkResolver(in: files)).map(\.target)
  }

  private static let canvas = FuzzTarget(
    "canvas",
    texts: [
      #"{"nodes":[{"file":"B.md","subpath":"\u0023h"},{"text":"\u00e9\ud83d\ude00\n[[B|b]] [c](B.md)"}]}"#, "C \"d\"",
    ]
  ) { input in
    func isJSON(_ files: FileTree) throws -> Bool {
      try isAccepted { try files.decode([String: [[String: String]]].self, from: "a.canvas") }
    }
    var files = try notebook([])
    try files.write(FileContent(input.fields(2)[0]), to: "a.canvas")
    let wasJSON = try isJSON(files)
    try MoveFile("B.md", to: TreePath(String(utf8: input.fields(2)[1]) + ".md")).perform(on: &files)
    try check(isJSON(files) || !wasJSON, "a canvas stays JSON")
  }

  private static let vaultSettings = FuzzTarget(
    "vault-settings", texts: [#"{"attachmentFolderPath":"./a/b","folder":"/Days/","format":"DD"}"#]
  ) { input in
    var files = FileTree()
    for name in ["app", "daily-notes"] { try files.write(FileContent(input), to: TreePath(".obsidian/\(name).json")) }
    let settings = VaultSettings(in: files)
    let folders = try [settings.attachmentFolder(for: "Sub/A.md"), settings.dailyNoteFolder()]
    try check(!folders.contains(where: \.isHidden), "no setting leads out, or to a hidden folder")
  }

  private static let splices = FuzzTarget(
    "splices", texts: ["a 😀 é\nb\n", "a 😁 e\u{301}\nc\nb"], ["\u{FEFF}---\r\nk: v\r\n---\r\na\r\nb\nc\r", "a\nB\nc"]
  ) { input in
    let (old, new) = (String(utf8: input.fields(2)[0]), String(utf8: input.fields(2)[1]))
    var units = Array(old.utf16)
    for splice in Notebook.Draft.Splice.all(from: old, to: new) {
      units.replaceSubrange(splice.range, with: splice.replacement.utf16)
      try check(String(validating: units, as: UTF16.self) != nil, "no splice cuts a character in two")
    }
    try check(units.elementsEqual(new.utf16), "the splices lead to the new text")
    var files = try notebook(input.fields(2)[0])
    let shown = try files.noteText(at: "A.md").editorText
    try files.editNote("A.md") { $0.setEditorText(new) }
    guard !(shown + new).utf8.contains(13) else { return }
    try check(files.noteText(at: "A.md").editorText.isIdentical(to: new), "a note holds what an editor saved")
  }

  private static let commandLine = FuzzTarget(
    "command-line", texts: ["add -n 'A b' --json don't \"x y\" -- z"], ["list --sort=title -tag:a \"b c\" --at 3d"],
    ["undo 2 --force"], ["run --by a -- b -c"], ["revert 1 2b --since 2h -n A --skip-conflicts"]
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
    "query", texts: ["trip \"one two\" -tag:c in:Sub is:open"], ["-is:pinned after:2024-02-01T10:00 before:30d 東京 é"],
    ["has:tags=a -has:\"b c\" has:k=\"v w\" in:\"a b\" after:yesterday before:14:30"]
  ) { input in
    let query = try Query(String(utf8: input))
    _ = try Notebook(document(of: notebook(Bytes(list.utf8)))).search(query)
  }

  static func notebook(_ note: Bytes) throws -> FileTree {
    var files = try FileTree(["B.md": "# B\n[[A]] [a](A.md)\n", "attachments/a b.png": "picture"])
    try files.write(FileContent(note), to: "A.md")
    return files
  }
}
