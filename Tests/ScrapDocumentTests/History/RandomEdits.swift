/// Makes seeded edits of every kind, among so few names that they keep running into each other.
struct RandomEdits {
  private static let texts: [TreePath] = ["a.md", "A.md", "b.md", "x", "x/a.md", "x/y/c.txt", "y/b.md", "y/d.json"]
  private static let attachments: [TreePath] = ["attachments/p.png", "attachments/q.png", "attachments/old/p.png"]

  var random: SeededGenerator
  private var wordCount = 0

  init(seed: Int) { random = SeededGenerator(seed: seed) }

  /// What a command might do. An edit that the tree refuses is simply not made.
  mutating func command(on files: inout FileTree) throws {
    let (text, attachment) = (random.pick(Self.texts), random.pick(Self.attachments))
    let folder = random.pick(["x", "y", "x/y", "z"] as [TreePath])
    try attempt(on: &files) { files in
      switch random.below(16) {
      case 0...5: try edit(text, in: &files)
      case 6, 7: try files.move(text, to: random.pick(Self.texts))
      case 8:
        let other = random.pick(Self.texts)
        try files.move(text, to: "spare")
        try files.move(other, to: text)
        try files.move("spare", to: other)
      case 9: try files.remove(random.pick([text, text, attachment, folder]))
      case 10: try files.set(FileEntry(.folder), at: folder)
      case 11: try files.move(folder, to: random.pick(["x", "y", "z"]))
      case 12: try files.set(FileEntry(.link(target: random.pick(["a.md", "b.md"]))), at: text)
      case 13:
        let content = try files.content(at: text)
        try files.set(FileEntry(.file(content), permissions: random.pick([0o600, 0o644, 0o755])), at: text)
      case 14: try files.write(FileContent([0, UInt8(random.below(3))]), to: attachment)
      default: try files.move(attachment, to: random.pick(Self.attachments))
      }
    }
  }

  /// What another program might do, short of destroying an attachment, which nothing brings back.
  mutating func outside(on files: inout FileTree) throws {
    let text = random.pick(Self.texts)
    try attempt(on: &files) { files in
      switch random.below(8) {
      case 0...3: try edit(text, in: &files)
      case 4, 5: try files.move(text, to: random.pick(Self.texts))
      case 6: try files.remove(text)
      default: try files.move(random.pick(Self.attachments), to: random.pick(Self.attachments))
      }
    }
  }

  /// Makes the file, or adds, replaces or removes one of its lines. No word is ever written twice.
  mutating func edit(_ path: TreePath, in files: inout FileTree) throws {
    let old = try files.entry(at: path)?.content.map { String(utf8: try $0.bytes()) }
    var lines = old?.split(separator: "\n").map(String.init) ?? [word(), word(), word()]
    let place = random.below(lines.count + 1)
    let removes = place < lines.count && random.below(2) == 0
    lines.replaceSubrange(place..<place + (removes ? 1 : 0), with: removes && random.below(2) == 0 ? [] : [word()])
    let content = FileContent(lines.map { $0 + "\n" }.joined().utf8)
    try files.set(
      FileEntry(.file(content), permissions: old == nil ? 0o644 : files.entry(at: path)?.permissions), at: path)
  }

  private mutating func word() -> String {
    wordCount += 1
    return "w\(wordCount)"
  }
}

private func attempt(on files: inout FileTree, _ body: (inout FileTree) throws -> Void) throws {
  var draft = files
  do { try body(&draft) } catch is ScrapError { return }
  files = draft
}
