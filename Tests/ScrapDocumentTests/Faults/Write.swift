/// One kind of write to a document.
struct Write: Sendable, CustomTestStringConvertible {
  let testDescription: String
  /// What takes the write back, unless nothing can.
  var takeBack: (@Sendable (Document) throws -> Void)? = { try $0.undo() }
  var prepare: @Sendable (Trial) throws -> Void = { _ in }
  let perform: @Sendable (Trial) throws -> Void

  static let edit = command("edit") { try $0.write("# Tea\n- [x] green\n", to: "Tea.md") }

  static let rename = command("rename across files") {
    try $0.move("Tea.md", to: "Drinks/Chai.md")
    try $0.write("[[Chai]]\n", to: "A.md")
    try $0.write("see [[Chai]]\n", to: "Sub/B.md")
  }

  static let folderToFile = command("folder becomes a file") {
    try $0.remove("Sub")
    try $0.write("now a file\n", to: "Sub")
  }

  static let all: [Write] = [
    edit, rename, folderToFile,
    command("file becomes a folder") {
      try $0.move("Tea.md", to: "moved")
      try $0.move("moved", to: "Tea.md/Green.md")
    },
    command("case-only rename") { try $0.move("Tea.md", to: "tea.md") },
    command("remove a folder") { try $0.remove("Sub") },
    command("attach") {
      try $0.write(picture(count: 3000), to: "attachments/new.png")
      try $0.write("![](attachments/new.png)\n", to: "A.md")
    },
    command("replace an attachment") { try $0.write(picture(count: 500), to: "old.png") },
    Write(
      testDescription: "move a large file",
      prepare: { try $0.open().perform("Add") { try $0.write(picture(count: 1 << 20), to: "film") } },
      perform: { try $0.open().perform("Move") { try $0.move("film", to: "Sub/film") } }),
    Write(
      testDescription: "undo", takeBack: { try $0.redo() }, prepare: rename.perform, perform: { try $0.open().undo() }),
    Write(
      testDescription: "bundle",
      prepare: { trial in
        for count in 2...15 { try trial.open().perform("Count") { try $0.write("\(count)\n", to: "A.md") } }
      }, perform: edit.perform),
    Write(
      testDescription: "forget", takeBack: nil, prepare: edit.perform, perform: { try $0.open().forget(["Tea.md"]) }),
    Write(testDescription: "trim", takeBack: nil, prepare: edit.perform, perform: { try $0.open().trim(keeping: 1) }),
    Write(
      testDescription: "merge",
      prepare: { trial in
        try Document.pack(at: trial.path, to: trial.faults.scratch["other.zip"])
        try Document(at: trial.faults.scratch["other.zip"]).perform("Theirs") { try $0.write("theirs\n", to: "A.md") }
        try edit.perform(trial)
      },
      perform: { try $0.open().merge(Document(at: $0.faults.scratch["other.zip"], options: $0.options(cache: nil))) }),
  ]

  private static func command(_ name: String, _ body: @escaping @Sendable (inout FileTree) throws -> Void) -> Write {
    Write(testDescription: name, perform: { try $0.open().perform(name, body) })
  }

  /// Content that is not text.
  static func picture(count: Int) -> FileContent { FileContent([0xFF, 0xD8] + Bytes(repeating: 0, count: count)) }
}

/// Where and how a document is kept.
struct Setting: Sendable, CustomTestStringConvertible {
  var form = FileTree.Form.directory
  var hasHardLinks = true
  var hasCache = true

  var testDescription: String { "\(form)\(hasHardLinks ? "" : ", no hard links")\(hasCache ? "" : ", no cache")" }

  static let all = [
    Setting(), Setting(hasHardLinks: false, hasCache: false), Setting(form: .archive),
    Setting(hasCache: false), Setting(hasHardLinks: false), Setting(form: .archive, hasCache: false),
  ]
}
