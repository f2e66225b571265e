import ScrapNotes

@testable import ScrapDocument

extension FuzzTarget {
  static let history = [piece, records, graph]

  /// The layout of a history file, unmasked. Its checksum is put right, or no change would get past that.
  private static let piece = FuzzTarget(
    "piece",
    seeds: {
      var bytes = try pieceBytes(holding: expanding(Bytes(forked.utf8)))
      Piece.Mask(key: Bytes(bytes[16..<20])).apply(to: &bytes)
      return [Piece.magic + [0, 0, 0, 0] + bytes[20...]]
    },
    body: { input in
      var bytes = input
      func number(_ index: Int) -> Int {
        input.dropFirst(20 + 4 * index).prefix(4).reversed().reduce(0) { $0 << 8 | Int($1) }
      }
      let end = 32 + number(0) + number(2) * Piece.rowSize
      if end + Digest.byteCount <= bytes.count {
        bytes.replaceSubrange(end..<end + Digest.byteCount, with: Digest(of: Bytes(bytes[..<end])).bytes)
      }
      let files = try documentFiles(piece: bytes)
      _ = try HistoryAudit(files, options: options)
      var bundle = PieceBuilder()
      try bundle.absorb(Piece(at: ".scrap-history/a.steps", in: files))
      _ = try bundle.entry(options: options)
    })

  /// A history that came from elsewhere. A document costs ten times as much as its records, and so is made only if
  /// they can all be read. One that cannot is a missing step, of which `graph` has many.
  private static let records = FuzzTarget(
    "records", texts: [[forked]],
    cases: questions.map { ask in
      { input in
        for line in expanding(input).split(separator: 10) { _ = try JSON.decode(Record.self, from: line, file: "") }
        try ask(input)
      }
    })

  /// Records that are all sound, but need not agree with each other or with the files. The input chooses their keys.
  private static let graph = FuzzTarget(
    "graph",
    seeds: {
      var random = SeededGenerator(seed: 2)
      return questions.indices.map { [UInt8($0)] + random.bytes(100) }
    },
    body: { input in
      var choices = Choices(rest: input[...])
      let ask = choices.pick(questions)
      let lines = (1...7).compactMap { choices.rest.isEmpty ? nil : record($0, &choices) }
      try isAccepted { try ask(Bytes(lines.joined(separator: "\n").utf8)) }
    })

  private static func record(_ id: Int, _ choices: inout Choices) -> String {
    func other() -> String { "$\(max(id - choices.pick([1, 1, 1, 2, 2, 3, 4, 0, -1]), 0))" }
    func file() -> String { "<\(choices.pick(["B", "B", "B", "A", "A", "C", "D", "E"]))\(choices.below(4))" }
    func change() -> String {
      let (before, after) = (#""before":\#(file())"#, #""after":\#(file())"#)
      let place = #"{"step":\#(other()),"change":\#(choices.below(2))}"#
      let sides = choices.pick([before + "," + after, before + "," + after, after, before, #""kept":<B3"#])
      let more = choices.pick(["", "", #","source":\#(place)"#, #","joins":[\#(place)]"#, #","reverts":[\#(other())]"#])
      return "{\(sides)\(more)}"
    }
    let number = max(id - choices.pick([0, 0, 0, 1, 2]), 1)
    let parents = choices.pick([other(), other(), other() + "," + other(), ""])
    switch choices.pick(["command", "command", "command", "outside", "outside", "undo", "redo", "mark", "tombstone"]) {
    case "mark":
      return
        #"{"mark":{"name":"m","time":"2024-02-01","number":\#(number),"step":\#(other()),"parents":[\#(parents)]}}"#
    case "tombstone":
      let rest = choices.pick([#""changes":[0]"#, #""number":\#(number),"parents":[\#(parents)]"#])
      return #"{"tombstone":{"number":\#(id),"parts":[{"step":\#(other()),\#(rest)}],"fingerprints":[]}}"#
    case let kind:
      let keys = [#""by":"x""#, #""run":"r""#, #""presumed":true"#, #""copy":%1"#, #""merged":[\#(other())]"#]
      let more = choices.pick(keys) + (kind.hasSuffix("do") || choices.below(6) == 5 ? #","target":\#(other())"# : "")
      return step(
        number, parents, kind, more, (0...choices.below(2)).map { _ in change() }.joined(separator: ","), id: id)
    }
  }

  /// All that can be asked of a history.
  private static let questions: [Body] = [
    asking { document, steps in for step in steps.suffix(3) { _ = try document.differences(in: step) } },
    asking { document, _ in try document.undo(2) },
    asking { document, _ in try document.redo() },
    asking { document, steps in try document.revert(steps, policy: .skip) },
    asking { document, steps in try document.revert(Array(steps.prefix(4)), only: "B.md", policy: .force) },
    asking { document, _ in try document.restore(.mark("m")) },
    asking { document, steps in _ = try document.differences(from: steps.last.map(Moment.step) ?? .start) },
    asking { document, _ in _ = try document.history(matching: StepFilter(path: "B.md", by: "x", until: .mark("m")))
    },
    asking { document, _ in _ = try (Notebook(document).deletedNotes(), Notebook(document).history(finding: "a")) },
    asking { document, _ in try document.forget(["B.md"]) },
    asking { document, _ in try Notebook(document).forget(text: "secret") },
    asking { document, _ in try document.trim(keeping: 2) },
    asking { document, _ in _ = try document.resolveConflictCopies() },
    asking { document, _ in
      let lines = try Notebook(document).blame("B.md").map { $0.text.filter { !$0.isNewline } }
      try check(lines == String(utf8: versions[3]).split(separator: "\n").map(String.init), "blame shows the file")
    },
    asking { document, _ in
      let before = try document.read { try $0.snapshot() }
      try document.perform("Edit") { try $0.write("other", to: "B.md") }
      try check(isAccepted { try document.undo() }, "a new edit can be undone")
      try check(document.read { try $0.snapshot() } == before, "undo takes back the new edit alone")
    },
  ]

  private static func asking(_ ask: @escaping @Sendable (Document, [Step.ID]) throws -> Void) -> Body {
    { input in
      let document = try document(of: documentFiles(piece: pieceBytes(holding: expanding(input))))
      let steps = try document.history().steps
      let outcome = Result { try ask(document, steps.map(\.id)) }
      try check(isAccepted { try document.perform("New") { try $0.write("new", to: "New.md") } as Any }, "edits go on")
      try outcome.get()
    }
  }

  private static let versions = ["a\nb\n", "secret\nb\n", "a\nc\n", "a\nb\nd\n"].map {
    Bytes((String(repeating: "line\n", count: 20) + $0).utf8)
  }
  private static let digests = versions.map { Digest(of: $0) }
  private static let rivalName = "B (conflicted copy).md"

  /// Two copies that were merged, with every key that a record can have.
  private static let forked = [
    step(
      1, "", "outside", #""presumed":true"#, #"{"after":<A0},{"before":{"path":"d","type":"folder"}},{"after":<C2}"#),
    step(2, "$1", "command", #""by":"x""#, #"{"before":<A0,"after":<B1}"#),
    step(2, "$1", "outside", #""copy":%1"#, #"{"before":<A0,"after":<A2}"#, id: 8),
    step(
      3, "$2", "command", #""merged":[$8]"#,
      #"{"before":<B1,"after":<B0,"joins":[{"step":$8,"change":0}]},{"kept":<C2}"#),
    step(4, "$3,$8", "command", #""run":"r""#, #"{"before":<B0,"after":<B3,"source":{"step":$3,"change":0}}"#),
    step(5, "$4", "command", #""run":"r""#, #"{"before":<C2,"reverts":[$1]}"#),
    step(6, "$5", "command", #""by":"y""#, #"{"after":{"path":"l","type":"link","target":"B.md"}}"#),
    step(7, "$6", "undo", #""target":$6"#, #"{"before":{"path":"l","type":"link","target":"B.md"}}"#),
    #"{"mark":{"name":"m","time":"2024-02-01","number":2,"step":$2,"parents":[$2,$8]}}"#,
    #"{"tombstone":{"number":7,"parts":[{"step":$9,"changes":[0],"number":3,"parents":[$2]}],"fingerprints":[%0]}}"#,
  ].joined(separator: "\n")

  private static func step(
    _ number: Int, _ parents: String, _ kind: String, _ more: String, _ changes: String, id: Int? = nil
  ) -> String {
    #"{"step":{"id":$\#(id ?? number),"number":\#(number),"parents":[\#(parents)],"kind":"\#(kind)","name":"N","#
      + #""time":"2024-02-01T09:30:00Z",\#(more),"changes":[\#(changes)]}}"#
  }

  /// Spells out a step's id for `$1`, a digest for `%1` and a version of A.md for `<A1`, so that one changed byte
  /// makes another history rather than a broken line.
  private static func expanding(_ input: Bytes) -> Bytes {
    var (rest, records) = (input[...], Bytes())
    func next(below bound: Int) -> Int { Int(rest.popFirst() ?? 0) % 16 % bound }
    while let byte = rest.popFirst() {
      switch Unicode.Scalar(byte) {
      case "$": records += "\"\(String(repeating: "0", count: 31))\(next(below: 10))\"".utf8
      case "%": records += "\"\(digests[next(below: 4)])\"".utf8
      case "<":
        let (path, index) = ([rivalName, "A.md", "B.md", "C.md", "B.md/a"][next(below: 5)], next(below: 4))
        records += #"{"path":"\#(path)","type":"file","sha256":"\#(digests[index])","#.utf8
        records += #""size":\#(versions[index].count),"permissions":420}"#.utf8
      default: records.append(byte)
      }
    }
    return records
  }

  private static func pieceBytes(holding lines: Bytes) throws -> Bytes {
    var builder = PieceBuilder()
    builder.add(line: lines)
    for index in 1...3 { try builder.add(before: (digests[0], versions[0]), after: (digests[index], versions[index])) }
    return try builder.entry(options: options).content?.bytes() ?? []
  }

  private static func documentFiles(piece: Bytes) throws -> FileTree {
    var files = FileTree(over: nil, limits: options.limits)
    try files.write(FileContent(versions[3]), to: "B.md")
    try files.write(FileContent(versions[2]), to: TreePath(rivalName))
    try files.write(FileContent(piece), to: ".scrap-history/a.steps")
    return files
  }
}
